"""Topics in the forms that other tools take: an `.h5ad` for scanpy, and plain tables."""

import shutil
from collections.abc import Mapping
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd

from biotopics.expression.interpretation import Interpretation
from biotopics.files import atomic_path
from biotopics.tables import write_table


def write_h5ad(
    counts: str | Path, results: Mapping[str, Interpretation], note: str, path: str | Path
) -> None:
    """Copy the `.h5ad` of `counts`, and add each model's topics under the model's key.

    The matrix is copied as a file, so it is never in memory. Proportions go in `obs` as well as
    `obsm`, because scanpy colours and groups by `obs` columns.
    """
    with atomic_path(path) as partial:
        shutil.copyfile(counts, partial)
        with h5py.File(partial, "r+") as file:
            given = anndata.io.read_elem(file["obs"])
            # Counts that are themselves an export carry the topics of that earlier run.
            earlier = given.filter(regex=rf"^({'|'.join(results)})_\d+$").columns
            tables = [given.drop(columns=earlier)]
            for model, result in results.items():
                tables.append(_by_topic(result.proportions, model, given.index))
                elements = {
                    f"obsm/X_{model}": result.proportions,
                    f"varm/{model}_weights": result.components.T,
                    f"varm/{model}_log2_fold_change": result.fold_changes.estimate.T,
                    f"uns/{model}_names": result.tables["topics"]["name"].to_numpy(),
                }
                for key, element in elements.items():
                    anndata.io.write_elem(file, key, element)
            samples = pd.concat(tables, axis=1, copy=False)
            anndata.io.write_elem(file, "obs", samples)
            anndata.io.write_elem(file, "uns/note", note)


def write_proportions(
    results: Mapping[str, Interpretation], samples: pd.Index, path: str | Path
) -> None:
    """Write one row a sample, and one column for each topic of each model."""
    tables = [_by_topic(result.proportions, model, samples) for model, result in results.items()]
    write_table(pd.concat(tables, axis=1, copy=False).reset_index(names="sample"), path)


def write_gene_weights(
    results: Mapping[str, Interpretation], genes: pd.Index, path: str | Path
) -> None:
    """Write one row a gene, and one column for each topic of each model."""
    tables = [_by_topic(result.components.T, model, genes) for model, result in results.items()]
    write_table(pd.concat(tables, axis=1).reset_index(names="gene"), path)


def _by_topic(matrix: np.ndarray, model: str, index: pd.Index) -> pd.DataFrame:
    columns = [f"{model}_{topic}" for topic in range(1, matrix.shape[1] + 1)]
    return pd.DataFrame(matrix, index=index, columns=columns)
