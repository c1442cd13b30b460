"""Count files in, one AnnData of samples by genes out. The file's suffix picks the reader."""

import warnings
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from anndata import AnnData

from biotopics.errors import InputError, some
from biotopics.expression.changes import Changes
from biotopics.expression.readers import headings
from biotopics.expression.readers.failures import reading
from biotopics.expression.readers.gct import read_gct
from biotopics.expression.readers.gene_names import keep_genes, name_genes
from biotopics.expression.readers.h5ad import read_h5ad
from biotopics.expression.readers.join import join_files
from biotopics.expression.readers.limits import check_size
from biotopics.expression.readers.options import ReadOptions
from biotopics.expression.readers.r_data import R_SUFFIXES, read_r_counts
from biotopics.expression.readers.table import read_table
from biotopics.expression.readers.tenx import read_10x_folder, read_10x_h5
from biotopics.expression.readers.values import why_not_counts

Reader = Callable[[Path, ReadOptions, Changes], AnnData]
READERS: dict[str, Reader] = {
    ".gct": read_gct,
    ".h5": read_10x_h5,
    ".h5ad": read_h5ad,
    ".mtx": read_10x_folder,
    **dict.fromkeys(R_SUFFIXES, read_r_counts),
}


def read_counts(path: str | PathLike | Iterable[str | PathLike], **options: Any) -> AnnData:
    """Read one count file or 10x folder, or join several by gene name.

    The keyword arguments are those of `ReadOptions`, such as ``genes_in="rows"`` or
    ``matrix="counts"``. The result is sparse, samples by genes, with genes named by symbol where
    the file has symbols. ``uns["changes"]`` lists whatever was dropped, summed or decided, and a
    warning repeats what concerns genes. Bad or ambiguous input raises `InputError`.

    Examples
    --------
    >>> counts = read_counts("filtered_feature_bc_matrix.h5")  # doctest: +SKIP
    """
    paths = [path] if isinstance(path, str | PathLike) else path
    changes = Changes()
    counts = read_files([Path(each) for each in paths], ReadOptions(**options), changes)
    counts.uns["changes"] = changes.table()
    for change in changes.summary().query("kind == 'gene'").itertuples():
        warnings.warn(f"Genes {change.names}: {change.action} ({change.reason})", stacklevel=2)
    return counts


def read_files(paths: list[Path], options: ReadOptions, changes: Changes) -> AnnData:
    """`read_counts`, for a caller that keeps its own record of changes."""
    if not paths:
        raise InputError("No count file was given.")
    if options.genes_in not in (None, "rows", "columns"):
        raise InputError(f"`genes_in` is {options.genes_in!r}. Set it to rows or columns.")
    if options.decimal not in (None, ".", ","):
        raise InputError(f'`decimal` is {options.decimal!r}. Set it to "." or ",".')
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError(f"A file is listed twice among {some(paths)}. List each once.")
    counts = join_files(paths, [_read_file(path, options, changes) for path in paths], changes)
    counts.X.eliminate_zeros()
    counts.X.sum_duplicates()
    # Half the memory, wherever that loses nothing: float32 stops counting at 2**24.
    narrow = counts.X.data.astype(np.float32, copy=False)
    is_exact = np.array_equal(narrow, counts.X.data)
    counts.X.data = narrow if is_exact else counts.X.data.astype(np.float64, copy=False)
    return counts


def _read_file(path: Path, options: ReadOptions, changes: Changes) -> AnnData:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    reader = read_10x_folder if path.is_dir() else READERS.get(suffix, read_table)
    # anndata warns of repeated names and old file layouts; the first are dealt with below.
    with reading(path), warnings.catch_warnings(action="ignore"):
        counts = reader(path, options, changes)
        counts.X.check_format(full_check=True)  # kernels index memory by these positions
        check_size(path, counts.n_obs, counts.n_vars)
        counts = _drop_totals(keep_genes(counts, changes), changes)
        if 0 in counts.shape:
            raise InputError(f"{path}: has {counts.n_obs} samples and {counts.n_vars} genes.")
        if cause := why_not_counts(counts, path.name):
            raise InputError(f"{path}: {cause}. Give the raw counts.")
        return name_genes(path, counts, options.gene_column, changes)


def _drop_totals(counts: AnnData, changes: Changes) -> AnnData:
    """A spreadsheet's column of totals is no sample, but a sample may be called Total."""
    for position in np.flatnonzero(counts.obs_names.str.casefold().isin(headings.TOTAL)):
        if np.isclose(2 * counts.X[position].sum(), counts.X.sum()):
            changes.add("column", [counts.obs_names[position]], "dropped", "the sum of the samples")
            return counts[np.arange(counts.n_obs) != position].copy()
    return counts
