"""AnnData files, where X is often normalised and the counts are in a layer."""

from pathlib import Path

import anndata
import h5py
from anndata import AnnData
from scipy import sparse

from biotopics.errors import InputError, some
from biotopics.expression.changes import Changes
from biotopics.expression.readers.limits import check_size
from biotopics.expression.readers.options import ReadOptions
from biotopics.expression.readers.values import why_not_counts


def read_h5ad(path: Path, options: ReadOptions, changes: Changes) -> AnnData:
    _check_stored_size(path)
    data = anndata.read_h5ad(path)
    matrices = {"X": data.X, **data.layers, "raw": data.raw.X if data.raw else None}
    matrices = {name: matrix for name, matrix in matrices.items() if matrix is not None}
    chosen = options.matrix or "X"
    if chosen not in matrices:
        raise InputError(
            f"{path}: has no matrix {chosen!r}. Set `matrix` to one of {some(matrices)}."
        )

    genes = data.raw.var if chosen == "raw" else data.var
    counts = AnnData(sparse.csr_matrix(matrices.pop(chosen)), obs=data.obs, var=genes)
    if cause := why_not_counts(counts):
        usable = [
            name
            for name, matrix in matrices.items()
            if not why_not_counts(AnnData(sparse.csr_matrix(matrix)))
        ]
        remedy = (
            f"Counts are in {some(usable)}: set `matrix: {usable[0]}`."
            if usable
            else "No layer holds counts either. Export the raw counts."
        )
        raise InputError(f"{path}, matrix {chosen!r}: {cause}. {remedy}")
    return counts


def _check_stored_size(path: Path) -> None:
    with h5py.File(path) as file:
        stored = file.get("X/data", file.get("X"))
        if isinstance(stored, h5py.Dataset):
            check_size(path, n_values=stored.size)
