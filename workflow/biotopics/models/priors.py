"""LDA's Dirichlet priors, learnt by Minka's fixed-point iteration."""

import numpy as np
from scipy.special import digamma

_STEPS = 5
_MAX_ROWS = 5000  # evenly spaced rows are plenty for K numbers
_LIMITS = 1e-4, 1e4


def learn_alpha(n_jk: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """One α a topic, moved towards the maximum of the rows' Dirichlet-multinomial likelihood."""
    n_jk = n_jk[:: 1 + len(n_jk) // _MAX_ROWS].astype(float)
    if not n_jk.any():
        return alpha
    rows, topics = np.nonzero(n_jk > 0)
    counts, lengths = n_jk[rows, topics], n_jk.sum(axis=1)
    for _ in range(_STEPS):
        gains = np.bincount(
            topics, digamma(counts + alpha[topics]) - digamma(alpha)[topics], len(alpha)
        )
        cost = np.sum(digamma(lengths + alpha.sum()) - digamma(alpha.sum()))
        alpha = np.clip(alpha * gains / cost, *_LIMITS)
    return alpha


def learn_beta(n_wk: np.ndarray, beta: float) -> float:
    """The one β of all words, moved likewise."""
    n_words = len(n_wk)
    counts, sizes = n_wk[n_wk > 0].astype(float), n_wk.sum(axis=0, dtype=float)
    for _ in range(_STEPS):
        gain = np.sum(digamma(counts + beta) - digamma(beta))
        cost = n_words * np.sum(digamma(sizes + n_words * beta) - digamma(n_words * beta))
        beta = float(np.clip(beta * gain / cost, *_LIMITS))
    return beta
