"""Rows × columns cut into blocks, so that threads can sweep a matrix and get one answer.

Rows fall into `size` bands and columns into `size` groups, by the data alone. In round r of a
sweep, band i works on group (i + r) mod size. The blocks of a round share no row and no column,
so their only common state is the topic totals, which each takes from the end of the last round.

Within a block, entries are dealt so that neighbours come from far-apart rows. Kernels take them a
batch at a time, which lets the CPU overlap work that would otherwise be one long chain.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from biotopics.models.kernels.atomics import advance, let_others_run, read
from biotopics.models.kernels.jit import inline, kernel
from biotopics.models.kernels.vector import LANES, padded_zeros
from biotopics.models.threads import Workers, balanced_bounds

MAX_SIZE = 16
MIN_BLOCK_ENTRIES = 2000  # so a small matrix is one block, swept one entry at a time


class Grid(NamedTuple):
    """Entry i is `counts[i]` tokens of column `columns[i]` in row `rows[i]`."""

    rows: np.ndarray
    columns: np.ndarray
    counts: np.ndarray  # empty where each entry is one token
    starts: np.ndarray  # the first entry of block `band * size + group`
    bounds: np.ndarray  # the first row of each band
    lengths: np.ndarray  # tokens in each row
    loads: np.ndarray  # entries in each column
    size: int
    batch: int


def build_grid(matrix: sparse.csr_array, workers: Workers, *, by_token: bool) -> Grid:
    """A grid with one entry for each token, or else for each non-zero."""
    lengths = np.zeros(matrix.shape[0])
    column_loads = np.zeros(matrix.shape[1], np.int64)
    _measure(matrix.indptr, matrix.indices, matrix.data, by_token, lengths, column_loads)
    row_starts = np.append(0, np.cumsum(lengths)).astype(np.int64) if by_token else matrix.indptr
    n_entries = int(row_starts[-1])
    size = 1
    while size < MAX_SIZE and n_entries >= MIN_BLOCK_ENTRIES * (2 * size) ** 2:
        size *= 2
    grid = Grid(
        rows=np.empty(n_entries, np.uint32),
        columns=np.empty(n_entries, np.uint32),
        counts=np.empty(0 if by_token else n_entries, np.float32),
        starts=np.full(size * size + 1, n_entries),
        bounds=balanced_bounds(row_starts, size),
        lengths=lengths,
        loads=column_loads,
        size=size,
        batch=int(np.clip(n_entries // MIN_BLOCK_ENTRIES, 1, LANES)),
    )
    groups = np.empty(len(column_loads), np.uint8)
    heaviest_first = np.argsort(-column_loads, kind="stable")
    _group_columns(heaviest_first, column_loads, np.zeros(size, np.int64), groups)

    def deal(band: int) -> None:
        first = row_starts[grid.bounds[band]]
        cursors = np.zeros((3, size), np.int64)
        _deal(matrix.indptr, matrix.indices, matrix.data, groups, band, first, cursors, grid)

    workers.map(deal, range(size))
    return grid


@kernel
def _measure(
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
    by_token: bool,
    lengths: np.ndarray,
    column_loads: np.ndarray,
) -> None:
    for row in range(len(lengths)):
        length = 0.0
        for i in range(indptr[row], indptr[row + 1]):
            length += data[i]
            column_loads[indices[i]] += int(data[i]) if by_token else 1
        lengths[row] = length


@kernel
def _group_columns(
    order: np.ndarray, column_loads: np.ndarray, group_loads: np.ndarray, groups: np.ndarray
) -> None:
    """Gives each column in turn to the lightest group."""
    for column in order:
        lightest = 0
        for group in range(len(group_loads)):
            if group_loads[group] < group_loads[lightest]:
                lightest = group
        groups[column] = lightest
        group_loads[lightest] += column_loads[column]


@kernel
def _deal(
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
    groups: np.ndarray,
    band: int,
    first: int,
    cursors: np.ndarray,
    grid: Grid,
) -> None:
    """Fills one band's blocks: the first slot of every batch in row order, then the second..."""
    place, lap, stop = cursors[0], cursors[1], cursors[2]
    by_token = len(grid.counts) == 0
    top, bottom = grid.bounds[band], grid.bounds[band + 1]
    for i in range(indptr[top], indptr[bottom]):
        stop[groups[indices[i]]] += int(data[i]) if by_token else 1
    for group in range(grid.size):
        grid.starts[band * grid.size + group] = place[group] = lap[group] = first
        first += stop[group]
        stop[group] = first
    for row in range(top, bottom):
        for i in range(indptr[row], indptr[row + 1]):
            group = groups[indices[i]]
            for _ in range(int(data[i]) if by_token else 1):
                entry = place[group]
                grid.rows[entry] = row
                grid.columns[entry] = indices[i]
                if not by_token:
                    grid.counts[entry] = data[i]
                place[group] += grid.batch
                if place[group] >= stop[group]:
                    lap[group] += 1
                    place[group] = lap[group]


def new_schedule(grid: Grid) -> np.ndarray:
    """Counters for `claim_block`: rounds claimed in each band, then blocks finished in all."""
    return np.zeros(grid.size + 1, np.int64)


@inline
def claim_block(
    grid: Grid, schedule: np.ndarray, home: int, n_sweeps: int
) -> tuple[int, int, int, int]:
    """Waits for a block that is ready: `(round, band, first entry, entry after the last)`.

    The round is -1 when no work is left. A thread looks first at its `home` band, whose rows are
    in its cache, but takes any, so that a slow or absent thread holds nobody up.
    """
    while True:
        current = read(schedule, grid.size) // grid.size
        if current == n_sweeps * grid.size:
            return -1, 0, 0, 0
        for offset in range(grid.size):
            band = (home + offset) % grid.size
            if read(schedule, band) == current and advance(schedule, band, current):
                block = band * grid.size + (band + current) % grid.size
                return current, band, grid.starts[block], grid.starts[block + 1]
        let_others_run()


def new_band_totals(grid: Grid, width: int) -> np.ndarray:
    """Each band's topic totals, in float64 because deep counts would swallow small changes.

    A round reads one page and writes the other, and every sweep ends on the first.
    """
    return padded_zeros(min(2, grid.size), grid.size, width, dtype=np.float64)


@inline
def open_block(
    band_totals: np.ndarray, current: int, totals: np.ndarray, changes: np.ndarray
) -> None:
    """Sets `totals` to the last round's, and zeroes the block's own `changes` to them."""
    settled = band_totals[current % len(band_totals)]
    for k in range(len(totals)):
        total = 0.0
        for band in range(len(settled)):
            total += settled[band, k]
        totals[k], changes[k] = total, 0


@inline
def finish_block(
    band_totals: np.ndarray, current: int, band: int, changes: np.ndarray, schedule: np.ndarray
) -> None:
    """Hands the block's changes on to the next round."""
    page, next_page = current % len(band_totals), (current + 1) % len(band_totals)
    for k in range(len(changes)):
        band_totals[next_page, band, k] = band_totals[page, band, k] + changes[k]
    finished = len(schedule) - 1
    while not advance(schedule, finished, read(schedule, finished)):
        pass
