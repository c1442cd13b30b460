"""Each feature's fold change in a topic against the other topics, with an interval.

With the proportions θ fixed, a feature's counts follow a regression: the count in row i has mean
nᵢ Σₖ θᵢₖ βₖ, where nᵢ is the row's total. Poisson errors for β vanish in deep samples, however much
the samples disagree. So the variance is a jackknife's, from how far leaving out each sample would
move the fold change, and the Poisson variance is only its floor.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse, stats

from biotopics.topics.features import feature_shares
from biotopics.topics.units import membership

CONFIDENCE = 0.95
MAX_LEVERAGE = 0.99
VALUES_PER_BLOCK = 500_000


class FoldChanges(NamedTuple):
    """Topics × features, in log2."""

    estimate: np.ndarray
    low: np.ndarray
    high: np.ndarray


def fold_changes(
    counts: sparse.csr_array,
    doc_topic: np.ndarray,
    components: np.ndarray,
    units: np.ndarray | None = None,
) -> FoldChanges:
    """Compare each topic with the other topics pooled, each weighted by its tokens.

    Rows with the same value in `units` are left out together.
    """
    units = np.arange(counts.shape[0]) if units is None else units
    depths = counts.sum(axis=1, dtype=np.float64)
    sizes = depths @ doc_topic
    # A prior worth one count, at the pooled share, keeps an absent feature's fold change finite.
    rates = (sizes[:, None] * components + 1) / (sizes[:, None] + 1 / feature_shares(counts))
    others = sizes * (1 - np.eye(len(sizes)))
    others /= others.sum(axis=1, keepdims=True)

    by_feature, unit_sums = counts.tocsc(), membership(units)
    variance = np.empty_like(rates)
    step = max(1, VALUES_PER_BLOCK // doc_topic.size)
    for start in range(0, rates.shape[1], step):
        block = slice(start, start + step)
        observed = by_feature[:, block].toarray()
        variance[:, block] = _variance(
            observed, depths, doc_topic, rates[:, block], others, unit_sums
        )

    estimate = np.log2(rates / (others @ rates))
    quantile = stats.t.ppf((1 + CONFIDENCE) / 2, max(units.max(), 1))
    margin = quantile * np.sqrt(variance) / np.log(2)
    return FoldChanges(estimate, estimate - margin, estimate + margin)


def _information(doc_topic: np.ndarray, row_weights: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """Features × topics × topics: the Poisson information about β, plus the prior's."""
    from_counts = (doc_topic.T * row_weights.T[:, None, :]) @ doc_topic
    return from_counts + np.eye(len(rates)) / rates.T[:, None, :] ** 2


def _gradients(rates: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Features × topics × topics: entry (l, k) is the slope of k's log fold change in βₗ."""
    own = np.eye(len(rates)) / rates.T[:, None, :]
    return own - others.T / (others @ rates).T[:, None, :]


def _variance(
    counts: np.ndarray,
    depths: np.ndarray,
    doc_topic: np.ndarray,
    rates: np.ndarray,
    others: np.ndarray,
    unit_sums: sparse.csr_array,
) -> np.ndarray:
    """Topics × features: the variance of the natural-log fold change, for a block of features."""
    shares = doc_topic @ rates
    covariance = np.linalg.inv(_information(doc_topic, depths[:, None] / shares, rates))
    gradients = _gradients(rates, others)
    sensitivity = covariance @ gradients
    poisson = np.einsum("glk,glk->kg", gradients, sensitivity)

    spread = np.einsum("gik,ik->ig", doc_topic @ covariance, doc_topic)
    leverage = np.minimum(spread * depths[:, None] / shares, MAX_LEVERAGE)
    left_out_residuals = (counts / shares - depths[:, None]) / (1 - leverage)
    shifts = (doc_topic @ sensitivity) * left_out_residuals.T[:, :, None]
    jackknife = np.array([np.square(unit_sums @ shift).sum(axis=0) for shift in shifts]).T
    return np.maximum(jackknife, poisson)
