"""Collapsed variational Bayes for LDA (Aso and Eguchi, eq. 7), by Teh's Gaussian approximation.

    γ_k ∝ (a·b / c) · exp(−Var[n_jk] / 2a² − Var[n_wk] / 2b² + Var[n_k] / 2c²)
    a = α_k + E[n_jk]      b = β + E[n_wk]      c = Wβ + E[n_k]

γ is the topic distribution of a token of word w in document j, shared by its repeats there. The
counts are those of the Gibbs sampler, less that token. Each token adds γ to a count's mean and
γ(1 − γ) to its variance. An array of such moments holds the means, and then the variances.
"""

from typing import NamedTuple

import numpy as np

from biotopics.models.kernels.batch import Batch, new_batch, normalise, overrelax
from biotopics.models.kernels.grid import Grid, claim_block, finish_block, open_block
from biotopics.models.kernels.jit import inline, kernel
from biotopics.models.kernels.vector import (
    LANES,
    Vector,
    accumulate,
    exp,
    load,
    log,
    padded_zeros,
    prefetch,
    splat,
    store,
    total,
)

# With tiny priors, these keep every product clear of float32's slow subnormal range.
_TINY = 1e-18
_LARGEST_PENALTY = 15


class Beliefs(NamedTuple):
    """The variational state. Topics are padded to whole vectors, with α = 0 in the padding."""

    gamma: np.ndarray
    n_jk: np.ndarray
    n_wk: np.ndarray
    band_totals: np.ndarray
    alpha: np.ndarray
    beta: float
    second_order: bool
    overshoot: float


class Scratch(NamedTuple):
    """One thread's working memory. A slot is an entry's place in its batch."""

    n_k: np.ndarray  # as the last round left it
    n_k_change: np.ndarray  # since then, in this block
    batch: Batch
    exponents: np.ndarray
    tokens: np.ndarray


def new_scratch(width: int) -> Scratch:
    return Scratch(
        n_k=padded_zeros(2 * width),
        n_k_change=padded_zeros(2 * width),
        batch=new_batch(width),
        exponents=padded_zeros(LANES, width),
        tokens=padded_zeros(LANES),
    )


@kernel
def sweep(
    grid: Grid,
    beliefs: Beliefs,
    scratch: Scratch,
    schedule: np.ndarray,
    home: int,
    log_normalisers: np.ndarray,
) -> None:
    """One thread's share of `len(log_normalisers)` sweeps.

    `log_normalisers[sweep, band]` gains the log of each token's Σ_k a·b / c.
    """
    while True:
        current, band, first, last = claim_block(grid, schedule, home, len(log_normalisers))
        if current < 0:
            return
        open_block(beliefs.band_totals, current, scratch.n_k, scratch.n_k_change)
        if len(beliefs.alpha) == LANES:  # a constant width lets LLVM drop the loops over topics
            logs = _update_block(grid, beliefs, scratch, first, last, LANES)
        else:
            logs = _update_block(grid, beliefs, scratch, first, last, len(beliefs.alpha))
        log_normalisers[current // grid.size, band] += logs
        finish_block(beliefs.band_totals, current, band, scratch.n_k_change, schedule)


@inline
def _update_block(
    grid: Grid,
    beliefs: Beliefs,
    scratch: Scratch,
    first: int,
    last: int,
    width: int,
) -> float:
    batch, logs = scratch.batch, 0.0
    for start in range(first, last, grid.batch):
        size = min(grid.batch, last - start)
        _weigh(grid, beliefs, scratch, start, size, width)
        logs += total(load(scratch.tokens, 0) * log(normalise(batch, size, width)))
        if beliefs.second_order:
            for slot in range(size):
                for k in range(0, width, LANES):
                    corrected = load(batch.weights, slot, k) * exp(load(scratch.exponents, slot, k))
                    store(corrected, batch.weights, slot, k)
            normalise(batch, size, width)
        if beliefs.overshoot > 0:
            overrelax(batch, beliefs.gamma, start, size, width, beliefs.overshoot)
        for slot in range(size):
            entry = np.uintp(start + slot)  # unsigned, to spare the test for a negative index
            j, w, count = grid.rows[entry], grid.columns[entry], grid.counts[entry]
            for k in range(0, width, LANES):
                new = load(batch.weights, slot, k) * batch.scales[slot]
                _move(beliefs, scratch, j, w, k, count, load(beliefs.gamma, entry, k), new)
                store(new, beliefs.gamma, entry, k)
    return logs


@inline
def _weigh(
    grid: Grid,
    beliefs: Beliefs,
    scratch: Scratch,
    start: int,
    size: int,
    width: int,
) -> None:
    """a·b / c, and the exponent, for each entry of a batch."""
    n_jk, n_wk, n_k, n_k_change = beliefs.n_jk, beliefs.n_wk, scratch.n_k, scratch.n_k_change
    all_betas = len(n_wk) * beliefs.beta
    next_start = min(start + size, len(grid.rows) - size)
    for slot in range(size):
        entry, ahead = np.uintp(start + slot), np.uintp(next_start + slot)
        j, w, count = grid.rows[entry], grid.columns[entry], grid.counts[entry]
        next_j, next_w = grid.rows[ahead], grid.columns[ahead]
        scratch.tokens[slot] = count
        for k in range(0, width, LANES):
            prefetch(beliefs.gamma, ahead, k)
            prefetch(n_jk, next_j, k)
            prefetch(n_wk, next_w, k)
            gamma = load(beliefs.gamma, entry, k)
            own = min(count, np.float32(1)) * gamma  # a fractional count may be less than a token
            mean_jk = max(load(n_jk, j, k) - own, 0)
            mean_wk = max(load(n_wk, w, k) - own, 0)
            mean_k = max(load(n_k, k) + load(n_k_change, k) - own, 0)
            a, b, c = load(beliefs.alpha, k) + mean_jk, beliefs.beta + mean_wk, all_betas + mean_k
            store(a * b / c, scratch.batch.weights, slot, k)
            if beliefs.second_order:
                v, own_var = width + k, own * (1 - gamma)
                prefetch(n_jk, next_j, v)
                prefetch(n_wk, next_w, v)
                exponent = (
                    _penalty(load(n_k, v) + load(n_k_change, v) - own_var, mean_k, c)
                    - _penalty(load(n_jk, j, v) - own_var, mean_jk, a)
                    - _penalty(load(n_wk, w, v) - own_var, mean_wk, b)
                )
                store(exponent, scratch.exponents, slot, k)


@inline
def _penalty(variance: Vector, mean: Vector, smoothed: Vector) -> Vector:
    """Var / 2x², with 0 ≤ variance ≤ mean enforced against rounding."""
    variance = min(max(variance, 0), mean)
    return min(variance / (2 * smoothed * smoothed + _TINY), _LARGEST_PENALTY)


@inline
def _move(
    beliefs: Beliefs,
    scratch: Scratch,
    j: int,
    w: int,
    k: int,
    count: float,
    old: Vector,
    new: Vector,
) -> None:
    """Updates the counts' moments for `count` tokens whose γ goes from `old` to `new`."""
    mean = count * (new - old)
    _add(beliefs, scratch, j, w, k, mean)
    if beliefs.second_order:
        _add(beliefs, scratch, j, w, len(beliefs.alpha) + k, mean * (1 - new - old))


@inline
def _add(beliefs: Beliefs, scratch: Scratch, j: int, w: int, place: int, change: Vector) -> None:
    accumulate(change, beliefs.n_jk, j, place)
    accumulate(change, beliefs.n_wk, w, place)
    accumulate(change, scratch.n_k_change, place)


@kernel
def recount(
    grid: Grid, beliefs: Beliefs, scratch: Scratch, schedule: np.ndarray, home: int
) -> None:
    """One thread's share of summing γ afresh into zeroed moments, which sheds rounding errors."""
    while True:
        current, band, first, last = claim_block(grid, schedule, home, 1)
        if current < 0:
            return
        open_block(beliefs.band_totals, current, scratch.n_k, scratch.n_k_change)
        for entry in range(first, last):
            j, w, count = grid.rows[entry], grid.columns[entry], grid.counts[entry]
            for k in range(0, len(beliefs.alpha), LANES):
                _move(beliefs, scratch, j, w, k, count, splat(0), load(beliefs.gamma, entry, k))
        finish_block(beliefs.band_totals, current, band, scratch.n_k_change, schedule)


@kernel
def start_band(grid: Grid, band: int, beliefs: Beliefs, batch: Batch) -> None:
    """Sets γ ∝ n_jk · n_wk in one band, where the caller has put random numbers in both."""
    width = len(beliefs.alpha)
    last = grid.starts[(band + 1) * grid.size]
    for start in range(grid.starts[band * grid.size], last, LANES):
        size = min(LANES, last - start)
        for slot in range(size):
            j, w = grid.rows[start + slot], grid.columns[start + slot]
            for k in range(0, width, LANES):
                store(load(beliefs.n_jk, j, k) * load(beliefs.n_wk, w, k), batch.weights, slot, k)
        normalise(batch, size, width)
        for slot in range(size):
            for k in range(0, width, LANES):
                new = load(batch.weights, slot, k) * batch.scales[slot]
                store(new, beliefs.gamma, start + slot, k)
