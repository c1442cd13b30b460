"""The evidence that the combined ranker weighs. Each feature is higher for a likelier pair."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from biotopics.literature.links.fits import Fit
from biotopics.literature.links.scan import row_blocks
from biotopics.literature.links.similarity import EntityTopics
from biotopics.literature.links.window import Window

FAMILIES = {
    "topics": ("topic_lift",),
    "graph": ("recent_bridges", "lookalike_links"),
    "profiles": ("context_cosine", "lookalike_links"),
    "popularity": ("recent_mentions", "recent_partners"),
}
FEATURES = tuple(dict.fromkeys(name for names in FAMILIES.values() for name in names))

HALF_LIFE = 0.25  # of an abstract's weight, as a share of the abstracts so far
N_LOOKALIKES = 40


class Features:
    """The features of pairs, as `scan.Scorers`. docs/methods/links.md has their equations."""

    def __init__(self, window: Window, pool: Sequence[Fit]) -> None:
        self.window = window
        self.topics = EntityTopics.pooled([fit.topics for fit in pool])

        recent_mentions = window.mentions * recency(len(window.ids))[:, None]
        shared = sparse.csr_array(window.mentions.T @ recent_mentions * window.known)
        self.activity = np.log1p(recent_mentions.sum(axis=0))
        self.sociability = np.log1p(shared.sum(axis=1))
        self.links = shared.log1p()

        tf_idf = TfidfTransformer(sublinear_tf=True).fit_transform(window.counts.astype(np.float32))
        self.abstracts = sparse.csr_array(tf_idf)
        self.contexts = sparse.csr_array(normalize(window.mentions.T @ self.abstracts))
        self.lookalikes = self._find_lookalikes()

    def __call__(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        links = self.links[rows].toarray()
        strength = np.maximum(self.links.sum(axis=1), 1)
        of_own_lookalikes = (self.lookalikes[rows] @ self.links).toarray()
        share = self.topics.entity_share
        return {
            "topic_lift": np.log(self.topics.joint(rows) / np.outer(share[rows], share)),
            "recent_bridges": np.sqrt((links / strength) @ self.links),
            "lookalike_links": np.sqrt(of_own_lookalikes + links @ self.lookalikes.T),
            "context_cosine": self._cosines(rows),
            "recent_mentions": np.add.outer(self.activity[rows], self.activity),
            "recent_partners": np.add.outer(self.sociability[rows], self.sociability),
        }

    def _cosines(self, rows: np.ndarray) -> np.ndarray:
        return self.contexts[rows].toarray() @ self.contexts.T

    def _find_lookalikes(self) -> sparse.csr_array:
        """For each entity, weights summing to 1 on the others that are written about most alike.

        The mean context is taken out first. Otherwise popular entities, whose contexts are all
        close to it, would be everyone's lookalikes. Expanding (a − m)·(b − m) keeps them sparse.
        """
        n_entities = self.window.n_entities
        mean = self.contexts.mean(axis=0)
        offset = self.contexts @ mean - mean @ mean / 2
        length = np.sqrt(np.maximum(self.contexts.power(2).sum(axis=1) - 2 * offset, 1e-6))
        rank = min(N_LOOKALIKES, n_entities)
        blocks = []
        for rows in row_blocks(np.arange(n_entities), n_entities):
            centred = self._cosines(rows) - np.add.outer(offset[rows], offset)
            closeness = np.maximum(centred / np.outer(length[rows], length), 0) ** 2
            closeness[np.arange(len(rows)), rows] = 0
            nearest = np.argpartition(-closeness, rank - 1, axis=1)[:, :rank]
            is_near = np.zeros(closeness.shape, dtype=bool)
            np.put_along_axis(is_near, nearest, True, axis=1)
            blocks.append(sparse.csr_array(normalize(closeness * is_near, "l1")))
        return sparse.vstack(blocks, format="csr")


def recency(n_abstracts: int) -> np.ndarray:
    """A weight for each abstract, oldest first, that halves with age and averages 1."""
    weights = 0.5 ** (np.arange(n_abstracts)[::-1] / (HALF_LIFE * n_abstracts))
    return (weights / weights.mean()).astype(np.float32)
