"""Stream the records of an XML file, fetching nothing and reading no other file."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from biotopics.errors import InputError
from biotopics.reading.sources import Source

Element: TypeAlias = etree._Element

_CHUNK_BYTES = 65_536


def root_tag(source: Source) -> bytes:
    """The name of the first element."""
    root = re.search(rb"<(\w+)", re.sub(rb"(?s)<!--.*?-->", b"", source.head))
    return root[1] if root else b""


def stream_elements(source: Source, *tags: str) -> Iterator[Element]:
    """Yield each element with one of the tags, then free it, so that memory stays flat.

    The file may hold several XML documents in a row, as appended downloads do.
    """
    parser = etree.XMLPullParser(
        tag=tags,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for piece in _pieces(source):
            if piece is None:
                parser.close()
            else:
                parser.feed(piece)
            for _, element in parser.read_events():
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{source.name}: the XML is cut off or damaged ({error.msg}). Export it again."
        ) from error


def _pieces(source: Source) -> Iterator[bytes | None]:
    """The file's bytes, with None after each document."""
    end_tag = b"</%s>" % root_tag(source)
    is_open = False
    # Reading on to the end of a line keeps an end tag in one piece.
    while chunk := source.stream.read(_CHUNK_BYTES) + source.stream.readline(_CHUNK_BYTES):
        *endings, rest = chunk.split(end_tag)
        for ending in endings:
            yield (ending if is_open else ending.lstrip()) + end_tag
            yield None
            is_open = False
        if is_open or re.search(rb"<[^!]|<!D", rest):  # a closing comment is no new document
            yield rest if is_open else rest.lstrip()
            is_open = True
    if is_open:
        yield None


def all_text(element: Element | None) -> str:
    """An element's text in order, including what stands inside <i>, <sub> or <sup>."""
    return "" if element is None else "".join(element.itertext())
