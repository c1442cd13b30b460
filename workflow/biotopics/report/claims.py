"""Judge the studies' claims on a run's results."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from biotopics.report import paper_claims, poster_claims
from biotopics.report.verdicts import verdict
from biotopics.tables import read_table

STUDIES = {"paper": paper_claims.CLAIMS, "poster": poster_claims.CLAIMS}
COLUMNS = ["study", "claim", "dataset", "verdict", "evidence", "rule"]


def judge_claims(paths: Iterable[str | Path], datasets: Sequence[str]) -> pd.DataFrame:
    """One row for each claim and each of ``datasets`` whose tables bear on it."""
    tables = [(Path(path).stem, read_table(path)) for path in paths]
    rows = []
    for study, claims in STUDIES.items():
        for claim in claims:
            for dataset, table in _rows_by_dataset(tables, claim.table):
                if dataset in datasets and (differences := claim.measure(table)):
                    judged = verdict(differences, claim.share_needed)
                    evidence = "; ".join(map(str, differences))
                    rows.append((study, claim.statement, dataset, judged, evidence, claim.rule))
    return pd.DataFrame(rows, columns=COLUMNS)


def _rows_by_dataset(
    tables: list[tuple[str, pd.DataFrame]], wanted: str
) -> Iterator[tuple[str, pd.DataFrame]]:
    for stem, table in tables:
        if stem == wanted:
            yield from table.groupby("dataset", sort=False)
