import numpy as np
import pytest
from scipy import sparse

from biotopics.simulate import random_topics, simulate_counts
from biotopics.topics.distinctive import fold_changes

TOPICS = random_topics(3, 200, concentration=2)


def refit(counts, doc_topic):
    """The maximum-likelihood rates, by EM with the proportions fixed."""
    rates = np.ones((doc_topic.shape[1], counts.shape[1]))
    sizes = counts.sum(axis=1) @ doc_topic
    for _ in range(200):
        rates *= doc_topic.T @ (counts / (doc_topic @ rates)) / sizes[:, None]
    return rates


def against_others(rates, sizes):
    others = [np.average(np.delete(rates, k, 0), 0, np.delete(sizes, k)) for k in range(len(rates))]
    return np.log2(rates / others)


@pytest.mark.parametrize("length, overdispersion", [(2_000, 0), (1e7, 0.2)])
def test_intervals_cover_the_planted_fold_changes(length, overdispersion):
    counts, _, doc_topic = simulate_counts(TOPICS, 150, length, overdispersion=overdispersion)
    changes = fold_changes(counts, doc_topic, refit(counts.toarray(), doc_topic))
    truth = against_others(TOPICS, doc_topic.sum(axis=0))
    assert 0.92 < np.mean((changes.low < truth) & (truth < changes.high)) < 0.99


def test_errors_agree_with_refitting_without_each_sample():
    counts, _, doc_topic = simulate_counts(TOPICS[:, :30], 60, 1e6, overdispersion=0.05)
    dense = counts.toarray()
    sizes = dense.sum(axis=1) @ doc_topic
    rates = refit(dense, doc_topic)
    refits = [refit(np.delete(dense, i, 0), np.delete(doc_topic, i, 0)) for i in range(60)]
    shifts = [against_others(left_out, sizes) - against_others(rates, sizes) for left_out in refits]
    changes = fold_changes(counts, doc_topic, rates)
    ratios = (changes.high - changes.estimate) / 2 / np.sqrt(np.square(shifts).sum(axis=0))
    assert np.median(np.abs(ratios - 1)) < 0.02


def test_copies_of_a_donor_add_no_certainty():
    counts, _, doc_topic = simulate_counts(TOPICS, 80, 1e6, overdispersion=0.2)
    rates = refit(counts.toarray(), doc_topic)
    donors = np.repeat(np.arange(80), 4)

    def width(*arguments):
        changes = fold_changes(*arguments)
        return np.median(changes.high - changes.low)

    once = width(counts, doc_topic, rates)
    assert width(counts[donors], doc_topic[donors], rates, donors) == pytest.approx(once, rel=0.1)
    assert width(counts[donors], doc_topic[donors], rates) < 0.55 * once


def test_empty_rows_and_silent_genes_give_finite_results():
    counts = sparse.csr_array(np.array([[9.0, 1, 0], [0, 0, 0], [1, 9, 0], [8, 2, 0]]))
    doc_topic = np.array([[1, 0], [0.5, 0.5], [0, 1], [1, 0]])
    changes = fold_changes(counts, doc_topic, np.array([[0.85, 0.15, 0], [0.1, 0.9, 0]]))
    assert np.isfinite(changes).all()
    assert (changes.low[:, 2] < 0).all()
