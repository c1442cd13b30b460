"""Choose the genes to model.

Genes are ranked by their Poisson deviance from a model in which each gene takes the same share of
every sample. That is the likelihood which a topic model can gain on the gene,
and it needs no normalisation, so one rule serves shallow cells and deep bulk samples.
"""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from scipy import sparse
from scipy.special import xlogy

Counts: TypeAlias = np.ndarray | sparse.spmatrix | sparse.sparray

ROWS_PER_BLOCK = 2_000


def select_genes(counts: Counts, n_genes: int) -> np.ndarray:
    """Return the ascending column indices of the `n_genes` genes of highest deviance.

    Genes with no counts are never chosen, so fewer may come back.
    """
    rows = counts if isinstance(counts, np.ndarray) else counts.tocsr()
    starts = range(0, rows.shape[0], ROWS_PER_BLOCK)
    return select_genes_in_blocks((rows[i : i + ROWS_PER_BLOCK] for i in starts), n_genes)


def select_genes_in_blocks(blocks: Iterable[Counts], n_genes: int) -> np.ndarray:
    """`select_genes` for a matrix that is read one block of rows at a time."""
    deviance, totals = gene_deviance(blocks)
    expressed = np.flatnonzero(totals > 0)
    ranked = expressed[np.argsort(-deviance[expressed], kind="stable")]
    return np.sort(ranked[:n_genes])


def gene_deviance(blocks: Iterable[Counts]) -> tuple[np.ndarray, np.ndarray]:
    """Return each gene's deviance and total count.

    With n the sample's total and p the gene's share of all counts, the deviance is
    2 Σ x log(x / np). It splits into Σ x log(x / n) and (Σ x) log p, so zeros cost nothing and
    one pass is enough.
    """
    own_shares = totals = np.zeros(1)
    for block in blocks:
        counts = sparse.csr_array(block, dtype=np.float64, copy=True)
        counts.eliminate_zeros()
        depths = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
        totals = totals + counts.sum(axis=0)
        counts.data *= np.log(counts.data / depths)
        own_shares = own_shares + counts.sum(axis=0)
    pooled_shares = xlogy(totals, totals / max(totals.sum(), np.finfo(float).tiny))
    return 2 * (own_shares - pooled_shares), totals
