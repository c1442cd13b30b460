"""10x Genomics Cell Ranger output, versions 2 and 3: Matrix Market folders and .h5 files."""

from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import scipy.io
from anndata import AnnData
from scipy import sparse

from biotopics.errors import InputError, some
from biotopics.expression.changes import Changes
from biotopics.expression.readers.limits import check_size
from biotopics.expression.readers.options import ReadOptions

FEATURE_COLUMNS = ["gene_id", "symbol", "feature_type"]


def read_10x_folder(path: Path, options: ReadOptions, changes: Changes) -> AnnData:
    """Read a folder, or the matrix.mtx in one. GEO puts a prefix on all three file names."""
    matrix_file = _only_file(path, "", ["*matrix.mtx"]) if path.is_dir() else path
    folder, prefix = matrix_file.parent, matrix_file.name.rpartition("matrix.mtx")[0]
    features = _read_names(_only_file(folder, prefix, ["features.tsv", "genes.tsv"]))
    barcodes = _read_names(_only_file(folder, prefix, ["barcodes.tsv"]))

    n_genes, n_cells, n_values = scipy.io.mminfo(matrix_file)[:3]
    check_size(matrix_file, n_cells, n_genes, n_values)
    if (n_genes, n_cells) != (len(features), len(barcodes)):
        raise InputError(
            f"{matrix_file}: the matrix is {n_genes} features by {n_cells} barcodes, but the "
            f"files beside it name {len(features)} and {len(barcodes)}. Use three files of one run."
        )
    matrix = sparse.csr_matrix(scipy.io.mmread(matrix_file).T)
    features = features.iloc[:, :3].rename(columns=dict(enumerate(FEATURE_COLUMNS)))
    return _assemble(matrix, barcodes[0].to_numpy(), features)


def read_10x_h5(path: Path, options: ReadOptions, changes: Changes) -> AnnData:
    with h5py.File(path) as file:
        groups = [name for name in file if f"{name}/indptr" in file and f"{name}/shape" in file]
        chosen = options.matrix or (groups[0] if len(groups) == 1 else None)
        if chosen not in groups:
            raise InputError(
                f"{path}: the 10x matrices in it are {some(groups) or 'none'}. Name one with "
                "`matrix`, or give Cell Ranger's filtered_feature_bc_matrix.h5."
            )
        group = file[chosen]
        n_genes, n_cells = (int(size) for size in group["shape"])
        check_size(path, n_cells, n_genes, group["data"].size)
        # Genes by cells in compressed columns is cells by genes in compressed rows.
        arrays = tuple(group[name][:] for name in ("data", "indices", "indptr"))
        matrix = sparse.csr_matrix(arrays, shape=(n_cells, n_genes))

        is_v3 = "features" in group
        v3_names = ["features/id", "features/name", "features/feature_type"]
        stored = zip(FEATURE_COLUMNS, v3_names if is_v3 else ["genes", "gene_names"], strict=False)
        features = {
            column: group[name].asstr("utf-8")[:] for column, name in stored if name in group
        }
        if "barcodes" in group:
            barcodes = group["barcodes"].asstr("utf-8")[:]
        else:
            barcodes = np.arange(1, n_cells + 1).astype(str)
            changes.add("file", [path.name], "cells numbered from 1", "it has no barcodes")
    return _assemble(matrix, barcodes, pd.DataFrame(features))


def _only_file(folder: Path, prefix: str, patterns: list[str]) -> Path:
    found = [
        file
        for file in sorted(folder.iterdir())
        if file.name.startswith(prefix)
        and any(Path(file.name[len(prefix) :].removesuffix(".gz")).match(p) for p in patterns)
    ]
    if len({file.name.removesuffix(".gz") for file in found}) != 1:
        raise InputError(
            f"{folder}: expected one {prefix}{' or '.join(patterns)} (or .gz), found "
            f"{some(file.name for file in found) or 'none'}. Give the folder that holds a run's "
            "matrix, features and barcodes, or list each run's matrix.mtx."
        )
    return found[0]


def _read_names(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", header=None, dtype=str, keep_default_na=False)


def _assemble(matrix: sparse.csr_matrix, barcodes: np.ndarray, features: pd.DataFrame) -> AnnData:
    genes = features.set_index("gene_id").rename_axis(None)
    return AnnData(matrix, obs=pd.DataFrame(index=barcodes), var=genes)
