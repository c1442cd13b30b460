"""Paired tests, their correction, and intervals for measures of pairs that share members."""

from collections.abc import Callable

import numpy as np
from scipy import stats


def signed_rank_p_value(first: np.ndarray, second: np.ndarray) -> float:
    """Two-sided Wilcoxon signed-rank test on paired values; 1 where no pair differs."""
    differences = np.round(first - second, 12)  # rounding error must not count as a difference
    if not differences.any():
        return 1.0
    return float(stats.wilcoxon(differences).pvalue)


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's step-down adjusted p-values, in the order given."""
    order = np.argsort(p_values)
    tests_left = np.arange(len(p_values), 0, -1)
    adjusted = np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(np.asarray(p_values)[order] * tests_left)
    return np.minimum(adjusted, 1)


class MemberBootstrap:
    """Resamples the members of pairs, such as proteins, in place of the pairs.

    Pairs that share a protein rise and fall together, so resampling pairs would give intervals
    that are too narrow. Here a pair counts as often as the product of its two members' draws.
    Every measure sees the same draws, so replicates of two measures can be subtracted.
    """

    def __init__(self, n_members: int, n_replicates: int, seed: int) -> None:
        evenly = np.full(n_members, 1 / n_members)
        self._draws = np.random.default_rng(seed).multinomial(n_members, evenly, n_replicates)

    def replicates(self, measure: Callable[[np.ndarray], float], pairs: np.ndarray) -> np.ndarray:
        """`measure(weights of the pairs)` in each replicate."""
        first, second = pairs.T
        return np.array([measure(draws[first] * draws[second]) for draws in self._draws])


def interval(replicates: np.ndarray) -> tuple[float, float]:
    """The central 95% of the replicates in which the measure was defined."""
    defined = replicates[~np.isnan(replicates)]
    if len(defined) == 0:
        return np.nan, np.nan
    low, high = np.percentile(defined, [2.5, 97.5])
    return float(low), float(high)
