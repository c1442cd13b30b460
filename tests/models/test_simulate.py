import numpy as np
import pytest

from biotopics.simulate import random_topics, simulate_counts


@pytest.mark.parametrize("length", [10, 500], ids=["by token", "by cell"])
def test_counts_are_poisson_about_the_planted_means(length):
    planted = simulate_counts(random_topics(3, 20, concentration=2), 5000, length)
    means = length * planted.doc_topic @ planted.components
    residuals = (planted.counts.toarray() - means) / np.sqrt(means)
    assert abs(residuals.mean()) < 0.02
    assert residuals.var() == pytest.approx(1, abs=0.03)


def test_overdispersion_adds_the_stated_variance():
    planted = simulate_counts(random_topics(3, 20, concentration=2), 5000, 500, overdispersion=0.3)
    means = 500 * planted.doc_topic @ planted.components
    residuals = (planted.counts.toarray() - means) / np.sqrt(means + 0.3 * means**2)
    assert residuals.var() == pytest.approx(1, abs=0.03)


def test_log_proportions_have_the_chosen_mean_and_covariance():
    covariance = np.array([[1, 0.8, 0], [0.8, 1, 0], [0, 0, 2]])
    planted = simulate_counts(random_topics(3, 5), 20000, 1, mean=[1, 0, 0], covariance=covariance)
    contrasts = np.array([[1, -1, 0], [1, 0, -1]])
    log_ratios = np.log(planted.doc_topic) @ contrasts.T
    assert log_ratios.mean(axis=0) == pytest.approx([1, 1], abs=0.05)
    assert np.cov(log_ratios.T) == pytest.approx(contrasts @ covariance @ contrasts.T, abs=0.1)
