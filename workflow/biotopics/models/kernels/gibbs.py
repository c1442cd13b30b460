"""Collapsed Gibbs sampling for LDA (Aso and Eguchi, eq. 3).

    p(z = k | all other z) ∝ (α_k + n_jk) · (β + n_wk) / (Wβ + n_k)

for a token of word w in document j. The counts leave that token out: n_jk is the document's
tokens in topic k, n_wk the word's, and n_k everyone's. W is the size of the vocabulary.
"""

from typing import NamedTuple

import numpy as np

from biotopics.models.kernels.grid import Grid, claim_block, finish_block, open_block
from biotopics.models.kernels.jit import inline, kernel
from biotopics.models.kernels.vector import (
    LANES,
    Vector,
    lane,
    load,
    log,
    padded_zeros,
    prefetch,
    splat,
    store,
    total,
    transpose,
    uniforms,
)


class Chain(NamedTuple):
    """The sampler's state. Topics are padded to whole vectors, with α = 0 in the padding."""

    z: np.ndarray
    n_jk: np.ndarray
    n_wk: np.ndarray
    band_totals: np.ndarray
    alpha: np.ndarray
    beta: float
    n_topics: int
    seed: int


class Scratch(NamedTuple):
    """One thread's working memory. A slot is a token's place in its batch."""

    n_k: np.ndarray  # as the last round left it
    n_k_change: np.ndarray  # since then, in this block
    inverse: np.ndarray  # 1 / (Wβ + n_k)
    sums: np.ndarray  # [vector, slot, lane]: eq. 3, summed down each lane as far as that vector
    choices: np.ndarray
    remainders: np.ndarray


def new_scratch(width: int) -> Scratch:
    return Scratch(
        n_k=padded_zeros(width, dtype=np.int32),
        n_k_change=padded_zeros(width, dtype=np.int32),
        inverse=padded_zeros(width),
        sums=padded_zeros(width // LANES, LANES, LANES),
        choices=padded_zeros(LANES),
        remainders=padded_zeros(LANES),
    )


@kernel
def sweep(
    grid: Grid,
    chain: Chain,
    scratch: Scratch,
    schedule: np.ndarray,
    home: int,
    first_sweep: int,
    log_normalisers: np.ndarray,
) -> None:
    """One thread's share of `len(log_normalisers)` sweeps. Sweep 0 draws the random start.

    `log_normalisers[sweep, band]` gains the log of each token's sum over eq. 3.
    """
    while True:
        current, band, first, last = claim_block(grid, schedule, home, len(log_normalisers))
        if current < 0:
            return
        open_block(chain.band_totals, current, scratch.n_k, scratch.n_k_change)
        number, logs = first_sweep + current // grid.size, 0.0
        if number == 0:
            _start_block(grid, chain, scratch, first, last)
        elif len(chain.alpha) == LANES:  # a constant width lets LLVM drop the loops over topics
            logs = _sample_block(grid, chain, scratch, first, last, number, LANES)
        else:
            logs = _sample_block(grid, chain, scratch, first, last, number, len(chain.alpha))
        log_normalisers[current // grid.size, band] += logs
        finish_block(chain.band_totals, current, band, scratch.n_k_change, schedule)


@inline
def _start_block(grid: Grid, chain: Chain, scratch: Scratch, first: int, last: int) -> None:
    for start in range(first, last, LANES):
        size = min(LANES, last - start)
        store(uniforms(chain.seed, start) * chain.n_topics, scratch.choices, 0)
        for slot in range(size):
            chain.z[start + slot] = min(int(scratch.choices[slot]), chain.n_topics - 1)
        _count(grid, chain, scratch, start, size, +1)


@inline
def _sample_block(
    grid: Grid,
    chain: Chain,
    scratch: Scratch,
    first: int,
    last: int,
    sweep_number: int,
    width: int,
) -> float:
    logs = 0.0
    _count(grid, chain, scratch, first, min(grid.batch, last - first), -1)
    for start in range(first, last, grid.batch):
        size = min(grid.batch, last - start)
        _weigh(grid, chain, scratch, start, size, width)
        chance = uniforms(chain.seed, sweep_number * len(chain.z) + start)
        normalisers = _draw_lanes(scratch, chance, size, width)
        # The next batch leaves the counts now, to keep the CPU busy while that draw completes.
        _count(grid, chain, scratch, start + size, min(grid.batch, last - start - size), -1)
        _draw_within_lanes(chain, scratch, start, size, width)
        _count(grid, chain, scratch, start, size, +1)
        logs += total(log(normalisers))
    return logs


@inline
def _count(grid: Grid, chain: Chain, scratch: Scratch, start: int, size: int, change: int) -> None:
    for slot in range(size):
        token = np.uintp(start + slot)  # unsigned, to spare the test for a negative index
        j, w, k = grid.rows[token], grid.columns[token], chain.z[token]
        chain.n_jk[j, k] += change
        chain.n_wk[w, k] += change
        scratch.n_k_change[k] += change


@inline
def _weigh(grid: Grid, chain: Chain, scratch: Scratch, start: int, size: int, width: int) -> None:
    """Eq. 3 for each token of a batch, summed down each lane: topics k, k + 16, k + 32..."""
    all_betas = len(chain.n_wk) * chain.beta
    for k in range(0, width, LANES):
        n_k = load(scratch.n_k, k) + load(scratch.n_k_change, k)
        store(1 / (all_betas + n_k), scratch.inverse, k)
    next_start = min(start + size, len(chain.z) - size)
    for slot in range(size):
        token, ahead = np.uintp(start + slot), np.uintp(next_start + slot)
        j, w = grid.rows[token], grid.columns[token]
        next_j, next_w = grid.rows[ahead], grid.columns[ahead]
        running = splat(0)
        for vector in range(width // LANES):
            k = vector * LANES
            if width > LANES:
                prefetch(chain.n_jk, next_j, k)
                prefetch(chain.n_wk, next_w, k)
            in_document = load(chain.alpha, k) + load(chain.n_jk, j, k)
            in_topic = (chain.beta + load(chain.n_wk, w, k)) * load(scratch.inverse, k)
            running += in_document * in_topic
            store(running, scratch.sums, vector, slot, 0)


@inline
def _draw_lanes(scratch: Scratch, chance: Vector, size: int, width: int) -> Vector:
    """Draws a lane for every token at once, and returns their normalisers."""
    lane_totals = scratch.sums[width // LANES - 1]
    for slot in range(size, LANES):
        store(splat(1 / LANES), lane_totals, slot, 0)  # so that an unused slot adds log 1
    transpose(lane_totals)  # from here on, a vector holds one number for each token
    normalisers = splat(0)
    for each in range(LANES):
        normalisers += load(lane_totals, each, 0)
        store(normalisers, lane_totals, each, 0)
    target = chance * normalisers
    choice = passed = splat(0)
    for each in range(LANES - 1):
        cumulative = load(lane_totals, each, 0)
        choice += cumulative < target
        passed = max(passed, cumulative * (cumulative < target))
    store(choice, scratch.choices, 0)
    store(target - passed, scratch.remainders, 0)
    return normalisers


@inline
def _draw_within_lanes(chain: Chain, scratch: Scratch, start: int, size: int, width: int) -> None:
    """Spends what is left of each token's random number on a topic in its lane."""
    for slot in range(size):
        chosen, passed = int(scratch.choices[slot]), splat(0)
        for vector in range(width // LANES - 1):
            passed += load(scratch.sums, vector, slot, 0) < scratch.remainders[slot]
        topic = chosen + LANES * int(lane(passed, chosen)) if width > LANES else chosen
        chain.z[np.uintp(start + slot)] = min(topic, chain.n_topics - 1)  # rounding can overshoot
