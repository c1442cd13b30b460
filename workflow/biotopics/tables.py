"""The one TSV format of every result table.

A missing value is an empty cell, so `NA` is ordinary text. Two marks keep other text from being
taken for something else, and `read_table` removes both:

- double quotes around text that spells a plain number or truth value, such as a PMID;
- an apostrophe before text that a spreadsheet would run or rewrite: `=1+1`, `007`, `SEPT2`.
"""

import csv
import math
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from biotopics.files import atomic_path

MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
CHANGED_BY_SPREADSHEETS = re.compile(
    rf"""\s*(?:
        [=+\-@'].*                                      # a formula, or our own mark
      | (?![1-9]\d{{0,10}}$|0$) [.$(]?\d[\d.,:/%)\s-]*    # any numeral but a short whole number
      | [\d.]+e[+-]?\d+                                 # 2310009E13
      | {MONTH}[\s/-]?\d+ | \d+[\s/-]?{MONTH}           # SEPT2, 1-Mar
    )\s*""",
    re.IGNORECASE | re.VERBOSE,
)
NEEDS_QUOTES = re.compile(r'\s*(?:\d*|inf|infinity|nan|true|false)\s*|.*".*', re.IGNORECASE)
BREAKS = re.compile(r"[\t\r\n\0]")


def write_table(table: pd.DataFrame, path: str | Path, digits: int = 6) -> None:
    """Write `table` without its index, whole or not at all.

    Whole numbers are written in full, and others to `digits` significant digits. A tab or line
    break inside a cell becomes a space, so that one line is always one row.
    """
    with atomic_path(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        file.write("\t".join(_mark_text(str(name)) for name in table.columns) + "\n")
        for row in table.itertuples(index=False, name=None):
            file.write("\t".join(_format_cell(value, digits) for value in row) + "\n")


def read_table(path: str | Path) -> pd.DataFrame:
    """Read what `write_table` wrote: numbers as numbers, and text as it was."""
    table = pd.read_csv(
        path,
        sep="\t",
        quoting=csv.QUOTE_NONE,
        keep_default_na=False,
        na_values=[""],
        skip_blank_lines=False,
        float_precision="round_trip",
        low_memory=False,
    )
    for name in table.select_dtypes(object):
        table[name] = table[name].map(_unmark_text)
    return table.rename(columns=_unmark_text)


def data_notes(table: pd.DataFrame) -> list[str]:
    """Each distinct `data_note` (simulated, stand-in), after the data sets that it applies to."""
    if "data_note" not in table:
        return []
    noted = table[table["data_note"].fillna("") != ""]
    return [
        f"{', '.join(map(str, rows['dataset'].unique()))}: {note}"
        for note, rows in noted.groupby("data_note", sort=False)
    ]


def _format_cell(value: Any, digits: int) -> str:
    if isinstance(value, str):
        return _mark_text(value)
    if isinstance(value, float | np.floating):
        return format_number(float(value), digits)
    if isinstance(value, int | np.integer | np.bool_):
        return str(value)
    return "" if value is None or value is pd.NA else _mark_text(str(value))


def format_number(value: float, digits: int) -> str:
    """Spell a number the same way on every machine; a missing one is empty."""
    if math.isnan(value):
        return ""
    if value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    return f"{value:.{digits}g}"


def _mark_text(text: str) -> str:
    text = BREAKS.sub(" ", text)
    if CHANGED_BY_SPREADSHEETS.fullmatch(text):
        text = "'" + text
    if NEEDS_QUOTES.fullmatch(text):
        text = '"' + text.replace('"', '""') + '"'
    return text


def _unmark_text(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    if cell.startswith('"'):
        cell = cell[1:-1].replace('""', '"')
    return cell.removeprefix("'")
