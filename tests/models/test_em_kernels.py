"""The steps of pLSA and CTM against their slow twins."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from models import reference_em as reference
from scipy import optimize, special

from biotopics.models import steps
from biotopics.models.inputs import as_counts
from biotopics.models.layout import Layout
from biotopics.models.logistic_normal import LogisticNormal, centred, moments
from biotopics.models.threads import Workers

cases = given(
    n_topics=st.sampled_from([1, 2, 7, 16, 17, 35]),
    n_features=st.sampled_from([1, 5, 16, 150]),
    density=st.sampled_from([0.1, 1.0]),
    depth=st.sampled_from([0.3, 20, 1e6]),
    seed=st.integers(0, 1000),
)
ONE_THREAD = Workers(1)
quickly = settings(max_examples=30, derandomize=True, deadline=None)


class Case:
    """Random counts, parameters and rows, both as plain arrays and as the kernels take them."""

    def __init__(self, n_topics, n_features, density, depth, seed, n_rows=6):
        random = np.random.default_rng(seed)
        shape = n_rows, n_features
        self.counts = random.exponential(depth, shape) * (random.random(shape) < density)
        self.beta = random.dirichlet(np.ones(n_features), n_topics)
        self.mu = random.normal(size=n_topics)
        self.mu -= self.mu.mean()
        factors = random.normal(size=(n_topics, n_topics + 3))
        self.sigma = centred(4 * factors @ factors.T / n_topics) + 1 / n_topics
        self.mean = random.normal(scale=2, size=(n_rows, n_topics))
        self.mean -= self.mean.mean(axis=1, keepdims=True)
        self.variance = random.exponential(1, (n_rows, n_topics))
        self.theta = special.softmax(self.mean, axis=1)

        self.n_topics, self.data = n_topics, Layout(as_counts(self.counts), n_topics, ONE_THREAD)
        self.plsa = steps.Parameters.of(self.beta, None)
        self.ctm = steps.Parameters.of(self.beta, LogisticNormal(self.mu, self.sigma))
        self.rows = steps.even_rows(self.data, True, ONE_THREAD)
        for name in "mean", "variance", "theta":
            getattr(self.rows, name)[:, :n_topics] = getattr(self, name)

    def step(self, parameters):
        new = steps.empty_rows(self.data)
        objective, _ = steps.step_rows(self.data, parameters, self.rows, new, 0.0, ONE_THREAD)
        return objective, new

    def posterior(self, rows):
        return steps.doc_mean(rows, self.n_topics, ONE_THREAD), rows.variance[
            :, : self.n_topics
        ].astype(float)

    def bounds(self, means, variances):
        rows = zip(self.counts, means, variances, strict=True)
        return np.array([reference.row_bound(*row, self.beta, self.mu, self.sigma) for row in rows])

    def rounding(self):
        return 1e-5 * (self.counts.sum(axis=1) + 50 * self.n_topics)


@quickly
@cases
def test_plsa_row_step_equals_the_reference(n_topics, n_features, density, depth, seed):
    case = Case(n_topics, n_features, density, depth, seed)
    objective, new = case.step(case.plsa)
    expected = reference.expected_counts(case.counts, case.theta, case.beta)[0] + 1e-30
    likelihood = reference.log_likelihood(case.counts, case.theta, case.beta)
    assert objective == pytest.approx(likelihood, abs=case.rounding().sum())
    theta = expected / expected.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(
        steps.doc_topic(new, n_topics, ONE_THREAD), theta, rtol=1e-4, atol=1e-9
    )


@quickly
@cases
def test_topic_step_equals_the_reference(n_topics, n_features, density, depth, seed):
    case = Case(n_topics, n_features, density, depth, seed)
    new = steps.Parameters.even(n_topics, n_features, None)
    steps.step_topics(case.data, case.rows, case.plsa, new, 0.3, 0.0, ONE_THREAD)
    smoothed = reference.expected_counts(case.counts, case.theta, case.beta)[1] + 0.3
    beta = smoothed / smoothed.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(new.components(), beta, rtol=1e-4)
    assert new.penalty == pytest.approx(np.log(n_features * beta).sum(), abs=1e-5 * beta.size)


@quickly
@cases
def test_ctm_objective_is_the_posters_bound(n_topics, n_features, density, depth, seed):
    case = Case(n_topics, n_features, density, depth, seed)
    objective, _ = case.step(case.ctm)
    objective -= len(case.counts) * np.linalg.slogdet(case.sigma).logabsdet / 2
    bound = case.bounds(case.mean, case.variance).sum()
    assert objective == pytest.approx(bound, abs=case.rounding().sum())


@quickly
@cases
def test_a_ctm_step_lowers_no_rows_bound_from_anywhere(n_topics, n_features, density, depth, seed):
    case = Case(n_topics, n_features, density, depth, seed)
    _, new = case.step(case.ctm)
    gains = case.bounds(*case.posterior(new)) - case.bounds(case.mean, case.variance)
    assert (gains > -case.rounding()).all()
    assert gains.sum() > 0


def test_the_posters_gradients_match_finite_differences_of_the_kernels_bound():
    case = Case(5, 12, density=1, depth=1, seed=0, n_rows=1)

    def kernel_bound(point):
        case.rows.mean[0, :5], case.rows.variance[0, :5] = point[:5], point[5:]
        case.rows.theta[0, :5] = special.softmax(point[:5])
        return case.step(case.ctm)[0]

    point = np.concatenate([case.mean[0], case.variance[0] + 0.5])
    forward, backward = (
        optimize.approx_fprime(point, kernel_bound, step) for step in (0.01, -0.01)
    )
    given = case.beta, case.mu, case.sigma
    gradients = reference.row_gradients(case.counts[0], point[:5], point[5:], *given)
    np.testing.assert_allclose((forward + backward) / 2, np.concatenate(gradients), atol=2e-3)


@pytest.mark.parametrize(("n_topics", "depth"), [(3, 0.1), (7, 3), (18, 100)])
def test_ctm_rows_settle_where_a_general_optimiser_does(n_topics, depth):
    case = Case(n_topics, 60, density=0.8, depth=depth, seed=1, n_rows=2)
    means, variances = case.posterior(steps.settle_rows(case.data, case.ctm, ONE_THREAD))
    for row, mean, variance in zip(case.counts, means, variances, strict=True):
        best_mean, best_variance = reference.best_row(row, case.beta, case.mu, case.sigma)
        np.testing.assert_allclose(mean, best_mean, atol=0.02)
        np.testing.assert_allclose(variance, best_variance, rtol=0.02)


def test_the_prior_is_the_posters_m_step_with_one_added_row():
    case = Case(4, 5, density=1, depth=1, seed=0, n_rows=50)
    offsets = np.arange(50)[:, None] / 10  # which change no proportion, and so must change nothing
    prior = LogisticNormal.from_moments(moments(case.mean + offsets, case.variance))
    posters = np.cov(case.mean.T, bias=True) + np.diag(case.variance.mean(axis=0))
    centring = np.eye(4) - 1 / 4
    sigma = centring @ (50 * posters + np.eye(4)) @ centring / 51 + 1 / 4
    np.testing.assert_allclose(prior.mean, case.mean.mean(axis=0), atol=1e-12)
    np.testing.assert_allclose(prior.covariance, sigma, atol=1e-12)
