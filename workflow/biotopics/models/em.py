"""Expectation-maximisation with momentum, by which pLSA and CTM are fitted."""

from numbers import Real
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.utils._param_validation import Interval

from biotopics.models import steps
from biotopics.models.base import TopicModel
from biotopics.models.kernels.proportions import Rows
from biotopics.models.kernels.vector import padded
from biotopics.models.layout import Layout, RowLayout
from biotopics.models.logistic_normal import LogisticNormal
from biotopics.models.progress import Estimates, Progress
from biotopics.models.spectral import first_proportions
from biotopics.models.steps import Parameters
from biotopics.models.threads import Workers

_MAX_MOMENTUM = 0.97
_WINDOW = 5


def momentum_after(run: int) -> float:
    """Nesterov's schedule, after `run` steps that raised the objective."""
    return min(run / (run + 3), _MAX_MOMENTUM)


class Ascent:
    """A fit in progress: the best state so far, and the rows of the next one to try.

    Each step is extrapolated along the last. A trial that lowers the objective is dropped for a
    plain EM step, which cannot, so `objective` never falls.
    """

    def __init__(
        self,
        data: Layout,
        proportions: np.ndarray,
        prior: LogisticNormal | None,
        pseudo_count: float,
        workers: Workers,
    ) -> None:
        self._data, self._pseudo_count, self._workers = data, pseudo_count, workers
        self.rows = steps.even_rows(data, prior is not None, workers)
        self._trial_rows, self._spare_rows = steps.empty_rows(data), steps.empty_rows(data)
        self.parameters = Parameters.even(data.n_topics, data.columns.size, prior)
        self._trial = Parameters.even(data.n_topics, data.columns.size, prior)
        self._run, self._momentum = 0, 0.0
        self._trial_rows.theta[:, : data.n_topics] = proportions
        self._step_topics(self._trial, self.parameters)
        self.objective = self._step_rows(self.parameters, self.rows, self._trial_rows)

    def advance(self) -> None:
        """One M-step and one step of the E-step."""
        self._step_topics(self.parameters, self._trial)
        if self._trial.prior:
            self._trial.prior = LogisticNormal.from_moments(self._moments)
        self._run += 1
        self._momentum = momentum_after(self._run)
        objective = self._step_rows(self._trial, self._trial_rows, self._spare_rows)
        if objective >= self.objective:
            self.objective = objective
            self.parameters, self._trial = self._trial, self.parameters
            self.rows, self._trial_rows = self._trial_rows, self.rows
            self._trial_rows, self._spare_rows = self._spare_rows, self._trial_rows
        else:
            self._run, self._momentum = self._run // 4, 0.0
            self._step_rows(self.parameters, self.rows, self._trial_rows)

    def estimates(self) -> Estimates:
        doc_topic = steps.doc_topic(self.rows, self._data.n_topics, self._workers)
        return doc_topic, self.parameters.components()

    def _step_topics(self, old: Parameters, new: Parameters) -> None:
        data, rows = self._data, self._trial_rows
        steps.step_topics(data, rows, old, new, self._pseudo_count, self._momentum, self._workers)

    def _step_rows(self, parameters: Parameters, old: Rows, new: Rows) -> float:
        """Returns the whole objective of `parameters` and `old`."""
        objective, self._moments = steps.step_rows(
            self._data, parameters, old, new, self._momentum, self._workers
        )
        return objective + parameters.shared_terms(self._data.rows.size, self._pseudo_count)


def _has_settled(trace: list[float], tol: float) -> bool:
    """Whether the objective is nearly level, and is not gathering speed as it leaves a saddle."""
    if len(trace) <= 2 * _WINDOW:
        return False
    older, old, new = trace[-1 - 2 * _WINDOW :: _WINDOW]
    return new - old < tol * _WINDOW and new - old <= old - older


class EMModel(TopicModel):
    """What pLSA and CTM share, which is all but CTM's prior on the proportions."""

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        **TopicModel._parameter_constraints,
        "topic_word_prior": [Interval(Real, 0, None, closed="left")],
    }

    def __init__(
        self,
        n_components: int = 10,
        *,
        topic_word_prior: float = 0.15,
        max_iter: int = 1000,
        tol: float = 1e-5,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = -1,
        verbose: bool = True,
    ) -> None:
        self.n_components = n_components
        self.topic_word_prior = topic_word_prior
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _first_prior(self) -> LogisticNormal | None:
        """The prior on the proportions that a fit starts from."""
        return None

    def _fitted_prior(self) -> LogisticNormal | None:
        """The prior on the proportions that the fit ended with."""
        return None

    def _bytes_needed(self, counts: sparse.csr_array) -> float:
        n_rows, n_features = counts.shape
        width = padded(self.n_components)
        return (
            16 * counts.nnz
            + width * (88 * n_rows + 32 * n_features + 400 * width)
            + 768 * n_features
        )

    def _prepare(self, counts: sparse.csr_array, workers: Workers) -> Layout:
        return Layout(counts, self.n_components, workers)

    def _fit(
        self, data: Layout, random: np.random.Generator, workers: Workers, progress: Progress
    ) -> None:
        proportions = first_proportions(data, random, workers)
        ascent = Ascent(data, proportions, self._first_prior(), self.topic_word_prior, workers)
        n_tokens = data.lengths.sum()
        self.converged_ = False
        while len(progress.trace) < self.max_iter and not self.converged_:
            ascent.advance()
            progress.record(ascent.objective / n_tokens, ascent.estimates)
            self.converged_ = _has_settled(progress.trace, self.tol)
        # Small proportions barely move the objective, so they lag behind what `transform` finds.
        steps.settle_rows(data, ascent.parameters, workers, start=ascent.rows)
        self.doc_topic_, self.components_ = ascent.estimates()
        self.topic_sizes_ = data.lengths @ self.doc_topic_
        self._keep_prior(ascent, workers)

    def _keep_prior(self, ascent: Ascent, workers: Workers) -> None:
        """Set the fitted attributes that only a model with a prior has."""

    def _parameters(self) -> Parameters:
        return Parameters.of(self.components_, self._fitted_prior())

    def _settled_rows(self, counts: sparse.csr_array, workers: Workers) -> Rows:
        data = RowLayout(counts, len(self.components_), workers)
        return steps.settle_rows(data, self._parameters(), workers)

    def _transform(self, counts: sparse.csr_array, workers: Workers) -> np.ndarray:
        return steps.doc_topic(self._settled_rows(counts, workers), len(self.components_), workers)
