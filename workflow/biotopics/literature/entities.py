"""Decide which mentions are the same entity, and what to call it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from biotopics.literature.abbreviations import long_form
from biotopics.literature.lexicon import Lexicon, name_key
from biotopics.literature.records import Mention

Votes = defaultdict[str, Counter[str]]


class EntityNames:
    """Names for mentions, learned from the training period alone so that the test cannot leak.

    An id that the lexicon knows gives its symbol. Any other id (another species', say) takes the
    symbol that its mentions' texts most often stand for, so that mouse Il6 joins IL6. A mention
    with no id takes the entity that its text most often had, or what the abstracts define it as,
    or the lexicon's. What is left goes by its commonest spelling.
    """

    def __init__(
        self, training: Sequence[Sequence[Mention]], lexicon: Lexicon, join_species: bool
    ) -> None:
        self._lexicon = lexicon
        self._training = [mention for abstract in training for mention in abstract]
        spellings: Votes = defaultdict(Counter)
        for mention in self._training:
            spellings[name_key(mention.text)][mention.text] += 1
        self._spelling = _winners(spellings)

        self._of_id = {symbol: symbol for symbol in lexicon.spellings} | lexicon.symbol_of_id
        self._of_key = self._vote_on_texts()
        self._of_id.update(self._vote_on_ids(join_species))
        self._of_key = self._vote_on_texts() | self._of_key
        self._of_key = self._vote_on_definitions(training) | self._of_key

    def __call__(self, mention: Mention) -> list[str]:
        """The entities that a mention names: two for "ERK1/2"."""
        named = {self._of_id[id_] for id_ in mention.ids if id_ in self._of_id}
        return sorted(named or self._by_text(mention.text) or [self._common_spelling(mention.text)])

    def spellings(self, entities: Iterable[str]) -> dict[str, list[str]]:
        """Each entity's names: its own, the lexicon's, and those of its training mentions."""
        found = {entity: {entity, *self._lexicon.spellings.get(entity, [])} for entity in entities}
        for mention in self._training:
            entity, *others = self(mention)
            if entity in found and not others:
                found[entity].add(mention.text)
        return {entity: sorted(names) for entity, names in found.items()}

    def _by_text(self, text: str) -> tuple[str, ...]:
        voted = self._of_key.get(name_key(text))
        return (voted,) if voted else self._lexicon.symbols(text)

    def _common_spelling(self, text: str) -> str:
        return self._spelling.get(name_key(text), text)

    def _vote_on_texts(self) -> dict[str, str]:
        votes: Votes = defaultdict(Counter)
        for mention in self._training:
            if len(mention.ids) == 1 and mention.ids[0] in self._of_id:
                votes[name_key(mention.text)][self._of_id[mention.ids[0]]] += 1
        return _winners(votes)

    def _vote_on_ids(self, join_species: bool) -> dict[str, str]:
        symbols: Votes = defaultdict(Counter)
        spellings: Votes = defaultdict(Counter)
        for mention in self._training:
            if len(mention.ids) == 1 and mention.ids[0] not in self._of_id:
                spellings[mention.ids[0]][self._common_spelling(mention.text)] += 1
                for symbol in self._by_text(mention.text):
                    symbols[mention.ids[0]][symbol] += 1
        names = _winners(spellings) | _winners(symbols)
        if join_species:
            return names
        # Two chemicals or diseases may share an abbreviation and still be two.
        uses = Counter(names.values())
        return {id_: name if uses[name] == 1 else f"{name} ({id_})" for id_, name in names.items()}

    def _vote_on_definitions(self, training: Sequence[Sequence[Mention]]) -> dict[str, str]:
        """Join "protein kinase C" and "PKC" where the one stands in brackets after the other."""
        definitions: Votes = defaultdict(Counter)
        for long, short in (pair for abstract in training for pair in pairwise(abstract)):
            is_next = short.start - long.end == len(" (") and not (long.ids or short.ids)
            if is_next and long_form(short.text, long.text) == long.text:
                meanings = definitions[self._common_spelling(short.text)]
                meanings[self._common_spelling(long.text)] += 1
        names: dict[str, str] = {}
        for short_text, long_text in _winners(definitions).items():
            symbols = self._lexicon.symbols_as_defined(short_text, long_text)
            if len(symbols) > 1:
                continue
            is_misleading = bool(self._lexicon.symbols(short_text))
            name = symbols[0] if symbols else long_text if is_misleading else short_text
            names[name_key(short_text)] = names.setdefault(name_key(long_text), name)
        return names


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
