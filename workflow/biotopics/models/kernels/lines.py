"""Copying a count matrix into lines, by rows and by columns, a run of rows at a time."""

from typing import NamedTuple

import numpy as np

from biotopics.models.kernels.jit import kernel
from biotopics.models.kernels.vector import LANES


class Lines(NamedTuple):
    """The rows, or the columns, of a count matrix in CSR form."""

    starts: np.ndarray
    places: np.ndarray
    counts: np.ndarray


def empty_lines(starts: np.ndarray) -> Lines:
    """With `LANES` spare entries, so that a vector read from the last line stays inside."""
    size = starts[-1] + LANES
    return Lines(starts, np.zeros(size, np.int32), np.zeros(size, np.float32))


@kernel
def copy_rows(
    matrix: Lines, first: int, last: int, rows: Lines, lengths: np.ndarray, column_sizes: np.ndarray
) -> None:
    """Also sums each row into `lengths`, and counts each column's entries in `column_sizes`."""
    for d in range(first, last):
        length = 0.0
        for entry in range(matrix.starts[d], matrix.starts[d + 1]):
            w, count = matrix.places[entry], matrix.counts[entry]
            rows.places[entry], rows.counts[entry] = w, count
            column_sizes[w] += 1
            length += count
        lengths[d] = length


@kernel
def copy_to_columns(rows: Lines, first: int, last: int, columns: Lines, free: np.ndarray) -> None:
    """free[w] is where in `columns` these rows' next entry of column w belongs."""
    for d in range(first, last):
        for entry in range(rows.starts[d], rows.starts[d + 1]):
            w = rows.places[entry]
            columns.places[free[w]], columns.counts[free[w]] = d, rows.counts[entry]
            free[w] += 1
