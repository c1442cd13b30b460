"""Topic counts of new rows under fixed LDA topics φ.

    γ_k ∝ (α_k + E[n_jk]) · φ_wk,   with n_jk less the one token

This is CVB0 with the topics held still. It draws no random numbers, and rows do not meet.
"""

import numpy as np

from biotopics.models.kernels.cvb import overrelax, reciprocal_total
from biotopics.models.kernels.jit import inline, kernel
from biotopics.models.kernels.vector import LANES, accumulate, load, splat, store

_MAX_SWEEPS = 500
_TOLERANCE = 1e-5  # on the largest change of a proportion in a sweep
_OVERSHOOT = 0.6


@kernel
def fold_in(
    indptr: np.ndarray,
    words: np.ndarray,
    counts: np.ndarray,
    phi: np.ndarray,
    alpha: np.ndarray,
    gamma: np.ndarray,
    scratch: np.ndarray,
    n_jk: np.ndarray,
) -> None:
    """Fills `n_jk`. `gamma` has room for the longest row, and `scratch` for `LANES + 1` entries."""
    weights, before = scratch[:LANES], scratch[LANES]
    for j in range(len(n_jk)):
        first, last = indptr[j], indptr[j + 1]
        for entry in range(last - first):
            for k in range(0, len(alpha), LANES):
                store(splat(0), gamma, entry, k)
        for number in range(_MAX_SWEEPS):
            overshoot = _OVERSHOOT if number > 1 else 0.0
            _sweep(
                words[first:last],
                counts[first:last],
                phi,
                alpha,
                gamma,
                weights,
                overshoot,
                n_jk[j],
            )
            change = length = 0.0
            for k in range(len(alpha)):
                change = max(change, abs(n_jk[j, k] - before[k]))
                length += n_jk[j, k]
                before[k] = n_jk[j, k]
            if number > 0 and change <= _TOLERANCE * length:
                break


@inline
def _sweep(
    words: np.ndarray,
    counts: np.ndarray,
    phi: np.ndarray,
    alpha: np.ndarray,
    gamma: np.ndarray,
    weights: np.ndarray,
    overshoot: float,
    n_k: np.ndarray,
) -> None:
    batch = min(LANES, 1 + len(words) // LANES)
    for start in range(0, len(words), batch):
        stop = min(start + batch, len(words))
        for entry in range(start, stop):
            token = min(counts[entry], np.float32(1))
            for k in range(0, len(alpha), LANES):
                a = load(alpha, k) + max(load(n_k, k) - token * load(gamma, entry, k), 0)
                store(a * load(phi, words[entry], k), weights, entry - start, k)
        overrelax(weights, gamma[start:stop], overshoot)
        for entry in range(start, stop):
            scale = reciprocal_total(weights, entry - start)
            for k in range(0, len(alpha), LANES):
                new = load(weights, entry - start, k) * scale
                accumulate(counts[entry] * (new - load(gamma, entry, k)), n_k, k)
                store(new, gamma, entry, k)
