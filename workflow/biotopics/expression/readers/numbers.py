"""Numbers as spreadsheets write them: decimal commas and thousands separators."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from biotopics.errors import InputError
from biotopics.reading.rows import Row

MISSING = {
    *("", "na", "nan", "n/a", "null", "none", "-", "inf"),
    *("#n/a", "#ref!", "#value!", "#div/0!", "#name?", "#num!"),  # a spreadsheet's broken formulas
}
NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?")
EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
THOUSANDS = {
    ".": re.compile(r"(?<=\d)[,'’\s](?=\d{3}(\D|$))"),
    ",": re.compile(r"(?<=\d)[.'’\s](?=\d{3}(\D|$))"),
}


def stands_for_number(cell: str) -> bool:
    """Whether a cell holds a number, or one of the usual marks for a missing one."""
    cell = cell.strip()
    return cell.casefold() in MISSING or NUMBER.fullmatch(cell) is not None


def decimal_mark(path: Path, rows: Iterable[Row]) -> str:
    """Tell "." from "," by the first number that can be read only one way."""
    doubtful: list[tuple[int, str]] = []
    thousands_are_unmarked = False
    for line, cells in rows:
        for cell in map(str.strip, cells):
            marks = re.findall("[.,]", cell) if not cell.isdigit() else []
            if not marks or not NUMBER.fullmatch(cell):
                thousands_are_unmarked |= cell.isdigit() and int(cell) >= 1000
            elif EITHER_WAY.fullmatch(cell):
                doubtful.append((line, cell))
            elif marks.count(marks[-1]) == 1:
                return marks[-1]
            else:
                return "," if marks[-1] == "." else "."
    if not doubtful:
        return "."
    line, cell = doubtful[0]
    if thousands_are_unmarked:
        return cell[-4]
    raise InputError(
        f"{path}, line {line}: {cell!r} could be a fraction or a number in the thousands. "
        'Set `decimal: "."` or `decimal: ","` to say which mark starts the fraction.'
    )


def parse_numbers(cells: list[str], decimal: str) -> np.ndarray:
    """Convert a row's cells, or raise ValueError."""
    if decimal == ".":
        try:
            return np.array(cells, dtype=np.float64)
        except ValueError:
            pass  # the slower route below also takes thousands separators
    return np.array([_parse_number(cell, decimal) for cell in cells])


def _parse_number(cell: str, decimal: str) -> float:
    if cell.isdigit():
        return float(cell)
    cell = THOUSANDS[decimal].sub("", cell.strip())
    if decimal == "," and "." in cell:
        raise ValueError(cell)
    return float(cell.replace(decimal, "."))
