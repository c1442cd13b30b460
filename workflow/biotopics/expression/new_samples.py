"""Apply a saved model to samples that it was not fitted on."""

from pathlib import Path

import numpy as np
import pandas as pd
from anndata import AnnData

from biotopics.errors import InputError, some
from biotopics.models.base import TopicModel

MOST_WEIGHT_MISSING = 0.5


def compare_genes(path: Path, model: TopicModel, genes: pd.Index) -> pd.DataFrame:
    """How the new genes meet the model's, and the share of its counts that each kind held.

    A missing gene counts as zero, which means little once such genes carry most of the model.
    """
    if not hasattr(model, "feature_names_in_"):
        raise InputError(f"{path}: the model has no gene names. Fit it on an AnnData or DataFrame.")
    modelled = pd.Index(model.feature_names_in_)
    weights = np.average(model.components_, axis=0, weights=model.topic_sizes_)
    is_found = modelled.isin(genes)
    missing_weight = weights[~is_found].sum()
    if missing_weight > MOST_WEIGHT_MISSING:
        raise InputError(
            f"{path}: genes that hold {missing_weight:.0%} of the model's counts "
            f"({some(modelled[~is_found], 3)}) are not among the new ones ({some(genes, 3)}). "
            "Give counts of the same species, with genes named the same way (see `gene_column`)."
        )
    kinds = [
        ("in both", modelled[is_found], 1 - missing_weight),
        ("only in the model, counted as zero", modelled[~is_found], missing_weight),
        ("only in the new samples, ignored", genes.difference(modelled, sort=False), 0.0),
    ]
    rows = [(kind, len(names), weight, some(names, quote="")) for kind, names, weight in kinds]
    return pd.DataFrame(rows, columns=["genes", "number", "share_of_model", "names"])


def topic_proportions(model: TopicModel, counts: AnnData) -> pd.DataFrame:
    """A row a sample. One with no counts of the modelled genes gets no proportions."""
    is_modelled = counts.var_names.isin(model.feature_names_in_)
    samples = counts.obs.filter(["label"]).rename_axis("sample").reset_index()
    samples["modelled_counts"] = counts.X @ is_modelled.astype(np.float64)
    topics = [f"topic_{number + 1}" for number in range(len(model.components_))]
    proportions = pd.DataFrame(model.transform(counts), columns=topics)
    return samples.join(proportions[samples["modelled_counts"] > 0])
