"""The E-step of pLSA and CTM: each row's topic proportions, given the topics.

Both keep θ = softmax(λ). A row has N tokens, of which c_k = Σ_w n_w·φ_wk are expected in topic k.
pLSA sets λ = log c. CTM has a prior η ~ Normal(μ, Σ) and a posterior Normal(λ, diag ν²), and climbs

    Σ_w n_w·log p_w − N·log Σₖ θₖ·exp(νₖ²/2) − ½(λ−μ)ᵀΣ⁻¹(λ−μ) + ½ Σₖ (log νₖ² + 1 − νₖ²·Σ⁻¹ₖₖ),

which is the poster's bound at the best φ and ζ, less the term ½ log|Σ⁻¹| that all rows share.
"""

from typing import NamedTuple

import numpy as np

from biotopics.models.kernels.jit import inline, kernel
from biotopics.models.kernels.lines import Lines
from biotopics.models.kernels.mixture import FLOOR, Scratch, add_weighted, clear, expect_line
from biotopics.models.kernels.vector import (
    LANES,
    Vector,
    exp,
    load,
    log,
    splat,
    sqrt,
    store,
    total,
)


class Rows(NamedTuple):
    """Rows × topics: the last step's result, λ extrapolated from there, ν² and θ."""

    stepped: np.ndarray
    mean: np.ndarray
    variance: np.ndarray
    theta: np.ndarray


class Gaussian(NamedTuple):
    """CTM's prior, padded for the kernels.

    `precision` is Σ⁻¹ for centred λ, so that a constant added to λ changes nothing. `diagonal` is
    Σ⁻¹ₖₖ. `curvature` is any h for which diag(h) − precision is positive semidefinite.
    """

    mean: np.ndarray
    precision: np.ndarray
    diagonal: np.ndarray
    curvature: np.ndarray
    topics: np.ndarray  # 0, 1, 2, ...


class Fixed(NamedTuple):
    """What an E-step holds fixed. `live` is 1 for a topic and 0 for padding."""

    beta: np.ndarray
    scale: np.ndarray
    live: np.ndarray


@inline
def _step_freely(scratch: Scratch) -> None:
    """pLSA's step, θ ∝ c."""
    for k in range(0, len(scratch.stepped), LANES):
        store(log(max(load(scratch.expected, k), FLOOR)), scratch.stepped, k)


@inline
def _find_pull(prior: Gaussian, rows: Rows, d: int, scratch: Scratch) -> None:
    """deviation = λ − μ, and pull = Σ⁻¹(λ − μ)."""
    for k in range(0, len(prior.mean), LANES):
        store(load(rows.mean, d, k) - load(prior.mean, k), scratch.deviation, k)
    clear(scratch.pull)
    add_weighted(
        scratch.deviation, prior.precision, prior.topics, 0, len(prior.topics), scratch.pull
    )


@inline
def _positive_root(a: Vector, b: Vector) -> Vector:
    """The x > 0 with ½a·x² + b·x = 1, in a form that does not cancel for either sign of b."""
    return 1 / (max(b, 0.0) + a / (max(b, 0 - b) + sqrt(b * b + 2 * a)))


@inline
def _step_with_prior(prior: Gaussian, old: Rows, new: Rows, d: int, scratch: Scratch) -> float:
    """CTM's step on ν² and λ. Returns the terms that the prior adds to the old row's bound.

    With φ and ζ held, and diag(h) in place of Σ⁻¹ for the change in λ, the bound parts into one
    concave term a topic. Neither move below can lower that term, so none needs a line search.
    """
    _find_pull(prior, old, d, scratch)
    width = len(prior.mean)
    tokens = zeta = terms = splat(0)
    for k in range(0, width, LANES):
        rate = load(old.theta, d, k) * exp(load(old.variance, d, k) * 0.5)
        store(rate, scratch.rates, k)
        zeta += rate
        tokens += load(scratch.expected, k)
    for k in range(0, width, LANES):
        mean, variance = load(old.mean, d, k), load(old.variance, d, k)
        diagonal, h = load(prior.diagonal, k), load(prior.curvature, k)
        pull = load(scratch.pull, k)
        terms += log(variance) + 1 - variance * diagonal - pull * load(scratch.deviation, k)
        # The poster's dL/dλ is `wanted - predicted`.
        wanted = load(scratch.expected, k) - pull
        predicted = load(scratch.rates, k) * (total(tokens) / total(zeta))
        # The best ν² among those with the same λ + ν²/2, which leaves `predicted` as it is.
        new_variance = _positive_root(h, wanted + diagonal - h * variance * 0.5)
        shift = (variance - new_variance) * 0.5
        # Newton's step on λ. Upward it would overshoot the exponential, so there it is logged.
        newton = (wanted - h * shift - predicted) / (predicted + h)
        step = min(newton, 0.0) + log(1 + max(newton, 0.0))
        store(mean + shift + step, scratch.stepped, k)
        store(new_variance, new.variance, d, k)
    return 0.5 * total(terms) - total(tokens) * np.log(total(zeta))


@inline
def _extrapolate(
    old: Rows, new: Rows, d: int, momentum: float, live: np.ndarray, scratch: Scratch
) -> None:
    """λ = the step's result, carried further along the last move, and θ = softmax(λ)."""
    normaliser = splat(0)
    for k in range(0, len(live), LANES):
        stepped = load(scratch.stepped, k)
        mean = stepped + momentum * (stepped - load(old.stepped, d, k))
        weight = exp(mean) * load(live, k)
        store(stepped, new.stepped, d, k)
        store(mean, new.mean, d, k)
        store(weight, new.theta, d, k)
        normaliser += weight
    for k in range(0, len(live), LANES):
        theta = load(new.theta, d, k) * (np.float32(1) / total(normaliser))
        store(max(theta, FLOOR) * load(live, k), new.theta, d, k)


@inline
def _step(
    lines: Lines,
    d: int,
    fixed: Fixed,
    prior: Gaussian | None,
    old: Rows,
    new: Rows,
    scratch: Scratch,
    with_likelihood: bool,
) -> float:
    """Put one row's next λ in `scratch`. Returns the old row's objective."""
    objective = expect_line(
        lines, d, old.theta, fixed.scale, fixed.beta, scratch.expected, scratch, with_likelihood
    )
    if prior is None:
        _step_freely(scratch)
        return objective
    return objective + _step_with_prior(prior, old, new, d, scratch)


@kernel
def step_rows(
    lines: Lines,
    first: int,
    last: int,
    fixed: Fixed,
    prior: Gaussian | None,
    momentum: float,
    old: Rows,
    new: Rows,
    scratch: Scratch,
) -> float:
    """Step each row once, from `old` into `new`. Returns the objective of the old rows."""
    objective = 0.0
    for d in range(first, last):
        objective += _step(lines, d, fixed, prior, old, new, scratch, True)
        _extrapolate(old, new, d, momentum, fixed.live, scratch)
    return objective


@inline
def _judge_step(rows: Rows, d: int, scratch: Scratch) -> tuple[float, bool]:
    """How far the step moves √θ, and whether it goes the way that the row was moving."""
    size = agreement = splat(0)
    for k in range(0, len(scratch.stepped), LANES):
        theta, stepped = load(rows.theta, d, k), load(scratch.stepped, k)
        step = stepped - load(rows.mean, d, k)
        size += theta * step * step
        agreement += theta * step * (stepped - load(rows.stepped, d, k))
    return np.sqrt(total(size)), total(agreement) > 0


@kernel
def settle_rows(
    lines: Lines,
    first: int,
    last: int,
    fixed: Fixed,
    prior: Gaussian | None,
    tol: float,
    max_steps: int,
    rows: Rows,
    scratch: Scratch,
) -> None:
    """Step each row in place until it rests. Each has its own momentum, and its own end."""
    for d in range(first, last):
        run = 0
        for _ in range(max_steps):
            _step(lines, d, fixed, prior, rows, rows, scratch, False)
            size, onward = _judge_step(rows, d, scratch)
            run = run + 1 if onward and size >= tol else 0
            _extrapolate(rows, rows, d, run / (run + 3), fixed.live, scratch)
            if size < tol:
                break
