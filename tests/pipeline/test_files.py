import hashlib
import re
from pathlib import Path

import pytest

from biotopics.errors import InputError
from biotopics.pipeline.download import download
from biotopics.pipeline.files import FileFinder, published_sources, sha256_of


@pytest.fixture
def finder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sha256_of.cache_clear()
    return FileFinder(["mirror"], "out")


def write(path, content=b""):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content)


def test_patterns_expand_in_sorted_order_and_each_file_comes_once(finder):
    for name in ("my data/b.tsv", "my data/a.tsv", "run [1].tsv"):
        write(name)
    found = finder.find(["my data/*.tsv", "./my data/a.tsv", "run [1].tsv", "simulated:c.tsv"])
    assert found == ["my data/a.tsv", "my data/b.tsv", "run [1].tsv", "out/simulated/c.tsv"]
    with pytest.raises(InputError, match="matches 2 files"):
        finder.find_one("my data/*")


@pytest.mark.parametrize("name", ["absent.tsv", "absent/*.tsv", "source:absent/*"])
def test_a_name_that_matches_nothing_is_refused(finder, name):
    with pytest.raises(InputError, match=re.escape(name)):
        finder.find(name)


def test_a_module_may_name_a_file_that_its_importer_will_make(finder):
    assert FileFinder([], "out", must_exist=False).find("later.tsv") == ["later.tsv"]


def test_a_published_file_that_no_mirror_holds_is_left_to_the_download_rule(finder):
    assert finder.find("source:lexicon/inq*") == ["downloads/lexicon/inquery.txt"]
    assert finder.missing["lexicon/inquery.txt"] == published_sources()["lexicon/inquery.txt"]


@pytest.mark.parametrize("folder", ["mirror", "downloads"])
def test_a_damaged_copy_is_refused_and_kept(finder, folder):
    write(f"{folder}/lexicon/inquery.txt", b"damaged")
    with pytest.raises(InputError, match="SHA-256"):
        finder.find("source:lexicon/inquery.txt")
    assert Path(folder, "lexicon/inquery.txt").exists()


def test_the_download_rule_never_claims_a_file_that_is_there(finder):
    write("downloads/a/b (1).txt")
    assert not re.fullmatch(finder.not_downloaded(), "a/b (1).txt")
    assert re.fullmatch(finder.not_downloaded(), "a/b (1).txt.gz")


def test_two_urls_with_one_file_name_stay_apart(finder):
    first, second = finder.find(["http://127.0.0.1/1/a.gz?raw=1", "http://127.0.0.1/2/a.gz"])
    assert first != second
    assert Path(first).name == Path(second).name == "a.gz"


def test_the_mirror_holds_the_bytes_that_the_checksums_promise(shared_data):
    finder = FileFinder([str(shared_data)], "out")
    assert len(finder.find("source:*")) == len(published_sources())
    assert not finder.missing


@pytest.mark.parametrize(
    ("fault", "pinned"),
    [({"cuts_off": True}, False), ({"body": b"<html>"}, True), ({"status": 404}, False)],
)
def test_a_bad_download_leaves_no_file_and_a_rerun_recovers(server, tmp_path, fault, pinned):
    healthy = {key: getattr(server, key) for key in fault}
    sha256 = hashlib.sha256(server.body).hexdigest() if pinned else None
    destination = tmp_path / "counts.tsv"

    vars(server).update(fault)
    with pytest.raises(InputError) as refusal:
        download(server.url, sha256, destination)
    assert all(part in str(refusal.value) for part in (server.url, str(destination), "demo"))
    assert not list(tmp_path.iterdir())

    vars(server).update(healthy)
    download(server.url, sha256, destination)
    assert destination.read_bytes() == server.body
