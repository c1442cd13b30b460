"""The held-out split and its likelihood."""

import numpy as np
import pytest

from biotopics.evaluation.heldout import log_likelihood, split_tokens


def test_a_split_loses_no_token_and_holds_out_the_fraction():
    X = np.random.default_rng(0).poisson(3, (200, 100)) * 1.5
    train, test = split_tokens(X, 0.1, seed=1)
    np.testing.assert_array_equal((train + test).toarray(), X)
    assert test.sum() / np.floor(X).sum() == pytest.approx(0.1, abs=0.005)


def test_the_likelihood_equals_the_dense_formula():
    random = np.random.default_rng(0)
    theta, phi = random.dirichlet(np.ones(3), 20), random.dirichlet(np.ones(30), 3)
    test = random.poisson(0.5, (20, 30))
    expected = (test * np.log(theta @ phi)).sum() / test.sum()
    assert log_likelihood(theta, phi, test) == pytest.approx(expected)
