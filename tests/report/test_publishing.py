import json
import shutil

import pandas as pd
import pytest
import yaml

from biotopics.errors import InputError
from biotopics.pipeline.config import load_config, read_config
from biotopics.pipeline.files import sha256_of
from biotopics.pipeline.locations import DEMO_CONFIG, STUDIES_CONFIG
from biotopics.report import real_run, verify
from biotopics.report.compare import Tolerance, differences
from biotopics.report.publish import publish
from biotopics.tables import write_table

SCORES = pd.DataFrame({"k": [10, 50], "score": [0.61, 0.65], "pairs": [3500, 3500]})


class Run:
    """A results folder of one table and one figure, and its published copy."""

    def __init__(self, folder):
        self.results, self.published = folder / "results", folder / "results/published"
        self.table, self.figure = self.results / "stage/scores.tsv", self.results / "figure.png"
        write_table(SCORES, self.table)
        self.figure.write_bytes(b"pixels")
        self.publish(self.table, self.figure)

    def publish(self, *paths):
        publish(paths, self.results, self.published)

    def faults(self):
        sha256_of.cache_clear()
        return verify.verify([self.table], self.results, self.published)[1]

    def move_to_another_processor(self):
        manifest = json.loads((self.published / "manifest.json").read_text())
        manifest["platform"]["processor"] = "another"
        (self.published / "manifest.json").write_text(json.dumps(manifest))

    def published_files(self):
        return sorted(path.name for path in self.published.rglob("*.*"))


@pytest.fixture
def run(tmp_path, monkeypatch):
    tolerances = {"scores": {"keys": ["k"], "within": {"score": 0.01}}}
    (tmp_path / "tolerances.yaml").write_text(yaml.safe_dump(tolerances))
    monkeypatch.setattr(verify, "TOLERANCES", tmp_path / "tolerances.yaml")
    monkeypatch.chdir(tmp_path)
    return Run(tmp_path)


def test_an_unchanged_run_verifies(run):
    assert run.faults() == []


def test_on_the_publishers_machine_the_last_digit_counts(run):
    write_table(SCORES.assign(score=[0.61, 0.650001]), run.table)
    assert run.faults() == [
        "stage/scores.tsv: k=50: score is 0.65 as published, 0.650001 recomputed"
    ]


def test_on_another_machine_only_values_beyond_their_tolerance_are_named(run):
    run.move_to_another_processor()
    write_table(SCORES.assign(score=[0.615, 0.67], pairs=[3501, 3500]), run.table)
    assert run.faults() == [
        "stage/scores.tsv: k=10: pairs is 3500 as published, 3501 recomputed",
        "stage/scores.tsv: k=50: score is 0.65 as published, 0.67 recomputed",
    ]


def test_an_edit_smaller_than_the_tolerance_is_named_on_any_machine(run):
    run.move_to_another_processor()
    write_table(SCORES.assign(score=[0.611, 0.65]), run.published / "stage/scores.tsv")
    altered, value = run.faults()
    assert "altered since it was published" in altered
    assert "k=10: score is 0.611 as published, 0.61 recomputed" in value


def test_a_missing_figure_an_added_table_and_an_emptied_table_are_named(run):
    (run.published / "figure.png").unlink()
    (run.published / "extra.tsv").write_text("a\n1\n")
    (run.published / "stage/scores.tsv").write_text("")
    faults = "\n".join(run.faults())
    assert "figure.png: missing" in faults
    assert "extra.tsv: not in the manifest" in faults
    assert "scores.tsv: the published copy is not a table" in faults


def test_the_published_copy_is_not_taken_for_a_result(run):
    shutil.copytree(run.published, run.results, dirs_exist_ok=True)
    with pytest.raises(InputError, match="compared with itself"):
        run.faults()


def test_a_ranked_list_may_change_only_its_stated_share_of_rows():
    published = pd.DataFrame({"gene": list("abcd"), "rank": range(4)})
    tolerance = Tolerance(keys=["gene"], within={"rank": "any"}, shared_rows=0.75)
    assert list(differences(published, published.assign(gene=list("cbax")), tolerance)) == []
    assert len(list(differences(published, published.assign(gene=list("abyx")), tolerance))) == 4


def test_publishing_again_removes_stale_files(run):
    run.publish(run.table)
    assert run.published_files() == ["manifest.json", "scores.tsv"]


def test_too_much_data_is_refused_and_the_earlier_copy_kept(run):
    run.figure.write_bytes(bytes(10_000_000))
    with pytest.raises(InputError, match=r"figure.png \(10.0 MB\)"):
        run.publish(run.figure)
    assert run.published_files() == ["figure.png", "manifest.json", "scores.tsv"]


def test_a_path_of_this_machine_is_not_published(run, tmp_path):
    write_table(pd.DataFrame({"file": [str(tmp_path / "counts.tsv")]}), run.table)
    with pytest.raises(InputError, match="a folder of this machine"):
        run.publish(run.table)


def test_only_the_studies_full_run_is_published(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    moved = load_config({"results": "elsewhere", "mirrors": ["copy"]}, [])
    assert real_run.publishable(moved, ["table"]) == ["table"]
    for config in (load_config({"seed": 1}, []), load_config({}, [DEMO_CONFIG])):
        with pytest.raises(InputError, match="other data or settings"):
            real_run.publishable(config, ["table"])


def test_private_data_in_the_checkouts_own_config_is_not_published(tmp_path, monkeypatch):
    edited = read_config(STUDIES_CONFIG) | {"datasets": [{"name": "a", "counts": ["mine.tsv"]}]}
    monkeypatch.setattr(real_run, "read_config", lambda path: edited)
    with pytest.raises(InputError, match="public data"):
        real_run.publishable(load_config(edited, []), ["table"])
