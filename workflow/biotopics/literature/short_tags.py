"""Check a file's own gene tags where they are most often wrong: on very short aliases.

Automatic taggers take NAC (N-acetylcysteine) for XK, and the unit muM for LXN. Such a mistake
recurs in one kind of abstract, so the false gene gains partners and tops the hypotheses.
Each abstract is judged alone, so no period has a say in another.
"""

from collections.abc import Iterable, Iterator

from biotopics.literature.abbreviations import find_definitions
from biotopics.literature.lexicon import MAX_SHORT_NAME, MIN_FIT, Lexicon, name_key
from biotopics.literature.records import GENE, Abstract, Dropped, Mention
from biotopics.literature.usage import UNSEEN, usage_key

NO_GENE = "short name, probably no gene"
OTHER_GENE = "short name, moved to its usual gene"


def check_short_tags(
    abstracts: Iterable[Abstract], lexicon: Lexicon, dropped: list[Dropped]
) -> Iterator[Abstract]:
    """Remove or correct the short tags that nothing supports, and list each in `dropped`."""
    for abstract in abstracts:
        spelt_out = {
            id_ for m in abstract.mentions if len(m.text) > MAX_SHORT_NAME for id_ in m.ids
        }
        kept = []
        for mention in abstract.mentions:
            symbol = None if spelt_out.intersection(mention.ids) else _aliased(mention, lexicon)
            if symbol is None or symbol in (meant := _meant(mention, symbol, abstract, lexicon)):
                kept.append(mention)
                continue
            if meant:
                kept.append(mention._replace(ids=meant))
            reason, detail = OTHER_GENE if meant else NO_GENE, f"{mention.text} tagged as {symbol}"
            dropped.append(Dropped("mention", abstract.id, reason, detail=detail))
        yield abstract._replace(mentions=tuple(kept))


def _aliased(mention: Mention, lexicon: Lexicon) -> str | None:
    """The one gene that a short mention is tagged as, unless the mention is its very symbol."""
    if mention.type != GENE or len(mention.text) > MAX_SHORT_NAME or len(mention.ids) != 1:
        return None
    symbol = lexicon.symbol_of_id.get(mention.ids[0])
    return symbol if symbol and name_key(symbol) != name_key(mention.text) else None


def _meant(mention: Mention, symbol: str, abstract: Abstract, lexicon: Lexicon) -> tuple[str, ...]:
    """The genes that a name tagged as `symbol` stands for, by its definition or else its usage."""
    for definition in find_definitions(abstract.text):
        if definition.short == mention.text:
            if lexicon.fit(definition.long, symbol) >= MIN_FIT:
                return (symbol,)
            return lexicon.symbols_as_defined(definition.short, definition.long)
    key = name_key(mention.text)
    usage = lexicon.usage.get(usage_key(key, mention.text), UNSEEN)
    if usage.seen == 0:
        is_listed = any(name.symbol == symbol for name in lexicon.names.get(key, []))
        return (symbol,) if is_listed else ()
    is_usually_a_gene = 2 * usage.tagged >= usage.seen
    if is_usually_a_gene or symbol in usage.symbols:
        return usage.symbols or (symbol,)
    return ()
