"""Correlations between topics, judged against what unrelated topics would show.

Proportions fix the log-weights η only up to a constant, so each row's η is centred. That makes
unrelated topics correlate: at −1/(K−1) if they vary equally, and above or below it if not. Each
pair's `null` is the correlation of independent topics that have the observed variances, and an edge
is judged by its `excess` over that.
"""

import numpy as np
import pandas as pd
from scipy import optimize, stats

ERROR_RATE = 0.05
# Errors in the fitted topics give an excess of up to about this, which no bootstrap of rows sees.
MIN_EXCESS = 0.2
N_BOOTSTRAPS = 500


def correlation_edges(
    weights: np.ndarray, units: np.ndarray | None = None, seed: int = 0
) -> pd.DataFrame:
    """One row for each pair of topics, with a bootstrap over rows, or over their `units`.

    `weights` is rows × topics, positive, and on any scale within a row.

    `excess_low` and `excess_high` hold for all pairs at once (Bonferroni), with chance
    1 − `ERROR_RATE`. An edge is `supported` if that interval lies wholly beyond ±`MIN_EXCESS`, and
    its correlation is as far from −1/(K−1). `support` is the share of the replicates whose excess
    is beyond that bound on the estimate's side.
    """
    units = np.arange(len(weights)) if units is None else units
    eta = np.log(weights)
    eta -= eta.mean(axis=1, keepdims=True)
    correlation, null = _observed_and_null(eta, np.ones(len(eta)))
    excess = correlation - null

    random, n_units = np.random.default_rng(seed), units.max() + 1
    replicates = np.empty((N_BOOTSTRAPS, len(excess)))
    for replicate in replicates:
        draws = np.bincount(random.integers(n_units, size=n_units), minlength=n_units)
        replicate[:] = np.subtract(*_observed_and_null(eta, draws[units]))
    # With few units, a correlation that is strong by chance has too small a bootstrap error, so no
    # pair's error is taken to be below the typical one.
    errors = replicates.std(axis=0)
    quantile = stats.t.isf(ERROR_RATE / 2 / len(excess), df=max(n_units - 1, 1))
    margin = quantile * np.maximum(errors, np.median(errors))
    # A pair can also have an excess because strong correlations elsewhere have distorted its null.
    stands_out = (correlation + 1 / (eta.shape[1] - 1)) * np.sign(excess) > MIN_EXCESS

    first, second = np.triu_indices(eta.shape[1], k=1)
    return pd.DataFrame(
        {
            "topic": first + 1,
            "other_topic": second + 1,
            "correlation": correlation,
            "null": null,
            "excess": excess,
            "excess_low": excess - margin,
            "excess_high": excess + margin,
            "support": (replicates * np.sign(excess) > MIN_EXCESS).mean(axis=0),
            "supported": stands_out & (np.abs(excess) - margin > MIN_EXCESS),
        }
    )


def _observed_and_null(eta: np.ndarray, repeats: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's correlation in the centred `eta`, and the same for independent topics."""
    n_topics = eta.shape[1]
    covariance = np.cov(eta, rowvar=False, aweights=repeats, ddof=0)
    centring = np.eye(n_topics) - 1 / n_topics
    # Independent topics with variances d ≥ 0 have the covariance C diag(d) C once centred. This is
    # the d that brings its diagonal closest to the observed one.
    variances, _ = optimize.nnls(centring**2, np.diag(covariance))
    return _pair_correlations(covariance), _pair_correlations((centring * variances) @ centring)


def _pair_correlations(covariance: np.ndarray) -> np.ndarray:
    first, second = np.triu_indices(len(covariance), k=1)
    scale = np.sqrt(covariance[first, first] * covariance[second, second])
    return covariance[first, second] / (scale + np.finfo(float).tiny)
