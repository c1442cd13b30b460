"""Rows of text cells from delimited text or a workbook, for count tables and sample sheets."""

import csv
import gzip
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from biotopics.errors import InputError
from biotopics.expression.changes import some

SEPARATORS = "\t;,| "  # in order of preference: decimal commas can make "," fit as well as ";"
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")

# Under a wrong separator a line of 20,000 genes is one cell, far past the default limit.
csv.field_size_limit(2**31 - 1)


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(path: Path, sheet: str | None = None) -> Iterator[Row]:
    """Stream the rows that hold anything, each without its trailing empty cells."""
    if path.suffix.lower() in (".xls", ".ods"):
        raise InputError(f"{path}: this kind of workbook is not read. Save it as .xlsx or .csv.")
    is_workbook = path.suffix.lower() in WORKBOOK_SUFFIXES
    for line, cells in _workbook_rows(path, sheet) if is_workbook else _text_rows(path):
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            yield Row(line, cells)


def usual_width(rows: Iterable[list[str]]) -> int:
    """The commonest number of cells in a row; of two equally common, the larger."""
    widths = Counter(len(cells) for cells in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _text_rows(path: Path) -> Iterator[Row]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig") as file:
        head = list(islice(file, 50))
        # A comment may quote a command, in ways that no table would.
        lines = (line.replace('"', "") if line[0] == "#" else line for line in chain(head, file))
        # Strict, because a quote left open would otherwise swallow the genes below it.
        reader = csv.reader(lines, delimiter=_separator(head), skipinitialspace=True, strict=True)
        line = 0
        try:
            for cells in reader:
                line = reader.line_num
                yield Row(line, cells)
        except csv.Error as error:
            raise InputError(
                f"{path}, line {line + 1}: a quoted cell is not closed properly ({error}). "
                "Remove the stray quote."
            ) from error


def _separator(lines: list[str]) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    lines = [line for line in lines if line.strip()]

    def agreement(separator: str) -> int:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        width = usual_width(rows)
        return sum(len(cells) == width for cells in rows) if width > 1 else 0

    best = max(SEPARATORS[:-1], key=agreement)
    # Spaces also stand inside cells, so they separate only where nothing else does.
    return " " if 2 * agreement(best) < agreement(" ") else best


def _workbook_rows(path: Path, sheet: str | None) -> Iterator[Row]:
    import openpyxl  # slow to import, and most runs read no workbook

    with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
        for page in book.worksheets:
            page.reset_dimensions()  # some writers record the wrong ones
        tables = [page.title for page in book.worksheets if _holds_a_table(page.values)]
        if sheet is None and len(tables) == 1:
            sheet = tables[0]
        if sheet not in tables:
            raise InputError(
                f"{path}: the sheets that hold a table are {some(tables) or 'none'}. Name one with "
                "`matrix` (counts) or `sample_table` (a sample sheet)."
            )
        for line, values in enumerate(book[sheet].values, start=1):
            yield Row(line, [cell_text(value) for value in values])


def _holds_a_table(rows: Iterable[tuple]) -> bool:
    """A sheet of notes has one cell a row."""
    return sum(len(row) - row.count(None) > 1 for row in islice(rows, 50)) > 1


def cell_text(value: object) -> str:
    """A typed cell as its owner sees it: the number 3.0 is "3"."""
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)
