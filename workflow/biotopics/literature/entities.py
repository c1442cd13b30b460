"""Decide which mentions are the same entity, and what to call it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from biotopics.literature.lexicon import Lexicon, name_key
from biotopics.literature.records import Mention

Votes = defaultdict[str, Counter[str]]


class EntityNames:
    """Names for mentions, learned from the training period alone so that the test cannot leak.

    An id that the lexicon knows gives its symbol. Any other id (another species', say) takes the
    symbol that its mentions' texts most often stand for, so that mouse Il6 joins IL6. A mention
    with no id takes the entity that its text most often had, or else the lexicon's. What is left
    goes by its commonest spelling.
    """

    def __init__(self, training: Iterable[Mention], lexicon: Lexicon, join_species: bool) -> None:
        self._lexicon = lexicon
        self._training = mentions = list(training)
        spellings: Votes = defaultdict(Counter)
        for mention in mentions:
            spellings[name_key(mention.text)][mention.text] += 1
        self._spelling = _winners(spellings)

        self._of_id = dict(lexicon.symbol_of_id)
        self._of_key = self._vote_on_texts(mentions)
        self._of_id.update(self._vote_on_ids(mentions, join_species))
        self._of_key = self._vote_on_texts(mentions) | self._of_key

    def __call__(self, mention: Mention) -> list[str]:
        """The entities that a mention names: two for "ERK1/2"."""
        named = {self._of_id[id_] for id_ in mention.ids if id_ in self._of_id}
        if named:
            return sorted(named)
        return [self._symbol(mention.text) or self._common_spelling(mention.text)]

    def spellings(self, entities: Iterable[str]) -> dict[str, list[str]]:
        """Each entity's names: its own, the lexicon's, and those of its training mentions."""
        found = {entity: {entity} for entity in entities}
        for claims in self._lexicon.names.values():
            for claim in claims:
                if claim.symbol in found:
                    found[claim.symbol].add(claim.spelling)
        for mention in self._training:
            entity, *others = self(mention)
            if entity in found and not others:
                found[entity].add(mention.text)
        return {entity: sorted(names) for entity, names in found.items()}

    def _symbol(self, text: str) -> str | None:
        if text in self._lexicon.symbols:
            return text
        return self._of_key.get(name_key(text)) or self._lexicon.symbol(text)

    def _common_spelling(self, text: str) -> str:
        return self._spelling.get(name_key(text), text)

    def _vote_on_texts(self, mentions: list[Mention]) -> dict[str, str]:
        votes: Votes = defaultdict(Counter)
        for mention in mentions:
            if len(mention.ids) == 1 and mention.ids[0] in self._of_id:
                votes[name_key(mention.text)][self._of_id[mention.ids[0]]] += 1
        return _winners(votes)

    def _vote_on_ids(self, mentions: list[Mention], join_species: bool) -> dict[str, str]:
        symbols: Votes = defaultdict(Counter)
        spellings: Votes = defaultdict(Counter)
        for mention in mentions:
            if len(mention.ids) == 1 and mention.ids[0] not in self._of_id:
                spellings[mention.ids[0]][self._common_spelling(mention.text)] += 1
                if symbol := self._symbol(mention.text):
                    symbols[mention.ids[0]][symbol] += 1
        names = _winners(spellings) | _winners(symbols)
        if join_species:
            return names
        # Two chemicals or diseases may share an abbreviation and still be two.
        uses = Counter(names.values())
        return {id_: name if uses[name] == 1 else f"{name} ({id_})" for id_, name in names.items()}


def _winners(votes: Votes) -> dict[str, str]:
    """The commonest choice for each key; ties go to the first in the alphabet."""
    return {key: max(sorted(tally), key=tally.__getitem__) for key, tally in votes.items()}


def outermost(mentions: Iterable[Mention]) -> list[Mention]:
    """Mentions that do not overlap, in order: "IL-2 receptor" is not also a mention of IL-2."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
        elif mention[:2] == kept[-1][:2]:  # some files give each id of a mention its own line
            kept[-1] = mention._replace(ids=tuple(sorted({*kept[-1].ids, *mention.ids})))
    return kept
