"""The files of a CTM fit in shards: where the rows are cut, and what jobs pass on."""

import json
import math
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import h5py
import numpy as np
from scipy import sparse

from biotopics.files import atomic_path
from biotopics.models.threads import balanced_bounds

Record = TypeVar("Record", bound=tuple)


def plan_shards(
    counts: Path, n_topics: int, n_shards: int | None, shard_size: float
) -> list[dict[str, int]]:
    """Runs of rows with about equal numbers of non-zeros.

    A shard's size counts its non-zeros, and a number for each row and topic. Without `n_shards`,
    there are enough shards for each to have about `shard_size` million.
    """
    with h5py.File(counts) as file:
        starts = file["X/indptr"][:]
    sizes = starts + n_topics * np.arange(len(starts))
    n_shards = n_shards or math.ceil(sizes[-1] / (shard_size * 1e6))
    bounds = np.unique(balanced_bounds(starts, n_shards)).tolist()
    return [
        {"first": first, "last": last, "size": int(sizes[last] - sizes[first])}
        for first, last in pairwise(bounds)
    ]


def read_shard(counts: Path, first: int, last: int) -> sparse.csr_array:
    """Rows `first` to `last` of the CSR matrix in an .h5ad file. No other row is read."""
    with h5py.File(counts) as file:
        starts = file["X/indptr"][first : last + 1]
        entries = slice(starts[0], starts[-1])
        starts -= starts[0]
        # scipy would widen the indices to match, which would take half as much memory again.
        starts = starts.astype(sparse.get_index_dtype(maxval=starts[-1]))
        parts = file["X/data"][entries], file["X/indices"][entries], starts
        return sparse.csr_array(parts, shape=(last - first, file["X"].attrs["shape"][1]))


def write_records(path: Path, *records: Any) -> None:
    """Named tuples of arrays, in one file from which each can be read without the others."""
    arrays = {name: value for record in records for name, value in record._asdict().items()}
    with atomic_path(path) as partial:
        np.savez(partial, **arrays)


def read_record(path: Path, kind: type[Record]) -> Record:
    with np.load(path) as arrays:
        return kind(*(arrays[name] for name in kind._fields))  # type: ignore[attr-defined]


def write_json(path: Path, value: Any) -> None:
    with atomic_path(path) as partial:
        partial.write_text(json.dumps(value))


def remove_all_but(folder: Path, needed: Iterable[str]) -> None:
    """Clear away earlier rounds, and whatever killed jobs left half written.

    Snakemake keeps `temp` files until the last round has run, and for good if a run was killed.
    """
    names = {Path(path).name for path in needed}
    for path in folder.iterdir():
        if path.name not in names:
            path.unlink(missing_ok=True)
