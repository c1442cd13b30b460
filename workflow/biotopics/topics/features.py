"""A topic's most probable features, and how well they hang together."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

Names = Sequence[str] | np.ndarray


def feature_shares(counts: sparse.csr_array) -> np.ndarray:
    """Return each feature's share of all counts, with one pseudo-count so that none is zero."""
    totals = counts.sum(axis=0, dtype=np.float64) + 1
    return totals / totals.sum()


def top_indices(scores: np.ndarray, n: int, among: np.ndarray | None = None) -> np.ndarray:
    """Return each row's `n` highest-scoring columns, best first; ties go to the earlier column.

    `among` is a boolean mask of the columns that may be chosen.
    """
    columns = np.arange(scores.shape[1]) if among is None else np.flatnonzero(among)
    return columns[np.argsort(-scores[:, columns], axis=1, kind="stable")[:, :n]]


def top_features(
    components: np.ndarray, names: Names, n: int = 10, among: np.ndarray | None = None
) -> list[list[str]]:
    """Return the names of each topic's `n` most probable features, best first."""
    return np.asarray(names, dtype=object)[top_indices(components, n, among)].tolist()


def npmi_coherence(
    components: np.ndarray,
    counts: np.ndarray | sparse.spmatrix | sparse.sparray,
    n: int = 10,
    among: np.ndarray | None = None,
) -> np.ndarray:
    """Return each topic's mean NPMI over the pairs of its `n` most probable features.

    NPMI is log(p(a, b) / p(a) p(b)) / −log p(a, b), with p the share of the rows of `counts` that
    hold the features. It runs from −1 (never together) through 0 (independent) to 1 (always
    together). A topic with fewer than two features to pair gets NaN.
    """
    top = top_indices(components, n, among)
    if top.shape[1] < 2:
        return np.full(len(top), np.nan)
    present = sparse.csc_array(sparse.csc_array(counts) > 0, dtype=np.float64)
    return np.array([_mean_npmi(present[:, features]) for features in top])


def _mean_npmi(present: sparse.csc_array) -> float:
    shares = (present.T @ present).toarray() / present.shape[0]
    first, second = np.triu_indices(len(shares), k=1)
    together = shares[first, second]
    independent = shares[first, first] * shares[second, second]

    npmi = np.where(together == 0, -1.0, 1.0)  # the formula's limits at p(a, b) = 0 and 1
    inside = (together > 0) & (together < 1)
    npmi[inside] = np.log(together[inside] / independent[inside]) / -np.log(together[inside])
    return float(npmi.mean())
