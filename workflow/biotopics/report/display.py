"""Arrange a tidy table for reading. The HTML report and the LaTeX files share this layout."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from biotopics.names import METHOD_NAMES

# Columns that are shown inside the cell of the column whose name they extend.
COMPANIONS = ("_sd", "_low", "_high", "_star")
# A long table keeps its first rows within each combination of these, not only the first overall.
GROUPS = ("dataset", "model", "method", "topic", "asked")
METHOD_COLUMNS = ("model", "method", "first", "second", "scorer")
MAX_ROWS = 200
LONG_TEXT = 24
P_VALUE = re.compile(r"(^|_)[pq]_")
STUDY_COLUMN = re.compile(r"(paper|poster)(_|$)")
WORDS = {
    "k": "K", "dataset": "data set", "gibbs": "Gibbs", "cvb": "CVB", "plsa": "pLSA", "lda": "LDA",
    "ctm": "CTM", "pca": "PCA", "sim1": "Sim1", "sim2": "Sim2", "npmi": "NPMI", "fdr": "FDR",
    "pmids": "PMIDs", "holm": "(Holm)", "auc": "AUC", "mb": "(MB)", "sha256": "SHA-256",
    "x": "X", "y": "Y",
}  # fmt: skip


@dataclass(frozen=True)
class Column:
    """A heading, and for each row a value and its spread, as text."""

    heading: str
    values: list[str]
    spreads: list[str]
    is_number: bool
    is_study: bool

    @property
    def is_long(self) -> bool:
        """Whether its text should wrap."""
        return any(len(value) > LONG_TEXT for value in self.values)


@dataclass(frozen=True)
class Display:
    """The columns to show, and how many of the table's rows they hold."""

    columns: list[Column]
    n_shown: int
    n_rows: int


def arrange(table: pd.DataFrame, max_rows: int = MAX_ROWS) -> Display:
    """Shorten a table, put spreads beside their values, and leave out empty columns."""
    rows = _shorten(table, max_rows)
    names = [name for name in rows if _tells_something(rows[name])]
    companions = {name + suffix for name in names for suffix in COMPANIONS}
    # The paper gives four decimals, and some of its differences lie in the fourth.
    decimals = 4 if any(name.startswith("paper") for name in names) else 3
    columns = [_column(rows, name, decimals) for name in names if name not in companions]
    return Display(columns, len(rows), len(table))


def heading(name: str) -> str:
    """A column's name as words. One with other characters holds a user's label, and stays."""
    if not re.fullmatch(r"\w+", name):
        return name
    study = STUDY_COLUMN.match(name)
    words = " ".join(WORDS.get(word, word) for word in STUDY_COLUMN.sub("", name).split("_"))
    return f"{study[1]}: {words}".removesuffix(": ") if study else words


def _shorten(table: pd.DataFrame, max_rows: int) -> pd.DataFrame:
    if len(table) <= max_rows:
        return table
    groups = [name for name in GROUPS if name in table]
    if not groups:
        return table.head(max_rows)
    place_in_group = table.groupby(groups, sort=False, dropna=False).cumcount()
    return table.loc[place_in_group.sort_values(kind="stable").index[:max_rows].sort_values()]


def _tells_something(values: pd.Series) -> bool:
    if values.name == "converged":
        return bool(values.eq(False).any())
    return values.name != "data_note" and bool((values.notna() & values.ne("")).any())


def _column(rows: pd.DataFrame, name: str, decimals: int) -> Column:
    is_number = is_numeric_dtype(rows[name]) and not is_bool_dtype(rows[name])
    spell = _number_format(rows, name, decimals) if is_number else _spell

    def cells(suffix: str) -> list[str]:
        values = rows.get(name + suffix, [None] * len(rows))
        texts = ["" if pd.isna(value) else spell(value) for value in values]
        return [text.replace("-", "−") for text in texts] if is_number else texts

    values = cells("")
    if name in METHOD_COLUMNS:
        values = [METHOD_NAMES.get(value) or heading(value) for value in values]
    if name + "_star" in rows:
        starred = rows[name + "_star"].isin([True, "*"])
        values = [value + "*" * star for value, star in zip(values, starred, strict=True)]
    spreads = [
        f"± {sd}" if sd else f"[{low}, {high}]" if low else ""
        for sd, low, high in zip(cells("_sd"), cells("_low"), cells("_high"), strict=True)
    ]
    return Column(heading(name), values, spreads, is_number, bool(STUDY_COLUMN.match(name)))


def _spell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _number_format(rows: pd.DataFrame, name: str, decimals: int) -> Callable[[float], str]:
    """One format for a column and its spreads, so that the digits line up."""
    values = rows.filter([name, f"{name}_sd", f"{name}_low", f"{name}_high"]).stack()
    largest = values.abs().max()
    if P_VALUE.search(name) or 0 < largest < 0.01:
        return "{:.2g}".format
    if (values % 1 == 0).all():
        return ("{:.0f}" if "year" in name else "{:,.0f}").format
    return f"{{:z,.{decimals if largest < 100 else 1}f}}".format
