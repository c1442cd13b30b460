"""A batch of up to sixteen unnormalised topic distributions, handled together."""

from typing import NamedTuple

import numpy as np

from biotopics.models.kernels.jit import inline
from biotopics.models.kernels.vector import (
    LANES,
    Vector,
    load,
    padded_zeros,
    splat,
    store,
    transpose,
)

_STEEPEST_FALL = 0.25  # of a weight, under over-relaxation, which must leave it positive


class Batch(NamedTuple):
    """`weights[slot] * scales[slot]` sums to 1, once `normalise` has run."""

    weights: np.ndarray
    scales: np.ndarray
    square: np.ndarray


def new_batch(width: int) -> Batch:
    return Batch(padded_zeros(LANES, width), padded_zeros(LANES), padded_zeros(LANES, LANES))


@inline
def normalise(batch: Batch, size: int, width: int) -> Vector:
    """Sets the scales of the first `size` slots, and returns their totals, with 1 for the rest."""
    for slot in range(size):
        running = splat(0)
        for k in range(0, width, LANES):
            running += load(batch.weights, slot, k)
        store(running, batch.square, slot, 0)
    for slot in range(size, LANES):
        store(splat(1 / LANES), batch.square, slot, 0)
    transpose(batch.square)
    totals = splat(0)
    for each in range(LANES):
        totals += load(batch.square, each, 0)
    store(1 / totals, batch.scales, 0)
    return totals


@inline
def overrelax(
    batch: Batch, gamma: np.ndarray, start: int, size: int, width: int, overshoot: float
) -> None:
    """Carries each step from `gamma` to the batch further, by the fraction `overshoot`.

    The fixed points stay the same, and are reached in a half to a quarter of the sweeps.
    """
    for slot in range(size):
        for k in range(0, width, LANES):
            new = load(batch.weights, slot, k) * batch.scales[slot]
            further = new + overshoot * (new - load(gamma, start + slot, k))
            store(max(further, _STEEPEST_FALL * new), batch.weights, slot, k)
    normalise(batch, size, width)
