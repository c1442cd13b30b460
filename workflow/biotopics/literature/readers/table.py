"""A table with one abstract a row: id, text and, where known, title and year."""

import re
from collections.abc import Iterator

from biotopics.errors import InputError
from biotopics.literature.records import NO_ABSTRACT, Abstract, Dropped, first_year, join_text
from biotopics.reading.columns import read_columns
from biotopics.reading.sources import Source

COLUMNS = {
    "id": ("pmid", "pubmed id", "id", "doc id", "document id", "doi"),
    "text": ("abstract", "text", "abstract text", "abstract note"),
    "title": ("title", "article title"),
    "year": ("year", "publication year", "pub year", "date", "publication date", "pub date"),
    "pubmed_export": ("nihms id",),  # only PubMed's own CSV has it
}
_MISSING = ("", "na", "n/a", "#n/a", "nan", "none", "null", "-", "[no abstract available]")


def read(source: Source) -> Iterator[Abstract | Dropped]:
    for number, cells in read_columns(source, COLUMNS, required="id"):
        place = f"{source.name}, line {number}"
        if "text" not in cells:
            raise _no_text_column(source, is_pubmed_export="pubmed_export" in cells)
        identifier = _plain_number(re.sub(r"(?i)^PMID[: ]*(?=\d+$)", "", cells["id"]))
        if identifier.lower() in _MISSING:
            yield Dropped("row", str(number), "no id", detail=cells["text"][:40])
        elif cells["text"].lower() in _MISSING:
            yield Dropped("abstract", identifier, NO_ABSTRACT)
        elif re.fullmatch(r"\d[.,]\d+E\+\d+", identifier):
            raise InputError(
                f"{place}: a spreadsheet has rounded the id to {identifier}. "
                "Format the column as text and paste the ids again."
            )
        else:
            text = join_text(cells.get("title", ""), [cells["text"]])
            yield Abstract(identifier, _year(cells.get("year", ""), place), text)


def _plain_number(cell: str) -> str:
    """Undo number formats: "2002.0" from a column with gaps, 1.2345678E+07, and 12,345."""
    if (exact := re.fullmatch(r"(\d)[.,](\d+)E\+(\d+)", cell)) and len(exact[2]) == int(exact[3]):
        return exact[1] + exact[2]
    cell = re.sub(r"^(\d+)[.,]00?$", r"\1", cell)
    is_grouped = re.fullmatch(r"\d{1,3}([,.'\s]\d{3})+", cell)
    return re.sub(r"\D", "", cell) if is_grouped else cell


def _year(cell: str, place: str) -> int | None:
    if cell.lower() in _MISSING:
        return None
    digits = re.sub(r"^(\d{4})\d{4}$", r"\1", _plain_number(cell))  # YYYYMMDD
    year = first_year(digits)
    if year is None:
        raise InputError(
            f"{place}: {cell!r} holds no four-digit year. Write it as 2002 or 2002-03-31, "
            "or leave the cell empty."
        )
    return year


def _no_text_column(source: Source, is_pubmed_export: bool) -> InputError:
    if is_pubmed_export:
        return InputError(
            f"{source.name}: this is PubMed's CSV export, which holds no abstracts. "
            'In PubMed choose Save, then Format "PubMed", and use that file instead.'
        )
    return InputError(
        f"{source.name}: no column holds the abstracts. Name it {' or '.join(COLUMNS['text'])}."
    )
