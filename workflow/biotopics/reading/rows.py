"""Rows of text cells from delimited text or a workbook."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from biotopics.errors import InputError
from biotopics.reading.sources import Source, open_source, text_lines

SEPARATORS = "\t;,| "  # in order of preference: decimal commas can make "," fit as well as ";"
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
_QUOTATION = re.compile(r'(?<![^\t])"[^"\t]+"[^"\t\n][^\t\n]*')  # "Omics" in the clinic

# Under a wrong separator a line of 20,000 genes is one cell, far past the default limit.
csv.field_size_limit(2**31 - 1)


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(path: Path, sheet: str | None = None) -> Iterator[Row]:
    """Stream a file's rows that hold anything, each without its trailing empty cells."""
    with open_source(path) as source:
        yield from source_rows(source, sheet)


def source_rows(
    source: Source, sheet: str | None = None, separator: str | None = None
) -> Iterator[Row]:
    """The same from an open source. The separator is found from the first lines, unless given."""
    if source.name.lower().endswith((".xls", ".ods")):
        raise InputError(
            f"{source.name}: this kind of workbook is not read. Save it as .xlsx or .csv."
        )
    rows = (
        _workbook_rows(source, sheet) if is_workbook(source.name) else _text_rows(source, separator)
    )
    for line, cells in rows:
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            yield Row(line, cells)


def is_workbook(name: str) -> bool:
    return name.lower().endswith(WORKBOOK_SUFFIXES)


def usual_width(rows: Iterable[list[str]]) -> int:
    """The commonest number of cells in a row; of two equally common, the larger."""
    widths = Counter(len(cells) for cells in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _text_rows(source: Source, separator: str | None) -> Iterator[Row]:
    rest = text_lines(source)
    head = list(islice(rest, 50))
    # A comment may quote a command, in ways that no table would.
    head = [line.replace('"', "") if line[0] == "#" else line for line in head]
    separator = separator or _separator(head)
    lines = map(_keep_quotations, chain(head, rest)) if separator == "\t" else chain(head, rest)
    # Strict, because a quote left open would otherwise swallow the rows below it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 0
    try:
        for cells in reader:
            line = reader.line_num
            yield Row(line, cells)
    except csv.Error as error:
        raise InputError(
            f"{source.name}, line {line + 1}: a quoted cell is not closed properly ({error}). "
            "Remove the stray quote, or save the file again if it is cut off."
        ) from error


def _keep_quotations(line: str) -> str:
    """TSV writers often quote nothing, so a cell may begin with a quotation of its own."""
    if '"' not in line:
        return line
    return _QUOTATION.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', line)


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


def _workbook_rows(source: Source, sheet: str | None) -> Iterator[Row]:
    import openpyxl  # slow to import, and most runs read no workbook

    with closing(openpyxl.load_workbook(source.stream, read_only=True, data_only=True)) as book:
        for page in book.worksheets:
            page.reset_dimensions()  # some writers record the wrong ones
        tables = [page.title for page in book.worksheets if _holds_a_table(page.values)]
        choices = tables or book.sheetnames
        if sheet is None and len(choices) == 1:
            sheet = choices[0]
        if sheet not in choices:
            raise InputError(
                f"{source.name}: the sheets that hold a table are {tables or 'none'}. Save one as "
                "a file of its own, or name it with `matrix` (counts) or `sample_table` (a sample "
                "sheet)."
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
