"""The names in an abstract that may be genes, each with all its occurrences."""

from bisect import bisect_left
from dataclasses import dataclass, field

from biotopics.literature.abbreviations import Definition, find_definitions
from biotopics.literature.lexicon import Lexicon, Name
from biotopics.literature.tagger.matching import Match, Matcher, Text, token_key
from biotopics.literature.usage import UNSEEN, Usage, usage_key

_LONGEST_NAME = 11  # tokens


@dataclass(slots=True)
class Candidate:
    """A name means one thing throughout an abstract, so its occurrences share their evidence."""

    key: str
    text: str
    claims: list[Name]  # the lexicon's genes of this name
    usage: Usage
    matches: list[Match] = field(default_factory=list)
    definition: str = ""  # what the abstract says that this abbreviation stands for
    long_form: "Candidate | None" = None  # that definition, where it is itself a known name
    short_form: "Candidate | None" = None  # for a definition: its abbreviation


class CandidateFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        # Papers' own names for human genes are of no use with another species' lexicon.
        usage = lexicon.usage if lexicon.is_hgnc else {}
        learned = [name.lower() for name, use in usage.items() if use.tagged]
        self._matcher = Matcher([*lexicon.names, *learned])

    def find(self, text: Text) -> list[Candidate]:
        matches = {match.first: match for match in self._matcher.find(text)}
        definitions = find_definitions(text.string)
        for definition in definitions:
            _add_defined_names(definition, text, matches)
        candidates: dict[str, Candidate] = {}
        at_token = {}
        for first, match in sorted(matches.items()):
            name = usage_key(match.key, match.text)
            if name not in candidates:
                claims = self._lexicon.names.get(match.key, [])
                usage = self._lexicon.usage.get(name, UNSEEN)
                candidates[name] = Candidate(match.key, match.text, claims, usage)
            candidates[name].matches.append(match)
            at_token[first] = candidates[name]
        for definition in definitions:
            _link(definition, text, at_token)
        return list(candidates.values())


def _tokens_of(text: Text, start: int, length: int) -> tuple[int, int]:
    return bisect_left(text.starts, start), bisect_left(text.starts, start + length) - 1


def _add_defined_names(definition: Definition, text: Text, matches: dict[int, Match]) -> None:
    """Where either side of a definition is a known name, make the other side a match too."""
    long_first, long_last = _tokens_of(text, definition.long_start, len(definition.long))
    short_first, short_last = _tokens_of(text, definition.short_start, len(definition.short))
    inside = [matches[first] for first in range(long_first, long_last + 1) if first in matches]
    long_is_known = bool(inside) and (inside[0].first, inside[0].last) == (long_first, long_last)
    short = matches.get(short_first)
    if short is None:
        if long_is_known:
            _add_occurrences(text, short_first, short_last, matches)
    elif not _is_covered(long_first, matches) and all(m.last <= long_last for m in inside):
        for match in inside:
            del matches[match.first]
        if short.last > short_last:  # "interleukin (IL)-6" is one mention, of IL-6
            del matches[short_first]
            matches[long_first] = short._replace(first=long_first, text=short.text.replace(")", ""))
        else:
            key = "".join(text.keys[long_first : long_last + 1])
            matches[long_first] = Match(long_first, long_last, key, definition.long)


def _is_covered(token: int, matches: dict[int, Match]) -> bool:
    """Whether a match that begins earlier reaches this token."""
    earlier = matches.keys() & range(token - _LONGEST_NAME, token)
    return any(matches[first].last >= token for first in earlier)


def _add_occurrences(text: Text, first: int, last: int, matches: dict[int, Match]) -> None:
    tokens = text.tokens[first : last + 1]
    spelling = text.span(first, last)
    for start in [place for place, token in enumerate(text.tokens) if token == tokens[0]]:
        end = start + len(tokens)
        is_free = not any(place in matches for place in range(start, end))
        if text.tokens[start:end] == tokens and is_free and not _is_covered(start, matches):
            matches[start] = Match(start, end - 1, token_key(spelling), spelling)


def _link(definition: Definition, text: Text, at_token: dict[int, Candidate]) -> None:
    short = at_token.get(bisect_left(text.starts, definition.short_start))
    if short is None or short.key != token_key(definition.short):
        return
    short.definition = definition.long
    long = at_token.get(bisect_left(text.starts, definition.long_start))
    if long is not None and long is not short and long.key == token_key(definition.long):
        short.long_form, long.short_form = long, short
