"""BioC, as XML or JSON: documents made of passages, with mentions at document offsets."""

import codecs
from collections.abc import Iterator
from typing import Any

import ijson

from biotopics.errors import InputError
from biotopics.literature.readers.mentions import find_start, make_mention, with_mentions
from biotopics.literature.readers.xml import Element, all_text, stream_elements
from biotopics.literature.records import NO_ABSTRACT, Abstract, Dropped, Mention, first_year
from biotopics.reading.sources import Source

Node = dict[str, Any]  # a document, passage, sentence or annotation, in BioC JSON's shape

# Where the documents stand: in a collection, in PubTator3's wrapper, or bare.
_DOCUMENT_PATHS = ("documents.item", "item.documents.item", "PubTator3.item", "item", "")
_WIDEST_GAP = 100  # characters between two sentences
_ID_INFONS = ("identifier", "Identifier", "NCBI Gene identifier", "NCBI Gene", "MESH")


def read_xml(source: Source) -> Iterator[Abstract | Dropped]:
    for element in stream_elements(source, "document"):
        yield from _records(_as_node(element), source)


def read_json(source: Source) -> Iterator[Abstract | Dropped]:
    start = len(codecs.BOM_UTF8) if source.head.startswith(codecs.BOM_UTF8) else 0
    try:
        source.stream.seek(start)
        path = _document_path(source)
        source.stream.seek(start)
        for document in ijson.items(source.stream, path, multiple_values=True):
            yield from _records(document, source)
    except ijson.JSONError as error:
        cause = str(error).splitlines()[0]
        raise InputError(
            f"{source.name}: the JSON is cut off or damaged ({cause}). Export it again."
        ) from error


def _document_path(source: Source) -> str:
    for path, event, value in ijson.parse(source.stream, multiple_values=True):
        if event == "map_key" and value == "passages" and path in _DOCUMENT_PATHS:
            return path
    raise InputError(
        f"{source.name}: the JSON holds no BioC documents (objects with `passages`). "
        "Export BioC JSON, or save a table with id, text and year columns."
    )


def _as_node(element: Element) -> Node:
    return {
        "id": element.findtext("id"),
        "offset": element.findtext("offset"),
        "text": all_text(element.find("text")),
        "infons": {infon.get("key"): infon.text for infon in element.iterchildren("infon")},
        "locations": [dict(location.attrib) for location in element.iterchildren("location")],
        "passages": [_as_node(child) for child in element.iterchildren("passage")],
        "sentences": [_as_node(child) for child in element.iterchildren("sentence")],
        "annotations": [_as_node(child) for child in element.iterchildren("annotation")],
    }


def _records(document: Node, source: Source) -> Iterator[Abstract | Dropped]:
    try:
        passages = [passage for passage in document["passages"] if _is_kept(passage)]
        infons = {**(document.get("infons") or {}), **_infons(passages[0] if passages else {})}
        pmid = str(document.get("pmid") or infons.get("article-id_pmid") or document["id"].strip())
        if not any(_has_text(passage) and not _is_title(passage) for passage in passages):
            yield Dropped("abstract", pmid, NO_ABSTRACT)
            return
        text, mentions = _join(passages)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(
            f"{source.name}: a document lacks its id, an offset or a location, or has a wrong one "
            f"({error!r}, near {str(document)[:60]}). Export it again as BioC."
        ) from error
    year = first_year(str(infons.get("year") or document.get("date") or ""))
    yield from with_mentions(Abstract(pmid, year, text), mentions)


def _infons(node: Node) -> dict[str, Any]:
    return node.get("infons") or {}


def _is_kept(passage: Node) -> bool:
    """Full texts label their sections, and only the title and the abstract are read."""
    return _infons(passage).get("section_type", "ABSTRACT").upper() in ("TITLE", "ABSTRACT")


def _is_title(passage: Node) -> bool:
    return _infons(passage).get("type") in ("title", "front")


def _has_text(passage: Node) -> bool:
    return bool((passage.get("text") or "").strip() or passage.get("sentences"))


def _join(passages: list[Node]) -> tuple[str, list[Mention]]:
    """Join passages with spaces, moving each one's mentions along with it."""
    text = ""
    mentions = []
    for passage in passages:
        sentences = passage.get("sentences") or []
        notes = [note for node in (passage, *sentences) for note in node.get("annotations") or []]
        own_text = passage.get("text") or _lay_out(sentences, int(passage["offset"]))
        for note in notes:
            mention = _mention(note, int(passage["offset"]))
            start = find_start(own_text, mention)
            start = len(text) + (mention.start if start is None else start)
            mentions.append(mention._replace(start=start, end=start + len(mention.text)))
        text += f"{own_text} " if own_text else ""
    return text.rstrip(), mentions


def _lay_out(sentences: list[Node], passage_offset: int) -> str:
    """A passage's text, from sentences that each know their own offset."""
    text = ""
    for sentence in sentences:
        gap = int(sentence["offset"]) - passage_offset - len(text)
        text += " " * min(max(gap, bool(text)), _WIDEST_GAP) + sentence["text"]
    return text


def _mention(annotation: Node, passage_offset: int) -> Mention:
    infons, text = _infons(annotation), annotation["text"]
    start = int(annotation["locations"][0]["offset"]) - passage_offset
    identifiers = next((str(infons[key]) for key in _ID_INFONS if infons.get(key)), "")
    return make_mention(start, start + len(text), text, infons.get("type") or "", identifiers)
