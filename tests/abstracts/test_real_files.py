"""Real files in the formats that users bring. Skipped where the real data are absent."""

import re
import zipfile

import pytest
from abstracts.samples import read

from biotopics.errors import InputError


@pytest.fixture
def formats(shared_data):
    return shared_data / "formats" / "literature"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pubmed-29768149.xml", [("29768149", 2018)]),
        ("pubmed1.xml", [("9997", 1976)]),
        ("pubmed4.xml", [("27797938", 2017)]),
        ("pubmed7.xml", [("29963580", 2018)]),
        (
            "pubmed_result2.txt",
            [("16403221", 2006), ("16377612", 2006), ("14871861", 2004), ("14630660", 2003)],
        ),
    ],
)
def test_pubmed_exports_give_their_pmids_and_years(formats, name, expected):
    records, _ = read(formats / name)
    assert [record[:2] for record in records] == expected
    assert all(len(record.text) > 400 for record in records)


def test_the_three_forms_of_biored_agree(formats, tmp_path):
    forms = []
    with zipfile.ZipFile(formats / "BIORED.zip") as archive:
        for form in ("PubTator", "BioC.XML", "BioC.JSON"):
            parts = [f"BioRED/{part}.{form}" for part in ("Train", "Dev", "Test")]
            forms.append(read(*(archive.extract(part, tmp_path) for part in parts)))
    assert forms[0] == forms[1] == forms[2]
    assert (len(forms[0][0]), forms[0][1]) == (600, [])


def test_pubtator3_text_and_json_agree(formats):
    (text,), _ = read(formats / "22429397_abstract_240916.pubtator")
    (json,), _ = read(formats / "22439397_abstract_240916.json")
    assert json == text._replace(year=2012)


def test_every_record_and_mention_of_the_bulk_sample_is_kept_or_listed(formats):
    path = formats / "bioconcepts2pubtator_offsets.sample"
    records, dropped = read(path)
    kinds = [kind for kind, _, _ in dropped]
    assert len(records) + kinds.count("abstract") == path.read_text().count("|t|")
    kept = {record.id for record in records}
    tags = [pmid for pmid in re.findall(r"(?m)^(\d+)\t\d", path.read_text()) if pmid in kept]
    assert sum(len(record.mentions) for record in records) + kinds.count("mention") == len(tags)


def test_pubmeds_csv_export_is_refused_with_the_export_to_use(formats):
    with pytest.raises(InputError, match='Format "PubMed"'):
        read(formats / "pubmed-chatbot.csv")


def test_genia_gives_its_distinct_abstracts_with_tags_on_their_text(shared_data):
    records, dropped = read(shared_data / "genia" / "GENIAcorpus3.02.tgz")
    assert len(records) == 1999
    assert [id_ for kind, id_, _ in dropped if kind != "file"] == ["97218353"]
    assert all(r.text[m.start : m.end] == m.text for r in records for m in r.mentions)
