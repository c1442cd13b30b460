"""A CTM fit in rounds, for rows that are spread over several jobs.

In a round, each shard runs a whole E-step under one model, and one M-step turns their statistics
into the next model. A shard keeps nothing between rounds, so any job can be run again.
"""

from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

import numpy as np

from biotopics.models import steps
from biotopics.models.ctm import CTM
from biotopics.models.em import momentum_after
from biotopics.models.layout import Layout
from biotopics.models.logistic_normal import LogisticNormal
from biotopics.models.steps import Parameters
from biotopics.models.threads import Workers


class Statistics(NamedTuple):
    """Sums over some rows. Those of all the shards add up to what the M-step needs."""

    expected: np.ndarray  # features × topics, padded
    moments: np.ndarray
    objective: float
    topic_sizes: np.ndarray


class Posterior(NamedTuple):
    """What an E-step finds for each of its rows."""

    doc_topic: np.ndarray
    doc_mean: np.ndarray


def e_step(model: CTM, X: Any, n_jobs: int | None = -1) -> tuple[Statistics, Posterior]:
    """Settle each row of the shard `X` under `model`."""
    n_topics, parameters = model.n_components, model._parameters()
    with Workers(n_jobs) as workers:
        data = Layout(model._aligned(X), n_topics, workers)
        rows = steps.settle_rows(data, parameters, workers)
        objective, moments = steps.step_rows(data, parameters, rows, rows, 0.0, workers)
        expected = steps.expect_features(data, rows, parameters, workers)
        posterior = Posterior(
            steps.doc_topic(rows, n_topics, workers), steps.doc_mean(rows, n_topics, workers)
        )
        topic_sizes = data.lengths @ posterior.doc_topic
    return Statistics(expected, moments, objective, topic_sizes), posterior


def m_step(model: CTM, shards: Iterable[Statistics], rounds_before: int) -> tuple[CTM, float]:
    """The next model, which has no rows of its own, and the bound a token of `model`.

    Rounds are dear, so after the first, β goes further than EM's step, by the usual momentum.
    """
    total = _add(shards)
    n_topics, n_features = model.components_.shape
    old, new = model._parameters(), Parameters.even(n_topics, n_features, None)
    expected, momentum = total.expected.astype(np.float32), momentum_after(rounds_before)
    new.normalise(new.step(old, expected, 0, n_features, model.topic_word_prior, momentum))
    prior = LogisticNormal.from_moments(total.moments)
    following = copy(model)
    following.components_ = new.components()
    following.mean_, following.covariance_ = prior.mean, prior.covariance
    following.doc_topic_ = following.doc_mean_ = np.empty((0, n_topics))
    shared = old.shared_terms(int(total.moments[0, 0]), model.topic_word_prior)
    return following, float((total.objective + shared) / total.topic_sizes.sum())


def has_converged(trace: list[float], tol: float) -> bool:
    """Whether the last round changed the bound a token by less than `tol`."""
    return len(trace) > 1 and abs(trace[-1] - trace[-2]) < tol


def gather(
    model: CTM, shards: Iterable[tuple[Statistics, Posterior]], trace: list[float], converged: bool
) -> CTM:
    """`model` with the rows that its last round found. Its iterations are the rounds."""
    sizes, posteriors = [], []
    for statistics, posterior in shards:
        sizes.append(statistics.topic_sizes)
        posteriors.append(posterior)
    fitted = copy(model)
    fitted.doc_topic_ = np.concatenate([posterior.doc_topic for posterior in posteriors])
    fitted.doc_mean_ = np.concatenate([posterior.doc_mean for posterior in posteriors])
    fitted.topic_sizes_ = np.sum(sizes, axis=0)
    fitted.trace_, fitted.n_iter_, fitted.converged_ = np.array(trace), len(trace), converged
    return fitted


def _add(shards: Iterable[Statistics]) -> Statistics:
    """In float64 and one shard at a time, so that memory does not grow with their number."""
    sums: list[Any] = [np.float64(0)] * len(Statistics._fields)
    for shard in shards:
        sums = [so_far + part for so_far, part in zip(sums, shard, strict=True)]
    return Statistics(*sums)
