from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from links.corpora import random_texts, written

from biotopics.evaluation.ranking import Ranking
from biotopics.literature.links.pairs import label_pairs
from biotopics.literature.links.window import select_window

texts = st.lists(st.sets(st.sampled_from("ABCDEFGH"), max_size=4), min_size=1, max_size=8)


def pairs_in(abstracts):
    return {pair for entities in abstracts for pair in combinations(sorted(entities), 2)}


@pytest.mark.parametrize("negatives", ["uniform", "matched"])
@settings(derandomize=True, deadline=None, max_examples=25)
@given(train=texts, test=texts)
def test_pairs_follow_the_papers_definition(negatives, train, test):
    train = [*train, {"A"}, {"B"}]
    corpus = written(*([" ".join(entities) for entities in period] for period in (train, test)))
    window = select_window(corpus, "train")
    candidates = pairs_in([set().union(*train)]) - pairs_in(train)
    true, false = candidates & pairs_in(test), candidates - pairs_in(test)

    labelled = label_pairs(window.known, window.later, negatives, seed=0)
    named = [tuple(pair) for pair in window.entities[labelled.pairs]]
    size = labelled.is_true.sum()

    assert (window.n_true_pairs, window.n_false_pairs) == (len(true), len(false))
    assert len(set(named)) == len(named) == 2 * size
    assert set(named[:size]) <= true
    assert set(named[size:]) <= false
    if negatives == "uniform":
        assert size == min(len(true), len(false))


def test_uniform_false_pairs_are_all_equally_likely():
    window = select_window(written(["A B", "C", "D"], ["C D"]), "train")
    draws = [label_pairs(window.known, window.later, "uniform", seed) for seed in range(200)]
    counts = Counter(tuple(draw.pairs[1]) for draw in draws)
    assert len(counts) == 4
    assert min(counts.values()) > 30


def test_matching_takes_away_what_popularity_can_tell():
    abstracts = random_texts(800, 200, seed=0, popularity=0.7)
    window = select_window(written(abstracts[:400], abstracts[400:]), "train")
    uniform, matched = (
        label_pairs(window.known, window.later, negatives, seed=0)
        for negatives in ("uniform", "matched")
    )

    def accuracy_of_popularity(labelled):
        return Ranking(window.frequency[labelled.pairs].prod(axis=1), labelled.is_true).accuracy()

    assert accuracy_of_popularity(uniform) > 0.62
    assert accuracy_of_popularity(matched) == pytest.approx(0.5, abs=0.03)
    in_true, in_false = (
        np.bincount(matched.pairs[side].ravel(), minlength=window.n_entities)
        for side in (matched.is_true, ~matched.is_true)
    )
    assert np.abs(in_true - in_false).sum() < 0.05 * in_true.sum()
    assert matched.is_true.sum() > 0.9 * uniform.is_true.sum()
