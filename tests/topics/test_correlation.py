import numpy as np
import pytest
from scipy.special import softmax

from biotopics.topics.correlation import correlation_edges


def proportions(covariance, n_rows, seed=0):
    random = np.random.default_rng(seed)
    return softmax(random.multivariate_normal(np.zeros(len(covariance)), covariance, n_rows), 1)


def test_unrelated_topics_of_equal_variance_sit_at_minus_one_over_k_minus_one():
    edges = correlation_edges(proportions(np.eye(5), 3000))
    assert edges["null"].to_numpy() == pytest.approx(-1 / 4, abs=0.04)
    assert edges["correlation"].mean() == pytest.approx(-1 / 4, abs=0.01)


def test_unequal_variances_alone_make_no_edge():
    edges = correlation_edges(proportions(np.diag([0.2, 0.2, 1, 1, 9, 9]), 3000))
    assert edges["correlation"].max() > 0.5
    assert not edges["supported"].any()


def test_small_unrelated_samples_seldom_give_an_edge():
    runs = [correlation_edges(proportions(np.eye(8), 30, seed)) for seed in range(20)]
    assert sum(edges["supported"].any() for edges in runs) <= 1


def test_planted_edges_are_found_with_their_signs():
    covariance = np.eye(10)
    covariance[0, 1] = covariance[1, 0] = 0.7
    covariance[2, 3] = covariance[3, 2] = -0.7
    edges = correlation_edges(proportions(covariance, 400)).query("supported")
    assert edges[["topic", "other_topic"]].to_numpy().tolist() == [[1, 2], [3, 4]]
    assert np.sign(edges["excess"]).tolist() == [1, -1]
    assert (edges["support"] == 1).all()


def test_copies_of_a_donor_make_no_edge():
    donors = np.repeat(np.arange(25), 40)
    copies = proportions(np.eye(8), 25)[donors]
    assert correlation_edges(copies)["supported"].any()
    assert not correlation_edges(copies, donors)["supported"].any()


@pytest.mark.parametrize("n_topics", [2, 3])
def test_three_topics_are_too_few_to_show_an_edge(n_topics):
    covariance = np.eye(n_topics)
    covariance[0, 1] = covariance[1, 0] = 0.9
    edges = correlation_edges(proportions(covariance, 200))
    assert edges["excess"].to_numpy() == pytest.approx(0, abs=1e-9)
    assert not edges["supported"].any()


def test_a_topic_of_one_sample_does_not_hide_the_other_edges():
    covariance = np.eye(7)
    covariance[0, 1] = covariance[1, 0] = 0.9
    weights = proportions(covariance, 500)
    weights[:, 6] = np.exp(np.log(weights[:, :6]).mean(axis=1))
    weights[0, 6] *= 1000
    edges = correlation_edges(weights).set_index(["topic", "other_topic"])
    assert edges.loc[(1, 2), "supported"]


def test_many_cells_from_ten_like_donors_show_their_edge():
    covariance = np.eye(8)
    covariance[0, 1] = covariance[1, 0] = 0.7
    edges = correlation_edges(proportions(covariance, 1000), np.arange(1000) % 10)
    assert edges.query("supported")[["topic", "other_topic"]].to_numpy().tolist() == [[1, 2]]


def test_the_null_is_a_correlation_even_where_no_independent_topics_fit():
    covariance = 0.01 * np.eye(4)
    covariance[:2, :2] += [[9, -9], [-9, 9]]
    edges = correlation_edges(proportions(covariance, 200))
    assert edges["null"].between(-1, 1).all()


def test_a_distorted_null_alone_makes_no_edge():
    covariance = np.eye(4)
    covariance[:2, :2] += [[9, -9], [-9, 9]]
    edges = correlation_edges(proportions(covariance, 2000)).set_index(["topic", "other_topic"])
    assert edges.loc[(3, 4), "excess_high"] < -0.2
    assert not edges.loc[(3, 4), "supported"]
