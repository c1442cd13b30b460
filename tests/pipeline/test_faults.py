"""Each fault gives a clear message and loses no finished work, and a rerun recovers."""

import os
from pathlib import Path

import pytest

from biotopics.pipeline.locations import ROOT
from biotopics.tables import read_table

TOY = Path(__file__).parent / "toy" / "Snakefile"


@pytest.fixture
def folder(tmp_path, server):
    folder = tmp_path / "my project"
    folder.mkdir()
    entry = f"name: mine, note: simulated, counts: '{server.url}'"
    (folder / "config.yaml").write_text(f"results: my results\ndatasets: [{{{entry}}}]")
    return folder


@pytest.fixture
def run(run_snakemake, folder):
    def run(*arguments, fault=""):
        (folder / "fault").write_text(fault)
        profile = ["--workflow-profile", ROOT / "profiles" / "default"]
        return run_snakemake(
            *profile, "--cores", "64", *arguments, cwd=folder, snakefile=TOY, check=False
        )

    return run


def test_a_run_survives_one_fault_after_another(run, folder, server):
    first, second = folder / "my results/first.tsv", folder / "my results/second.tsv"

    server.cuts_off = True
    assert f"Could not download counts.tsv from {server.url}" in run().stdout
    server.cuts_off = False

    shown = run(fault="bad input").stdout
    assert "Error in second: counts.tsv, line 3: a negative count" in shown
    assert "a remark for the log" not in shown
    log = (folder / "my results/logs/second.log").read_text()
    assert "a remark for the log" in log
    assert "a negative count" in log
    assert not second.exists()
    finished = first.stat().st_mtime_ns

    server.status = 404  # from here on, the download must not be needed again
    if Path("/dev/full").exists():
        assert "Error in second: No space left" in run(fault="full disk").stdout
    shown = run(fault="SIGINT").stdout
    assert "on user request" in shown
    assert "Traceback" not in shown
    assert run(fault="SIGKILL").returncode != 0
    assert second.read_text() == "half a table"

    assert run("--unlock").returncode == 0
    assert run().returncode == 0
    assert read_table(second)["data_note"].tolist() == ["simulated"]
    assert first.stat().st_mtime_ns == finished
    assert read_table(first)[["n_jobs", "blas"]].values.tolist() == [[min(64, os.cpu_count()), 1]]
    assert "Nothing to be done" in run().stdout


def test_a_misspelt_key_stops_the_run_with_one_line(run, folder):
    result = run("--config", "sead=1")
    assert result.returncode == 1
    assert result.stdout.endswith("unknown key 'sead'. Did you mean 'seed'?\n")
    assert "Traceback" not in result.stdout
    assert not (folder / "my results").exists()
