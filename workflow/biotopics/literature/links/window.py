"""A corpus seen from a point in time: the abstracts so far, and the pairs that came after."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from anndata import AnnData, read_h5ad
from scipy import sparse

from biotopics.literature.corpus import apply_floors
from biotopics.literature.links.pairs import comention_graph, count_unjoined

EARLY_SHARE = 2 / 3
MIN_PAIRS = 20  # of each kind; measures on fewer would be noise


@dataclass(frozen=True)
class Window:
    """Scores may use everything here but `later`, which is the answer."""

    ids: np.ndarray  # of the abstracts so far, oldest first
    terms: pd.DataFrame  # the corpus's `var` for the terms that pass the floors in them
    counts: sparse.csr_array  # those abstracts × those terms
    later: sparse.csr_array  # the graph of the entities that the following abstracts join

    @classmethod
    def at(cls, corpus: AnnData, now: int, end: int) -> "Window":
        """The first `now` abstracts, followed by the rest of the first `end`."""
        kept = apply_floors(corpus, np.arange(now))
        counts = sparse.csr_array(kept.X)
        later = comention_graph(counts[now:end][:, kept.var["is_entity"].to_numpy()] > 0)
        return cls(kept.obs_names[:now].to_numpy(), kept.var, counts[:now], later)

    @cached_property
    def is_entity(self) -> np.ndarray:
        return self.terms["is_entity"].to_numpy()

    @cached_property
    def entities(self) -> np.ndarray:
        """The entities' names. An entity's number is its place here."""
        return self.terms["term"].to_numpy()[self.is_entity]

    @property
    def n_entities(self) -> int:
        return len(self.entities)

    @cached_property
    def mentions(self) -> sparse.csr_array:
        """Abstracts × entities: 1 where the abstract mentions the entity."""
        return (self.counts[:, self.is_entity] > 0).astype(np.float32)

    @cached_property
    def frequency(self) -> np.ndarray:
        """The number of abstracts that mention each entity."""
        return self.mentions.sum(axis=0).astype(int)

    @cached_property
    def known(self) -> sparse.csr_array:
        """The graph of the entities already mentioned together."""
        return comention_graph(self.mentions)

    @cached_property
    def n_true_pairs(self) -> int:
        return int((self.later > self.known).count_nonzero()) // 2

    @cached_property
    def n_false_pairs(self) -> int:
        return count_unjoined(self.known + self.later)

    @property
    def has_enough_pairs(self) -> bool:
        """Whether a ranker can be tested, or trained, on this window."""
        has_words = not self.is_entity.all()
        return has_words and min(self.n_true_pairs, self.n_false_pairs) >= MIN_PAIRS

    def remark(self) -> pd.DataFrame:
        """The row that stands in a result table when there are not enough pairs."""
        text = (
            f"Not evaluated. Of the pairs that no training abstract mentions together, "
            f"{self.n_true_pairs} meet in the test period and {self.n_false_pairs:,} never do; "
            f"{MIN_PAIRS} of each are needed. Add abstracts, or lower min_entity_abstracts."
        )
        return pd.DataFrame({"remark": [text]})


def select_window(corpus: AnnData, name: str) -> Window:
    """One of the three windows.

    "train" is the training period, followed by the test period. "early" is the first part of the
    training period, followed by its rest. "all" is every abstract, followed by nothing.
    """
    n_training = int((corpus.obs["period"] == "train").sum())
    now, end = {
        "early": (round(EARLY_SHARE * n_training), n_training),
        "train": (n_training, corpus.n_obs),
        "all": (corpus.n_obs, corpus.n_obs),
    }[name]
    return Window.at(corpus, now, end)


def read_window(path: str | Path, name: str) -> Window:
    """`select_window` of a saved corpus."""
    return select_window(read_h5ad(path), name)
