"""The record of whatever was dropped, merged or decided on the way from files to counts."""

from collections.abc import Iterable

import pandas as pd

from biotopics.errors import some

COLUMNS = ["kind", "name", "action", "reason"]


class Changes:
    """Collects one row for each sample, gene, column or file that was not taken as it stood."""

    def __init__(self) -> None:
        self._rows: list[tuple[str, str, str, str]] = []

    def add(self, kind: str, names: Iterable[object], action: str, reason: str) -> None:
        self._rows.extend((kind, str(name), action, reason) for name in names)

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self._rows, columns=COLUMNS, dtype=str).drop_duplicates(
            ignore_index=True
        )

    def summary(self) -> pd.DataFrame:
        """One row for each reason, with the number of names and the first few."""
        groups = self.table().groupby(["kind", "action", "reason"], sort=False)["name"]
        return groups.agg(number="size", names=lambda names: some(names, 5, quote="")).reset_index()
