"""Put abstracts in time order and divide them into a training and a test period."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from biotopics.errors import InputError

Years = int | Sequence[int]  # one year, or the first and the last


@dataclass(frozen=True)
class Periods:
    """The keys of a data set's entry that set its periods; the config schema describes them."""

    split: str = "auto"
    train_years: Years | None = None
    test_years: Years | None = None
    completed_in_same_year: bool = False

    def __post_init__(self) -> None:
        train, test = self.train_years, self.test_years
        if train is None and test is None:
            return
        if train is None or test is None or self.split != "auto":
            raise InputError("Give train_years and test_years together, and then leave split out.")
        if np.max(train) >= np.min(test):
            raise InputError(
                f"train_years {train} must end before test_years {test} begin, "
                "or the models would see what they are asked to predict."
            )

    def assign(self, documents: pd.DataFrame) -> tuple[pd.DataFrame, str]:
        """Return the documents in time order, and the rule in words.

        `documents` is indexed by id, with `year` and `completed`. The result adds `period`, and
        `reason` for the documents that belong to neither period.
        """
        documents = documents.assign(period="train", reason="")
        documents["number"] = pd.to_numeric(documents.index, errors="coerce")
        if self.completed_in_same_year:
            differs = documents["year"].ne(documents["completed"]).fillna(True)
            documents.loc[differs, "reason"] = "not published and completed in the same year"
        by_year = self.train_years is not None or (
            self.split != "pmid" and _years_can_split(documents)
        )
        documents = documents.sort_index().sort_values(
            ["year", "number"] if by_year else "number", kind="stable"
        )
        if self.split == "none":
            return documents, "no test period"
        rule = self._split_by_year(documents) if by_year else _split_by_pmid(documents)
        return documents, rule

    def _split_by_year(self, documents: pd.DataFrame) -> str:
        years = documents["year"].astype(float)
        usable = documents["reason"] == ""
        if self.train_years is None or self.test_years is None:
            train, test = _even_halves(years[usable].dropna())
        else:
            train, test = _span(self.train_years), _span(self.test_years)
        for name, span in (("train_years", train), ("test_years", test)):
            if not years[usable].between(*span).any():
                raise InputError(
                    f"No abstract falls in {name} ({_in_words(span)}): "
                    f"{_describe(years[usable])}. Change {name}, or leave both keys out."
                )
        documents.loc[years.between(*test), "period"] = "test"
        outside = usable & ~years.between(*train) & ~years.between(*test)
        documents.loc[outside, "reason"] = "year outside both periods"
        documents.loc[usable & years.isna(), "reason"] = "no year"
        return f"trained on {_in_words(train)}, tested on {_in_words(test)}"


def _years_can_split(documents: pd.DataFrame) -> bool:
    """Whether most abstracts are dated, and some cut leaves a tenth of them on each side."""
    years = documents.loc[documents["reason"] == "", "year"]
    shares = years.value_counts(normalize=True).sort_index().cumsum()
    has_pmids = documents["number"].notna().all()
    is_even = shares.between(0.1, 0.9).any() or (len(shares) > 1 and not has_pmids)
    return bool(is_even and years.notna().mean() > 0.5)


def _even_halves(years: pd.Series) -> tuple[tuple[int, int], tuple[int, int]]:
    shares = years.value_counts(normalize=True).sort_index().cumsum()
    last_training_year = (shares.iloc[:-1] - 0.5).abs().idxmin()
    earlier = years <= last_training_year
    return _span(years[earlier]), _span(years[~earlier])


def _split_by_pmid(documents: pd.DataFrame) -> str:
    numbers = documents.loc[documents["reason"] == "", "number"]
    if numbers.isna().any():
        raise InputError(
            f"The abstracts cannot be put in time order: {_describe(documents['year'])}, and the "
            f"id {numbers.index[numbers.isna()][0]!r} is no PMID. Add years or PMIDs, or set "
            "`split: none` to fit topics without testing predictions."
        )
    later = numbers.iloc[(len(numbers) + 1) // 2 :]
    if later.empty:
        raise InputError("Two periods need at least two abstracts. Add more abstracts.")
    documents.loc[later.index, "period"] = "test"
    return f"PMID order stands in for time: tested from PMID {later.index[0]} on"


def _span(years: Years | pd.Series) -> tuple[int, int]:
    return int(np.min(years)), int(np.max(years))


def _in_words(span: tuple[int, int]) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]} to {span[1]}"


def _describe(years: pd.Series) -> str:
    dated = years.dropna()
    if dated.empty:
        return "no usable abstract has a year"
    return f"{len(dated):,} of {len(years):,} have a year ({_in_words(_span(dated))})"
