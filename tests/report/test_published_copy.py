"""Checks on results/published as it is committed."""

import json
import re
from pathlib import Path

import pytest

from biotopics import read_abstracts
from biotopics.pipeline.files import sha256_of
from biotopics.report.verify import read_tolerances

PUBLISHED = Path(__file__).resolve().parents[2] / "results/published"
WORDS_IN_A_QUOTE = 12

pytestmark = pytest.mark.skipif(not PUBLISHED.is_dir(), reason="nothing is published")


def runs_of_words(text):
    words = re.findall(r"[a-z]+", text.lower())
    return zip(*(words[start:] for start in range(WORDS_IN_A_QUOTE)), strict=False)


def test_every_published_file_has_its_recorded_checksum():
    recorded = json.loads((PUBLISHED / "manifest.json").read_text())["sha256"]
    assert {name: sha256_of(PUBLISHED / name) for name in recorded} == recorded


def test_every_published_table_has_a_stated_tolerance():
    assert {path.stem for path in PUBLISHED.rglob("*.tsv")} <= set(read_tolerances())


def test_no_published_table_quotes_an_abstract(shared_data):
    published = set()
    for path in PUBLISHED.rglob("*.tsv"):
        published.update(runs_of_words(path.read_text(encoding="utf-8")))
    sources = [*shared_data.glob("genia/*.tgz"), *shared_data.glob("pubtator/*")]
    abstracts = list(read_abstracts(sources))
    assert len(abstracts) > 8000
    assert [one.id for one in abstracts if not published.isdisjoint(runs_of_words(one.text))] == []
