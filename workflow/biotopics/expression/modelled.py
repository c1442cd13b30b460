"""The counts of the modelled genes, read and written a block of samples at a time.

Nothing here holds a whole matrix, so a million cells need little more memory than a thousand.
"""

from collections.abc import Iterator
from pathlib import Path

import anndata
import h5py
import numpy as np
from scipy import sparse

from biotopics.errors import InputError
from biotopics.expression.genes import ROWS_PER_BLOCK, select_genes_in_blocks
from biotopics.files import atomic_path

MIN_SAMPLES = 3
MIN_GENES = 4
# Left to itself, HDF5 would size the chunks by the empty matrix, and so store one chunk a row.
GROWABLE = {"indptr_dtype": "int64", "chunks": (65_536,)}


def write_modelled_counts(source: str | Path, path: str | Path, n_genes: int) -> None:
    """Choose `n_genes` genes of one `.h5ad`, and copy their counts to another."""
    data = anndata.read_h5ad(source, backed="r")
    genes = select_genes_in_blocks(read_blocks(data), n_genes)
    if data.n_obs < MIN_SAMPLES or len(genes) < MIN_GENES:
        raise InputError(
            f"{source} has {data.n_obs} samples and {len(genes)} genes with counts, but topics "
            f"need at least {MIN_SAMPLES} and {MIN_GENES}. Add the other samples' files to "
            "`counts`, and check that genes and samples are not swapped."
        )
    with atomic_path(path) as partial:
        anndata.AnnData(obs=data.obs, var=data.var.iloc[genes]).write_h5ad(partial)
        with h5py.File(partial, "r+") as file:
            empty = sparse.csr_matrix((0, len(genes)), dtype=np.float32)
            anndata.io.write_elem(file, "X", empty, dataset_kwargs=GROWABLE)
            stored = anndata.io.sparse_dataset(file["X"])
            for block in read_blocks(data):
                stored.append(block[:, genes])


def read_blocks(data: anndata.AnnData) -> Iterator[sparse.csr_array]:
    """The rows of `data`, which may be backed by a file, a block at a time."""
    matrix = data.X  # a backed matrix reads its whole index each time it is looked up
    for start in range(0, data.n_obs, ROWS_PER_BLOCK):
        yield sparse.csr_array(matrix[start : start + ROWS_PER_BLOCK], dtype=np.float32)


def draw_rows(n_rows: int, limit: int, seed: int) -> np.ndarray:
    """The ascending indices of `limit` random rows, or of all the rows if there are no more."""
    return np.sort(np.random.default_rng(seed).permutation(n_rows)[:limit])


def read_rows(data: anndata.AnnData, rows: np.ndarray) -> anndata.AnnData:
    """The given ascending rows of `data`, in memory."""
    wanted = np.isin(np.arange(data.n_obs), rows)
    masks = np.split(wanted, range(ROWS_PER_BLOCK, data.n_obs, ROWS_PER_BLOCK))
    blocks = [block[mask] for block, mask in zip(read_blocks(data), masks, strict=True)]
    return anndata.AnnData(sparse.vstack(blocks), obs=data.obs.iloc[rows], var=data.var)
