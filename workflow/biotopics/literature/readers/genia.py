"""The GENIA term corpus: sentences with nested <cons> tags."""

from collections.abc import Iterator

from biotopics.errors import InputError
from biotopics.literature.readers.xml import Element, all_text, stream_elements
from biotopics.literature.records import GENE, NO_ABSTRACT, Abstract, Dropped, Mention
from biotopics.reading.sources import Source

# The classes that name one protein. Families, domains and every other class keep their own type.
_PROTEIN_CLASSES = ("protein_molecule", "protein_complex", "protein_subunit")


def read(source: Source) -> Iterator[Abstract | Dropped]:
    """Yield each article. Its id is GENIA's MEDLINE number, which is not a PMID."""
    for article in stream_elements(source, "article"):
        identifier = all_text(article.find("articleinfo/bibliomisc")).rpartition(":")[2].strip()
        if not identifier:
            raise InputError(
                f"{source.name}, line {article.sourceline}: an article has no <bibliomisc> id. "
                "Give it one, as the GENIA corpus does."
            )
        if article.find("abstract/sentence") is None:
            yield Dropped("abstract", identifier, NO_ABSTRACT)
            continue
        text = ""
        mentions: list[Mention] = []
        for sentence in article.iter("sentence"):
            text += _walk(sentence, len(text), mentions) + " "
        yield Abstract(identifier, None, text.rstrip(), tuple(sorted(mentions)))


def _walk(element: Element, start: int, mentions: list[Mention]) -> str:
    """Return an element's text, adding a mention for it and for each tag inside it."""
    text = element.text or ""
    for child in element:
        text += _walk(child, start + len(text), mentions) + (child.tail or "")
    # Coordinations ("alpha- and beta-globin") and their pieces have no single class.
    semantics = element.get("sem") or ""
    if text and semantics.startswith("G#"):
        kind = semantics.removeprefix("G#")
        kind = GENE if kind in _PROTEIN_CLASSES else kind
        mentions.append(Mention(start, start + len(text), text, kind))
    return text
