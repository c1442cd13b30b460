"""A count matrix laid out for the passes of pLSA and CTM."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from biotopics.models.kernels.lines import Lines, copy_rows, copy_to_columns, empty_lines
from biotopics.models.kernels.mixture import Scratch, new_scratch
from biotopics.models.kernels.vector import LANES, padded, padded_zeros
from biotopics.models.threads import Result, Workers, balanced_bounds

_LINE_COST = 32  # what a line costs beyond its non-zeros, in non-zeros
_PIECE_COST = 100_000  # in vectors of topics: about enough to pay for handing it to a thread
_MAX_PIECES = 32


class Side:
    """The rows or the columns, cut into pieces of equal work that the data alone fix."""

    def __init__(self, starts: np.ndarray, n_topics: int) -> None:
        self.n_topics, self.size, self.lines = n_topics, len(starts) - 1, empty_lines(starts)
        work = starts + _LINE_COST * np.arange(len(starts))
        affordable = max(1, work[-1] * (padded(n_topics) // LANES) / _PIECE_COST)
        n_pieces = min(2 ** int(np.log2(affordable)), _MAX_PIECES)
        self.pieces = list(pairwise(balanced_bounds(work, n_pieces).tolist()))

    def zeros(self) -> np.ndarray:
        """Lines × topics, padded."""
        return padded_zeros(self.size, self.n_topics)

    def map(
        self, function: Callable[[int, int, Scratch], Result], workers: Workers
    ) -> list[Result]:
        """`function(first line, last line, scratch)` for each piece, in order.

        Each thread takes pieces until none is left, which costs less than a task for each.
        """
        results: list[Any] = [None] * len(self.pieces)
        waiting = iter(range(len(self.pieces)))

        def work(_: int) -> None:
            scratch = new_scratch(self.n_topics)
            for piece in waiting:
                results[piece] = function(*self.pieces[piece], scratch)

        workers.map(work, range(min(workers.count, len(self.pieces))))
        return results


class RowLayout:
    """The matrix by rows, which is all that `transform` needs."""

    def __init__(self, counts: sparse.csr_array, n_topics: int, workers: Workers) -> None:
        self.n_topics, self.rows = n_topics, Side(counts.indptr, n_topics)
        self.lengths = np.zeros(self.rows.size)
        matrix = Lines(counts.indptr, counts.indices, counts.data)

        def copy(first: int, last: int, _: Scratch) -> np.ndarray:
            column_sizes = np.zeros(counts.shape[1], np.int64)
            copy_rows(matrix, first, last, self.rows.lines, self.lengths, column_sizes)
            return column_sizes

        self._column_sizes = np.array(self.rows.map(copy, workers))


class Layout(RowLayout):
    """The matrix by rows and by columns.

    Each pass then writes only to the lines that it walks, so threads need no copies to add up.
    """

    def __init__(self, counts: sparse.csr_array, n_topics: int, workers: Workers) -> None:
        super().__init__(counts, n_topics, workers)
        sizes = self._column_sizes
        starts = np.cumulative_sum(sizes.sum(axis=0), include_initial=True)
        self.columns = Side(starts, n_topics)
        free = starts[:-1] + sizes.cumsum(axis=0) - sizes

        def copy(piece: int) -> None:
            first, last = self.rows.pieces[piece]
            copy_to_columns(self.rows.lines, first, last, self.columns.lines, free[piece])

        workers.map(copy, range(len(free)))
