"""Count the words that stand outside the entities' mentions."""

import html
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
from scipy import sparse

from biotopics.literature.records import Mention, without_markup
from biotopics.reading.sources import explain_damage

_TOKEN = re.compile(r"[^\W_]{2,}")


def read_stop_words(path: str | Path) -> set[str]:
    """Read a list with one word a line."""
    with explain_damage(path):
        return set(_TOKEN.findall(Path(path).read_text(encoding="utf-8-sig").lower()))


def words_outside(text: str, mentions: Iterable[Mention]) -> list[str]:
    """Lower-case runs of two or more letters and digits, skipping mentions that do not overlap."""
    pieces, position = [], 0
    for mention in mentions:
        pieces.append(text[position : mention.start])
        position = mention.end
    pieces.append(text[position:])
    # Tagged files keep their markup, since offsets count it: "&lt;" is not the word "lt".
    return _TOKEN.findall(without_markup(html.unescape(" ".join(pieces))).lower())


class TermCounter:
    """A documents × terms matrix that grows by a row at a time, at 8 bytes a non-zero."""

    def __init__(self) -> None:
        self._column: defaultdict[str, int] = defaultdict(lambda: len(self._column))
        self._indices, self._counts, self._row_ends = array("i"), array("i"), array("q", [0])

    def add(self, terms: Iterable[str]) -> None:
        counts = Counter(terms)
        self._indices.extend(map(self._column.__getitem__, counts))
        self._counts.extend(counts.values())
        self._row_ends.append(len(self._indices))

    def matrix(
        self, rows: np.ndarray, without: Collection[str] = ()
    ) -> tuple[sparse.csr_matrix, list[str]]:
        """The given rows, and their terms in alphabetical order, whatever order they came in."""
        shape = (len(self._row_ends) - 1, len(self._column))
        counts = sparse.csr_matrix((self._counts, self._indices, self._row_ends), shape=shape)[rows]
        is_used = counts.getnnz(axis=0) > 0
        terms = sorted(
            term for term, column in self._column.items() if is_used[column] and term not in without
        )
        counts = counts[:, [self._column[term] for term in terms]]
        counts.sort_indices()
        return counts, terms

    def numbers(self) -> set[str]:
        """The terms made of digits alone."""
        return {term for term in self._column if term.isnumeric()}
