"""Each format gives the same record, and damaged or revised input is handled by stated rules."""

import gzip
import json
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from abstracts.samples import (
    BIOC_DOCUMENT,
    BODY,
    FORMATS,
    MDM2,
    MEDLINE,
    PUBTATOR,
    TABLE,
    TEXT,
    TITLE,
    citation,
    pubmed,
    read,
    save,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from biotopics import read_abstracts
from biotopics.errors import InputError
from biotopics.literature import readers

SAVED_AS = {
    "plain": str.encode,
    "gzip": lambda text: gzip.compress(text.encode()),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_record_under_any_file_name(tmp_path, name, saved_as):
    content, year, has_tags = FORMATS[name]
    (record,), dropped = read(save(tmp_path, "download", SAVED_AS[saved_as](content)))
    assert (record.id, record.year, record.text, record.tagged) == ("7", year, TEXT, has_tags)
    assert [m[:4] for m in record.mentions] == has_tags * [(MDM2, MDM2 + 4, "MDM2", "Gene")]
    assert dropped == []


def test_markup_inside_a_title_or_abstract_keeps_all_text_in_order(tmp_path):
    marked = citation(1, "<i>E. coli</i> and CO<sub>2</sub>.", "Ca<sup>2+</sup> <b>rose</b> fast.")
    (record,), _ = read(save(tmp_path, "a.xml", pubmed(marked)))
    assert record.text == "E. coli and CO2. Ca2+ rose fast."


@pytest.mark.parametrize("date", ["1998 Dec-1999 Jan", "Winter 1998", "1998-1999", "1998 Spring"])
def test_a_medline_date_gives_its_first_year(tmp_path, date):
    xml = pubmed(citation(1, date=f"<MedlineDate>{date}</MedlineDate>"))
    text = MEDLINE.replace("2002 Mar", date)
    records, _ = read(save(tmp_path, "a.xml", xml), save(tmp_path, "b.nbib", text))
    assert [record.year for record in records] == [1998, 1998]


def test_the_issue_year_comes_before_the_electronic_year(tmp_path):
    online = "<ArticleDate><Year>2001</Year><Month>12</Month></ArticleDate>"
    xml = pubmed(citation(1, inside=online), citation(2, date="", inside=online))
    text = MEDLINE + "DEP - 20011201\n"
    records, _ = read(save(tmp_path, "a.xml", xml), save(tmp_path, "b.nbib", text))
    assert [record.year for record in records] == [2002, 2001, 2002]


def test_an_update_file_revises_and_deletes(tmp_path):
    baseline = save(tmp_path, "baseline.xml", pubmed(*map(citation, (1, 2, 3))))
    deletions = "<DeleteCitation><PMID>3</PMID><PMID>55</PMID></DeleteCitation>"
    revised = citation(1, abstract="Rewritten entirely.", date="<Year>2003</Year>")
    records, dropped = read(baseline, save(tmp_path, "up.xml", pubmed(revised, after=deletions)))
    assert [record[:3] for record in records] == [
        ("1", 2003, "A title. Rewritten entirely."),
        ("2", 2002, "A title. Some text."),
    ]
    assert dropped == [
        ("duplicate", "1", "replaced by a later record"),
        ("abstract", "3", "deleted from PubMed"),
    ]


def test_a_pmid_in_two_files_is_one_record_with_the_year_of_one_and_tags_of_the_other(tmp_path):
    (record,), dropped = read(save(tmp_path, "a", MEDLINE), save(tmp_path, "b", PUBTATOR))
    assert (record.year, len(record.mentions)) == (2002, 1)
    assert dropped == [("duplicate", "7", "replaced by its tagged form")]


def test_two_tables_that_number_their_own_rows_do_not_overwrite_each_other(tmp_path):
    other = save(tmp_path, "b.csv", "id,text\n7,Migrating swallows navigate without landmarks\n")
    with pytest.raises(InputError, match=r"b\.csv: id 7 already names a different abstract"):
        read(save(tmp_path, "a.csv", TABLE), other)


def test_a_book_chapter_is_read_and_a_record_without_abstract_is_listed(tmp_path):
    book = (
        "<PubmedBookArticle><BookDocument><PMID>5</PMID><Book><BookTitle>A book</BookTitle>"
        "<PubDate><Year>1993</Year></PubDate></Book><ArticleTitle>A chapter</ArticleTitle>"
        "<Abstract><AbstractText>Its summary.</AbstractText></Abstract>"
        "</BookDocument></PubmedBookArticle>"
    )
    records, dropped = read(save(tmp_path, "a.xml", pubmed(citation(1, abstract=""), after=book)))
    assert [record[:3] for record in records] == [("5", 1993, "A chapter Its summary.")]
    assert dropped == [("abstract", "1", "no abstract")]


def test_downloads_appended_to_one_file_are_all_read(tmp_path):
    joined = "".join(pubmed(citation(pmid)) for pmid in range(600))  # several chunks
    records, _ = read(save(tmp_path, "a.xml", joined))
    assert [record.id for record in records] == list(map(str, range(600)))


def test_pubtator_mentions_land_on_their_text_and_the_rest_are_reported(tmp_path):
    in_bytes = len(TEXT[:MDM2].encode())
    tp53 = TEXT.index("TP53")
    lines = [
        f"7|t|{TITLE}",
        f"7|a|{BODY}",
        f"7\t{tp53}\t{tp53 + 4}\tTP53\tGene",
        f"7\t{in_bytes}\t{in_bytes + 4}\tMDM2\tGene\t4193;17246(Tax:10090)",
        "7\t2\t6\tEGFR\tGene\t1956",
        "7\tBind\t7157\t4193\tNovel",
    ]
    (record,), dropped = read(save(tmp_path, "a.txt", "\r\n".join(lines)))
    found = [(record.text[m.start : m.end], m.ids) for m in record.mentions]
    assert found == [("TP53", ()), ("MDM2", ("4193", "17246"))]
    assert dropped == [("mention", "7", "offsets do not match the text")]


def test_a_pubtator_line_of_another_document_is_refused_with_its_place(tmp_path):
    with pytest.raises(InputError, match=r"a\.txt, line 5: expected .* of document 7"):
        read(save(tmp_path, "a.txt", PUBTATOR + "8|a|An abstract whose title is lost.\n"))


def test_bioc_sentences_and_byte_offsets_keep_their_mentions(tmp_path):
    title, first, second = "αβγ δεζ.", "αβγδ rose.", "So did MDM2."
    body = len(title.encode()) + 1
    place = body + len(f"{first} So did ".encode())
    note = {"text": "MDM2", "infons": {"type": "Gene"}, "locations": [{"offset": place}]}
    sentences = [{"offset": body, "text": first}, {"offset": body + 11, "text": second}]
    passages = [
        {"offset": 0, "text": title},
        {"offset": body, "sentences": sentences, "annotations": [note]},
    ]
    (record,), _ = read(save(tmp_path, "a.json", json.dumps({"id": "1", "passages": passages})))
    assert record.text == f"{title} {first} {second}"
    assert [mention.start for mention in record.mentions] == [record.text.index("MDM2")]


def test_a_bioc_full_text_gives_only_its_title_and_abstract(tmp_path):
    methods = {"offset": 500, "text": "We pipetted.", "infons": {"section_type": "METHODS"}}
    document = BIOC_DOCUMENT | {"passages": [*BIOC_DOCUMENT["passages"], methods]}
    (record,), _ = read(save(tmp_path, "a.json", json.dumps(document)))
    assert record.text == TEXT


@pytest.mark.parametrize(
    "table",
    [
        f'My search\n\nPMID;Title;Abstract;Publication Year\n\n7;{TITLE};"{BODY}";2002.0\n;;;\n',
        f'id,year,text\n7,2.002E+03,"{TEXT.replace("TP53", "<i>TP53</i>")}"\n',
        f"Text\tID\tDate\r{TEXT}\t7\t31/03/2002\r",
        f'id, text, year\n7.0, "{TITLE}\n{BODY}", March 2002\n',
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(tmp_path, table):
    (record,), dropped = read(save(tmp_path, "a.csv", table))
    assert (record[:3], dropped) == (("7", 2002, TEXT), [])


def test_a_workbook_reads_like_a_clean_table(tmp_path):
    book = openpyxl.Workbook()
    for row in (["My search"], [], ["PMID", "Year", "Text"], [7, 2002, TEXT]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    (record,), _ = read(tmp_path / "a.xlsx")
    assert record[:3] == ("7", 2002, TEXT)


def test_an_unquoted_tsv_may_hold_quotations(tmp_path):
    records, _ = read(save(tmp_path, "a.tsv", 'id\ttext\n007\t"Omics" at 5" wide\n8\tMore\n'))
    assert [(r.id, r.text) for r in records] == [("007", '"Omics" at 5" wide'), ("8", "More")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "PMID,Title,Authors,NIHMS ID\n1,A,B,\n", 'no abstracts.*Format "PubMed"'),
        ("a.csv", "id,words\n1,A\n", "no column holds the abstracts"),
        ("a.csv", "id,text,year\n1,A,03/04/02\n", "line 2: '03/04/02' holds no four-digit year"),
        ("a.csv", "id,text\n1,One, two\n", "line 2: 3 cells"),
        ("a.csv", 'id,text\n1,"Never closed\n2,B\n', "not closed"),
        ("a.csv", "id,text\n1.2E+07,A\n", "rounded the id"),
        ("a.csv", "id,text\n1,Sjögren\n".encode("latin-1"), "not UTF-8"),
        ("a.csv", "id,text\n", "no records"),
        ("a.xlsx", "id,text\n", "cut off or damaged"),
        ("a.json", '{"hello": 1}', "no BioC documents"),
        (
            "a.json",
            '{"id": "1", "passages": [{"sentences": [{"text": "A"}]}]}',
            "lacks its id, an offset",
        ),
        ("a.html", "<html><body>Too many requests</body></html>", "not PubMed XML"),
        ("a.txt", "", "empty"),
    ],
)
def test_bad_input_is_refused_with_its_file_and_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(save(tmp_path, name, content))


@pytest.mark.parametrize("name", [name for name in FORMATS if name.endswith((".xml", ".json"))])
@pytest.mark.parametrize("saved_as", ["plain", "gzip"])
def test_a_cut_off_file_is_an_error_before_any_record(tmp_path, name, saved_as):
    whole = save(tmp_path, "whole.xml", pubmed(citation(1)))
    cut = save(tmp_path, "cut", SAVED_AS[saved_as](FORMATS[name][0])[:-6])
    with pytest.raises(InputError, match=r"cut: .*cut off"):
        next(read_abstracts([whole, cut]))


def test_xml_reads_no_other_file(tmp_path):
    private = save(tmp_path, "private.txt", "PRIVATE")
    dtd = save(tmp_path, "other.dtd", '<!ENTITY defined "PRIVATE">')
    doctype = (
        f'<!DOCTYPE PubmedArticleSet SYSTEM "{dtd.as_uri()}" '
        f'[<!ENTITY file SYSTEM "{private.as_uri()}">]>\n'
    )
    xml = pubmed(citation(1, abstract="&file; &defined; end")).replace("\n", doctype, 1)
    (record,), _ = read(save(tmp_path, "a.xml", xml))
    assert "PRIVATE" not in record.text
    assert record.text.endswith("end")


def test_an_archive_is_read_and_its_other_files_are_listed(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("corpus/README", "About this corpus")
        archive.writestr("corpus/tags", PUBTATOR)
    (record,), dropped = read(tmp_path / "a.zip")
    assert (record.text, dropped) == (TEXT, [("file", "", "no format of abstracts")])


@pytest.mark.parametrize(("limit", "value"), [("MAX_ABSTRACTS", 2), ("MAX_CHARACTERS", 10)])
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(readers, limit, value)
    with pytest.raises(InputError, match=f"over {value} "):
        read(save(tmp_path, "a.xml", pubmed(*map(citation, range(3)))))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from(list(FORMATS)), st.integers(0, 700), st.integers(0, 30), st.binary(max_size=3)
)
def test_a_damaged_file_is_read_or_explained(tmp_path_factory, name, start, length, insert):
    content = FORMATS[name][0].encode()
    damaged = content[:start] + insert + content[start + length :]
    with suppress(InputError):
        for record in read_abstracts(save(tmp_path_factory.getbasetemp(), name, damaged)):
            assert all(record.text[m.start : m.end] == m.text for m in record.mentions)


def test_joined_medline_exports_never_merge_two_abstracts(tmp_path):
    first, second = (f"PMID- {n}\nTI  - Title {n}.\nAB  - Text {n}.\n" for n in (1, 2))
    records, _ = read(save(tmp_path, "a.txt", f"\ufeff{first}\ufeff{second}"))
    assert [record.text for record in records] == ["Title 1. Text 1.", "Title 2. Text 2."]
    with pytest.raises(InputError, match="line 4: a second title"):
        read(save(tmp_path, "b.txt", first.rstrip() + second))


def test_a_zip_made_on_a_mac_reads_like_its_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", TABLE)
        archive.writestr("__MACOSX/._a.csv", b"\x00\x05\x16\x07\x00\x02Mac OS X\xb0")
    (record,), dropped = read(tmp_path / "a.zip")
    assert (record.text, dropped) == (TEXT, [])


def test_a_pmid_with_its_label_is_the_same_document(tmp_path):
    table = save(tmp_path, "b.tsv", f"id\ttext\nPMID: 7\t{TEXT}\n")
    (record,), _ = read(save(tmp_path, "a", MEDLINE), table)
    assert (record.id, record.year) == ("7", 2002)


def test_an_empty_repeat_of_a_kept_abstract_is_not_counted_as_a_lost_one(tmp_path):
    (record,), dropped = read(
        save(tmp_path, "a", MEDLINE), save(tmp_path, "b.csv", "id,text\n7,\n")
    )
    assert (record.text, dropped) == (TEXT, [("duplicate", "7", "no abstract")])
