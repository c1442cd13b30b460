"""MEDLINE text, which PubMed saves as "PubMed" format (.txt) or for citation managers (.nbib)."""

import re
from collections.abc import Iterator

from biotopics.errors import InputError
from biotopics.literature.records import NO_ABSTRACT, Abstract, Dropped, first_year, join_text
from biotopics.reading.sources import Source, text_lines

_FIELD = re.compile(r"\ufeff?(?=.{4}[-–])([A-Z]+)\s*[-–](.*)")  # joined files keep their BOMs

Fields = dict[str, list[str]]


def read(source: Source) -> Iterator[Abstract | Dropped]:
    """Yield one record for each PMID line. A line with no field name continues the one above."""
    fields: Fields = {}
    name = ""
    for number, line in enumerate(text_lines(source), start=1):
        value = line
        if field := _FIELD.match(line):
            name, value = field.groups()
            if name == "TI" and name in fields:
                raise InputError(
                    f"{source.name}, line {number}: a second title in one record. Begin each "
                    "record with its PMID line, or list joined exports as separate files."
                )
            if name == "PMID":
                if "PMID" in fields:
                    yield _record(fields)
                fields = {}
        fields.setdefault(name, []).append(value)
    if "PMID" in fields:
        yield _record(fields)


def _record(fields: Fields) -> Abstract | Dropped:
    def value(name: str) -> str:
        return " ".join(fields.get(name, [])).strip()

    if not value("AB"):
        return Dropped("abstract", value("PMID"), NO_ABSTRACT)
    # DEP and DCOM are written YYYYMMDD.
    return Abstract(
        id=value("PMID"),
        year=first_year(value("DP")) or first_year(value("DEP")[:4]),
        text=join_text(value("TI") or value("BTI"), [value("AB")]),
        completed=first_year(value("DCOM")[:4]),
    )
