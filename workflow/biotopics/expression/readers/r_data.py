"""R data files: a matrix, a dgCMatrix or a data frame, alone or in a list such as a DGEList."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from biotopics.errors import InputError, some
from biotopics.expression.changes import Changes
from biotopics.expression.readers.options import ReadOptions
from biotopics.expression.readers.orientation import genes_are_rows, side_by_headings
from biotopics.reading.rows import cell_text

R_SUFFIXES = (".rda", ".rdata", ".rds")


def read_r_counts(path: Path, options: ReadOptions, changes: Changes) -> AnnData:
    objects = _read_objects(path)
    matrices = [name for name, value in objects.items() if _is_matrix(value)]
    frames = [name for name, value in objects.items() if isinstance(value, pd.DataFrame)]
    usual = [name for name in matrices + frames if name.rpartition("$")[2] == "counts"]
    name = _choose(path, options.matrix, usual or matrices or frames, matrices + frames, "matrix")
    matrix, rows, columns = _unpack(path, objects[name], options)

    # edgeR and others keep tables called samples and genes beside the counts, in the same order.
    parent = name[: name.rfind("$") + 1]
    samples, genes = (objects.get(parent + table) for table in ("samples", "genes"))
    sides = {"rows": len(rows), "columns": len(columns)}
    fitting = [side for side, size in sides.items() if _has_rows(genes, size)]
    fitting = fitting or [side for side, size in sides.items() if not _has_rows(samples, size)]
    declared = fitting[0] if len(fitting) == 1 else side_by_headings(rows.columns)
    if genes_are_rows(path, rows.index, columns.index, declared, options, changes):
        matrix, rows, columns = matrix.T, columns, rows
    obs, var = _annotated(path, rows, samples), _annotated(path, columns, genes)
    return AnnData(matrix.tocsr(), obs=obs, var=var)


def read_r_table(path: Path, name: str | None) -> pd.DataFrame:
    """A data frame as text, with its row names in the first column."""
    objects = _read_objects(path)
    frames = [name for name, value in objects.items() if isinstance(value, pd.DataFrame)]
    table = as_text(objects[_choose(path, name, frames, frames, "sample_table")])
    return table.rename_axis("row name").reset_index()


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """Every cell and name as text; a missing value is the empty string."""
    text = table.astype(object).where(table.notna(), "").map(cell_text)
    return text.rename(index=str, columns=str)


def _read_objects(path: Path) -> dict[str, Any]:
    """Every object in the file under its R expression, such as "dge$counts"."""
    import rdata  # slow to import, and most runs read no R file

    with warnings.catch_warnings(action="ignore"):  # about each R class it has no Python twin of
        is_single = path.suffix.lower() == ".rds"
        content = rdata.read_rds(path) if is_single else rdata.read_rda(path)
    return dict(_flatten(content, "")) if isinstance(content, dict) else {path.stem: content}


def _flatten(members: dict[str, Any], parent: str) -> Iterator[tuple[str, Any]]:
    for name, value in members.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{parent}{name}$")
        else:
            yield f"{parent}{name}", value


def _choose(path: Path, name: str | None, likely: list[str], usable: list[str], key: str) -> str:
    if name is None and len(likely) == 1:
        return likely[0]
    if name not in usable:
        raise InputError(
            f"{path}: the objects that could be read are {some(usable) or 'none'}. Name one "
            f"with `{key}`, or save a plain matrix, dgCMatrix or data frame."
        )
    return name


def _is_matrix(value: Any) -> bool:
    if isinstance(value, SimpleNamespace):
        return "dgCMatrix" in getattr(value, "class", ())
    return getattr(value, "ndim", 0) == 2 and not isinstance(value, pd.DataFrame)


def _unpack(
    path: Path, value: Any, options: ReadOptions
) -> tuple[sparse.spmatrix, pd.DataFrame, pd.DataFrame]:
    """The numbers, and a table each for the rows and the columns."""
    if isinstance(value, pd.DataFrame):
        return _unpack_frame(value, options)
    if isinstance(value, SimpleNamespace):
        matrix = sparse.csc_matrix((value.x, value.i, value.p), shape=tuple(value.Dim))
        names = list(value.Dimnames)
    else:
        matrix = sparse.csr_matrix(np.ma.filled(value.astype(float), np.nan))
        names = [getattr(value, "indexes", {}).get(side) for side in getattr(value, "dims", "ab")]
    if any(side is None for side in names):
        raise InputError(f"{path}: the matrix lacks row or column names. Set its dimnames in R.")
    rows, columns = (pd.DataFrame(index=[str(name) for name in side]) for side in names)
    return matrix, rows, columns


def _unpack_frame(
    frame: pd.DataFrame, options: ReadOptions
) -> tuple[sparse.spmatrix, pd.DataFrame, pd.DataFrame]:
    numeric = frame.select_dtypes("number").columns
    counts = frame[[column for column in numeric if not options.is_annotation(column)]]
    rows = as_text(frame.drop(columns=counts.columns))
    if pd.api.types.is_integer_dtype(frame.index) and len(rows.columns):  # a tibble has no names
        rows = rows.set_index(rows.columns[0], drop=False).rename_axis(None)
    matrix = sparse.csr_matrix(counts.to_numpy(dtype=float, na_value=np.nan))
    return matrix, rows, pd.DataFrame(index=[str(name) for name in counts.columns])


def _has_rows(table: Any, size: int) -> bool:
    return isinstance(table, pd.DataFrame) and len(table) == size


def _annotated(path: Path, names: pd.DataFrame, table: Any) -> pd.DataFrame:
    """Add a table's columns: by name where its row names or a column hold them, else in order."""
    if not _has_rows(table, len(names)):
        return names
    is_numbered = pd.api.types.is_integer_dtype(table.index)
    table = as_text(table)
    keys = [pd.Index(table[column]) for column in table]
    keys = [*keys, table.index] if is_numbered else [table.index, *keys]
    key = max(keys, key=lambda key: names.index.isin(key).sum())
    is_named = names.index.isin(key)
    if is_named.all() and key.is_unique:
        table = table.set_axis(key).loc[names.index]
    elif is_named.mean() > 0.5 and (key != names.index)[is_named].any():
        raise InputError(
            f"{path}: the table of {some(table.columns, 3)} is not in the order of the counts, "
            "and does not name each of their rows or columns once. Sort it in R, or remove it."
        )
    return names.assign(**{column: table[column].to_numpy() for column in table})
