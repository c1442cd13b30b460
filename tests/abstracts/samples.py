"""Small made-up files in each format of abstracts."""

import json
from xml.sax.saxutils import escape

from biotopics import read_abstracts

TITLE = "Effects of β-blockers on TP53."
BODY = "AIM: We asked whether MDM2 binds it. RESULT: It does, at p < 0.01."
TEXT = f"{TITLE} {BODY}"
MDM2 = TEXT.index("MDM2")


def save(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(*paths):
    """The records, and (kind, id, reason) of whatever was dropped."""
    dropped = []
    return list(read_abstracts(paths, dropped)), [item[:3] for item in dropped]


def citation(pmid, title="A title.", abstract="Some text.", date="<Year>2002</Year>", **extra):
    if abstract and not abstract.startswith("<AbstractText"):
        abstract = f"<AbstractText>{abstract}</AbstractText>"
    return (
        f"<MedlineCitation><PMID>{pmid}</PMID>{extra.get('before', '')}<Article>"
        f"<Journal><JournalIssue><PubDate>{date}</PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle><Abstract>{abstract}</Abstract>"
        f"{extra.get('inside', '')}</Article>"
        "<CommentsCorrectionsList><CommentsCorrections><PMID>999</PMID></CommentsCorrections>"
        "</CommentsCorrectionsList></MedlineCitation>"
    )


def pubmed(*citations, after=""):
    articles = "".join(f"<PubmedArticle>{one}</PubmedArticle>\n" for one in citations)
    return f'<?xml version="1.0"?>\n<PubmedArticleSet>{articles}{after}</PubmedArticleSet>\n'


CITATION = citation(
    7,
    TITLE,
    '<AbstractText Label="AIM">We asked whether MDM2 binds it.</AbstractText>'
    '<AbstractText Label="RESULT">It does, at p &lt; 0.01.</AbstractText>',
)
MEDLINE = f"""
PMID- 7
DP  - 2002 Mar
TI  - {TITLE}
AB  - AIM: We asked whether MDM2 binds it.
      RESULT: It does, at p < 0.01.
FAU - Someone, A
"""
PUBTATOR = f"7|t|{TITLE}\n7|a|{BODY}\n7\t{MDM2}\t{MDM2 + 4}\tMDM2\tGene\t4193\n\n"
BIOC_DOCUMENT = {
    "id": "7",
    "passages": [
        {"offset": 0, "text": TITLE, "infons": {"type": "title", "year": "2002"}},
        {
            "offset": len(TITLE) + 1,
            "text": BODY,
            "infons": {"type": "abstract"},
            "annotations": [
                {
                    "text": "MDM2",
                    "infons": {"type": "GeneOrGeneProduct", "identifier": "4193"},
                    "locations": [{"offset": MDM2, "length": 4}],
                }
            ],
        },
    ],
}
BIOC_XML = f"""<collection><document><id>7</id>
<passage><infon key="type">title</infon><infon key="year">2002</infon><offset>0</offset>
<text>{TITLE}</text></passage>
<passage><offset>{len(TITLE) + 1}</offset><text>{escape(BODY)}</text>
<annotation><infon key="type">Gene</infon><infon key="identifier">4193</infon>
<location offset="{MDM2}" length="4"/><text>MDM2</text></annotation></passage>
</document></collection>"""
GENIA = f"""<set><article><articleinfo><bibliomisc>MEDLINE:7</bibliomisc></articleinfo>
<title><sentence>{TITLE}</sentence></title><abstract>
<sentence>AIM: We asked whether <cons sem="G#protein_molecule">MDM2</cons> binds it.</sentence>
<sentence>RESULT: It does, at p &lt; 0.01.</sentence></abstract></article></set>"""
TABLE = f'id,year,title,abstract\n7,2002,{TITLE},"{BODY}"\n'

# name -> content, the year that the format carries, whether it carries tags
FORMATS = {
    "pubmed.xml": (pubmed(CITATION), 2002, False),
    "medline.xml": (f"<MedlineCitationSet>{CITATION}</MedlineCitationSet>", 2002, False),
    "export.nbib": (MEDLINE, 2002, False),
    "tags.pubtator": (PUBTATOR, None, True),
    "bioc.xml": (BIOC_XML, 2002, True),
    "collection.json": (json.dumps({"documents": [BIOC_DOCUMENT]}), 2002, True),
    "collections.json": (json.dumps([{"documents": [BIOC_DOCUMENT]}]), 2002, True),
    "pubtator3.json": (json.dumps({"PubTator3": [BIOC_DOCUMENT]}), 2002, True),
    "lines.json": (json.dumps(BIOC_DOCUMENT) + "\n", 2002, True),
    "genia.xml": (GENIA, None, True),
    "table.csv": (TABLE, 2002, False),
}
