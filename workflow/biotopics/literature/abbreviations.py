"""Abbreviations that an abstract defines, as in "magnetic resonance imaging (MRI)".

The rule is that of Schwartz and Hearst (Pacific Symposium on Biocomputing, 2003): the short form's
letters occur in the long form in order, and its first letter begins a word.
"""

import re
from typing import NamedTuple

_IN_BRACKETS = re.compile(r"[(\[]([^\W_][\w/ -]{0,10}\w)[)\],;]")
_CLAUSE_END = re.compile(r"[.;:] |[(\[]")
_REACH = 90  # characters before the bracket in which the long form may begin


class Definition(NamedTuple):
    short: str
    short_start: int
    long: str
    long_start: int


def find_definitions(text: str) -> list[Definition]:
    definitions = []
    for match in _IN_BRACKETS.finditer(text):
        short = match[1]
        if short.count(" ") > 1 or not short[0].isalpha():
            continue
        before = text[max(0, match.start() - _REACH) : match.start()]
        clause = _CLAUSE_END.split(before)[-1]
        if long := long_form(short, clause.rstrip()):
            long_start = text.rfind(long, 0, match.start())
            definitions.append(Definition(short, match.start(1), long, long_start))
    return definitions


def long_form(short: str, before: str) -> str:
    """The shortest ending of `before` that `short` can abbreviate, or "" if there is none."""
    lowered = before.lower()
    first, *others = [letter for letter in short.lower() if letter.isalnum()] or [""]
    place = len(before)
    for letter in reversed(others):
        place = lowered.rfind(letter, 0, place)
        if place < 0:
            return ""
    while (place := lowered.rfind(first, 0, place) if place > 0 else -1) >= 0:
        if place == 0 or not lowered[place - 1].isalnum():
            long = before[place:]
            is_plausible = len(long) > len(short) and long.count(" ") < len(short) + 3
            return long if is_plausible else ""
    return ""
