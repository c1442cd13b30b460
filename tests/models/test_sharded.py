"""CTM in shards: the arithmetic, the cutting of files, and the workflow's rules."""

import os
import signal

import anndata
import numpy as np
import pytest
import yaml
from scipy import sparse

from biotopics import CTM, load
from biotopics.evaluation.heldout import log_likelihood, split_tokens
from biotopics.models import sharded
from biotopics.pipeline.shards import plan_shards, read_shard
from biotopics.simulate import random_topics, simulate_counts

RULES = [f"ctm_{step}" for step in ("plan", "estep", "mstep", "round", "gather")]

# Python runs this in each process of the run. It kills that run's own process group at the worst
# moment: when a file is written in full, but is not yet in its place.
KILLER = """
import os, signal, sys

def kill_before_rename(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith(os.environ["KILL_AT"]):
        assert os.getpgrp() != int(os.environ["SPARED_GROUP"])
        os.killpg(os.getpgrp(), signal.SIGKILL)

sys.addaudithook(kill_before_rename)
"""


@pytest.fixture(scope="module")
def tokens():
    return split_tokens(simulate_counts(random_topics(6, 400), 3000, 80).counts)


@pytest.fixture(scope="module")
def start(tokens):
    return CTM(6, random_state=0).fit(tokens[0][:300])


def write_counts(path, X):
    path.parent.mkdir(parents=True, exist_ok=True)
    anndata.AnnData(sparse.csr_matrix(X)).write_h5ad(path)
    return path


def fit_in_shards(model, counts, n_shards, tol=1e-3, max_rounds=30):
    """What the rules do, in one process."""
    plan = plan_shards(counts, model.n_components, n_shards, shard_size=1)
    shards = [read_shard(counts, shard["first"], shard["last"]) for shard in plan]
    trace = []
    while True:
        results = [sharded.e_step(model, shard) for shard in shards]
        following, bound = sharded.m_step(model, (result[0] for result in results), len(trace))
        trace.append(bound)
        converged = sharded.has_converged(trace, tol)
        if converged or len(trace) == max_rounds:
            return sharded.gather(model, results, trace, converged)
        model = following


def test_1_3_and_8_shards_agree(tokens, start, tmp_path):
    counts = write_counts(tmp_path / "counts.h5ad", tokens[0])
    one, *others = (fit_in_shards(start, counts, n_shards) for n_shards in (1, 3, 8))
    assert one.n_iter_ > 2
    for other in others:
        np.testing.assert_allclose(other.trace_, one.trace_, atol=1e-6)
        np.testing.assert_allclose(other.components_, one.components_, rtol=1e-3)
        np.testing.assert_allclose(other.covariance_, one.covariance_, atol=1e-3)
        np.testing.assert_allclose(other.doc_topic_, one.doc_topic_, atol=1e-3)


def test_the_sharded_fit_predicts_as_well_as_the_fit_in_one_process(tokens, start, tmp_path):
    train, test = tokens
    in_shards = fit_in_shards(start, write_counts(tmp_path / "counts.h5ad", train), 3)
    whole = CTM(6, random_state=0).fit(train)
    target = log_likelihood(whole.doc_topic_, whole.components_, test)
    assert log_likelihood(start.transform(train), start.components_, test) < target - 0.01
    assert log_likelihood(in_shards.doc_topic_, in_shards.components_, test) > target - 0.002
    assert in_shards.converged_
    assert (np.diff(in_shards.trace_) > 0).all()
    assert in_shards.trace_[-1] == pytest.approx(whole.trace_[-1], abs=0.005)
    np.testing.assert_allclose(in_shards.doc_topic_, in_shards.transform(train), atol=1e-3)


def test_shards_cover_every_row_once_and_are_balanced_by_non_zeros(tmp_path):
    lengths = np.concatenate([[0], np.full(300, 2), np.full(60, 40), [0, 0]])
    X = (np.arange(50) < lengths[:, None]) * np.arange(1.0, 51)
    counts = write_counts(tmp_path / "counts.h5ad", X)
    shards = [
        read_shard(counts, shard["first"], shard["last"]) for shard in plan_shards(counts, 5, 5, 1)
    ]
    np.testing.assert_array_equal(sparse.vstack(shards).toarray(), X)
    assert [shard.nnz for shard in shards] == pytest.approx([600] * 5, abs=40)


def test_the_number_of_shards_follows_the_size_and_never_passes_the_rows(tmp_path):
    counts = write_counts(tmp_path / "counts.h5ad", np.ones((100, 90)))
    assert len(plan_shards(counts, 10, None, shard_size=1)) == 1
    assert [shard["size"] for shard in plan_shards(counts, 10, None, 0.0025)] == [2500] * 4
    assert len(plan_shards(counts, 10, 1000, shard_size=1)) == 100


def test_runs_killed_in_an_e_step_and_an_m_step_resume_to_the_same_result(
    tokens, start, tmp_path, run_snakemake, monkeypatch
):
    folder = tmp_path / "my results/work/sharded/fit"
    counts = write_counts(folder / "counts.h5ad", tokens[0])
    start.save(folder / "start.npz")
    config = {
        "results": "my results",
        "datasets": [{"name": "fit", "counts": [str(counts)], "shards": 2}],
        "sharding": {"max_rounds": 2},
    }
    (tmp_path / "fit.yaml").write_text(yaml.safe_dump(config))
    (tmp_path / "sitecustomize.py").write_text(KILLER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("SPARED_GROUP", str(os.getpgrp()))

    def run(kill_at="never"):
        monkeypatch.setenv("KILL_AT", kill_at)
        options = "--configfile", "fit.yaml", "--cores", "2", "--allowed-rules", *RULES
        target = "my results/work/sharded/fit/model.npz"
        return run_snakemake(target, "--nolock", *options, cwd=tmp_path, check=kill_at == "never")

    assert run(kill_at="rounds/2-shard1.npz").returncode == -signal.SIGKILL
    first_round = (folder / "decisions/1.json").stat().st_mtime_ns
    assert not (folder / "rounds/2-shard1.npz").exists()
    assert run(kill_at="decisions/2.json").returncode == -signal.SIGKILL
    assert not (folder / "model.npz").exists()
    run()

    assert (folder / "decisions/1.json").stat().st_mtime_ns == first_round
    resumed, unbroken = load(folder / "model.npz"), fit_in_shards(start, counts, 2, max_rounds=2)
    for name in "components_", "covariance_", "doc_topic_", "doc_mean_", "trace_":
        np.testing.assert_array_equal(getattr(resumed, name), getattr(unbroken, name))
    assert not resumed.converged_
    assert sorted(path.name for path in folder.rglob("*.npz")) == ["model.npz", "start.npz"]
    assert "Nothing to be done" in run().stdout
