"""Curated interactions, and how many of them a ranking would find by popularity alone."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from biotopics.errors import InputError
from biotopics.literature.lexicon import Lexicon
from biotopics.literature.links.pairs import edges, graph_of
from biotopics.literature.links.window import Window
from biotopics.reading.columns import read_columns
from biotopics.reading.sources import explain_damage, open_sources
from biotopics.tables import read_table

COLUMNS = {
    "first": ("source symbol", "official symbol interactor a", "protein a", "symbol a", "gene a"),
    "second": ("target symbol", "official symbol interactor b", "protein b", "symbol b", "gene b"),
}


def read_interactions(path: str | Path) -> pd.DataFrame:
    """The distinct pairs of symbols in a table, in the columns `first` and `second`."""
    pairs = set()
    with explain_damage(path):
        for source in open_sources(Path(path)):
            for _, cells in read_columns(source, COLUMNS, required="first"):
                if "second" not in cells:
                    raise InputError(
                        f"{source.name}: no column holds the second protein of each pair. "
                        f"Name it {' or '.join(COLUMNS['second'])}."
                    )
                if cells["first"] and cells["second"]:
                    pairs.add((cells["first"], cells["second"]))
    if not pairs:
        raise InputError(f"{path}: no row holds two symbols. Give a table with one pair a row.")
    return pd.DataFrame(sorted(pairs), columns=list(COLUMNS))


def update_symbols(interactions: pd.DataFrame, lexicon: Lexicon) -> pd.DataFrame:
    """Gives each protein the symbol that the corpus uses: an older list has IL8 for CXCL8."""
    meanings = {name: lexicon.symbols(name) for name in set(interactions.to_numpy().ravel())}
    return interactions.map(lambda name: meanings[name][0] if len(meanings[name]) == 1 else name)


def load_curated(window: Window, paths: Sequence[str | Path]) -> "Curated":
    """The pairs in some tables that `read_interactions` made. With none, nothing is listed."""
    rows = [row for path in paths for row in read_table(path)[list(COLUMNS)].to_numpy()]
    return Curated(window, pd.DataFrame(rows, columns=list(COLUMNS)))


class Curated:
    """The curated pairs among a window's entities. Symbols match whatever their letter case."""

    def __init__(self, window: Window, interactions: pd.DataFrame) -> None:
        self.window = window
        number_of = {name.upper(): number for number, name in enumerate(window.entities)}
        numbers = interactions[list(COLUMNS)].map(lambda name: number_of.get(name.upper(), -1))
        ends = numbers.to_numpy(dtype=int)
        # The list says nothing of an entity that it never names, such as a protein family.
        self.is_listed = np.isin(np.arange(window.n_entities), ends)
        self.graph = graph_of(ends[(ends >= 0).all(axis=1)], window.n_entities)

    def covers(self, pairs: np.ndarray) -> np.ndarray:
        """Whether the list names both entities of each pair."""
        return self.is_listed[pairs].all(axis=1)

    def expected(self, pairs: np.ndarray) -> np.ndarray:
        """For each covered pair, the curated share of all candidate pairs of like popularity.

        Two entities are alike when their numbers of abstracts lie between the same powers of two.
        """
        level = np.log2(self.window.frequency).astype(int)
        n_levels = level.max() + 1

        def count_by_levels(counted: np.ndarray) -> np.ndarray:
            counts = np.zeros((n_levels, n_levels))
            np.add.at(counts, tuple(level[counted[self.covers(counted)]].T), 1)
            return counts + counts.T

        sizes = np.bincount(level[self.is_listed], minlength=n_levels)
        possible = np.outer(sizes, sizes) - np.diag(sizes)
        candidates = possible - count_by_levels(edges(self.window.known))
        curated = count_by_levels(edges(self.graph > self.window.known))
        return (curated / np.maximum(candidates, 1))[tuple(level[pairs].T)]
