from pathlib import Path

import pytest

from biotopics.errors import InputError
from biotopics.pipeline.config import asks_for_demo, load_config, read_config
from biotopics.pipeline.locations import DEMO_CONFIG, ROOT, STARTER_CONFIG, STUDIES_CONFIG
from biotopics.pipeline.schema import validate

MINE = {"datasets": [{"name": "mine", "counts": ["counts.tsv"]}]}


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


def names(config):
    return [entry["name"] for entry in config["datasets"]]


def test_the_bare_command_runs_the_studies_into_results():
    config = load_config({"seed": 3}, [])
    assert names(config) == names(read_config(STUDIES_CONFIG))
    assert (config["results"], config["seed"]) == ("results", 3)


def test_a_users_config_takes_nothing_from_the_studies():
    config = load_config(MINE, [Path("liver.yaml")])
    assert config == validate(MINE) | {"results": "results/liver"}


@pytest.mark.parametrize(
    ("given", "files", "results"),
    [
        (MINE, [], "results/custom"),
        (MINE, ["projects/liver/config.yaml"], "results/liver"),
        (MINE, ["published.yaml"], "results/published-own"),
        (MINE, ["demo.yaml"], "results/demo-own"),
        ({"seed": 1}, ["quick.yaml"], "results/quick"),
        ({}, [DEMO_CONFIG], "results/demo"),
        ({"seed": 1}, [DEMO_CONFIG, "quick.yaml"], "results/demo-quick"),
        (MINE | {"results": "out/"}, [], "out"),
    ],
)
def test_no_other_config_writes_over_the_studies_results(given, files, results):
    assert load_config(given, [Path(file) for file in files])["results"] == results


def test_a_folders_own_config_is_used_but_not_by_the_demo_or_a_module(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("config.yaml").write_text("datasets: [{name: mine, counts: counts.tsv}]")
    assert load_config({}, []) == validate(MINE) | {"results": "results"}
    assert "mine" not in names(load_config({}, [DEMO_CONFIG]))
    assert "mine" not in names(load_config({}, [], is_module=True))


def test_the_published_folder_is_refused():
    with pytest.raises(InputError, match="publish"):
        load_config({"results": "results/published/x"}, [])


def test_the_demo_refuses_a_users_data_sets():
    with pytest.raises(InputError, match="simulated"):
        load_config(MINE, [DEMO_CONFIG, Path("mine.yaml")])


def test_the_demo_is_marked_as_simulated_and_needs_no_download():
    config = load_config({}, [DEMO_CONFIG])
    assert all("simulated" in entry["note"].lower() for entry in config["datasets"])
    assert "source:" not in str(config)
    assert "://" not in str(config)


def test_the_demo_is_asked_for_by_name_or_by_one_of_its_files():
    assert asks_for_demo(["demo"])
    assert asks_for_demo(["results/demo/report.html"])
    assert not asks_for_demo(["all", "results/demography/report.html"])


@pytest.mark.parametrize("path", [STARTER_CONFIG, ROOT / ".ci" / "reduced.yaml"])
def test_the_shipped_configs_are_valid(path):
    assert load_config(read_config(path), [path])["results"] == f"results/{path.stem}"


def test_a_forgotten_dash_is_refused_instead_of_dropping_a_data_set(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("datasets:\n  - name: a\n    counts: a.tsv\n    name: b\n    counts: b.tsv")
    with pytest.raises(InputError, match="line 4: 'name' is given twice"):
        load_config(MINE, [path])


@pytest.mark.parametrize("text", ["", "datasets: [", "just words"])
def test_a_file_that_is_no_config_is_named(tmp_path, text):
    path = tmp_path / "broken.yaml"
    path.write_text(text)
    with pytest.raises(InputError, match=r"broken\.yaml"):
        read_config(path)
