"""Write simulated literature in the formats that real literature comes in."""

import gzip
from collections.abc import Iterable
from pathlib import Path

from lxml import etree
from lxml.builder import E

from biotopics.literature.records import Abstract
from biotopics.literature.simulation import STOP_WORDS, Literature


def write_pubmed_xml(abstracts: Iterable[Abstract], path: str | Path) -> None:
    """Gzipped PubMed XML, which holds years and no tags."""
    articles = E.PubmedArticleSet()
    for abstract in abstracts:
        title, body = _title_and_body(abstract)
        article = E.Article(
            E.Journal(E.JournalIssue(E.PubDate(E.Year(str(abstract.year))))),
            E.ArticleTitle(title),
            E.Abstract(E.AbstractText(body)),
        )
        articles.append(E.PubmedArticle(E.MedlineCitation(E.PMID(abstract.id), article)))
    Path(path).write_bytes(gzip.compress(etree.tostring(articles), mtime=0))


def write_pubtator(abstracts: Iterable[Abstract], path: str | Path) -> None:
    """PubTator, which holds tags and no years."""
    lines = []
    for abstract in abstracts:
        title, body = _title_and_body(abstract)
        lines += [f"{abstract.id}|t|{title}", f"{abstract.id}|a|{body}"]
        for start, end, text, kind, ids in abstract.mentions:
            lines.append(f"{abstract.id}\t{start}\t{end}\t{text}\t{kind}\t{';'.join(ids)}")
        lines.append("")
    _write_lines(lines, path)


def write_genia(abstracts: Iterable[Abstract], path: str | Path) -> None:
    """GENIA XML, which holds tags without ids, and no years."""
    articles = E.set()
    for abstract in abstracts:
        title, _ = _title_and_body(abstract)
        pieces, position = [], len(title) + 1
        for mention in abstract.mentions:
            pieces.append(abstract.text[position : mention.start])
            pieces.append(E.cons(mention.text, sem="G#protein_molecule"))
            position = mention.end
        articles.append(
            E.article(
                E.articleinfo(E.bibliomisc(f"MEDLINE:{abstract.id}")),
                E.title(E.sentence(title)),
                E.abstract(E.sentence(*pieces, abstract.text[position:])),
            )
        )
    Path(path).write_bytes(etree.tostring(articles))


def write_lexicon(literature: Literature, path: str | Path) -> None:
    """The proteins' names, under HGNC's headings."""
    rows = ["\t".join(protein) for protein in literature.proteins]
    _write_lines(["entrez_id\tsymbol\talias_symbol", *rows], path)


def write_interactions(literature: Literature, path: str | Path) -> None:
    """Every other planted link, since curation is never complete."""
    rows = ["\t".join(link) for link in literature.links[::2]]
    _write_lines(["source_symbol\ttarget_symbol", *rows], path)


def write_stop_words(path: str | Path) -> None:
    """The words that stand in every simulated abstract."""
    _write_lines([*STOP_WORDS, "simulated", "abstract", "protein"], path)


def _title_and_body(abstract: Abstract) -> tuple[str, str]:
    title, _, body = abstract.text.partition(". ")
    return f"{title}.", body


def _write_lines(lines: list[str], path: str | Path) -> None:
    Path(path).write_text("\n".join(lines) + "\n", encoding="utf-8")
