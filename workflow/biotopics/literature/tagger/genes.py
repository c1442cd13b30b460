"""Tag the genes and proteins in a text.

Matching a lexicon finds the candidates, many of which are no genes ("MRI", "spatial"). A logistic
regression then judges each by its case and shape, by how annotated abstracts use the name, by what
the abstract defines it as, and by its context. `training.py` fits that model.
"""

import csv
from collections.abc import Mapping
from functools import cache
from itertools import repeat
from pathlib import Path

from biotopics.literature.lexicon import Lexicon
from biotopics.literature.records import GENE, Mention
from biotopics.literature.tagger.candidates import Candidate, CandidateFinder
from biotopics.literature.tagger.evidence import Context, of_spelling
from biotopics.literature.tagger.matching import Text

WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")


class GeneTagger:
    """Call it on a text to get its mentions. Their ids are the lexicon's symbols.

    A gene's name that no single symbol claims is tagged with no id.
    """

    def __init__(self, lexicon: Lexicon, weights: Mapping[str, float] | None = None) -> None:
        self._lexicon = lexicon
        self._finder = CandidateFinder(lexicon)
        self._weights = read_weights() if weights is None else weights
        self._priors: dict[str, float] = {}
        self._symbols_of_name = cache(lexicon.symbols)

    def __call__(self, string: str) -> tuple[Mention, ...]:
        text = Text(string)
        candidates = self._finder.find(text)
        context = Context(text, candidates, self._lexicon)
        mentions = []
        for candidate in candidates:
            shared = self._prior(candidate) + self._log_odds(context.of_name(candidate))
            places = [
                text.place(match)
                for match in candidate.matches
                if shared + self._log_odds(context.of_occurrence(match)) > 0
            ]
            if places:
                symbols = self._symbols(candidate)
                mentions += [Mention(a, b, string[a:b], GENE, symbols) for a, b in places]
        return tuple(sorted(mentions))

    def _prior(self, candidate: Candidate) -> float:
        if candidate.text not in self._priors:
            self._priors[candidate.text] = self._log_odds(of_spelling(candidate))
        return self._priors[candidate.text]

    def _log_odds(self, features: list[str]) -> float:
        return sum(map(self._weights.get, features, repeat(0.0)))

    def _symbols(self, candidate: Candidate) -> tuple[str, ...]:
        short = candidate.short_form or candidate
        if short.definition:
            return self._lexicon.symbols_as_defined(short.text, short.definition)
        return self._symbols_of_name(candidate.text)


def read_weights(path: Path = WEIGHTS_FILE) -> dict[str, float]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {row["feature"]: float(row["weight"]) for row in rows}


def write_weights(weights: Mapping[str, float], path: Path = WEIGHTS_FILE) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerows([("feature", "weight"), *sorted(weights.items())])
