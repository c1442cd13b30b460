"""Scores that need no topic model: popularity, the co-mention graph, and the words around."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from biotopics.literature.links.window import Window


class Baselines:
    """The usual link predictors, as `scan.Scorers`.

    With A the co-mention graph and d an entity's number of neighbours, a neighbour z that two
    entities share counts 1 (common neighbours), 1 / log d_z (Adamic–Adar) or 1 / d_z (resource
    allocation). L3 counts the paths a–y–z–b, each as 1 / √(d_y d_z).
    """

    def __init__(self, window: Window) -> None:
        self.frequency = window.frequency.astype(np.float32)
        self.graph = window.known.astype(np.float32)
        self.degree = self.graph.sum(axis=1)
        self.profiles = word_profiles(window)

    def __call__(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        neighbours = self.graph[rows].toarray()
        degree = np.maximum(self.degree, 1)
        two_steps = (neighbours / np.sqrt(degree)) @ self.graph
        return {
            "frequency_product": np.outer(self.frequency[rows], self.frequency),
            "degree_product": np.outer(self.degree[rows], self.degree),
            "common_neighbours": neighbours @ self.graph,
            # A neighbour that two entities share has at least two neighbours itself.
            "adamic_adar": (neighbours / np.log(np.maximum(degree, 2))) @ self.graph,
            "resource_allocation": (neighbours / degree) @ self.graph,
            "l3": (two_steps / np.sqrt(degree)) @ self.graph,
            "profile_cosine": self.profiles[rows].toarray() @ self.profiles.T,
        }


def word_profiles(window: Window) -> sparse.csr_array:
    """Entities × words: TF-IDF of the words in each entity's abstracts, in rows of length 1."""
    totals = window.mentions.T @ window.counts[:, ~window.is_entity]
    profiles = TfidfTransformer(sublinear_tf=True).fit_transform(totals)
    return sparse.csr_array(profiles, dtype=np.float32)
