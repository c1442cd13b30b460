"""Stream the records of an XML file, fetching nothing and reading no other file."""

from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from biotopics.errors import InputError
from biotopics.literature.readers.files import Source

Element: TypeAlias = etree._Element


def stream_elements(source: Source, *tags: str) -> Iterator[Element]:
    """Yield each element with one of the tags, then free it, so that memory stays flat."""
    parser = etree.iterparse(
        source.stream,
        tag=tags,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for _, element in parser:
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{source.name}: the XML is cut off or damaged ({error.msg}). Export it again, "
            "and list several exports as separate files instead of joining them."
        ) from error


def all_text(element: Element | None) -> str:
    """An element's text in order, including what stands inside <i>, <sub> or <sup>."""
    return "" if element is None else "".join(element.itertext())
