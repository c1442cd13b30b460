"""Plain threads for kernels that release the GIL.

Work is always cut into pieces that the data fix, and their results are combined in order, so the
answer never depends on the number of threads. Threads last for one fit, which keeps `fork` safe.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import cache
from threading import Event
from typing import Self, TypeVar

import joblib
import numpy as np
from threadpoolctl import ThreadpoolController

Piece = TypeVar("Piece")
Result = TypeVar("Result")

_WORTH_A_THREAD = 100_000  # array elements
_thread_pools = cache(ThreadpoolController)  # finding the loaded libraries is slow


class Workers:
    """`n_jobs` threads, counted as in scikit-learn, but never more than there are CPUs.

    While they work, BLAS keeps to one thread, since its sums vary with the thread count.
    Once `abandoned` is set, they refuse further work.
    """

    def __init__(self, n_jobs: int | None, abandoned: Event | None = None) -> None:
        self.count: int = min(joblib.effective_n_jobs(n_jobs), joblib.cpu_count())
        self._pool = ThreadPoolExecutor(self.count)
        self._abandoned = abandoned or Event()

    def __enter__(self) -> Self:
        self._blas_limit = _thread_pools().limit(limits=1, user_api="blas")
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._blas_limit.restore_original_limits()

    def map(self, function: Callable[[Piece], Result], pieces: Iterable[Piece]) -> list[Result]:
        """`function` of each piece, in order."""
        if self._abandoned.is_set():
            raise CancelledError
        pieces = list(pieces)
        if self.count == 1 or len(pieces) == 1:
            return [function(piece) for piece in pieces]
        return list(self._pool.map(function, pieces))

    def map_rows(self, function: Callable[..., object], *arrays: np.ndarray) -> None:
        """`function` on matching runs of the arrays' rows. It must treat each row on its own."""
        n_pieces = min(self.count, 1 + arrays[0].size // _WORTH_A_THREAD)
        pieces = zip(*(np.array_split(array, n_pieces) for array in arrays), strict=True)
        self.map(lambda piece: function(*piece), pieces)


def balanced_bounds(cumulative_cost: np.ndarray, n_pieces: int) -> np.ndarray:
    """`n_pieces + 1` row numbers that cut the rows into runs of about equal cost.

    `cumulative_cost` starts at zero, as a CSR matrix's `indptr` does.
    """
    shares = np.linspace(0, cumulative_cost[-1], n_pieces + 1)
    bounds = np.searchsorted(cumulative_cost, shares)
    bounds[-1] = len(cumulative_cost) - 1
    return bounds
