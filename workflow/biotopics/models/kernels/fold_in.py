"""Topic counts of new rows under fixed LDA topics φ.

    γ_k ∝ (α_k + E[n_jk]) · φ_wk,   with n_jk less the one token

This is CVB0 with the topics held still. It draws no random numbers, and rows do not meet.
"""

import numpy as np

from biotopics.models.kernels.batch import Batch, normalise, overrelax
from biotopics.models.kernels.jit import inline, kernel
from biotopics.models.kernels.vector import LANES, accumulate, load, splat, store

_MAX_SWEEPS = 500
_TOLERANCE = 1e-4  # on the largest change of a proportion in a sweep
_OVERSHOOT = 0.7


@kernel
def fold_in(
    indptr: np.ndarray,
    words: np.ndarray,
    counts: np.ndarray,
    phi: np.ndarray,
    alpha: np.ndarray,
    gamma: np.ndarray,
    batch: Batch,
    before: np.ndarray,
    n_jk: np.ndarray,
) -> None:
    """Fills the zeroed `n_jk`. `gamma` is working memory with room for the longest row."""
    for j in range(len(n_jk)):
        row = slice(indptr[j], indptr[j + 1])
        for entry in range(row.stop - row.start):
            for k in range(0, len(alpha), LANES):
                store(splat(0), gamma, entry, k)
        for number in range(_MAX_SWEEPS):
            _sweep(words[row], counts[row], phi, alpha, gamma, batch, n_jk[j], number)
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
    batch: Batch,
    n_k: np.ndarray,
    number: int,
) -> None:
    width = len(alpha)
    step = min(LANES, 1 + len(words) // 8)  # a small part of the row, or updates would collide
    for start in range(0, len(words), step):
        size = min(step, len(words) - start)
        for slot in range(size):
            entry = np.uintp(start + slot)
            token = min(counts[entry], np.float32(1))
            for k in range(0, width, LANES):
                a = load(alpha, k) + max(load(n_k, k) - token * load(gamma, entry, k), 0)
                store(a * load(phi, words[entry], k), batch.weights, slot, k)
        normalise(batch, size, width)
        overrelax(batch, gamma, start, size, width, _OVERSHOOT if number > 1 else 0.0)
        for slot in range(size):
            entry = np.uintp(start + slot)
            for k in range(0, width, LANES):
                new = load(batch.weights, slot, k) * batch.scales[slot]
                accumulate(counts[entry] * (new - load(gamma, entry, k)), n_k, k)
                store(new, gamma, entry, k)
