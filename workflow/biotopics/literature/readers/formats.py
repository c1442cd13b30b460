"""Tell a file's format from its first bytes, since exports arrive under any name."""

import re
from collections.abc import Callable, Iterator

from biotopics.errors import InputError
from biotopics.literature.readers import bioc, genia, medline, pubmed_xml, pubtator, table
from biotopics.literature.readers.xml import root_tag
from biotopics.literature.records import Abstract, Dropped
from biotopics.reading.sources import Source

Reader = Callable[[Source], Iterator[Abstract | Dropped]]

_XML_ROOTS: dict[bytes, Reader] = {
    b"PubmedArticleSet": pubmed_xml.read,
    b"PubmedBookArticleSet": pubmed_xml.read,
    b"PubmedArticle": pubmed_xml.read,
    b"MedlineCitationSet": pubmed_xml.read,
    b"MedlineCitation": pubmed_xml.read,
    b"collection": bioc.read_xml,
    b"set": genia.read,
}
_SIGNATURES: dict[bytes, Reader] = {
    rb"\A(\[\s*)?\{": bioc.read_json,
    rb"(\A|[\r\n])PMID-": medline.read,
    rb"(\A|[\r\n])[^|\s]+\|t\|": pubtator.read,
}
_TABLE_NAME = re.compile(r"\.(csv|tsv|tab|xls[xm]?|ods)(\.gz)?$", re.IGNORECASE)
_ID_HEADING = re.compile(rb"(^|[\r\t,;|])[\" ]*(pmid|id|doi)[\" ]*[\t,;|\r\n]", re.I | re.M)


def find_reader(source: Source) -> Reader | None:
    """The reader of a source's format, or None where it is no format of abstracts."""
    head = source.head.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not head:
        return None
    if head.startswith(b"<"):
        return _XML_ROOTS.get(root_tag(source))
    for signature, reader in _SIGNATURES.items():
        if re.search(signature, head):
            return reader
    return table.read if _TABLE_NAME.search(source.name) or _ID_HEADING.search(head) else None


def unknown_format(source: Source) -> InputError:
    if not source.head.strip():
        return InputError(f"{source.name}: the file is empty. Export or download it again.")
    if source.head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return InputError(f"{source.name}: the text is UTF-16. Save it again as UTF-8.")
    return InputError(
        f"{source.name}: not PubMed XML, MEDLINE text, PubTator, BioC, GENIA XML or a table with "
        f"id and text columns; it begins {source.head[:40]!r}. "
        'In PubMed choose Save, then Format "PubMed".'
    )
