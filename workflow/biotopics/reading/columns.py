"""Read the named columns of a table whose header may stand below a title."""

import csv
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from biotopics.errors import InputError
from biotopics.reading.rows import Row, is_workbook, source_rows
from biotopics.reading.sources import Source

Columns = Mapping[str, tuple[str, ...]]  # a column's role -> its headings, the best first

_HEADER_WITHIN = 30  # rows
_SEPARATORS = "\t,;|"


def read_columns(
    source: Source, columns: Columns, required: str
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield (line, cells by role) for each row below the header.

    The header is the row that names the most columns, the required one among them.
    """

    def score(cells: list[str]) -> tuple[int, int]:
        places = _places(cells, columns)
        return (len(places), len(cells)) if required in places else (0, 0)

    # Prose is full of commas, so the header tells the separator better than the rows do.
    lines = [] if is_workbook(source.name) else source.head_lines()[:_HEADER_WITHIN]
    separator = max(
        _SEPARATORS, key=lambda mark: max((score(_split(x, mark)) for x in lines), default=(0, 0))
    )
    rows = source_rows(source, separator=separator)
    top = list(islice(rows, _HEADER_WITHIN))
    header = max(top, key=lambda row: score(row.cells), default=Row(0, []))
    places, width = _places(header.cells, columns), len(header.cells)
    if required not in places:
        raise InputError(
            f"{source.name}: none of the first {_HEADER_WITHIN} rows names a column "
            f"{' or '.join(columns[required])}. Add a header row with one of those names."
        )
    for line, cells in chain(top, rows):
        if line <= header.line or cells == header.cells:
            continue
        if len(cells) > width and not is_workbook(source.name):
            raise InputError(
                f"{source.name}, line {line}: {len(cells)} cells, but the header has {width}. "
                "Put quotes around text that holds the separator."
            )
        padded = cells + [""] * width
        yield line, {role: padded[place].strip() for role, place in places.items()}


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _places(cells: list[str], columns: Columns) -> dict[str, int]:
    headings = [re.sub(r"[\W_]+", " ", cell).strip().lower() for cell in cells]
    places = {}
    for role, names in columns.items():
        found = [headings.index(name) for name in names if name in headings]
        if found:
            places[role] = found[0]
    return places
