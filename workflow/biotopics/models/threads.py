"""Plain threads for kernels that release the GIL.

Work is always cut into pieces that the data fix, and their results are combined in order, so the
answer never depends on the number of threads. Threads last for one fit, which keeps `fork` safe.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import cache
from threading import Event
from typing import Any, Self, TypeVar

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
        waiting = deque(enumerate(pieces))
        results: list[Any] = [None] * len(waiting)

        def work() -> None:
            """Takes pieces until none is left. That costs far less than a future for each."""
            try:
                for number, piece in _drain(waiting):
                    results[number] = function(piece)
            finally:
                waiting.clear()  # after an error, so that the other threads stop too

        helpers = [self._pool.submit(work) for _ in range(min(self.count, len(results)) - 1)]
        work()
        for helper in helpers:
            helper.result()
        return results

    def map_rows(self, function: Callable[..., object], *arrays: np.ndarray) -> None:
        """`function` on matching runs of the arrays' rows. It must treat each row on its own."""
        n_pieces = min(self.count, 1 + arrays[0].size // _WORTH_A_THREAD)
        pieces = zip(*(np.array_split(array, n_pieces) for array in arrays), strict=True)
        self.map(lambda piece: function(*piece), pieces)


def _drain(shared: deque[Piece]) -> Iterator[Piece]:
    while True:
        try:
            yield shared.popleft()
        except IndexError:
            return


def balanced_bounds(cumulative_cost: np.ndarray, n_pieces: int) -> np.ndarray:
    """`n_pieces + 1` row numbers that cut the rows into runs of about equal cost.

    `cumulative_cost` starts at zero, as a CSR matrix's `indptr` does.
    """
    shares = np.linspace(0, cumulative_cost[-1], n_pieces + 1)
    bounds = np.searchsorted(cumulative_cost, shares)
    bounds[-1] = len(cumulative_cost) - 1
    return bounds
