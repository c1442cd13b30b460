"""The pass over the non-zeros that pLSA and CTM share.

Row d holds n_dw tokens of feature w, and gives each the probability p_dw = Σₖ θ_dk·β_kw. A token's
share in topic k, φ_dwk = θ_dk·β_kw / p_dw, is never stored: the models need only its sums over a
row and over a feature. θ and β enter alike, so one function serves for both. It calls the side
that it walks along `own`, and the side that it looks up `other`.

β is kept unnormalised, with a `scale` for each topic, so that normalising costs no pass of its own.
"""

from typing import NamedTuple

import numpy as np

from biotopics.models.kernels.jit import inline, kernel
from biotopics.models.kernels.lines import Lines
from biotopics.models.kernels.vector import (
    LANES,
    Vector,
    accumulate,
    exp,
    lane,
    load,
    log,
    padded_zeros,
    pair_totals,
    prefetch,
    splat,
    sqrt,
    store,
    total,
)

FLOOR = 1e-12  # no weight is smaller, so that logs are finite and products never denormal
_RUN = 8 * LANES  # entries taken at once: few enough that what they look up stays in the cache
_LANE_NUMBERS = np.arange(LANES, dtype=np.float32)


class Topics(NamedTuple):
    """Features × topics: the log of the last M-step's result, and β extrapolated from there."""

    stepped: np.ndarray
    weights: np.ndarray


class Scratch(NamedTuple):
    """A thread's working space: a factor for each entry of a run, then vectors over topics."""

    factors: np.ndarray
    scaled: np.ndarray
    expected: np.ndarray
    rates: np.ndarray
    deviation: np.ndarray
    pull: np.ndarray
    stepped: np.ndarray


def new_scratch(n_topics: int) -> Scratch:
    return Scratch(padded_zeros(_RUN), *padded_zeros(len(Scratch._fields) - 1, n_topics))


@inline
def clear(vector: np.ndarray) -> None:
    for k in range(0, len(vector), LANES):
        store(splat(0), vector, k)


@inline
def _counts_from(lines: Lines, entry: int, end: int) -> Vector:
    """The next `LANES` counts of a line, with zeros past its end."""
    inside = min(max((end - entry) - load(_LANE_NUMBERS, 0), 0.0), 1.0)
    return inside * load(lines.counts, entry)


@inline
def _four_places(places: np.ndarray, entry: int) -> tuple[int, int, int, int]:
    at, one = np.uintp(entry), np.uintp(1)  # unsigned, to spare the test for a negative index
    return places[at], places[at + one], places[at + one + one], places[at + one + one + one]


@inline
def _four_products(own: np.ndarray, other: np.ndarray, places: np.ndarray, entry: int) -> Vector:
    """own·other[place] for four entries, each still spread over four lanes."""
    at = _four_places(places, entry)
    a = b = c = d = splat(0)
    for k in range(0, len(own), LANES):
        a += load(own, k) * load(other, at[0], k)
        b += load(own, k) * load(other, at[1], k)
        c += load(own, k) * load(other, at[2], k)
        d += load(own, k) * load(other, at[3], k)
    return pair_totals(pair_totals(a, b), pair_totals(c, d))


@inline
def _probabilities(own: np.ndarray, other: np.ndarray, places: np.ndarray, entry: int) -> Vector:
    """p_dw for the next `LANES` entries."""
    a = _four_products(own, other, places, entry)
    b = _four_products(own, other, places, entry + 4)
    c = _four_products(own, other, places, entry + 8)
    d = _four_products(own, other, places, entry + 12)
    return pair_totals(pair_totals(a, b), pair_totals(c, d))


@inline
def _prefetch_four(other: np.ndarray, places: np.ndarray, entry: int, k: int) -> None:
    """Fetch what the next run looks up, so that its cost does not grow with the size of `other`."""
    a, b, c, d = _four_places(places, min(entry, len(places) - 4))
    prefetch(other, a, k)
    prefetch(other, b, k)
    prefetch(other, c, k)
    prefetch(other, d, k)


@inline
def add_weighted(
    factors: np.ndarray,
    other: np.ndarray,
    places: np.ndarray,
    first: int,
    last: int,
    out: np.ndarray,
) -> None:
    """out += Σᵢ factors[i]·other[places[first + i]]. Factors past `last` must be zero."""
    for k in range(0, len(out), LANES):
        a = b = c = d = splat(0)  # four sums, so that no addition waits for the one before
        for i in range(0, last - first, 4):
            at = _four_places(places, first + i)
            _prefetch_four(other, places, last + i, k)
            a += factors[i] * load(other, at[0], k)
            b += factors[i + 1] * load(other, at[1], k)
            c += factors[i + 2] * load(other, at[2], k)
            d += factors[i + 3] * load(other, at[3], k)
        accumulate((a + b) + (c + d), out, k)


@inline
def expect_line(
    lines: Lines,
    line: int,
    own: np.ndarray,
    scale: np.ndarray,
    other: np.ndarray,
    out: np.ndarray,
    scratch: Scratch,
    with_likelihood: bool,
) -> float:
    """out[k] = Σ n_dw·φ_dwk along one line. Returns Σ n_dw·log p_dw, if asked to."""
    for k in range(0, len(out), LANES):
        store(load(own, line, k) * load(scale, k), scratch.scaled, k)
    clear(out)
    likelihood = splat(0)
    end = lines.starts[line + 1]
    for first in range(lines.starts[line], end, _RUN):
        last = min(first + _RUN, end)
        for entry in range(first, last, LANES):
            n = _counts_from(lines, entry, end)
            p = _probabilities(scratch.scaled, other, lines.places, entry)
            store(n / p, scratch.factors, entry - first)
            if with_likelihood:
                likelihood += n * log(p)
        add_weighted(scratch.factors, other, lines.places, first, last, out)
    for k in range(0, len(out), LANES):
        store(load(out, k) * load(scratch.scaled, k), out, k)
    return total(likelihood)


@kernel
def expect_features(
    columns: Lines,
    first: int,
    last: int,
    beta: np.ndarray,
    scale: np.ndarray,
    theta: np.ndarray,
    out: np.ndarray,
    scratch: Scratch,
) -> None:
    """out[w, k] = Σ_d n_dw·φ_dwk, the expected count of each feature in each topic."""
    for w in range(first, last):
        expect_line(columns, w, beta, scale, theta, out[w], scratch, False)


@kernel
def step_features(
    expected: np.ndarray,
    first: int,
    last: int,
    pseudo_count: float,
    momentum: float,
    old: Topics,
    new: Topics,
    sums: np.ndarray,
) -> None:
    """The M-step β_kw ∝ expected[w, k] + pseudo_count, extrapolated in logs by `momentum`.

    Adds each topic's weights to sums[0], and their logs to sums[1], which are float64.
    """
    for run in range(first, last, _RUN):
        for k in range(0, expected.shape[1], LANES):
            weights = logs = splat(0)
            for w in range(run, min(run + _RUN, last)):
                stepped = log(max(load(expected, w, k) + pseudo_count, FLOOR))
                ahead = max(stepped + momentum * (stepped - load(old.stepped, w, k)), np.log(FLOOR))
                weight = exp(ahead)
                store(stepped, new.stepped, w, k)
                store(weight, new.weights, w, k)
                weights += weight
                logs += ahead
            for i in range(LANES):
                sums[0, k + i] += lane(weights, i)
                sums[1, k + i] += lane(logs, i)


@kernel
def multiply_roots(
    lines: Lines, first: int, last: int, other: np.ndarray, out: np.ndarray, scratch: Scratch
) -> None:
    """out += √counts @ other, for the singular vectors that a fit starts from."""
    for line in range(first, last):
        end = lines.starts[line + 1]
        for entry in range(lines.starts[line], end, LANES):
            store(sqrt(_counts_from(lines, entry, end)), scratch.factors, 0)
            stop = min(entry + LANES, end)
            add_weighted(scratch.factors, other, lines.places, entry, stop, out[line])
