import pandas as pd
import pytest

from biotopics import CTM, CollapsedVariationalLDA
from biotopics.simulate import random_topics, simulate_counts
from biotopics.topics.choice import apply_rule, choose_k

GRID = [2, 4, 6, 9, 12, 16, 20]


@pytest.mark.parametrize("model", [CTM, CollapsedVariationalLDA])
@pytest.mark.parametrize("planted, length, overdispersion", [(7, 1_000, 0), (5, 1e7, 0.3)])
def test_the_rule_picks_the_planted_k_within_one(model, planted, length, overdispersion):
    topics = random_topics(planted, 200, concentration=0.3)
    counts = simulate_counts(topics, 200, length, overdispersion=overdispersion).counts
    table = choose_k(model(random_state=0, n_jobs=1), counts, GRID)
    assert abs(table.query("chosen")["k"].item() - planted) <= 1


def picked(gain, stability):
    scores = pd.DataFrame({"k": [5, 6, 7, 20], "gain": gain, "stability": stability})
    return apply_rule(scores).query("chosen")["k"].item()


def test_slight_gains_do_not_buy_more_topics():
    assert picked([0.8, 0.97, 0.972, 1.0], [1, 1, 1, 1]) == 6


def test_stability_settles_a_tie_and_nothing_else():
    assert picked([0.8, 0.97, 0.972, 1.0], [1, 0.7, 0.9, 1]) == 7
