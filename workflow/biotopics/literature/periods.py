"""Put abstracts in time order and divide them into a training and a test period."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from biotopics.errors import InputError
from biotopics.literature.records import Abstract, Dropped

Years = int | Sequence[int]  # one year, or the first and the last

NO_YEAR = "no year"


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

    def select(self, abstracts: Iterable[Abstract], dropped: list[Dropped]) -> Iterator[Abstract]:
        """Pass on the abstracts that the config asks for, so that no other is tagged or counted."""
        spans = self._given_spans()
        seen, kept = [], set()
        for abstract in abstracts:
            seen.append(abstract.year)
            if reason := self._reason_to_drop(abstract, spans):
                dropped.append(Dropped("abstract", abstract.id, reason))
            else:
                kept.add(abstract.year)
                yield abstract
        condition = " and was completed in its year" if self.completed_in_same_year else ""
        for key, span in spans.items():
            if not kept.intersection(span):
                raise InputError(
                    f"No abstract falls in {key} ({_in_words(span)}){condition}: "
                    f"{_describe(pd.Series(seen))}. Change the years, or leave both keys out."
                )
        if seen and not kept:
            raise InputError(
                "No abstract was completed in its year of publication. Only PubMed's own formats "
                "give that date; leave completed_in_same_year out."
            )

    def assign(self, years: pd.Series) -> tuple[pd.DataFrame, str]:
        """From years by id, return `year` and `period` in time order, and the rule in words.

        Where the periods go by year, abstracts without one are left out.
        """
        documents = pd.DataFrame({"year": years, "period": "train"}).sort_index()
        numbers = pd.to_numeric(documents.index.to_series(), errors="coerce")
        documents = documents.loc[numbers.sort_values(kind="stable").index]
        has_pmids = bool(numbers.notna().all())
        spans = self._given_spans()
        if not spans and self.split != "pmid":
            spans = _even_spans(years, has_pmids)
        if spans:
            documents = documents.sort_values("year", kind="stable")
        if self.split == "none":
            return documents, "no test period"
        if not spans:
            return _split_by_pmid(documents, numbers)
        train, test = spans.values()
        documents.loc[documents["year"].isin(test), "period"] = "test"
        rule = f"trained on {_in_words(train)}, tested on {_in_words(test)}"
        return documents[documents["year"].notna()], rule

    def _given_spans(self) -> dict[str, range]:
        if self.train_years is None or self.test_years is None:
            return {}
        return {"train_years": _span(self.train_years), "test_years": _span(self.test_years)}

    def _reason_to_drop(self, abstract: Abstract, spans: dict[str, range]) -> str:
        if abstract.year is None:
            return NO_YEAR if spans or self.completed_in_same_year else ""
        if spans and not any(abstract.year in span for span in spans.values()):
            return "year outside both periods"
        if self.completed_in_same_year and abstract.completed != abstract.year:
            return "not completed in its year of publication"
        return ""


def _even_spans(years: pd.Series, has_pmids: bool) -> dict[str, range]:
    """The years on each side of the most even cut, unless PMID order would serve better.

    It would where most abstracts have no year, or where one side would get under a tenth.
    """
    shares = years.value_counts(normalize=True).sort_index().cumsum().iloc[:-1]
    imbalance = (shares - 0.5).abs()
    if shares.empty or years.notna().mean() <= 0.5 or (has_pmids and imbalance.min() > 0.4):
        return {}
    dated = years.dropna()
    is_earlier = dated <= imbalance.idxmin()
    return {"train_years": _span(dated[is_earlier]), "test_years": _span(dated[~is_earlier])}


def _split_by_pmid(documents: pd.DataFrame, numbers: pd.Series) -> tuple[pd.DataFrame, str]:
    if numbers.isna().any():
        raise InputError(
            f"The abstracts cannot be put in time order: {_describe(documents['year'])}, and the "
            f"id {numbers.index[numbers.isna()][0]!r} is no PMID. Add years or PMIDs, or set "
            "`split: none` to fit topics without testing predictions."
        )
    later = documents.index[(len(documents) + 1) // 2 :]
    if later.empty:
        raise InputError("There is only one abstract. Export a few thousand, or more.")
    documents.loc[later, "period"] = "test"
    return documents, f"PMID order stands in for time: tested from PMID {later[0]} on"


def _span(years: Years | pd.Series) -> range:
    return range(int(np.min(years)), int(np.max(years)) + 1)


def _in_words(span: range) -> str:
    return str(span[0]) if len(span) == 1 else f"{span[0]} to {span[-1]}"


def _describe(years: pd.Series) -> str:
    dated = years.dropna()
    if dated.empty:
        return "none has a year"
    return f"{len(dated):,} of {len(years):,} have a year ({_in_words(_span(dated))})"
