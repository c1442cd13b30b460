"""Collapsed variational Bayes for LDA (Aso and Eguchi, eq. 7), by Teh's Gaussian approximation.

    γ_k ∝ (a·b / c) · exp(−Var[n_jk] / 2a² − Var[n_wk] / 2b² + Var[n_k] / 2c²)
    a = α_k + E[n_jk]      b = β + E[n_wk]      c = Wβ + E[n_k]

γ is the topic distribution of a token of word w in document j, shared by its repeats there. The
counts are those of the Gibbs sampler, less that token. Each token adds γ to a count's mean and
γ(1 − γ) to its variance. An array of such moments holds the means, and then the variances.
"""

from typing import NamedTuple

import numpy as np

from biotopics.models.kernels.grid import Grid, claim_block, finish_block, open_block
from biotopics.models.kernels.jit import inline, kernel
from biotopics.models.kernels.vector import (
    LANES,
    Vector,
    accumulate,
    exp,
    load,
    log,
    padded,
    padded_zeros,
    prefetch,
    splat,
    store,
    total,
)

_TINY = 1e-20  # keeps every product clear of float32's slow subnormal range
_STEEPEST_FALL = 0.25


class Beliefs(NamedTuple):
    """The variational state. Topics are padded to whole vectors, with α = 0 in the padding."""

    gamma: np.ndarray
    n_jk: np.ndarray
    n_wk: np.ndarray
    band_totals: np.ndarray
    alpha: np.ndarray
    beta: float
    second_order: bool


class Scratch(NamedTuple):
    """One thread's working memory."""

    others: np.ndarray  # moments of n_k in the other bands
    weights: np.ndarray  # for each entry of a batch, its new γ before normalising
    normalisers: np.ndarray
    tokens: np.ndarray


def new_scratch(n_topics: int) -> Scratch:
    return Scratch(
        others=padded_zeros(2 * padded(n_topics)),
        weights=padded_zeros(LANES, n_topics),
        normalisers=padded_zeros(LANES),
        tokens=padded_zeros(LANES),
    )


@kernel
def sweep(
    grid: Grid,
    beliefs: Beliefs,
    scratch: Scratch,
    schedule: np.ndarray,
    home: int,
    overshoot: float,
    log_normalisers: np.ndarray,
) -> None:
    """One thread's share of `len(log_normalisers)` sweeps.

    `log_normalisers[sweep, band]` gains the log of each token's Σ_k a·b / c.
    """
    while True:
        current, band, first, last = claim_block(grid, schedule, home, len(log_normalisers))
        if current < 0:
            return
        page = open_block(beliefs.band_totals, current, band, scratch.others)
        n_k = beliefs.band_totals[page, band]
        logs = 0.0
        for start in range(first, last, grid.batch):
            stop = min(start + grid.batch, last)
            gamma = beliefs.gamma[start:stop]
            logs += _weigh(grid, beliefs, scratch, n_k, start, stop, last)
            if overshoot > 0:
                overrelax(scratch.weights, gamma, overshoot)
            _replace(grid, beliefs, scratch, n_k, start, stop)
        log_normalisers[current // grid.size, band] += logs
        finish_block(grid, schedule)


@inline
def _less_one_token(
    mean: Vector, variance: Vector, own: Vector, own_variance: Vector
) -> tuple[Vector, Vector]:
    """A count's moments without one token, kept to 0 ≤ variance ≤ mean in spite of rounding."""
    mean = max(mean - own, 0)
    return mean, min(max(variance - own_variance, 0), mean)


@inline
def _weigh(
    grid: Grid,
    beliefs: Beliefs,
    scratch: Scratch,
    n_k: np.ndarray,
    start: int,
    stop: int,
    last: int,
) -> float:
    """Eq. 7 for each entry of a batch. Returns the sum over its tokens of log Σ_k a·b / c."""
    n_jk, n_wk, others = beliefs.n_jk, beliefs.n_wk, scratch.others
    width = len(beliefs.alpha)
    all_betas = len(n_wk) * beliefs.beta
    store(splat(1), scratch.normalisers, 0)  # so that unused slots add nothing
    for slot in range(stop - start):
        entry = np.uintp(start + slot)
        j, w, count = grid.rows[entry], grid.columns[entry], grid.counts[entry]
        ahead = np.uintp(min(start + slot + grid.batch, last - 1))
        next_j, next_w = grid.rows[ahead], grid.columns[ahead]
        predicted = splat(0)
        for k in range(0, width, LANES):
            v = width + k
            prefetch(beliefs.gamma, ahead, k)
            prefetch(n_jk, next_j, k)
            prefetch(n_jk, next_j, v)
            prefetch(n_wk, next_w, k)
            prefetch(n_wk, next_w, v)
            gamma = load(beliefs.gamma, entry, k)
            own = min(count, np.float32(1)) * gamma
            spread = own - own * gamma
            a, var_a = _less_one_token(load(n_jk, j, k), load(n_jk, j, v), own, spread)
            b, var_b = _less_one_token(load(n_wk, w, k), load(n_wk, w, v), own, spread)
            c, var_c = _less_one_token(
                load(others, k) + load(n_k, k), load(others, v) + load(n_k, v), own, spread
            )
            a, b, c = a + load(beliefs.alpha, k), b + beliefs.beta, c + all_betas
            over_c = 1 / c
            weight = a * b * over_c
            predicted += weight
            if beliefs.second_order:
                over_ab = 1 / max(a * b, _TINY)
                over_a, over_b = b * over_ab, a * over_ab
                correction = (
                    var_c * over_c * over_c - var_a * over_a * over_a - var_b * over_b * over_b
                )
                weight *= exp(min(max(0.5 * correction, -20), 20))
            store(weight, scratch.weights, slot, k)
        scratch.normalisers[slot] = total(predicted)
        scratch.tokens[slot] = count
    return total(load(scratch.tokens, 0) * log(load(scratch.normalisers, 0)))


@inline
def reciprocal_total(weights: np.ndarray, slot: int) -> np.float32:
    running = splat(0)
    for k in range(0, weights.shape[1], LANES):
        running += load(weights, slot, k)
    return np.float32(1) / total(running)


@inline
def overrelax(weights: np.ndarray, gamma: np.ndarray, overshoot: float) -> None:
    """Carries each step from `gamma` to `weights` further by the fraction `overshoot`.

    The fixed points stay the same, and deep counts reach them in far fewer sweeps.
    """
    for slot in range(len(gamma)):
        scale = reciprocal_total(weights, slot)
        for k in range(0, weights.shape[1], LANES):
            new = load(weights, slot, k) * scale
            further = new + overshoot * (new - load(gamma, slot, k))
            store(max(further, _STEEPEST_FALL * new), weights, slot, k)


@inline
def _replace(
    grid: Grid, beliefs: Beliefs, scratch: Scratch, n_k: np.ndarray, start: int, stop: int
) -> None:
    """Gives each entry of a batch its new γ."""
    width = len(beliefs.alpha)
    for slot in range(stop - start):
        entry = np.uintp(start + slot)
        j, w, count = grid.rows[entry], grid.columns[entry], grid.counts[entry]
        scale = reciprocal_total(scratch.weights, slot)
        for k in range(0, width, LANES):
            old, new = load(beliefs.gamma, entry, k), load(scratch.weights, slot, k) * scale
            store(new, beliefs.gamma, entry, k)
            _add(beliefs, n_k, j, w, k, count, old, new)


@inline
def _add(
    beliefs: Beliefs,
    n_k: np.ndarray,
    j: int,
    w: int,
    k: int,
    count: float,
    old: Vector,
    new: Vector,
) -> None:
    """Updates the counts' moments for `count` tokens whose γ goes from `old` to `new`."""
    mean = count * (new - old)
    for place, change in (k, mean), (len(beliefs.alpha) + k, mean * (1 - new - old)):
        accumulate(change, beliefs.n_jk, j, place)
        accumulate(change, beliefs.n_wk, w, place)
        accumulate(change, n_k, place)


@kernel
def recount(
    grid: Grid, beliefs: Beliefs, scratch: Scratch, schedule: np.ndarray, home: int
) -> None:
    """One thread's share of summing γ afresh into zeroed moments, which sheds rounding errors."""
    while True:
        current, band, first, last = claim_block(grid, schedule, home, 1)
        if current < 0:
            return
        page = open_block(beliefs.band_totals, current, band, scratch.others)
        n_k = beliefs.band_totals[page, band]
        for entry in range(first, last):
            j, w, count = grid.rows[entry], grid.columns[entry], grid.counts[entry]
            for k in range(0, len(beliefs.alpha), LANES):
                _add(beliefs, n_k, j, w, k, count, splat(0), load(beliefs.gamma, entry, k))
        finish_block(grid, schedule)


@kernel
def start(
    grid: Grid, band: int, row_leanings: np.ndarray, word_leanings: np.ndarray, gamma: np.ndarray
) -> None:
    """Sets γ ∝ its row's leaning × its word's, for one band."""
    for entry in range(grid.starts[band * grid.size], grid.starts[(band + 1) * grid.size]):
        j, w = grid.rows[entry], grid.columns[entry]
        for k in range(0, gamma.shape[1], LANES):
            store(load(row_leanings, j, k) * load(word_leanings, w, k), gamma, entry, k)
        scale = reciprocal_total(gamma, entry)
        for k in range(0, gamma.shape[1], LANES):
            store(load(gamma, entry, k) * scale, gamma, entry, k)
