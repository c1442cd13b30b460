"""Check a file's own gene tags where they are most often wrong: on aliases that stand alone.

Automatic taggers take NAC (N-acetylcysteine) for XK, the unit muM for LXN, and PARP for COL11A2.
Such a mistake recurs in one kind of abstract, so the false gene gains partners and tops the
hypotheses. Each abstract is judged alone, so no period has a say in another.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from biotopics.literature.abbreviations import find_definitions
from biotopics.literature.lexicon import MAX_SHORT_NAME, MIN_FIT, Lexicon, name_key
from biotopics.literature.records import GENE, Abstract, Dropped, Mention
from biotopics.literature.usage import UNSEEN, usage_key

MIN_USES = 10  # abstracts behind a name's usual meaning, before it overrules a tag

NO_GENE = "short alias, probably no gene"
OTHER_GENE = "alias moved to its usual gene"


def check_alias_tags(
    abstracts: Iterable[Abstract], lexicon: Lexicon, dropped: list[Dropped]
) -> Iterator[Abstract]:
    """Remove or correct the tags that nothing supports, and list each in `dropped`."""
    for abstract in abstracts:
        doubted = _lone_aliases(abstract.mentions, lexicon)
        kept = []
        for mention in abstract.mentions:
            symbol = doubted.get(mention)
            if symbol is None or symbol in (meant := _meant(mention, symbol, abstract, lexicon)):
                kept.append(mention)
                continue
            if meant:
                kept.append(mention._replace(ids=meant))
            reason, detail = OTHER_GENE if meant else NO_GENE, f"{mention.text} tagged as {symbol}"
            dropped.append(Dropped("mention", abstract.id, reason, detail=detail))
        yield abstract._replace(mentions=tuple(kept))


def _lone_aliases(mentions: Iterable[Mention], lexicon: Lexicon) -> dict[Mention, str]:
    """The mentions, each with its tagged symbol, of genes that no other long name confirms."""
    by_symbol = defaultdict(list)
    for mention in mentions:
        if mention.type == GENE and len(mention.ids) == 1:
            by_symbol[lexicon.symbol_of_id.get(mention.ids[0])].append(mention)
    lone: dict[Mention, str] = {}
    for symbol, of_gene in by_symbol.items():
        if symbol is None:
            continue
        keys = {mention.text: name_key(mention.text) for mention in of_gene}
        long_keys = {key for text, key in keys.items() if len(text) > MAX_SHORT_NAME}
        if name_key(symbol) not in keys.values():
            lone |= {mention: symbol for mention in of_gene if long_keys <= {keys[mention.text]}}
    return lone


def _meant(mention: Mention, symbol: str, abstract: Abstract, lexicon: Lexicon) -> tuple[str, ...]:
    """The genes that an alias tagged as `symbol` stands for. Only a short one can be no gene."""
    key = name_key(mention.text)
    usage = lexicon.usage.get(usage_key(key, mention.text), UNSEEN)
    usual = usage.symbols if usage.symbols and usage.tagged >= MIN_USES else (symbol,)
    if len(mention.text) > MAX_SHORT_NAME:
        return usual
    for definition in find_definitions(abstract.text):
        if definition.short == mention.text:
            if lexicon.fit(definition.long, symbol) >= MIN_FIT:
                return (symbol,)
            return lexicon.symbols_as_defined(definition.short, definition.long)
    if usage.seen == 0:
        is_listed = any(name.symbol == symbol for name in lexicon.names.get(key, []))
        return (symbol,) if is_listed else ()
    is_usually_a_gene = 2 * usage.tagged >= usage.seen
    return usual if is_usually_a_gene or symbol in usage.symbols else ()
