"""True and false pairs of entities, as in section 5.2.1 of Aso and Eguchi.

A set of pairs is an array with two columns of entity numbers, the lower number first. A graph is
a symmetric boolean sparse matrix with an empty diagonal.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

MAX_TRUE_PAIRS = 50_000  # more would not narrow the intervals, which depend on the proteins
SWAP_ROUNDS = 300


@dataclass(frozen=True)
class LabelledPairs:
    """True pairs followed by as many false ones."""

    pairs: np.ndarray
    is_true: np.ndarray


def comention_graph(mentions: sparse.csr_array) -> sparse.csr_array:
    """Joins the entities that share an abstract. `mentions` is abstracts × entities."""
    shared = sparse.triu(mentions.T @ mentions, k=1)
    return sparse.csr_array(shared + shared.T).astype(bool)


def graph_of(pairs: np.ndarray, n_entities: int) -> sparse.csr_array:
    """The graph that joins these pairs, in whichever order their ends are given."""
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    one_way = sparse.coo_array((np.ones(len(pairs)), tuple(pairs.T)), (n_entities, n_entities))
    return sparse.csr_array(one_way + one_way.T).astype(bool)


def edges(graph: sparse.csr_array) -> np.ndarray:
    """The pairs that a graph joins."""
    return np.column_stack(sparse.triu(graph, k=1).nonzero())


def joined(graph: sparse.csr_array, pairs: np.ndarray) -> np.ndarray:
    """Whether the graph joins each pair."""
    if len(pairs) == 0:
        return np.zeros(0, dtype=bool)
    return graph[pairs[:, 0], pairs[:, 1]]


def count_unjoined(graph: sparse.csr_array) -> int:
    """The number of pairs that the graph does not join."""
    n_entities = graph.shape[0]
    return (n_entities * (n_entities - 1) - int(graph.count_nonzero())) // 2


def label_pairs(
    known: sparse.csr_array, later: sparse.csr_array, negatives: str, seed: int
) -> LabelledPairs:
    """Pairs first mentioned together later, and as many that are never mentioned together.

    `negatives` is "uniform", the paper's choice, or "matched": each entity then appears about as
    often in false pairs as in true ones, so that popularity alone cannot tell them apart.
    """
    rng = np.random.default_rng(seed)
    ever = known + later
    size = min(MAX_TRUE_PAIRS, count_unjoined(ever))
    true_pairs = rng.permutation(edges(later > known))[:size]
    if negatives == "matched":
        false_pairs = _rewire(true_pairs, ever, rng)
        true_pairs = _drop_unmatched(true_pairs, false_pairs, ever.shape[0])
    else:
        false_pairs = _draw_uniformly(len(true_pairs), ever, rng)
    pairs = np.concatenate([true_pairs, false_pairs])
    return LabelledPairs(pairs, np.arange(len(pairs)) < len(true_pairs))


def _rewire(true_pairs: np.ndarray, ever: sparse.csr_array, rng: np.random.Generator) -> np.ndarray:
    """False pairs made of the true pairs' own ends.

    The ends are dealt at random. Pairs that are not false then swap an end with another pair,
    round after round. An entity that has met nearly every other can run out of false partners,
    so a few pairs may be missing from the answer.
    """
    pairs = rng.permutation(true_pairs.ravel()).reshape(-1, 2)
    for _ in range(SWAP_ROUNDS):
        usable = _is_usable(pairs, ever)
        size = min(usable.sum(), (~usable).sum())
        if size == 0:
            break
        faulty = rng.choice(np.flatnonzero(~usable), size, replace=False)
        donors = rng.choice(np.flatnonzero(usable), size, replace=False)
        swapped = rng.permuted(pairs, axis=1)
        swapped[faulty, 0], swapped[donors, 0] = swapped[donors, 0], swapped[faulty, 0]
        now_usable = _is_usable(swapped, ever)
        no_worse = now_usable[faulty] | now_usable[donors]
        accepted = np.concatenate([faulty[no_worse], donors[no_worse]])
        pairs[accepted] = swapped[accepted]
    return np.sort(pairs[_is_usable(pairs, ever)], axis=1)


def _drop_unmatched(true_pairs: np.ndarray, false_pairs: np.ndarray, n_entities: int) -> np.ndarray:
    """As many true pairs as false ones, without those whose ends most lack false partners."""
    surplus = np.bincount(true_pairs.ravel(), minlength=n_entities)
    surplus -= np.bincount(false_pairs.ravel(), minlength=n_entities)
    while len(true_pairs) > len(false_pairs):
        first, second = surplus[true_pairs.T]
        worst = np.argmax(np.minimum(first, second))
        surplus[true_pairs[worst]] -= 1
        true_pairs = np.delete(true_pairs, worst, axis=0)
    return true_pairs


def _draw_uniformly(size: int, ever: sparse.csr_array, rng: np.random.Generator) -> np.ndarray:
    """False pairs, all equally likely."""
    pairs = np.zeros((0, 2), dtype=int)
    while len(pairs) < size:
        drawn = rng.integers(ever.shape[0], size=(size, 2))
        pairs = np.concatenate([pairs, np.sort(drawn, axis=1)])
        pairs = pairs[_is_usable(pairs, ever)]
    return pairs[:size]


def _is_usable(pairs: np.ndarray, ever: sparse.csr_array) -> np.ndarray:
    """Whether each pair is two different entities that never meet, and repeats no earlier pair."""
    codes = pairs.min(axis=1).astype(np.int64) * ever.shape[0] + pairs.max(axis=1)
    is_first = np.zeros(len(pairs), dtype=bool)
    is_first[np.unique(codes, return_index=True)[1]] = True
    return is_first & (pairs[:, 0] != pairs[:, 1]) & ~joined(ever, pairs)
