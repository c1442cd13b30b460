"""CVB against a slow twin, and LDA's `transform` against its equation."""

import numpy as np
import pytest
from scipy import sparse

from biotopics import CollapsedVariationalLDA
from biotopics.models import cvb
from biotopics.models.progress import Progress
from biotopics.models.threads import Workers
from biotopics.simulate import random_topics, simulate_counts

ALPHA, BETA = 0.4, 0.2


def begin(X, n_topics, **parameters):
    model = CollapsedVariationalLDA(
        n_topics, doc_topic_prior=ALPHA, topic_word_prior=BETA, **parameters
    )
    workers = Workers(1)
    grid = model._prepare(model._checked(X), workers)
    model._reset_priors()
    return model, grid, model._new_beliefs(grid, np.random.default_rng(0), workers), workers


def slow_update(grid, gamma, i, second_order):
    """Teh's form of eq. 7 for entry i, with every moment summed afresh."""
    weights = grid.counts.astype(float)
    weights[i] -= min(weights[i], 1)

    def moments(among):
        return (weights * among) @ gamma, (weights * among) @ (gamma * (1 - gamma))

    n_jk, var_jk = moments(grid.rows == grid.rows[i])
    n_wk, var_wk = moments(grid.columns == grid.columns[i])
    n_k, var_k = moments(True)
    a, b, c = ALPHA + n_jk, BETA + n_wk, len(grid.loads) * BETA + n_k
    new = a * b / c
    if second_order:
        new *= np.exp(-var_jk / (2 * a**2) - var_wk / (2 * b**2) + var_k / (2 * c**2))
    return new / new.sum()


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("second_order", [True, False])
@pytest.mark.parametrize("n_topics", [3, 21])
def test_sweeps_equal_the_slow_reference(n_topics, second_order, form):
    X = form(np.random.default_rng(1).poisson(1.5, (8, 12)) * 0.6)
    _, grid, beliefs, workers = begin(X, n_topics, second_order=second_order, accelerate=False)
    gamma = beliefs.gamma[:, :n_topics].astype(float)
    for i in 5 * list(range(len(gamma))):
        gamma[i] = slow_update(grid, gamma, i, second_order)
    cvb._recount(grid, beliefs, workers)
    cvb._run(grid, beliefs, 5, workers)
    np.testing.assert_allclose(beliefs.gamma[:, :n_topics], gamma, atol=2e-5)


def test_the_accelerated_fit_on_a_grid_ends_at_a_fixed_point_of_the_published_update():
    X = simulate_counts(random_topics(3, 300, concentration=0.5), 500, 150).counts
    model, grid, beliefs, workers = begin(X, 3, tol=0)
    assert (grid.size, grid.batch) == (4, 16)
    model._settle(grid, beliefs, 200, workers, Progress())
    gamma = beliefs.gamma[:, :3].astype(float)
    for i in range(0, len(gamma), 500):
        np.testing.assert_allclose(slow_update(grid, gamma, i, True), gamma[i], atol=1e-3)


def test_deep_counts_converge_and_keep_their_total():
    X = simulate_counts(random_topics(4, 200), 60, 10**8).counts
    model = CollapsedVariationalLDA(4, random_state=0).fit(X)
    assert model.converged_
    assert model.topic_sizes_.sum() == pytest.approx(X.data.sum(dtype=float), rel=1e-5)


def test_transform_equals_the_slow_fold_in():
    X = simulate_counts(random_topics(4, 60), 50, 80).counts
    model = CollapsedVariationalLDA(4, doc_topic_prior=ALPHA, random_state=0).fit(X)
    row = X[[7]]
    phi, gamma = model.components_.T[row.indices], np.zeros((row.nnz, 4))
    for i in 200 * list(range(row.nnz)):
        gamma[i] = (ALPHA + row.data @ gamma - gamma[i]) * phi[i]
        gamma[i] /= gamma[i].sum()
    expected = (ALPHA + row.data @ gamma) / (4 * ALPHA + row.sum())
    np.testing.assert_allclose(model.transform(row)[0], expected, atol=1e-3)
