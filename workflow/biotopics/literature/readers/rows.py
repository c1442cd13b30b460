"""Read the named columns of a CSV, TSV or Excel table, as people save them."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from biotopics.errors import InputError
from biotopics.literature.readers.files import MAX_LINE_CHARACTERS, Source, text_lines

Columns = Mapping[str, tuple[str, ...]]  # a column's role -> its headings, the best first

_HEADER_WITHIN = 30  # lines, so that a title and notes may stand above it
_DELIMITERS = "\t,;|"


def read_rows(
    source: Source, columns: Columns, required: str
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield (row number, cells by role) for each row below the header that is not empty.

    The header is the row that names the most columns, the required one among them.
    """
    is_workbook = source.name.lower().endswith((".xlsx", ".xlsm"))
    rows = _sheet_rows(source) if is_workbook else _text_rows(source, columns, required)
    top = list(islice(rows, _HEADER_WITHIN))
    header = max(top, key=lambda row: _header_score(row, columns, required), default=[])
    places = _places(header, columns)
    if required not in places:
        raise InputError(
            f"{source.name}: none of the first {_HEADER_WITHIN} rows names a column "
            f"{' or '.join(columns[required])}. Add a header row with one of those names."
        )
    for number, row in enumerate(chain(top, rows), start=1):
        if number <= top.index(header) + 1 or row == header or not "".join(row).strip():
            continue
        if "".join(row[len(header) :]).strip() and not is_workbook:
            raise InputError(
                f"{source.name}, row {number}: {len(row)} cells, but the header has "
                f"{len(header)}. Put quotes around text that holds the separator."
            )
        padded = row + [""] * len(header)
        yield number, {role: padded[place].strip() for role, place in places.items()}


def _places(row: list[str], columns: Columns) -> dict[str, int]:
    headings = [re.sub(r"[\W_]+", " ", cell).strip().lower() for cell in row]
    places = {}
    for role, names in columns.items():
        found = [headings.index(name) for name in names if name in headings]
        if found:
            places[role] = found[0]
    return places


def _header_score(row: list[str], columns: Columns, required: str) -> int:
    places = _places(row, columns)
    return len(places) if required in places else 0


def _text_rows(source: Source, columns: Columns, required: str) -> Iterator[list[str]]:
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    lines = text_lines(source)
    top = list(islice(lines, _HEADER_WITHIN))

    def best_header(delimiter: str) -> tuple[int, int]:
        rows = [_split_alone(line, delimiter) for line in top]
        return max(
            ((_header_score(row, columns, required), len(row)) for row in rows), default=(0, 0)
        )

    return _split(chain(top, lines), max(_DELIMITERS, key=best_header), source)


def _split_alone(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _split(lines: Iterable[str], delimiter: str, source: Source) -> Iterator[list[str]]:
    if delimiter == "\t":
        lines = map(_quote_stray_quotes, lines)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        yield from rows
    except csv.Error as error:
        raise InputError(
            f"{source.name}, line {rows.line_num}: a quoted cell is not closed properly ({error}). "
            "The file may be cut off; save it again from a spreadsheet."
        ) from error


def _quote_stray_quotes(line: str) -> str:
    """TSV writers often quote nothing, so a title may begin with a quotation of its own."""
    if '"' not in line:
        return line
    cells = line.rstrip("\n").split("\t")
    for place, cell in enumerate(cells):
        if re.match(r'"[^"]+"[^"]', cell):
            cells[place] = '"' + cell.replace('"', '""') + '"'
    return "\t".join(cells) + "\n"


def _sheet_rows(source: Source) -> Iterator[list[str]]:
    from openpyxl import load_workbook  # slow to import, and rarely needed

    workbook = load_workbook(source.stream, read_only=True, data_only=True)
    filled = [sheet for sheet in workbook.worksheets if any(map(any, sheet.values))]
    if len(filled) > 1:
        raise InputError(
            f"{source.name}: several sheets hold data ({', '.join(s.title for s in filled)}). "
            "Save each sheet that you want as a file of its own."
        )
    for sheet in filled:
        for row in sheet.values:
            yield [_cell_text(value) for value in row]


def _cell_text(value: Any) -> str:
    return "" if value is None else str(value)
