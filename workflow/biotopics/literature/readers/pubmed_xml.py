"""PubMed XML: baseline and update files, E-utilities results, and the older MEDLINE XML."""

from collections.abc import Iterator

from biotopics.errors import InputError
from biotopics.literature.readers.xml import Element, all_text, root_tag, stream_elements
from biotopics.literature.records import (
    DELETED,
    NO_ABSTRACT,
    Abstract,
    Dropped,
    first_year,
    join_text,
)
from biotopics.reading.sources import Source

_DELETIONS = ("DeleteCitation", "DeleteDocument")


def read(source: Source) -> Iterator[Abstract | Dropped]:
    """Yield articles, book chapters and deletions in the file's order."""
    article_tag = "PubmedArticle" if root_tag(source).startswith(b"Pubmed") else "MedlineCitation"
    for element in stream_elements(source, article_tag, "PubmedBookArticle", *_DELETIONS):
        if element.tag in _DELETIONS:
            for pmid in element.iter("PMID"):
                yield Dropped("abstract", all_text(pmid).strip(), DELETED)
        else:
            citation = next(element.iter("MedlineCitation", "BookDocument"), element)
            yield _record(citation, source)


def _record(citation: Element, source: Source) -> Abstract | Dropped:
    pmid = all_text(citation.find("PMID")).strip()
    if not pmid:
        raise InputError(
            f"{source.name}, line {citation.sourceline}: a record has no PMID. Export it again."
        )
    # A book's fields stand in the record itself, an article's one level down.
    article = next(citation.iterchildren("Article"), citation)
    sections = [_section(part) for part in article.iterfind("Abstract/AbstractText")]
    if not any(section.strip() for section in sections):
        return Dropped("abstract", pmid, NO_ABSTRACT)
    title = all_text(article.find("ArticleTitle")) or all_text(article.find("Book/BookTitle"))
    completed = first_year(citation.findtext("DateCompleted/Year"))
    return Abstract(pmid, _year(article), join_text(title, sections), completed=completed)


def _section(part: Element) -> str:
    """A section with its label in front, as MEDLINE text and PubTator write it."""
    text, label = all_text(part), part.get("Label")
    has_label = label and label.upper() not in ("UNLABELLED", "UNASSIGNED")
    return f"{label}: {text}" if has_label and text.strip() else text


def _year(article: Element) -> int | None:
    """The year of the journal issue or book, which citations give; else the electronic date's."""
    for path in ("Journal/JournalIssue/PubDate", "Book/PubDate", "ArticleDate"):
        date = article.find(path)
        year = None if date is None else first_year(" ".join(date.itertext()))
        if year is not None:
            return year
    return None
