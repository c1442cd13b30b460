"""Find the stretches of a text that spell a known name, in any case or punctuation."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, compress
from typing import NamedTuple

from biotopics.literature.lexicon import name_key

_TOKEN = re.compile(r"(\w+)")
_HYPHENS = ("-", "‐", "‑", "–", "−", "- ", " -", "'-", ")-")
_JOINS = {*_HYPHENS, " ", "\u2009", "\u00a0", "/", ".", ",", "'", "(", ")", " (", ") "}
_FUNCTION_WORDS = {
    *("a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "has", "in", "is", "it"),
    *("no", "not", "of", "on", "or", "that", "the", "these", "this", "to", "was", "we", "with"),
}
_NO_NAME: frozenset[str] = frozenset()

token_key = cache(name_key)  # holds one entry for each distinct word, as the corpus does


class Text:
    """A text cut into tokens. `gaps[i]` stands before `tokens[i]`, and one more gap ends it."""

    def __init__(self, text: str) -> None:
        self.string = text
        pieces = _TOKEN.split(text)
        self.gaps, self.tokens = pieces[::2], pieces[1::2]
        offsets = list(accumulate(map(len, pieces)))
        self.starts, self.ends = offsets[:-1:2], offsets[1::2]
        self.keys = list(map(token_key, self.tokens))

    def span(self, first: int, last: int) -> str:
        return self.string[self.starts[first] : self.ends[last]]

    def place(self, match: "Match") -> tuple[int, int]:
        """Where a match starts and ends, in characters."""
        return self.starts[match.first], self.ends[match.last]


class Match(NamedTuple):
    """Tokens `first` to `last`, both included, which spell the name with this key."""

    first: int
    last: int
    key: str
    text: str


class Matcher:
    """Leftmost-longest matching in a trie of name keys, whose nodes are built when first needed."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._sorted = sorted({key for key in keys if len(key) > 1 and not key.isdigit()})
        self._node = cache(self._next_letters)
        self._root = cache(self._node_of_first_token)

    def find(self, text: Text) -> list[Match]:
        matches: list[Match] = []
        free = 0
        nodes = list(map(self._root, text.tokens))
        following = [*text.keys[1:], ""]
        for first in compress(range(len(nodes)), nodes):
            node = nodes[first]
            leads_on = "" in node or following[first][:2] in node  # most words do not
            if leads_on and first >= free and (match := self._longest(text, first, node)):
                matches.append(match)
                free = match.last + 1
        return matches

    def _next_letters(self, prefix: str) -> frozenset[str]:
        """The next one and two letters of the names that begin so; "" if one ends here."""
        low, high = (bisect_left(self._sorted, prefix + end) for end in ("", "\U0010ffff"))
        start = len(prefix)
        pairs = {key[start : start + 2] for key in self._sorted[low:high]}
        return frozenset(pairs | {pair[:1] for pair in pairs}) or _NO_NAME

    def _node_of_first_token(self, token: str) -> frozenset[str]:
        is_function_word = token.lower() in _FUNCTION_WORDS and not token.isupper()
        key = token_key(token)
        return self._node(key) if key and not is_function_word else _NO_NAME

    def _longest(self, text: Text, first: int, node: frozenset[str]) -> Match | None:
        longest = None
        keys = text.keys
        last, key = first, keys[first]
        while True:
            if "" in node and (last == first or _can_end(text, first, last)):
                longest = Match(first, last, key, text.span(first, last))
            last += 1
            if last == len(keys) or keys[last][:2] not in node or text.gaps[last] not in _JOINS:
                return longest
            key += keys[last]
            node = self._node(key)


def _can_end(text: Text, first: int, last: int) -> bool:
    """A name does not end in "as" or "a", and leaves no bracket open; "(IL)-6" closes its own."""
    if text.tokens[last] in _FUNCTION_WORDS and text.gaps[last].endswith(" "):
        return False
    span = text.span(first, last)
    opened_before = text.gaps[first].endswith(" (")
    return span.count(")") - span.count("(") in (0, opened_before)
