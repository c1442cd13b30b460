"""PubTator: a title line, an abstract line, then one line for each mention or relation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from biotopics.errors import InputError
from biotopics.literature.readers.mentions import make_mention, with_mentions
from biotopics.literature.records import NO_ABSTRACT, Abstract, Dropped, Mention
from biotopics.reading.sources import Source, text_lines

_TEXT_LINE = re.compile(r"([^|\t]+)\|([ta])\|(.*)")


@dataclass
class _Document:
    id: str
    title: str
    abstract: str = ""
    mentions: list[Mention] = field(default_factory=list)

    def records(self) -> Iterator[Abstract | Dropped]:
        if self.abstract.strip() in ("", "-"):
            yield Dropped("abstract", self.id, NO_ABSTRACT)
        else:
            text = f"{self.title} {self.abstract}".rstrip()
            yield from with_mentions(Abstract(self.id, None, text), self.mentions)


def read(source: Source) -> Iterator[Abstract | Dropped]:
    """Yield each document. Relation lines and whatever stands above the first title are skipped."""
    document = None
    for number, line in enumerate(text_lines(source), start=1):
        text_line = _TEXT_LINE.match(line)
        if text_line and text_line[2] == "t":
            if document:
                yield from document.records()
            document = _Document(text_line[1].strip(), text_line[3])
        elif document is None or not line.strip():
            continue
        elif text_line and text_line[1].strip() == document.id:
            document.abstract = text_line[3]
        else:
            _add_tag(document, line.rstrip("\n").split("\t"), f"{source.name}, line {number}")
    if document:
        yield from document.records()


def _add_tag(document: _Document, fields: list[str], place: str) -> None:
    has_offset = len(fields) > 1 and fields[1].strip().isdecimal()
    if fields[0].strip() != document.id or len(fields) < (5 if has_offset else 3):
        raise InputError(
            f"{place}: expected the abstract, a mention or a relation of document {document.id}. "
            "A mention is its PMID, start, end, text and type, with tabs between them. "
            "Mend the line, or download the file again if it is cut off."
        )
    if has_offset:
        start, text, kind = int(fields[1]), fields[3], fields[4].strip()
        identifiers = fields[5] if len(fields) > 5 else ""
        document.mentions.append(make_mention(start, start + len(text), text, kind, identifiers))
