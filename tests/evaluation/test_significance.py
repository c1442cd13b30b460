import numpy as np
import pytest
from scipy import stats

from biotopics.evaluation.significance import MemberBootstrap, holm, interval, signed_rank_p_value


def test_the_signed_rank_test_equals_scipys():
    first, second = np.random.default_rng(0).normal(size=(2, 80))
    expected = stats.wilcoxon(first + 0.3, second).pvalue
    assert signed_rank_p_value(first + 0.3, second) == pytest.approx(expected)


def test_six_wins_of_six_have_the_exact_p_value():
    assert signed_rank_p_value(np.arange(1.0, 7), np.zeros(6)) == pytest.approx(2 / 2**6)


def test_rounding_error_is_no_difference():
    assert signed_rank_p_value(np.full(100, 0.1 + 0.2), np.full(100, 0.3)) == 1


def test_holm_steps_down_and_keeps_the_order_given():
    adjusted = holm(np.array([0.04, 0.01, 0.03, 0.005, 0.9, 0.8]))
    np.testing.assert_allclose(adjusted, [0.12, 0.05, 0.12, 0.03, 1, 1])


def test_intervals_cover_the_truth_when_pairs_share_their_members_noise():
    rng = np.random.default_rng(0)
    pairs = np.column_stack(np.triu_indices(40, 1))
    covered = []
    for seed in range(60):
        values = rng.normal(size=40)[pairs].sum(axis=1) + rng.normal(size=len(pairs))
        replicates = MemberBootstrap(40, 100, seed).replicates(
            lambda weights, values=values: np.average(values, weights=weights), pairs
        )
        low, high = interval(replicates)
        covered.append(low < 0 < high)
    assert np.mean(covered) >= 0.85  # resampling the pairs themselves would cover about 0.3
