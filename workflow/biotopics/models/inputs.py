"""The one check that every matrix passes on its way into a model."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from scipy import sparse
from sklearn.utils import check_array

from biotopics.errors import InputError, some


def as_counts(X: Any) -> sparse.csr_array:
    """An array, sparse matrix, DataFrame or AnnData as the matrix that kernels take.

    That is CSR with float32 data, int32 sorted indices, int64 row starts and no stored zeros.
    The caller's matrix is never changed, though its memory may be shared.
    """
    if hasattr(X, "var_names"):
        X = X.to_memory().X if X.isbacked else X.X
    checked = check_array(
        X, accept_sparse="csr", dtype=np.float32, ensure_non_negative=True, input_name="X"
    )
    counts = sparse.csr_array(checked)
    if not counts.has_canonical_format or not counts.data.all():
        counts = counts.copy()
        counts.sum_duplicates()
        counts.eliminate_zeros()
    # One type for each array, writable too, means that each kernel is compiled only once.
    counts.data = np.require(counts.data, np.float32, ["C", "W"])
    counts.indices = np.require(counts.indices, np.int32, ["C", "W"])
    counts.indptr = np.require(counts.indptr, np.int64, ["C", "W"])
    return counts


def feature_names(X: Any) -> np.ndarray | None:
    """The column names of a DataFrame or AnnData, if all are text."""
    names = getattr(X, "var_names", getattr(X, "columns", None))
    if names is None or not all(isinstance(name, str) for name in names):
        return None
    return np.asarray(names, dtype=object)


def align(counts: sparse.csr_array, names: np.ndarray, fitted: np.ndarray) -> sparse.csr_array:
    """`counts`, whose columns are `names`, with the columns that the model was fitted on."""
    if np.array_equal(names, fitted):
        return counts
    place = {name: column for column, name in enumerate(fitted)}
    present = set(names)
    if len(place) < len(fitted) or len(present) < len(names):
        raise InputError(
            "Features cannot be aligned by name, because some names are repeated. "
            "Make them unique, or pass the columns in the order of the fit."
        )
    new = [name for name in names if name not in place]
    missing = [name for name in fitted if name not in present]
    if len(new) == len(names):
        raise InputError(
            f"None of these features ({some(new)}) is among the model's ({some(missing)}). "
            "Check that features are in columns, and have the same kind of name."
        )
    for features, fate in (missing, "missing and count as zero"), (new, "new and are ignored"):
        if features:
            warnings.warn(f"{len(features)} features are {fate}: {some(features)}", stacklevel=2)
    known = [column for column, name in enumerate(names) if name in place]
    moves = (np.ones(len(known), np.float32), (known, [place[name] for name in names[known]]))
    return as_counts(counts @ sparse.csr_array(moves, shape=(len(names), len(fitted))))


def available_memory() -> int:
    """Bytes that this process may still take: the machine's, or its container's if fewer."""
    available: int = psutil.virtual_memory().available
    container = Path("/sys/fs/cgroup/memory.max")
    if container.exists() and (limit := container.read_text().strip()).isdigit():
        return min(available, int(limit) - psutil.Process().memory_info().rss)
    return available
