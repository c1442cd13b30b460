"""Which gene sets are over-represented among a topic's distinctive genes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse, stats

FALSE_DISCOVERY_RATE = 0.05
# Sizes are counted within the background. A smaller set is weak evidence, and a larger says little.
MIN_SET_SIZE = 3
MAX_SET_SIZE = 500
SET_COLUMNS = ["source", "term", "gene"]


def enrich(
    lists: Sequence[np.ndarray], background: np.ndarray, gene_sets: pd.DataFrame
) -> pd.DataFrame:
    """Test each topic's list of indices into the `background` genes against each set.

    `gene_sets` has one row for each set (`source`, `term`) and member of the background (`gene`).
    `p_value` is the hypergeometric upper tail, and `q_value` is Benjamini and Hochberg's, over all
    the sets tested for that topic. Only rows within `FALSE_DISCOVERY_RATE` come back, each topic's
    best first.
    """
    sets, members = _membership(gene_sets, background)
    sizes = members.sum(axis=1)
    rows = []
    for topic, genes in enumerate(lists, start=1):
        hits = members[:, genes].toarray()
        overlaps = hits.sum(axis=1)
        p_values = _upper_tail(overlaps, sizes, len(genes), len(background))
        q_values = stats.false_discovery_control(p_values)
        best_first = np.argsort(p_values, kind="stable")
        for index in best_first[q_values[best_first] <= FALSE_DISCOVERY_RATE]:
            counted = overlaps[index], sizes[index], len(genes)
            shared = ", ".join(background[genes[hits[index]]])
            rows.append((topic, *sets[index], *counted, p_values[index], q_values[index], shared))
    columns = ["topic", "source", "term", "overlap", "set_size", "list_size"]
    return pd.DataFrame(rows, columns=[*columns, "p_value", "q_value", "genes"])


def _membership(
    gene_sets: pd.DataFrame, background: np.ndarray
) -> tuple[list[tuple[str, str]], sparse.csc_array]:
    """The sets of a size to test, and the boolean matrix of those sets × background genes."""
    sizes = gene_sets.groupby(["source", "term"])["gene"].transform("size")
    tested = gene_sets[sizes.between(MIN_SET_SIZE, MAX_SET_SIZE)]
    by_set = tested.groupby(["source", "term"], sort=False)
    places = by_set.ngroup().to_numpy(), pd.Index(background).get_indexer(tested["gene"])
    shape = by_set.ngroups, len(background)
    return list(by_set.size().index), sparse.csc_array((np.ones(len(tested), bool), places), shape)


def _upper_tail(overlaps: np.ndarray, sizes: np.ndarray, drawn: int, total: int) -> np.ndarray:
    """P(at least this overlap). scipy is slow at it, and thousands of sets share a few cases."""
    cases, which = np.unique(np.column_stack([overlaps, sizes]), axis=0, return_inverse=True)
    return stats.hypergeom.sf(cases[:, 0] - 1, total, cases[:, 1], drawn)[which]
