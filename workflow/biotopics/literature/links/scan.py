"""Scoring pairs of entities a block of rows at a time, so that all pairs are never in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

# Given some entities' numbers, scorers return by name an array of those entities × all entities.
Scorers = Callable[[np.ndarray], dict[str, np.ndarray]]

BLOCK_CELLS = 2**20


@dataclass(frozen=True)
class RankedPairs:
    """Pairs and their scores, best first."""

    pairs: np.ndarray
    scores: np.ndarray


def score_pairs(scorers: Scorers, pairs: np.ndarray, n_entities: int) -> pd.DataFrame:
    """One row a pair, and one column a scorer."""
    pieces = []
    # One row at least, so that even no pairs get a column from each scorer.
    for rows in row_blocks(np.union1d(pairs[:, 0], [0]), n_entities):
        inside = np.flatnonzero(np.isin(pairs[:, 0], rows))
        cells = np.searchsorted(rows, pairs[inside, 0]), pairs[inside, 1]
        scores = {name: block[cells] for name, block in scorers(rows).items()}
        pieces.append(pd.DataFrame(scores, index=inside))
    return pd.concat(pieces).sort_index()


def top_pairs(scorers: Scorers, excluded: sparse.csr_array, n: int) -> dict[str, RankedPairs]:
    """Each scorer's best `n` among all the pairs that the graph `excluded` does not join."""
    entities = np.arange(excluded.shape[0])
    nothing = RankedPairs(np.zeros((0, 2), dtype=int), np.zeros(0))
    best: dict[str, RankedPairs] = defaultdict(lambda: nothing)
    for rows in row_blocks(entities, len(entities)):
        is_candidate = (rows[:, None] < entities) & ~excluded[rows].toarray()
        for name, block in scorers(rows).items():
            kept = best[name]
            to_beat = kept.scores[-1] if len(kept.scores) == n else -np.inf
            row, column = np.nonzero(is_candidate & (block > to_beat))
            pairs = np.concatenate([kept.pairs, np.column_stack([rows[row], column])])
            scores = np.concatenate([kept.scores, block[row, column]])
            best[name] = keep_best(pairs, scores, n)
    return dict(best)


def keep_best(pairs: np.ndarray, scores: np.ndarray, n: int) -> RankedPairs:
    """The `n` highest-scoring pairs. Equal scores keep the order given."""
    order = np.argsort(-scores, kind="stable")[:n]
    return RankedPairs(pairs[order], scores[order])


def row_blocks(rows: np.ndarray, n_entities: int) -> Iterator[np.ndarray]:
    """Cuts `rows` into runs whose scores against all entities fill about BLOCK_CELLS."""
    size = max(1, BLOCK_CELLS // max(1, n_entities))
    for start in range(0, len(rows), size):
        yield rows[start : start + size]
