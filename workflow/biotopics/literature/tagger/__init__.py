"""Find the entities in abstracts that come without tags."""

from collections.abc import Callable, Iterable, Iterator

from biotopics.errors import InputError
from biotopics.literature.lexicon import Lexicon
from biotopics.literature.records import GENE, Abstract, Mention
from biotopics.literature.tagger.genes import GeneTagger
from biotopics.literature.tagger.plain import PlainTagger

Tagger = Callable[[str], tuple[Mention, ...]]


def tag_untagged(
    abstracts: Iterable[Abstract], lexicon: Lexicon, entity_type: str = GENE, retag: bool = False
) -> Iterator[Abstract]:
    """Tag the abstracts whose files hold no tags, or with `retag` all of them."""
    tagger = None  # built only if needed, since that takes a moment
    for abstract in abstracts:
        if retag or not abstract.tagged:
            tagger = tagger or _make_tagger(lexicon, entity_type, abstract.id)
            abstract = abstract._replace(mentions=tagger(abstract.text), tagged=True)
        yield abstract


def _make_tagger(lexicon: Lexicon, entity_type: str, first_id: str) -> Tagger:
    if entity_type.lower() == GENE.lower():
        return GeneTagger(lexicon)
    if not lexicon.names:
        raise InputError(
            f"Abstract {first_id} needs tags of type {entity_type}, and only genes can be tagged "
            "without a lexicon. Use files that PubTator has tagged, or set `lexicon` to a table "
            "of the names to look for."
        )
    return PlainTagger(lexicon, entity_type)
