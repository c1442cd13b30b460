"""Put the offset-based tags of PubTator and BioC files onto their text."""

import re
from collections.abc import Iterable, Iterator

from biotopics.literature.records import GENE, Abstract, Dropped, Mention

# BioRED's long names for PubTator's types.
_TYPES = {
    "GeneOrGeneProduct": GENE,
    "ChemicalEntity": "Chemical",
    "DiseaseOrPhenotypicFeature": "Disease",
    "OrganismTaxon": "Species",
    "SequenceVariant": "Variant",
}
_SLACK = 2  # characters; tools disagree on the spaces between a title and its abstract
_ID_DECORATION = re.compile(r"\(tax:\d+\)|\b(?:mesh|ncbigene|ncbi_gene):", re.IGNORECASE)


def make_mention(start: int, end: int, text: str, kind: str, identifiers: str) -> Mention:
    """A mention with PubTator's type names and bare ids, from "5594;5595" or "24185(Tax:10116)"."""
    parts = re.split(r"[,;|]", _ID_DECORATION.sub("", identifiers))
    ids = tuple(part for part in map(str.strip, parts) if part not in ("", "-", "-1", "None"))
    return Mention(start, end, text, _TYPES.get(kind, kind), ids)


def with_mentions(abstract: Abstract, mentions: Iterable[Mention]) -> Iterator[Abstract | Dropped]:
    """Yield the abstract with the mentions that land on their text, and report the others."""
    placed = []
    for mention in mentions:
        start = find_start(abstract.text, mention)
        if start is None:
            detail = f"{mention.text!r} at {mention.start}-{mention.end}"
            yield Dropped("mention", abstract.id, "offsets do not match the text", detail=detail)
        else:
            placed.append(mention._replace(start=start, end=start + len(mention.text)))
    yield abstract._replace(mentions=tuple(sorted(placed)))


def find_start(text: str, mention: Mention) -> int | None:
    """Offsets count characters or, from some tools, bytes. They differ after a Greek letter."""
    if not mention.text or mention.start < 0:
        return None
    if text.startswith(mention.text, mention.start):
        return mention.start
    characters = len(text.encode()[: mention.start].decode(errors="ignore"))
    if text.startswith(mention.text, characters):
        return characters
    nearby = text.find(mention.text, max(0, mention.start - _SLACK), mention.end + _SLACK)
    return nearby if nearby >= 0 else None
