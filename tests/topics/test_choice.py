import numpy as np
import pytest

from biotopics import CTM, CollapsedVariationalLDA
from biotopics.simulate import random_topics, simulate_counts
from biotopics.topics.choice import Trial, apply_rule, choose_k

GRID = [2, 4, 6, 9, 12, 16, 20]


@pytest.mark.parametrize("model", [CTM, CollapsedVariationalLDA])
@pytest.mark.parametrize("planted, length, overdispersion", [(7, 1_000, 0), (5, 1e7, 0.3)])
def test_the_rule_picks_the_planted_k_within_one(model, planted, length, overdispersion):
    topics = random_topics(planted, 200, concentration=0.3)
    counts = simulate_counts(topics, 200, length, overdispersion=overdispersion).counts
    table = choose_k(model(random_state=0, n_jobs=1), counts, GRID)
    assert abs(table.query("chosen")["k"].item() - planted) <= 1


def test_overdispersed_noise_alone_gets_the_fewest_topics():
    counts = simulate_counts(random_topics(1, 200, 1), 100, 1e7, overdispersion=0.3).counts
    table = choose_k(CTM(random_state=0, n_jobs=1), counts, GRID)
    assert table.query("chosen")["k"].item() == 2


def picked(gains, stabilities):
    trials = zip([5, 6, 7, 20], gains, stabilities, strict=True)
    table = apply_rule([Trial(k, gain * np.ones(4), stable, True) for k, gain, stable in trials])
    return table.query("chosen")["k"].item()


def test_slight_gains_do_not_buy_more_topics():
    assert picked([0.8, 0.97, 0.972, 1.0], [0.9, 0.9, 0.9, 1]) == 6


def test_stability_settles_a_tie_and_nothing_else():
    assert picked([0.8, 0.97, 0.972, 1.0], [1, 0.7, 0.9, 1]) == 7


def test_a_gain_in_one_sample_only_is_a_tie():
    assert picked([0.8, 0.8, np.array([0.8, 0.8, 0.8, 1.2]), 0.8], [1, 1, 1, 1]) == 5
    assert picked([0.8, 0.8, 0.9, 0.8], [1, 1, 1, 1]) == 7
