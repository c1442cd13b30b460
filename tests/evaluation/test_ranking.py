from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, average_precision_score

from biotopics.evaluation.ranking import Ranking

quick = settings(derandomize=True, deadline=None, max_examples=40)


def tied_items(max_size):
    """(score, is_true, weight) rows with many equal scores and at least one true item."""
    item = st.tuples(st.integers(0, 4), st.booleans(), st.integers(1, 3))
    rows = st.lists(item, min_size=2, max_size=max_size)
    return rows.filter(lambda items: any(item[1] for item in items)).map(np.array)


@quick
@given(tied_items(30))
def test_average_precision_equals_scikit_learns(items):
    scores, is_true, weights = items.T
    expected = average_precision_score(is_true, scores, sample_weight=weights)
    assert Ranking(scores, is_true).average_precision(weights) == pytest.approx(expected)


def test_accuracy_equals_scikit_learns_when_the_top_m_are_called_true():
    rng = np.random.default_rng(0)
    is_true = rng.permutation(200) < 100
    scores = rng.normal(size=200) + is_true
    expected = accuracy_score(is_true, scores > np.median(scores))
    assert Ranking(scores, is_true).accuracy() == pytest.approx(expected)


@quick
@given(tied_items(5))
def test_ties_count_as_the_mean_over_every_way_to_break_them(items):
    scores, is_true, _ = items.T
    orders = [
        sorted(order, key=lambda item: -scores[item]) for order in permutations(range(len(scores)))
    ]
    ranked = is_true[np.array(orders)]
    called_true = np.arange(len(scores)) < is_true.sum()

    ranking = Ranking(scores, is_true)
    assert ranking.accuracy() == pytest.approx(np.mean(ranked == called_true))
    assert ranking.precision_at(2) == pytest.approx(ranked[:, :2].mean())


@quick
@given(tied_items(30))
def test_a_weight_is_the_same_as_repeating_or_dropping_the_item(items):
    scores, is_true, weights = items.T
    weights = weights - 1
    weighted = Ranking(scores, is_true)
    repeated = Ranking(np.repeat(scores, weights), np.repeat(is_true, weights))
    np.testing.assert_allclose(weighted.accuracy(weights), repeated.accuracy())
    np.testing.assert_allclose(weighted.precision_at(5, weights), repeated.precision_at(5))


@quick
@given(tied_items(30))
def test_the_values_of_single_items_average_to_the_measures(items):
    ranking = Ranking(items[:, 0], items[:, 1])
    assert ranking.correctness().mean() == pytest.approx(ranking.accuracy())
    assert ranking.precisions().mean() == pytest.approx(ranking.average_precision())


def test_equal_scores_give_chance_whichever_class_comes_first():
    for is_true in ([1, 1, 0, 0], [0, 0, 1, 1]):
        ranking = Ranking(np.zeros(4), np.array(is_true))
        assert ranking.accuracy() == ranking.average_precision() == ranking.precision_at(1) == 0.5
