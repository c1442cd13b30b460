"""Find a count table's header, and tell its count columns from its annotations."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from biotopics.errors import InputError, some
from biotopics.expression.readers import headings
from biotopics.expression.readers.headings import plain
from biotopics.expression.readers.numbers import stands_for_number
from biotopics.expression.readers.options import ReadOptions
from biotopics.reading.rows import Row, usual_width

ROWS_TO_JUDGE_A_COLUMN = 30
MOST_HEADER_ROWS = 4


@dataclass(frozen=True)
class Header:
    """A table's headings, the line where its body starts, and the role of each column."""

    names: list[str]
    first_line: int
    key: int  # the column that names the rows
    annotations: list[int]
    counts: list[int]


def find_header(path: Path, head: list[Row], options: ReadOptions) -> Header:
    """Read the layout from a table's first rows. Shorter rows above the header are titles."""
    width = usual_width(row.cells for row in head if not row.cells[0].startswith("#"))
    if width < 2:
        raise InputError(f"{path}: found no table. It needs a column of names and one of counts.")
    full = [i for i, row in enumerate(head) if _is_table_row(row, width)]
    # A row of conditions or batches above the header is as wide as the table.
    start = next((i for i in full[:MOST_HEADER_ROWS] if _has_corner(head[i].cells)), full[0])
    first, below = head[start], [row for row in head[start + 1 :] if _is_table_row(row, width)]
    is_numeric = _numeric_columns(below or [first], width)

    first_line = first.line
    if _is_header(first.cells, is_numeric, options):
        names, body, first_line = first.cells, below, first.line + 1
    elif start > 0 and len(head[start - 1].cells) == width - 1:
        names, body = ["", *head[start - 1].cells], [first, *below]  # R leaves out the corner
    elif sum(is_numeric[1:]) == 1:
        names, body = ["gene", *["gene_name"] * (width - 2), "count"], [first, *below]  # HTSeq
    elif first.cells[0] == "N_unmapped" and width == 4:
        raise InputError(
            f"{path}: STAR counts each gene three ways, and only one fits the library. Keep the "
            "genes and that column: `cut -f 1,2` if unstranded, 1,3 if forward, 1,4 if reverse."
        )
    else:
        raise InputError(
            f"{path}, line {first.line}: expected a header, found numbers. Add a first row "
            "with `gene` above the gene names and each sample's name above its counts."
        )
    if not body:
        raise InputError(f"{path}: there are no rows of counts below line {first.line}.")
    names = [name.strip() for name in names]
    return Header(names, first_line, *_assign_roles(path, names, body, options))


def _is_table_row(row: Row, width: int) -> bool:
    is_comment = row.cells[0].startswith("#") and len(row.cells) != width
    return len(row.cells) >= width and not is_comment


def _has_corner(cells: list[str]) -> bool:
    """Whether a row starts with a heading such as "gene", and is no row of counts."""
    return plain(cells[0]) in headings.ROW_NAME and not all(map(stands_for_number, cells[1:]))


def _numeric_columns(rows: list[Row], width: int) -> list[bool]:
    """Most cells decide, so that one mistyped count is an error and not a lost sample."""
    rows = rows[:ROWS_TO_JUDGE_A_COLUMN]
    padded = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    return [
        2 * sum(stands_for_number(cells[column]) for cells in padded) >= len(rows)
        for column in range(width)
    ]


def _is_header(cells: list[str], is_numeric: list[bool], options: ReadOptions) -> bool:
    """Samples may be named by numbers, so the corner and the sample sheet count too."""
    pairs = zip(cells[1:], is_numeric[1:], strict=False)
    above_numbers = [cell for cell, numeric in pairs if numeric]
    return (
        not all(map(stands_for_number, above_numbers))
        or plain(cells[0]) in ("", *headings.ROW_NAME)
        or all(cell.strip() in options.sample_names for cell in above_numbers[-3:])
    )


def _assign_roles(
    path: Path, names: list[str], body: list[Row], options: ReadOptions
) -> tuple[int, list[int], list[int]]:
    """The column that names the rows, the annotation columns, and the count columns."""
    is_numeric = _numeric_columns(body, len(names))
    is_empty = [
        not name and not any("".join(row.cells[column : column + 1]).strip() for row in body)
        for column, name in enumerate(names)
    ]
    columns = [column for column in range(len(names)) if not is_empty[column]]
    described = [
        column
        for column in columns
        if not is_numeric[column]
        or options.is_annotation(names[column])
        or _numbers_the_rows(names[column], column, body, options)
    ]

    first = columns[0]
    is_row_number = not names[first] and all(row.cells[first].strip().isdigit() for row in body)
    key = _key_column(names, first, is_row_number, described)
    is_sample = names[key] in options.sample_names and is_numeric[key]
    if is_sample or plain(names[key]) in headings.DESCRIPTION:
        raise InputError(f"{path}: no column names the rows. Add one before {names[key]!r}.")
    skipped = {key, *described, *([first] if is_row_number else [])}
    counts = [column for column in columns if column not in skipped]

    if not counts:
        raise InputError(
            f"{path}, line {body[0].line}: no column holds counts. {some(names)} are text, or are "
            "headed as annotations or normalised values. Give the raw counts."
        )
    for column in counts:
        if not names[column]:
            raise InputError(f"{path}: column {column + 1} has numbers but no heading. Name it.")
    annotations = [column for column in described if column != key]
    return key, annotations, counts


def _numbers_the_rows(name: str, column: int, body: list[Row], options: ReadOptions) -> bool:
    """Rising whole numbers under a heading such as "No." or "X"."""
    if plain(name) not in headings.ROW_NUMBER or name in options.sample_names:
        return False
    cells = [row.cells[column].strip() for row in body if column < len(row.cells)]
    return all(map(str.isdecimal, cells)) and all(a < b for a, b in pairwise(map(int, cells)))


def _key_column(names: list[str], first: int, is_row_number: bool, described: list[int]) -> int:
    """The first column names the rows, unless its heading or its numbers say otherwise."""
    if plain(names[first]) in headings.ROW_NAME or not (names[first] or is_row_number):
        return first
    if named := headings.find([names[column] for column in described], headings.ROW_NAME):
        return names.index(named)
    return first
