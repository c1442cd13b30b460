"""Made-up abstracts with planted topics and protein links, for the demo and the tests.

Proteins form small complexes, and each complex belongs to a topic. An abstract names two members
of one complex, and sometimes a bystander from the same topic. Some of a complex's pairs are first
named together in the second year: those are the links to predict. Every name is invented.
"""

from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from biotopics.literature.records import GENE, Abstract, Mention
from biotopics.simulate import random_topics, simulate_counts

YEARS = (2002, 2003)
STOP_WORDS = ("the", "of", "and", "in", "with")
COMPLEX_SIZE = 6
LATE_SHARE = 0.4  # of a complex's pairs, which the first year never names together

_SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]


class Protein(NamedTuple):
    id: str
    symbol: str
    alias: str


@dataclass(frozen=True)
class Literature:
    abstracts: list[Abstract]
    proteins: list[Protein]
    links: list[tuple[str, str]]  # every pair of symbols within a complex
    topic_of_protein: dict[str, int]


def simulate_literature(
    n_abstracts: int = 1200, n_topics: int = 8, complexes_a_topic: int = 3, seed: int = 0
) -> Literature:
    """Draw abstracts of about 60 words, the first half from 2002 and the rest from 2003."""
    rng = np.random.default_rng(seed)
    words = _invent_words(60 * n_topics, rng)
    topics = random_topics(n_topics, len(words), concentration=0.05, seed=seed)
    planted = simulate_counts(topics, n_abstracts, length=60, covariance=9.0, seed=seed)

    members = np.arange(n_topics * complexes_a_topic * COMPLEX_SIZE)
    proteins = [_invent_protein(number) for number in range(len(members))]
    by_topic = members.reshape(n_topics, -1)
    pairs = np.array(
        [pair for group in members.reshape(-1, COMPLEX_SIZE) for pair in combinations(group, 2)]
    ).reshape(n_topics, -1, 2)
    interest = rng.lognormal(sigma=0.5, size=len(members))[pairs].prod(axis=2)
    is_known_early = rng.random(interest.shape) > LATE_SHARE

    abstracts = []
    for row, counts in enumerate(planted.counts.toarray()):
        is_late = row >= n_abstracts // 2
        topic = rng.choice(n_topics, p=planted.doc_topic[row])
        weights = interest[topic] * (is_late | is_known_early[topic])
        named = list(rng.choice(pairs[topic], p=weights / weights.sum()))
        if rng.random() < 0.2:
            named.append(rng.choice(by_topic[topic]))
        tokens = [*np.repeat(words, counts), *STOP_WORDS, *(proteins[n] for n in 2 * named)]
        text, mentions = _compose([tokens[i] for i in rng.permutation(len(tokens))], rng)
        abstracts.append(Abstract(str(row + 1), YEARS[is_late], text, mentions))

    return Literature(
        abstracts=abstracts,
        proteins=proteins,
        links=[(proteins[a].symbol, proteins[b].symbol) for a, b in pairs.reshape(-1, 2)],
        topic_of_protein={proteins[n].symbol: t for t, row in enumerate(by_topic) for n in row},
    )


def _invent_words(n_words: int, rng: np.random.Generator) -> list[str]:
    chosen = rng.choice(len(_SYLLABLES) ** 3, size=n_words, replace=False)
    syllables = np.transpose(np.unravel_index(chosen, [len(_SYLLABLES)] * 3))
    return ["".join(_SYLLABLES[place] for place in word) for word in syllables]


def _invent_protein(number: int) -> Protein:
    """The symbol shows the planted complex: SIMB1 to SIMB6 belong together."""
    group, member = divmod(number, COMPLEX_SIZE)
    letters = chr(ord("A") + group % 26) * (1 + group // 26)
    return Protein(str(number + 1), f"SIM{letters}{member + 1}", f"Mock-{number + 1}")


def _compose(
    tokens: list[str | Protein], rng: np.random.Generator
) -> tuple[str, tuple[Mention, ...]]:
    """Write the tokens out, a protein under either of its names."""
    text = "Simulated abstract. "
    mentions = []
    for token in tokens:
        if isinstance(token, Protein):
            name = token.alias if rng.random() < 0.3 else token.symbol
            mentions.append(Mention(len(text), len(text) + len(name), name, GENE, (token.id,)))
            text += f"{name} protein "
        else:
            text += f"{token} "
    return text.rstrip() + ".", tuple(mentions)
