"""Collapsed Gibbs sampling for LDA (Aso and Eguchi, eq. 3).

    p(z = k | all other z) ∝ (α_k + n_jk) · (β + n_wk) / (Wβ + n_k)

for a token of word w in document j. The counts leave that token out: n_jk is the document's
tokens in topic k, n_wk the word's, and n_k everyone's. W is the size of the vocabulary.
"""

from typing import NamedTuple

import numpy as np

from biotopics.models.kernels.grid import Grid, claim_block, finish_block, open_block
from biotopics.models.kernels.jit import inline, kernel
from biotopics.models.kernels.random import uniform
from biotopics.models.kernels.vector import (
    LANES,
    count_negative,
    lane,
    load,
    log,
    padded_zeros,
    prefetch,
    running_total,
    splat,
    store,
    total,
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
    """One thread's working memory."""

    others: np.ndarray  # n_k of the other bands
    inverse: np.ndarray  # 1 / (Wβ + n_k)
    sums: np.ndarray  # for each token of a batch, each lane's running sum of eq. 3
    uniforms: np.ndarray
    normalisers: np.ndarray


def new_scratch(n_topics: int) -> Scratch:
    return Scratch(
        others=padded_zeros(n_topics, dtype=np.int32),
        inverse=padded_zeros(n_topics),
        sums=padded_zeros(LANES, n_topics),
        uniforms=padded_zeros(LANES),
        normalisers=padded_zeros(LANES),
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
        page = open_block(chain.band_totals, current, band, scratch.others)
        n_k = chain.band_totals[page, band]
        number = first_sweep + current // grid.size
        logs = 0.0
        for start in range(first, last, grid.batch):
            stop = min(start + grid.batch, last)
            rows, words, z = grid.rows[start:stop], grid.columns[start:stop], chain.z[start:stop]
            for slot in range(LANES):
                scratch.uniforms[slot] = uniform(chain.seed, number * len(chain.z) + start + slot)
            if number == 0:
                for slot in range(len(z)):
                    z[slot] = min(int(scratch.uniforms[slot] * chain.n_topics), chain.n_topics - 1)
            else:
                _count(chain, n_k, rows, words, z, -1)
                ahead = min(stop + grid.batch, last)
                _weigh(
                    chain,
                    scratch,
                    n_k,
                    rows,
                    words,
                    grid.rows[ahead - len(z) :],
                    grid.columns[ahead - len(z) :],
                )
                logs += _draw(scratch, chain.n_topics, z)
            _count(chain, n_k, rows, words, z, +1)
        log_normalisers[current // grid.size, band] += logs
        finish_block(grid, schedule)


@inline
def _count(
    chain: Chain, n_k: np.ndarray, rows: np.ndarray, words: np.ndarray, z: np.ndarray, change: int
) -> None:
    for slot in range(len(z)):
        j, w, k = rows[slot], words[slot], z[slot]
        chain.n_jk[j, k] += change
        chain.n_wk[w, k] += change
        n_k[k] += change


@inline
def _weigh(
    chain: Chain,
    scratch: Scratch,
    n_k: np.ndarray,
    rows: np.ndarray,
    words: np.ndarray,
    next_rows,
    next_words,
) -> None:
    """Eq. 3 for each token, summed down each lane: topics k, k + 16, k + 32..."""
    width = len(chain.alpha)
    all_betas = len(chain.n_wk) * chain.beta
    for k in range(0, width, LANES):
        store(1 / (all_betas + load(scratch.others, k) + load(n_k, k)), scratch.inverse, k)
    for slot in range(len(rows)):
        j, w = rows[slot], words[slot]
        next_j, next_w = next_rows[slot], next_words[slot]
        running = splat(0)
        for k in range(0, width, LANES):
            prefetch(chain.n_jk, next_j, k)
            prefetch(chain.n_wk, next_w, k)
            in_document = load(chain.alpha, k) + load(chain.n_jk, j, k)
            in_topic = (chain.beta + load(chain.n_wk, w, k)) * load(scratch.inverse, k)
            running += in_document * in_topic
            store(running, scratch.sums, slot, k)


@inline
def _draw(scratch: Scratch, n_topics: int, z: np.ndarray) -> float:
    """Draws a lane from the lanes' totals, then a topic within it. Returns Σ log normaliser."""
    last = len(scratch.inverse) - LANES
    store(splat(1), scratch.normalisers, 0)
    for slot in range(len(z)):
        lane_totals = load(scratch.sums, slot, last)
        cumulative = running_total(lane_totals)
        normaliser = lane(cumulative, LANES - 1)
        target = scratch.uniforms[slot] * normaliser
        chosen = topic = count_negative(cumulative - target)
        if last > 0:
            within = lane(target - cumulative + lane_totals, chosen)
            for k in range(0, last, LANES):
                topic += LANES * (scratch.sums[slot, np.uintp(k + chosen)] < within)
        z[slot] = min(topic, n_topics - 1)  # rounding can land in the padding
        scratch.normalisers[slot] = normaliser
    return total(log(load(scratch.normalisers, 0)))
