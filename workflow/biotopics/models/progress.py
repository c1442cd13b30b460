"""One way for every model to keep its trace, call back, and show progress."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

Estimates = tuple[np.ndarray, np.ndarray]
_SECONDS_BETWEEN_LINES = 10


@dataclass(frozen=True)
class Snapshot:
    """What a callback sees after each iteration.

    `estimates()` computes the current `(doc_topic, components)`, and is valid only during the
    callback. Iterations count from 1, and restarts from 0.
    """

    restart: int
    iteration: int
    objective: float
    estimates: Callable[[], Estimates]


Callback = Callable[[Snapshot], object]


class Progress:
    """The record of one fit. With a `title`, a long fit prints a line every ten seconds."""

    def __init__(
        self, title: str | None = None, callback: Callback | None = None, restart: int = 0
    ) -> None:
        self.trace: list[float] = []
        self.callback = callback
        self._title = title
        self._restart = restart
        self._started = self._printed = time.monotonic()

    def record(self, objective: float, estimates: Callable[[], Estimates]) -> None:
        """Note the end of an iteration."""
        self.trace.append(float(objective))
        if self.callback:
            self.callback(Snapshot(self._restart, len(self.trace), float(objective), estimates))
        now = time.monotonic()
        if self._title and now - self._printed >= _SECONDS_BETWEEN_LINES:
            self._printed = now
            print(
                f"{self._title}: iteration {len(self.trace)}, {objective:.5f} a token, "
                f"{now - self._started:.0f} s",
                file=sys.stderr,
                flush=True,
            )
