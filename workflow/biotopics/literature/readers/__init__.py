"""Read abstracts from any supported file: one small reader a format, behind `read_abstracts`."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from os import SEEK_END, PathLike
from pathlib import Path
from typing import IO

from biotopics.errors import InputError
from biotopics.literature.readers import medline, pubmed_xml
from biotopics.literature.readers.formats import Reader, find_reader, unknown_format
from biotopics.literature.records import DELETED, Abstract, Dropped
from biotopics.reading.sources import Source, explain_damage, open_sources

MAX_ABSTRACTS = 5_000_000
MAX_CHARACTERS = 1_000_000  # of one abstract

FileName = str | PathLike[str]


def read_abstracts(
    paths: FileName | Iterable[FileName], dropped: list[Dropped] | None = None
) -> Iterator[Abstract]:
    """Yield one record for each id, with `.id`, `.year`, `.text` and `.mentions`.

    Files are read in the order given, each in the format that its content shows. An id that comes
    again keeps its last form, and one that an update file deletes is gone. Every file is read
    before the first record is yielded, so a damaged file never gives part of a corpus; meanwhile
    the text waits in a temporary file. What is left out is appended to `dropped`, with its reason.

    >>> for record in read_abstracts(["baseline.xml.gz", "update.xml.gz"]):  # doctest: +SKIP
    ...     print(record.id, record.year, record.text[:40])
    """
    names = [paths] if isinstance(paths, str | PathLike) else list(paths)
    with tempfile.TemporaryFile() as spool:
        shelf = _Shelf(spool, [] if dropped is None else dropped)
        for name in names:
            _read_file(Path(name), shelf)
        yield from shelf


def _read_file(path: Path, shelf: "_Shelf") -> None:
    n_records = 0
    for source in open_sources(path):
        reader = find_reader(source)
        if reader is not None:
            with explain_damage(source.name):
                n_records += shelf.add_source(source, reader)
        elif source.in_archive:
            shelf.dropped.append(Dropped("file", "", "no format of abstracts", source.name))
        else:
            raise unknown_format(source)
    if n_records == 0:
        raise InputError(f"{path}: the file holds no records. Export it again, or leave it out.")


class _Shelf:
    """The latest form of each abstract, kept on disk while later files may still revise it."""

    def __init__(self, spool: IO[bytes], dropped: list[Dropped]) -> None:
        self.dropped = dropped
        self._spool = spool
        self._places: dict[str, tuple[int, str]] = {}  # id -> offset in the spool, file
        self._tagged_files: set[str] = set()

    def __iter__(self) -> Iterator[Abstract]:
        for offset, file in self._places.values():
            yield self._load(offset)._replace(tagged=file in self._tagged_files)

    def add_source(self, source: Source, reader: Reader) -> int:
        """Add a source's records, and return how many there were."""
        from_pubmed = reader in (pubmed_xml.read, medline.read)
        n_records = 0
        for record in reader(source):
            n_records += 1
            if isinstance(record, Abstract):
                self._add(record, source.name, from_pubmed)
            else:
                self._drop(record._replace(file=source.name), from_pubmed)
        return n_records

    def _drop(self, record: Dropped, from_pubmed: bool) -> None:
        """Only PubMed itself can withdraw an abstract that an earlier file held."""
        was_held = record.kind == "abstract" and record.id in self._places
        if was_held and from_pubmed:
            del self._places[record.id]
        elif was_held:
            record = record._replace(kind="duplicate")
        if was_held or record.reason != DELETED:
            self.dropped.append(record)

    def _add(self, record: Abstract, file: str, from_pubmed: bool) -> None:
        if record.id in self._places:
            offset, earlier_file = self._places[record.id]
            earlier = self._load(offset)
            if not from_pubmed and _are_unrelated(earlier.text, record.text):
                raise InputError(
                    f"{file}: id {record.id} already names a different abstract, in "
                    f"{earlier_file}. Give each abstract an id of its own."
                )
            if record.year is None:  # PubTator has tags and no dates; PubMed has the dates
                record = record._replace(year=earlier.year, completed=earlier.completed)
            gains_tags = record.mentions and earlier_file not in self._tagged_files
            reason = f"replaced by {'its tagged form' if gains_tags else 'a later record'}"
            self.dropped.append(Dropped("duplicate", record.id, reason, earlier_file, file))
        if record.mentions:
            self._tagged_files.add(file)
        self._places[record.id] = (self._spool.seek(0, SEEK_END), file)
        _check_limits(record, file, len(self._places))
        pickle.dump(record, self._spool)

    def _load(self, offset: int) -> Abstract:
        self._spool.seek(offset)
        return pickle.load(self._spool)


def _are_unrelated(text: str, other: str) -> bool:
    """Two forms of one abstract share most of their long words; two abstracts share few."""
    words, other_words = (
        {word for word in side.lower().split() if len(word) > 4} for side in (text, other)
    )
    return len(words & other_words) < 0.25 * min(len(words), len(other_words))


def _check_limits(record: Abstract, file: str, n_held: int) -> None:
    if len(record.text) > MAX_CHARACTERS:
        raise InputError(
            f"{file}: record {record.id} has over {MAX_CHARACTERS:,} characters. "
            "Check that it holds one abstract and not several run together."
        )
    if n_held > MAX_ABSTRACTS:
        raise InputError(
            f"{file}: the files hold over {MAX_ABSTRACTS:,} abstracts. "
            "Narrow the search by subject or year."
        )
