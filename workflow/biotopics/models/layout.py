"""A count matrix laid out for the passes of pLSA and CTM."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from biotopics.models.kernels.mixture import Lines, Scratch, new_scratch
from biotopics.models.kernels.vector import LANES, padded, padded_zeros
from biotopics.models.threads import Result, Workers, balanced_bounds

_LINE_COST = 32  # what a line costs beyond its non-zeros, in non-zeros
_PIECE_COST = 100_000  # in vectors of topics: about enough to pay for handing it to a thread
_MAX_PIECES = 64


class Side:
    """The lines of a compressed matrix, cut into pieces of equal work that the data alone fix."""

    def __init__(self, matrix: sparse.csr_array | sparse.csc_array, n_topics: int) -> None:
        self.n_topics = n_topics
        self.size = len(matrix.indptr) - 1
        self.lines = Lines(
            starts=matrix.indptr.astype(np.int64),
            places=np.concatenate([matrix.indices, np.zeros(LANES, np.int32)], dtype=np.int32),
            counts=np.concatenate([matrix.data, np.zeros(LANES, np.float32)]),
        )
        work = self.lines.starts + _LINE_COST * np.arange(self.size + 1)
        affordable = max(1, work[-1] * (padded(n_topics) // LANES) / _PIECE_COST)
        n_pieces = min(2 ** int(np.log2(affordable)), _MAX_PIECES)
        self.pieces = list(pairwise(balanced_bounds(work, n_pieces).tolist()))

    def zeros(self) -> np.ndarray:
        """Lines × topics, padded."""
        return padded_zeros(self.size, self.n_topics)

    def map(
        self, function: Callable[[int, int, Scratch], Result], workers: Workers
    ) -> list[Result]:
        """`function(first line, last line, scratch)` for each piece."""
        return workers.map(lambda piece: function(*piece, new_scratch(self.n_topics)), self.pieces)


class Layout:
    """The matrix by rows and by columns.

    Each pass then writes only to the lines that it walks, so threads need no copies to add up.
    """

    def __init__(self, counts: sparse.csr_array, n_topics: int) -> None:
        self._counts = counts
        self.n_topics = n_topics
        self.rows = Side(counts, n_topics)
        self.lengths = counts.sum(axis=1, dtype=np.float64)

    @cached_property
    def columns(self) -> Side:
        return Side(self._counts.tocsc(), self.n_topics)
