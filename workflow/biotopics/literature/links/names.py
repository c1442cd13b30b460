"""Entities by any of their names: those that a user asks for, and those that may be one protein."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from scipy import sparse

from biotopics.literature.lexicon import name_key
from biotopics.literature.links.pairs import comention_graph

# "IL-2 gene" and "human IL-2 protein" are IL-2.
PADDING = re.compile(
    r"\b(?:genes?|proteins?|mrna|cdna|molecules?|subunits?|complex|human|mouse|murine|rat|of)\b"
)
MIN_INITIALS = 3


class Names:
    """An index of the entities' names. `others` holds each one's further names, joined by "|"."""

    def __init__(self, entities: np.ndarray, others: Iterable[str]) -> None:
        self.entities = entities
        self._names = [
            [term, *filter(None, names.split("|"))]
            for term, names in zip(entities, others, strict=True)
        ]
        self._owners = self._index(lambda names: {_key(name) for name in names})

    def find(self, name: str) -> list[int]:
        """The entity shown under this name, or else every entity that also goes by it."""
        shown = [n for n, term in enumerate(self.entities) if term.lower() == name.strip().lower()]
        return shown or self._owners.get(_key(name), [])

    def suggest(self, name: str) -> list[str]:
        """Entities with a name that is spelt much like this one."""
        close = difflib.get_close_matches(_key(name), self._owners)
        return list(dict.fromkeys(self.entities[self._owners[key][0]] for key in close))

    def namesakes(self) -> sparse.csr_array:
        """The graph of entities that may be one protein.

        They share a name, or the name that one is shown under shortens to a name of the other.
        This errs towards joining: it costs a few good pairs, where a miss would top the list.
        """
        owners = self._index(lambda names: {*map(_key, names), *_short_forms(names[0])})
        cells = [(row, number) for row, numbers in enumerate(owners.values()) for number in numbers]
        shape = len(owners), len(self.entities)
        return comention_graph(sparse.csr_array((np.ones(len(cells)), np.transpose(cells)), shape))

    def _index(self, keys_of: Callable[[list[str]], set[str]]) -> dict[str, list[int]]:
        owners = defaultdict(list)
        for number, names in enumerate(self._names):
            for key in keys_of(names):
                owners[key].append(number)
        return dict(owners)


def _key(name: str) -> str:
    return name_key(PADDING.sub("", name.lower())) or name.lower()


def _short_forms(name: str) -> set[str]:
    """Keys for the initials ("activator protein-1" is AP-1), and for each part of "p56(lck)"."""
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"\(.*?\)|\bof\b", " ", name))
    initials = "".join(word if word.isupper() or word.isdigit() else word[0] for word in words)
    parts = [initials, *re.split(r"[/()]", name)]
    return {key for key in map(_key, parts) if len(key) >= MIN_INITIALS}
