"""Name every value in which two versions of a table differ."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any

import pandas as pd

Row = dict[str, Any]


@dataclass(frozen=True)
class Tolerance:
    """How far a table may move. The fields are explained in ``workflow/tolerances.yaml``."""

    keys: Sequence[str] = ()
    within: Mapping[str, float | str] = field(default_factory=dict)
    shared_rows: float = 1.0

    def exact(self) -> "Tolerance":
        """The same matching of rows, with no difference allowed."""
        return replace(self, within={}, shared_rows=1.0)

    def allows(self, column: str, published: Any, fresh: Any) -> bool:
        """Whether two values of a column agree. The first pattern that matches it decides."""
        limits = (limit for name, limit in self.within.items() if fnmatchcase(column, name))
        limit = next(limits, 0)
        if limit == "any" or published == fresh or (pd.isna(published) and pd.isna(fresh)):
            return True
        if not (_is_number(published) and _is_number(fresh)):
            return False
        if isinstance(limit, str):
            return math.isclose(published, fresh, rel_tol=float(limit.removesuffix("%")) / 100)
        return abs(published - fresh) <= limit


def differences(
    published: pd.DataFrame, fresh: pd.DataFrame, tolerance: Tolerance
) -> Iterator[str]:
    """Yield a line for each column, row and value that differs by more than ``tolerance``."""
    for column in published.columns.symmetric_difference(fresh.columns):
        yield f"column {column}: {_only_in(column in published)}"
    columns = published.columns.intersection(fresh.columns)
    keys = [key for key in tolerance.keys if key in columns]
    published_rows, fresh_rows = _named_rows(published, keys), _named_rows(fresh, keys)
    shared = [name for name in published_rows if name in fresh_rows]

    for name in shared:
        for column in columns:
            old, new = published_rows[name][column], fresh_rows[name][column]
            if not tolerance.allows(column, old, new):
                yield f"{name}: {column} is {_spell(old)} as published, {_spell(new)} recomputed"

    if len(shared) < tolerance.shared_rows * max(len(published), len(fresh)):
        for name in sorted(published_rows.keys() ^ fresh_rows.keys()):
            yield f"{name}: {_only_in(name in published_rows)}"


def _named_rows(table: pd.DataFrame, keys: list[str]) -> dict[str, Row]:
    """Name each row by its keys. Rows that share them are told apart by their order."""
    rows: dict[str, Row] = {}
    seen: dict[str, int] = {}
    for row in table.to_dict("records"):
        name = ", ".join(f"{key}={_spell(row[key])}" for key in keys if pd.notna(row[key]))
        seen[name] = seen.get(name, 0) + 1
        if seen[name] > 1 or not name:
            name = f"{name} row {seen[name]}".strip()
        rows[name] = row
    return rows


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _spell(value: Any) -> str:
    if pd.isna(value):
        return "empty"
    return f"{value:.15g}" if _is_number(value) else str(value)


def _only_in(is_published: bool) -> str:
    return "published, but not recomputed" if is_published else "recomputed, but not published"
