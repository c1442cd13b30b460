"""The E-step and M-step of pLSA and CTM, for a fit in one process and for a fit in shards."""

from dataclasses import dataclass
from functools import reduce
from typing import Self

import numpy as np

from biotopics.models.kernels import mixture, proportions
from biotopics.models.kernels.mixture import FLOOR, Scratch, Topics
from biotopics.models.kernels.proportions import Fixed, Gaussian, Rows
from biotopics.models.kernels.vector import padded_zeros
from biotopics.models.layout import Layout, RowLayout, Side
from biotopics.models.logistic_normal import LogisticNormal, moments
from biotopics.models.threads import Workers

_ROW_TOL = 1e-5
_MAX_ROW_STEPS = 2000


@dataclass
class Parameters:
    """What all rows share: β = topics.weights × scale and, for CTM, the prior.

    `penalty` is Σ log(W·β), which times the pseudo-count is the log prior of β up to a constant.
    """

    topics: Topics
    scale: np.ndarray
    live: np.ndarray
    penalty: float
    prior: LogisticNormal | None

    @classmethod
    def even(cls, n_topics: int, n_features: int, prior: LogisticNormal | None) -> Self:
        """Topics that all give each feature the same probability."""
        topics = Topics(padded_zeros(n_features, n_topics), padded_zeros(n_features, n_topics))
        live = padded_zeros(n_topics)
        live[:n_topics] = topics.weights[:] = 1
        return cls(topics, live / n_features, live, 0.0, prior)

    @classmethod
    def of(cls, components: np.ndarray, prior: LogisticNormal | None) -> Self:
        n_topics, n_features = components.shape
        parameters = cls.even(n_topics, n_features, prior)
        weights = np.maximum(components.T * n_features, FLOOR)
        parameters.topics.weights[:, :n_topics] = weights
        parameters.topics.stepped[:, :n_topics] = logs = np.log(weights)
        parameters.penalty = logs.sum()
        return parameters

    def components(self) -> np.ndarray:
        weights = self.topics.weights[:, : np.count_nonzero(self.live)].T.astype(float, order="C")
        return weights / weights.sum(axis=1, keepdims=True)

    def for_kernels(self) -> tuple[Fixed, Gaussian | None]:
        prior = self.prior.padded if self.prior else None
        return Fixed(self.topics.weights, self.scale, self.live), prior

    def shared_terms(self, n_rows: int, pseudo_count: float) -> float:
        """The part of the objective that depends on no row."""
        return pseudo_count * self.penalty + (self.prior.shared_terms(n_rows) if self.prior else 0)

    def expect(
        self, columns: Side, first: int, last: int, rows: Rows, out: np.ndarray, scratch: Scratch
    ) -> None:
        """The expected counts of some features in each topic: β's sufficient statistics."""
        mixture.expect_features(
            columns.lines, first, last, self.topics.weights, self.scale, rows.theta, out, scratch
        )

    def step(
        self,
        old: Self,
        expected: np.ndarray,
        first: int,
        last: int,
        pseudo_count: float,
        momentum: float,
    ) -> np.ndarray:
        """The M-step for some features. `normalise` ends it, given the sum of what this returns."""
        sums = np.zeros((2, len(self.live)))
        mixture.step_features(
            expected, first, last, float(pseudo_count), momentum, old.topics, self.topics, sums
        )
        return sums

    def normalise(self, sums: np.ndarray) -> None:
        totals, logs = sums
        n_features = len(self.topics.weights)
        self.scale[:] = self.live / totals
        self.penalty = self.live @ (logs + n_features * np.log(n_features / totals))


def empty_rows(data: RowLayout) -> Rows:
    return Rows(*(data.rows.zeros() for _ in Rows._fields))


def even_rows(data: RowLayout, with_variance: bool, workers: Workers) -> Rows:
    """Rows with equal proportions, from which every topic can grow."""
    rows, n_topics = empty_rows(data), data.n_topics

    def fill(theta: np.ndarray, variance: np.ndarray, lengths: np.ndarray) -> None:
        theta[:, :n_topics] = 1 / n_topics
        if with_variance:
            variance[:, :n_topics] = 1 / (1 + lengths[:, None] / n_topics)
            variance[:, n_topics:] = 1

    workers.map_rows(fill, rows.theta, rows.variance, data.lengths)
    return rows


def doc_topic(rows: Rows, n_topics: int, workers: Workers) -> np.ndarray:
    """softmax(λ + ν²/2), the proportions that the bound matches to a row's expected counts."""

    def fill(out: np.ndarray, theta: np.ndarray, variance: np.ndarray) -> None:
        np.multiply(theta[:, :n_topics], np.exp(variance[:, :n_topics] / 2), out=out)
        out /= out.sum(axis=1, keepdims=True)

    proportions = np.empty((len(rows.theta), n_topics))
    workers.map_rows(fill, proportions, rows.theta, rows.variance)
    return proportions


def doc_mean(rows: Rows, n_topics: int, workers: Workers) -> np.ndarray:
    """λ, centred."""

    def fill(out: np.ndarray, mean: np.ndarray) -> None:
        out[:] = mean[:, :n_topics]
        out -= out.mean(axis=1, keepdims=True)

    means = np.empty((len(rows.mean), n_topics))
    workers.map_rows(fill, means, rows.mean)
    return means


def settle_rows(
    data: RowLayout, parameters: Parameters, workers: Workers, start: Rows | None = None
) -> Rows:
    """A whole E-step: each row's best proportions, from that row alone. `start` is overwritten."""
    rows = start or even_rows(data, parameters.prior is not None, workers)
    given = parameters.for_kernels()

    def settle(first: int, last: int, scratch: Scratch) -> None:
        proportions.settle_rows(
            data.rows.lines, first, last, *given, _ROW_TOL, _MAX_ROW_STEPS, rows, scratch
        )

    data.rows.map(settle, workers)
    return rows


def step_rows(
    data: Layout, parameters: Parameters, old: Rows, new: Rows, momentum: float, workers: Workers
) -> tuple[float, np.ndarray]:
    """One step of the E-step. Returns the old rows' objective and, for CTM, the new's moments."""
    given = parameters.for_kernels()

    def step(first: int, last: int, scratch: Scratch) -> tuple[float, np.ndarray]:
        objective = proportions.step_rows(
            data.rows.lines, first, last, *given, momentum, old, new, scratch
        )
        if parameters.prior is None:
            return objective, np.empty(0)
        piece = np.s_[first:last, : data.n_topics]
        return objective, moments(new.mean[piece], new.variance[piece])

    objectives, sums = zip(*data.rows.map(step, workers), strict=True)
    return sum(objectives), reduce(np.add, sums)


def expect_features(
    data: Layout, rows: Rows, parameters: Parameters, workers: Workers
) -> np.ndarray:
    """Features × topics: the expected counts, for an M-step that is taken elsewhere."""
    columns, expected = data.columns, data.columns.zeros()

    def expect(first: int, last: int, scratch: Scratch) -> None:
        parameters.expect(columns, first, last, rows, expected, scratch)

    columns.map(expect, workers)
    return expected


def step_topics(
    data: Layout,
    rows: Rows,
    old: Parameters,
    new: Parameters,
    pseudo_count: float,
    momentum: float,
    workers: Workers,
) -> None:
    """The M-step for β, from `old` into `new`."""
    columns, expected = data.columns, new.topics.weights

    def step(first: int, last: int, scratch: Scratch) -> np.ndarray:
        old.expect(columns, first, last, rows, expected, scratch)
        return new.step(old, expected, first, last, pseudo_count, momentum)

    new.normalise(reduce(np.add, columns.map(step, workers)))
