"""How alike two entities are under a topic model: eqs. 8 to 10 of Aso and Eguchi.

With p(k|e) = p(e|k) p(k) / p(e), eq. 9 is p(a|b) = p(a, b) / p(b), where
p(a, b) = Σ_k p(a|k) p(b|k) p(k) is one matrix product for all pairs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

SMALLEST_PROBABILITY = 1e-30  # pLSA can give an entity no probability at all


@dataclass(frozen=True)
class EntityTopics:
    """All that the similarities need of a fitted model."""

    entity_given_topic: np.ndarray  # p(e|k), topics × entities
    topic_share: np.ndarray  # p(k)

    @classmethod
    def of(
        cls, components: np.ndarray, topic_sizes: np.ndarray, is_entity: np.ndarray
    ) -> "EntityTopics":
        """Keeps the entities' columns of a model of words and entities."""
        return cls(components[:, is_entity].astype(np.float64), topic_sizes / topic_sizes.sum())

    @classmethod
    def pooled(cls, models: Sequence["EntityTopics"]) -> "EntityTopics":
        """The even mixture of several models, whose p(a, b) is the mean of theirs.

        Topics need no matching, so the models may differ in seed and in number of topics.
        """
        return cls(
            np.concatenate([model.entity_given_topic for model in models]),
            np.concatenate([model.topic_share for model in models]) / len(models),
        )

    @cached_property
    def entity_share(self) -> np.ndarray:
        """p(e)"""
        return np.maximum(self.topic_share @ self.entity_given_topic, SMALLEST_PROBABILITY)

    def joint(self, rows: np.ndarray) -> np.ndarray:
        """p(a, b) for the entities a in `rows` and all entities b."""
        return (self.entity_given_topic[:, rows].T * self.topic_share) @ self.entity_given_topic

    def similarities(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        """Sim1 (eq. 8) and Sim2 (eq. 10) of the entities in `rows` with all entities."""
        joint = self.joint(rows)
        a_given_b = joint / self.entity_share
        b_given_a = joint / self.entity_share[rows, None]
        return {"sim1": (a_given_b + b_given_a) / 2, "sim2": a_given_b * b_given_a}

    def shared_topics(self, a: int, b: int) -> np.ndarray:
        """p(k|a, b): each topic's share of what joins two entities."""
        parts = self.topic_share * self.entity_given_topic[:, a] * self.entity_given_topic[:, b]
        return parts / parts.sum()
