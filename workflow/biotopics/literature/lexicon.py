"""The names of each gene, from HGNC, NCBI's gene_info or a user's own table."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from biotopics.errors import InputError
from biotopics.literature.usage import UNSEEN, Usage, read_usage, usage_key
from biotopics.reading.columns import read_columns
from biotopics.reading.sources import explain_damage, open_sources

COLUMNS = {
    "symbol": ("symbol", "approved symbol", "gene symbol", "marker symbol", "entity"),
    "name": ("name", "approved name", "description", "gene name", "marker name"),
    "aliases": ("alias symbol", "alias symbols", "synonyms", "synonym", "aliases", "alias"),
    "previous": ("prev symbol", "previous symbols"),
    "alias_names": ("alias name", "alias names", "other designations"),
    "previous_names": ("prev name", "previous name"),
    "id": ("entrez id", "ncbi gene id", "geneid", "gene id", "mesh id"),
    "group": ("locus group", "type of gene"),
    "hgnc": ("hgnc id",),
}
MIN_FIT = 0.5  # the share of a definition's words that a gene's names must hold
MAX_SHORT_NAME = 3  # characters; so short an alias often means something else

# Papers write IL-1β, IL-1beta and IL1B, and factor VIII or factor 8.
_GREEK = {
    "alpha": "a", "beta": "b", "gamma": "g", "delta": "d", "epsilon": "e", "zeta": "z",
    "theta": "q", "kappa": "k", "α": "a", "β": "b", "γ": "g", "δ": "d", "ε": "e", "ζ": "z",
    "θ": "q", "κ": "k", "ß": "b", "ɑ": "a", "ĸ": "k",
}  # fmt: skip
_ROMAN = {"ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8", "ix": "9"}
_SPELLINGS = {**_GREEK, **_ROMAN, "tumour": "tumor"}
_SPELLING = re.compile("|".join([*_GREEK, "tumour", rf"\b(?:{'|'.join(_ROMAN)})\b"]))
_WORD = re.compile(r"[a-z]{3,}")
_PUNCTUATION = re.compile(r"[\W_]+")


def name_key(name: str) -> str:
    """What a name's spellings share: "IL-1β", "Il1b" and "IL 1 beta" all give "il1b"."""
    spelt = _SPELLING.sub(lambda match: _SPELLINGS[match[0]], name.lower())
    return _PUNCTUATION.sub("", spelt)


class Standing(IntEnum):
    """How strong a claim a gene has on a name. The lowest wins."""

    SYMBOL = 0
    NAME = 1
    ALIAS = 2
    ALIAS_NAME = 3


class Name(NamedTuple):
    """One name of one gene."""

    is_noncoding: bool  # first, since a name in a paper rarely means a pseudogene or a locus
    standing: Standing
    symbol: str
    spelling: str


@dataclass
class Lexicon:
    names: dict[str, list[Name]]  # by `name_key`, the strongest claim first
    symbol_of_id: dict[str, str]
    is_hgnc: bool = False
    usage: Mapping[str, Usage] = field(default_factory=dict)

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """Every name of each symbol."""
        spellings = defaultdict(list)
        for names in self.names.values():
            for name in names:
                spellings[name.symbol].append(name.spelling)
        return dict(spellings)

    def fit(self, phrase: str, symbol: str) -> float:
        """The share of a phrase's words that occur, by their beginnings, in a gene's names."""
        names = " ".join(self.spellings.get(symbol, [])).lower()
        words = _WORD.findall(phrase.lower())
        return sum(word[:5] in names for word in words) / max(len(words), 1)

    def symbols(self, text: str) -> tuple[str, ...]:
        """The genes that a name stands for: none if it is unknown or ambiguous, two for ERK1/2."""
        if text in self.spellings:
            return (text,)
        key = name_key(text)
        usual = self.usage.get(usage_key(key, text), UNSEEN).symbols
        if usual and self.is_hgnc:
            return usual
        claims = [claim for claim in self.names.get(key, []) if not self._is_weak(claim, text)]
        strongest = {claim.symbol for claim in claims if claim[:2] == claims[0][:2]}
        return tuple(strongest) if len(strongest) == 1 else ()

    def _is_weak(self, claim: Name, text: str) -> bool:
        """HGNC keeps every alias ever used, so NAC is XK there, and the viral Tax is CNTN2."""
        is_word = text.isalpha() and text.istitle() and claim.spelling.isupper()
        is_short = len(text) <= MAX_SHORT_NAME
        return self.is_hgnc and claim.standing == Standing.ALIAS and (is_short or is_word)

    def symbols_as_defined(self, short: str, long: str) -> tuple[str, ...]:
        """The genes behind an abbreviation, given what it stands for.

        CAT is the catalase gene, but not where it abbreviates chloramphenicol acetyltransferase.
        """
        if symbols := self.symbols(long):
            return symbols
        usual = self.symbols(short)
        if any(self.fit(long, symbol) >= MIN_FIT for symbol in usual):
            return usual
        claimants = sorted({claim.symbol for claim in self.names.get(name_key(short), [])})
        best = max(claimants, key=lambda symbol: self.fit(long, symbol), default=None)
        return (best,) if best and self.fit(long, best) >= MIN_FIT else ()


def read_lexicon(path: str | Path) -> Lexicon:
    """Read a table with a `symbol` column and any of `name`, `synonyms` and `gene_id`."""
    names = defaultdict(list)
    symbol_of_id = {}
    for source in open_sources(Path(path)):
        with explain_damage(source.name):
            for number, cells in read_columns(source, COLUMNS, required="symbol"):
                _check_symbol(cells["symbol"], f"{source.name}, line {number}")
                for name in _names(cells):
                    names[name_key(name.spelling)].append(name)
                if identifier := cells.get("id", "").removesuffix(".0"):
                    symbol_of_id[identifier.upper().removeprefix("MESH:")] = cells["symbol"]
    names.pop("", None)
    if not names:
        raise InputError(f"{path}: the lexicon has no rows. List one symbol a row.")
    ranked = {key: sorted(claims) for key, claims in names.items()}
    return Lexicon(ranked, symbol_of_id, is_hgnc="hgnc" in cells, usage=read_usage())


def _check_symbol(symbol: str, place: str) -> None:
    if not symbol:
        raise InputError(f"{place}: the symbol is empty. Fill it in, or delete the row.")
    if re.fullmatch(r"\d\d?-(Mar|Sep|Oct|Dec|Feb)|\d{4}-\d\d-\d\d.*", symbol):
        raise InputError(
            f"{place}: a spreadsheet has turned the symbol into the date {symbol}. "
            "Format the column as text and type the symbol again."
        )


def _names(cells: dict[str, str]) -> Iterator[Name]:
    is_noncoding = not cells.get("group", "protein").lower().startswith("protein")
    listed = {
        Standing.SYMBOL: [cells["symbol"]],
        Standing.NAME: [cells.get("name", "")],
        Standing.ALIAS: _split_list(cells.get("aliases", ""), cells.get("previous", "")),
        Standing.ALIAS_NAME: (
            f"{cells.get('alias_names', '')}|{cells.get('previous_names', '')}".split("|")
        ),
    }
    for standing, spellings in listed.items():
        for spelling in filter(None, map(str.strip, spellings)):
            yield Name(is_noncoding, standing, cells["symbol"], spelling)


def _split_list(*cells: str) -> list[str]:
    """Split at bars or, in a cell without one, at semicolons and commas (but not in "1,2-diol")."""
    return [
        item
        for cell in cells
        for item in (cell.split("|") if "|" in cell else re.split(r";|,(?!\d)", cell))
    ]
