"""Estimate a job's memory and run time from the size of its input."""

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Estimate = Callable[[Any, Iterable[str], int], int]


def memory(base_mb: float = 600, per_input_mb: float = 10) -> Estimate:
    """``mem_mb`` for a rule: a base, plus so many MB for each MB of its input files."""
    return _estimate(base_mb, per_input_mb)


def minutes(base: float = 10, per_input_mb: float = 0.1) -> Estimate:
    """``runtime`` for a rule: a base, plus so many minutes for each MB of its input files."""
    return _estimate(base, per_input_mb)


def _estimate(base: float, per_input_mb: float) -> Estimate:
    # Snakemake passes these arguments by name, and asks again once missing inputs exist.
    def estimate(wildcards: Any, input: Iterable[str], attempt: int) -> int:
        first_attempt = base + per_input_mb * sum(size_mb(Path(path)) for path in input)
        return math.ceil(first_attempt * 2 ** (attempt - 1))

    return estimate


def size_mb(path: Path) -> float:
    """The size of a file, or of all the files in a folder."""
    files = [file for file in path.rglob("*") if file.is_file()] if path.is_dir() else [path]
    return sum(file.stat().st_size for file in files) / 1e6
