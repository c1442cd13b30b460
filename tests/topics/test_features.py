import itertools
import math

import numpy as np
import pytest
from scipy import sparse

from biotopics.topics.features import npmi_coherence, top_features


def test_top_features_are_ranked_within_the_mask():
    components = np.array([[0.1, 0.4, 0.3, 0.2], [0.4, 0.1, 0.2, 0.3]])
    assert top_features(components, list("abcd"), 2) == [["b", "c"], ["a", "d"]]
    among = np.array([True, False, True, False])
    assert top_features(components, list("abcd"), 3, among) == [["c", "a"], ["a", "c"]]


def test_coherence_equals_a_count_of_documents():
    rng = np.random.default_rng(0)
    counts = rng.poisson(0.7, (60, 9))
    components = rng.dirichlet(np.ones(9), 3)
    for topic, score in enumerate(npmi_coherence(components, sparse.csr_matrix(counts), n=4)):
        values = []
        for a, b in itertools.combinations(np.argsort(-components[topic])[:4], 2):
            has_a, has_b = counts[:, a] > 0, counts[:, b] > 0
            both = np.mean(has_a & has_b)
            values.append(math.log(both / has_a.mean() / has_b.mean()) / -math.log(both))
        assert score == pytest.approx(np.mean(values))


def test_coherence_reaches_its_limits():
    counts = np.array([[1, 2, 0], [0, 0, 1], [3, 1, 0]])
    components = np.array([[0.5, 0.5, 0.0], [0.5, 0.0, 0.5]])
    assert npmi_coherence(components, counts, n=2) == pytest.approx([1, -1])
