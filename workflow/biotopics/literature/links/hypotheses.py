"""Pairs that no abstract has yet mentioned together, best first, each with its evidence."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from biotopics.literature.links.combined import Lessons, StandardFeatures, combine
from biotopics.literature.links.curated import Curated
from biotopics.literature.links.names import Names
from biotopics.literature.links.scan import RankedPairs, keep_best, top_pairs
from biotopics.literature.links.similarity import EntityTopics
from biotopics.literature.topic_table import topic_labels
from biotopics.models.base import TopicModel

N_TOPICS, N_BRIDGES, N_ABSTRACTS = 2, 5, 3  # shown as evidence for each pair
MIN_TOPIC_SHARE = 0.1


class Hypotheses:
    """The combined ranker on a window, with a topic model and its words to explain each pair."""

    def __init__(
        self, features: StandardFeatures, lessons: Lessons, model: TopicModel, curated: Curated
    ) -> None:
        self.features, self.lessons, self.curated = features, lessons, curated
        self.weights = lessons.weights()
        self.window = window = features.window
        self.topics = EntityTopics.of(model.components_, model.topic_sizes_, window.is_entity)
        self.topic_labels = topic_labels(model, window)
        self.names = Names(window.entities, window.terms["names"][window.is_entity])
        self.excluded = window.known + self.names.namesakes()
        self.abstracts_of = sparse.csr_array(window.mentions.T)
        self.shared_abstracts = self.abstracts_of @ window.mentions

    def best(self, n: int) -> pd.DataFrame:
        """The top `n` of all pairs."""
        ranked = top_pairs(self._scores, self.excluded, n)["combined"]
        if len(ranked.pairs) == 0:
            return _remark("Every pair has already been mentioned together.")
        return self._explain(ranked)

    def partners(self, names: Sequence[str], n: int) -> pd.DataFrame:
        """The top `n` new partners of each named protein. An unknown name gets a remark."""
        tables = [table.assign(asked=name) for name in names for table in self._partners(name, n)]
        table = pd.concat(tables) if tables else pd.DataFrame(columns=["asked"])
        return table[sorted(table, key=lambda column: (column != "asked", column == "remark"))]

    def _partners(self, name: str, n: int) -> list[pd.DataFrame]:
        tables = []
        for entity in self.names.find(name):
            is_candidate = ~self.excluded[[entity]].toarray()[0]
            is_candidate[entity] = False
            others = np.flatnonzero(is_candidate)
            scores = self._scores(np.array([entity]))["combined"][0, others]
            pairs = np.column_stack([np.full(len(others), entity), others])
            remark = f"{self.window.entities[entity]} has been mentioned with every other entity."
            ranked = keep_best(pairs, scores, n)
            tables.append(self._explain(ranked) if len(others) else _remark(remark))
        if tables:
            return tables
        remark = "No entity with this name is in enough abstracts (min_entity_abstracts)."
        if suggestions := self.names.suggest(name):
            remark += f" Similar names: {', '.join(suggestions)}."
        return [_remark(remark)]

    def _scores(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        return {"combined": combine(self.features(rows), self.weights)}

    def _explain(self, ranked: RankedPairs) -> pd.DataFrame:
        rows = [
            {
                "rank": rank,
                "protein_a": self.window.entities[a],
                "protein_b": self.window.entities[b],
                "score": score,
                "curated": self._is_curated(a, b),
                "shared_topics": self._shared_topics(a, b),
                "bridging_proteins": self._bridges(a, b),
                "pmids_a": self._supporting_abstracts(a, b),
                "pmids_b": self._supporting_abstracts(b, a),
            }
            for rank, ((a, b), score) in enumerate(zip(ranked.pairs, ranked.scores, strict=True), 1)
        ]
        table = pd.DataFrame(rows)
        return table if self.lessons.is_trained else table.assign(weights=self.lessons.describe())

    def _is_curated(self, a: int, b: int) -> str:
        if not self.curated.is_listed[[a, b]].all():
            return "unknown"
        return "yes" if self.curated.graph[a, b] else "no"

    def _shared_topics(self, a: int, b: int) -> str:
        shares = self.topics.shared_topics(a, b)
        first, *others = np.argsort(-shares, kind="stable")[:N_TOPICS]
        shown = [first, *(topic for topic in others if shares[topic] >= MIN_TOPIC_SHARE)]
        return "; ".join(f"{shares[topic]:.0%} {self.topic_labels[topic]}" for topic in shown)

    def _bridges(self, a: int, b: int) -> str:
        """Entities mentioned with both, ordered by the weaker of their two ties."""
        weaker_tie = self.shared_abstracts[[a, b]].toarray().min(axis=0)
        strongest = np.lexsort((self.window.frequency, -weaker_tie))[:N_BRIDGES]
        return "; ".join(self.window.entities[strongest[weaker_tie[strongest] > 0]])

    def _supporting_abstracts(self, entity: int, partner: int) -> str:
        """The entity's abstracts whose words are closest to the partner's context."""
        own = self.abstracts_of[[entity]].indices
        closeness = self.features.abstracts[own] @ self.features.contexts[[partner]].toarray()[0]
        return "; ".join(self.window.ids[own[np.argsort(-closeness, kind="stable")[:N_ABSTRACTS]]])


def _remark(text: str) -> pd.DataFrame:
    return pd.DataFrame({"remark": [text]})
