"""The evidence for and against a candidate, as named features that `weights.tsv` weighs."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from biotopics.literature.lexicon import Lexicon
from biotopics.literature.tagger.candidates import Candidate
from biotopics.literature.tagger.matching import Match, Text
from biotopics.literature.usage import Usage

_MOLECULAR_WORDS = {
    *("gene", "genes", "protein", "proteins", "expression", "expressed", "mrna", "receptor"),
    *("kinase", "mutation", "mutations", "signaling", "signalling", "transcription", "promoter"),
    *("phosphorylation", "knockdown", "knockout", "overexpression", "enzyme", "binding"),
    *("antibody", "inhibitor", "pathway", "polymorphism", "cytokines", "upregulated"),
}
_FORMULA = re.compile(r"((C|H|N|S|P|Ti|Si|Fe|Al|Mn|Zn)\d?){1,3}(O|H|Cl)[2-4]")  # NO3, TiO2, NH4


def of_spelling(candidate: Candidate) -> list[str]:
    """What holds for a name in any abstract: its looks, the lexicon's word, and its usage."""
    shape, source, usage = _shape(candidate.text), _source(candidate), _usage(candidate.usage)
    return [
        "any",
        f"shape {shape}",
        f"source {source}",
        f"usage {usage}",
        f"shape {shape}, source {source}",
        f"shape {shape}, usage {usage}",
        f"source {source}, usage {usage}",
        f"ending {candidate.key[-3:]}",
    ]


class Context:
    """The evidence that one abstract adds."""

    def __init__(self, text: Text, candidates: list[Candidate], lexicon: Lexicon) -> None:
        self._text, self._lexicon = text, lexicon
        self._keys = [*text.keys, ""]  # the empty word stands before the first and after the last
        self._tokens = [*text.tokens, ""]
        self._names_of_symbol = Counter(c.claims[0].symbol for c in candidates if c.claims)
        self._molecular = f"molecular words {_step(len(_MOLECULAR_WORDS.intersection(text.keys)))}"
        self._clear_genes = f"clear genes {_step(sum(map(_is_clear_gene, candidates)))}"

    def of_name(self, candidate: Candidate) -> list[str]:
        """What holds for all of a name's occurrences: the subject, a definition, its company."""
        shape = _shape(candidate.text)
        features = [
            self._molecular,
            self._clear_genes,
            f"shape {shape}, {self._molecular}",
            f"shape {shape}, {self._clear_genes}",
            f"occurs {_step(len(candidate.matches))}",
        ]
        if candidate.claims and self._names_of_symbol[candidate.claims[0].symbol] > 1:
            features.append("has a synonym here")
        if candidate.definition or candidate.short_form:
            features += self._of_definition(candidate)
        for match in candidate.matches:
            features.append(f"ever after {self._keys[match.first - 1]}")
            features.append(f"ever before {self._keys[match.last + 1]}")
        return list(dict.fromkeys(features))

    def of_occurrence(self, match: Match) -> list[str]:
        """The words and punctuation on each side of one occurrence."""
        before, after, gaps = match.first - 1, match.last + 1, self._text.gaps
        left, right = gaps[match.first][-2:], gaps[after][:2]
        return [
            f"left [{self._keys[before]}{left}]",
            f"right [{right}{self._keys[after]}]",
            f"left shape [{_shape(self._tokens[before])}{left}]",
            f"right shape [{right}{_shape(self._tokens[after])}]",
        ]

    def _of_definition(self, candidate: Candidate) -> Iterator[str]:
        """What the definition says, and how well it fits the genes that have this abbreviation."""
        short = candidate.short_form or candidate
        symbols = {claim.symbol for claim in short.claims} | set(short.usage.symbols)
        fit = max((self._lexicon.fit(short.definition, symbol) for symbol in symbols), default=-1)
        defined = f"{'long' if candidate.short_form else 'short'} form, fit {round(3 * fit)}"
        yield defined
        yield f"shape {_shape(candidate.text)}, {defined}"
        yield f"usage {_usage(candidate.usage)}, {defined}"
        words = re.findall(r"[a-z]{3,}", short.definition.lower()) or [""]
        yield from (f"definition has {word}" for word in words)
        yield f"definition ends {words[-1][-3:]}"
        if partner := candidate.long_form or candidate.short_form:
            side = "long" if candidate.long_form else "short"
            yield f"its {side} form, source {_source(partner)}"
            yield f"its {side} form, usage {_usage(partner.usage)}"
            yield f"its {side} form, shape {_shape(partner.text)}"


def _step(count: int) -> int:
    """Counts on a coarse scale: 0, 1, 2-3, 4-7, and 8 or more."""
    return min(count.bit_length(), 4)


def _is_clear_gene(candidate: Candidate) -> bool:
    if candidate.usage.seen:
        return candidate.usage.tagged > 0.8 * candidate.usage.seen
    is_symbol = bool(candidate.claims) and candidate.claims[0].symbol == candidate.text
    return is_symbol and len(candidate.text) > 3


@cache
def _shape(text: str) -> str:
    """The pattern of case and digits: "AA9" for IL6, "Aa9" for Pax6, "phrase" for several words."""
    if " " in text or len(text) > 12:
        return "phrase" if " " in text else "long"
    if _FORMULA.fullmatch(text):
        return "formula"
    if text.isalpha() and (text.isupper() or text[1:].islower()):
        case = "upper" if text.isupper() else "lower" if text.islower() else "title"
        return f"{case}{min(len(text), 6)}"
    classes = "".join(
        "A" if c.isupper() else "a" if c.isalpha() else "9" if c.isdigit() else "-" for c in text
    )
    return re.sub(r"([a9-])\1+|(AA)A+", r"\1\2", classes)[:5]


def _source(candidate: Candidate) -> str:
    """The kind of name that the lexicon has, and how closely the text follows its spelling."""
    if not candidate.claims:
        return "none"
    best = candidate.claims[0]
    spellings = [claim.spelling for claim in candidate.claims]
    if candidate.text in spellings:
        likeness = "exact"
    elif candidate.text.lower() in map(str.lower, spellings):
        likeness = "other case"
    else:
        likeness = "other spelling"
    return f"{'noncoding ' * best.is_noncoding}{best.standing.name.lower()} {likeness}"


@cache
def _usage(usage: Usage) -> str:
    if not usage.seen:
        return "unseen"
    return f"{round(4 * usage.tagged / usage.seen)}/4 of {_step(usage.seen)}"
