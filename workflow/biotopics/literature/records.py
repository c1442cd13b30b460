"""What every reader of abstracts yields, whatever the file's format."""

import re
from typing import NamedTuple

GENE = "Gene"  # the type of genes and their proteins, which corpora rarely tell apart

_MARKUP = re.compile(r"</?(?:i|b|u|em|strong|sub|sup)>")  # which text exports leave in
_YEAR = re.compile(r"(?<!\d)(1[6-9]|2[01])\d\d(?!\d)")


class Mention(NamedTuple):
    """A tagged name: `abstract.text[start:end] == text`."""

    start: int
    end: int
    text: str
    type: str
    ids: tuple[str, ...] = ()


class Abstract(NamedTuple):
    """One article. `text` is the title, a space, and the abstract."""

    id: str
    year: int | None
    text: str
    mentions: tuple[Mention, ...] = ()
    completed: int | None = None  # the year in which MEDLINE finished indexing the record
    tagged: bool = False  # its file holds tags, so an empty `mentions` means that it names nothing


class Dropped(NamedTuple):
    """Something that the input held and the analysis does not."""

    kind: str  # "abstract", "duplicate", "mention", "row" or "file"
    id: str
    reason: str
    file: str = ""
    detail: str = ""


NO_ABSTRACT = "no abstract"
DELETED = "deleted from PubMed"


def join_text(title: str, sections: list[str]) -> str:
    """Join a title and an abstract's sections, the same way for every format."""
    return " ".join(without_markup(" ".join([title, *sections])).split())


def without_markup(text: str) -> str:
    return _MARKUP.sub("", text)


def first_year(date: str | None) -> int | None:
    """The first year that a date spells out: 1998 for "1998 Dec-1999 Jan" or "Winter 1998"."""
    match = _YEAR.search(date or "")
    return int(match.group()) if match else None
