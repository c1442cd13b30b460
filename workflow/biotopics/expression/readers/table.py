"""Count tables: CSV, TSV, xlsx, and the tables that featureCounts, HTSeq and salmon write."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path, PureWindowsPath

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from biotopics.errors import InputError
from biotopics.expression.changes import Changes
from biotopics.expression.readers.header import Header, find_header
from biotopics.expression.readers.limits import check_size
from biotopics.expression.readers.numbers import decimal_mark, parse_numbers
from biotopics.expression.readers.options import ReadOptions
from biotopics.expression.readers.orientation import genes_are_rows, side_by_headings
from biotopics.reading.rows import Row, read_rows

CELLS_A_BLOCK = 500_000  # only this many are ever held as text, or dense
ALIGNMENT_FILE = re.compile(r"\.(bam|sam|cram)$", re.IGNORECASE)


def read_table(path: Path, options: ReadOptions, changes: Changes) -> AnnData:
    return read_table_rows(path, read_rows(path, options.matrix), options, changes)


def read_table_rows(
    path: Path, rows: Iterator[Row], options: ReadOptions, changes: Changes
) -> AnnData:
    """Stream rows into a sparse matrix, and turn it so that the samples are its rows."""
    blocks = _blocks(rows)
    head = next(blocks, [])
    header = find_header(path, head, options)
    titles = [row for row in head if row.line < header.first_line][:-1]
    changes.add("line", [row.line for row in titles], "skipped", f"above the header of {path.name}")
    body = [row for row in head if row.line >= header.first_line]
    matrix, described = _read_body(path, header, chain([body], blocks), options.decimal)

    columns = pd.DataFrame(index=[header.names[column] for column in header.counts])
    changes.add("column", described.columns, "not read as counts", "it describes the rows")
    declared = side_by_headings([header.names[header.key], *described.columns])
    if genes_are_rows(path, described.index, columns.index, declared, options, changes):
        return AnnData(matrix.T.tocsr(), obs=_name_alignments(columns), var=described)
    is_sample = np.array([not options.is_annotation(name) for name in described.index])
    changes.add("row", described.index[~is_sample], "not read as counts", "it describes the genes")
    return AnnData(matrix[is_sample], obs=described[is_sample], var=columns)


def _blocks(rows: Iterator[Row]) -> Iterator[list[Row]]:
    while block := list(islice(rows, 20)):
        width = max(len(row.cells) for row in block)
        yield block + list(islice(rows, CELLS_A_BLOCK // width))


def _read_body(
    path: Path, header: Header, blocks: Iterable[list[Row]], decimal: str | None
) -> tuple[sparse.csr_matrix, pd.DataFrame]:
    """The counts as they lie in the file, and the name and annotations of each row."""
    text_columns = [header.key, *header.annotations]
    text: list[list[str]] = []
    parts, n_values = [], 0
    for block in blocks:
        rows = [_padded(path, header, row) for row in block if not _is_remark(row, header)]
        numbers = [Row(line, [cells[column] for column in header.counts]) for line, cells in rows]
        decimal = decimal or decimal_mark(path, numbers)
        values = [_parse_row(path, header, row, decimal) for row in numbers]
        parts.append(sparse.csr_matrix(np.reshape(values, (len(rows), len(header.counts)))))
        text.extend([cells[column].strip() for column in text_columns] for _, cells in rows)
        n_values += parts[-1].nnz
        check_size(path, n_samples=len(text), n_values=n_values)
    described = pd.DataFrame(
        [cells[1:] for cells in text],
        index=[cells[0] for cells in text],
        columns=[header.names[column] or f"column {column + 1}" for column in header.annotations],
    )
    return sparse.vstack(parts, format="csr"), described.loc[:, ~described.columns.duplicated()]


def _is_remark(row: Row, header: Header) -> bool:
    """A comment, or the header again where two exports were pasted together."""
    is_comment = row.cells[0].startswith("#") and len(row.cells) < len(header.names)
    return is_comment or row.cells == header.names


def _padded(path: Path, header: Header, row: Row) -> Row:
    missing = len(header.names) - len(row.cells)
    if missing < 0:
        raise InputError(
            f"{path}, line {row.line}: {len(row.cells)} cells under a header of "
            f"{len(header.names)}. Quote names that hold the separator, or remove the extra cells."
        )
    return Row(row.line, row.cells + [""] * missing)


def _parse_row(path: Path, header: Header, row: Row, decimal: str) -> np.ndarray:
    try:
        return parse_numbers(row.cells, decimal)
    except ValueError:
        position = next(i for i, cell in enumerate(row.cells) if not _parses(cell, decimal))
    cell = row.cells[position].strip()
    raise InputError(
        f"{path}, line {row.line}, column {header.names[header.counts[position]]!r}: "
        f"{repr(cell) + ' is not a count' if cell else 'the count is missing'}. Give every cell "
        "a number (0 for no reads), and check that the file is not cut off. If the column holds "
        "no counts, list it in `annotation_columns`."
    )


def _parses(cell: str, decimal: str) -> bool:
    try:
        parse_numbers([cell], decimal)
    except ValueError:
        return False
    return True


def _name_alignments(samples: pd.DataFrame) -> pd.DataFrame:
    """featureCounts heads each column with a path such as "aligned/WT1.bam": keep "WT1"."""
    paths = samples.index
    if not all(ALIGNMENT_FILE.search(path) for path in paths):
        return samples
    names = pd.Index([PureWindowsPath(path).stem for path in paths])  # takes either slash
    return pd.DataFrame({"alignment": paths}, index=names if names.is_unique else paths)
