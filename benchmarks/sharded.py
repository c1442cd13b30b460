"""A large simulated matrix through the workflow's sharded CTM: time, memory and scheduling.

Usage: python benchmarks/sharded.py [--rows 1000000] [--cores N] [--keep FOLDER]

It runs the rules that a user's own counts would take, in two stages: up to the fit of a
subsample, and then the rounds.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import yaml
from scipy import optimize

from biotopics import load
from biotopics.models.sharded import e_step
from biotopics.pipeline.locations import ROOT
from biotopics.pipeline.rounds import read_json
from biotopics.pipeline.shards import read_shard
from biotopics.simulate import random_topics, simulate_counts

GENES, TOPICS, TOKENS_IN_A_ROW = 2000, 20, 100
FIT = Path("results/work/sharded/simulated")


def simulate(folder: Path, n_rows: int) -> int:
    """Write the counts and their config. Returns the number of non-zeros."""
    counts = simulate_counts(random_topics(TOPICS, GENES), n_rows, TOKENS_IN_A_ROW).counts
    data = anndata.AnnData(counts)
    data.var_names = [f"gene{number}" for number in range(GENES)]
    data.write_h5ad(folder / "counts.h5ad")
    entry = {"name": "simulated", "note": "simulated", "counts": ["counts.h5ad"], "k": TOPICS}
    config = {"results": "results", "datasets": [entry], "topics": {"genes": GENES}}
    (folder / "simulated.yaml").write_text(yaml.safe_dump(config))
    return counts.nnz


def make(target: Path, folder: Path, cores: int) -> tuple[float, float]:
    """Run the workflow. Returns its seconds, and the peak GB of its largest process."""
    command = [sys.executable, "-m", "snakemake", str(target), "--quiet", "all"]
    command += ["--snakefile", str(ROOT / "Snakefile"), "--configfile", "simulated.yaml"]
    started = time.perf_counter()
    process = subprocess.Popen([*command, "--cores", str(cores)], cwd=folder)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The workflow failed. Run again with --keep FOLDER, and read its logs.")
    bytes_in_a_unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - started, usage.ru_maxrss * bytes_in_a_unit / 1e9


def job_table(folder: Path) -> pd.DataFrame:
    """Each rule's jobs, from Snakemake's benchmark files, whose memory is sampled."""
    logs = folder / "results" / "logs"
    jobs = pd.concat(
        pd.read_csv(path, sep="\t").assign(rule=path.relative_to(logs).parts[0])
        for path in sorted(logs.rglob("*.tsv"), key=os.path.getmtime)
    )
    return jobs.groupby("rule", sort=False).agg(
        jobs=("s", "size"), seconds=("s", "sum"), sampled_peak_mb=("max_rss", "max")
    )


def seconds_of_one_round(fit: Path, cores: int) -> float:
    """Reading each shard and running its E-step, in this process, with no jobs to start."""
    model = load(fit / "model.npz")
    e_step(model, read_shard(fit / "counts.h5ad", 0, 1))  # loads the kernels
    started = time.perf_counter()
    for shard in read_json(fit / "plan.json"):
        e_step(model, read_shard(fit / "counts.h5ad", shard["first"], shard["last"]), cores)
    return time.perf_counter() - started


def topic_error(path: Path) -> float:
    """The mean share of probability on which a planted topic and its match differ."""
    model = load(path)
    genes = [int(name.removeprefix("gene")) for name in model.feature_names_in_]
    planted = random_topics(TOPICS, GENES)[:, genes]
    distances = np.abs(planted[:, None] - model.components_).sum(axis=2) / 2
    return distances[optimize.linear_sum_assignment(distances)].mean()


def measure(folder: Path, n_rows: int, cores: int) -> None:
    # In a process of its own, because a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        non_zeros = pool.submit(simulate, folder, n_rows).result()
    print(f"Simulated {n_rows:,} x {GENES:,}, {non_zeros:,} non-zeros, K = {TOPICS}; {cores} cores")
    seconds, peak = make(FIT / "start.npz", folder, cores)
    print(f"Reading, and the fits of a subsample: {seconds:.0f} s, largest job {peak:.2f} GB")
    seconds, peak = make(FIT / "model.npz", folder, cores)
    fit = folder / FIT
    model, n_shards = load(fit / "model.npz"), len(read_json(fit / "plan.json"))
    print(
        f"{model.n_iter_} rounds of {n_shards} shards: {seconds:.0f} s, largest job {peak:.2f} GB"
    )
    work = model.n_iter_ * seconds_of_one_round(fit, cores)
    print(f"The same E-steps in one process: {work:.0f} s")
    print(f"Lost to scheduling and to starting jobs: {1 - work / seconds:.0%}")
    errors = topic_error(fit / "start.npz"), topic_error(fit / "model.npz")
    print(
        "Distance from the planted topics: {:.3f} at the start, {:.3f} at the end".format(*errors)
    )
    print(f"Converged: {model.converged_}\n{job_table(folder).round(1)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    parser.add_argument("--keep", type=Path, help="a new folder to work in, which is then kept")
    arguments = parser.parse_args()
    if arguments.keep:
        arguments.keep.mkdir(parents=True)
    with nullcontext(arguments.keep) if arguments.keep else tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), arguments.rows, arguments.cores)


if __name__ == "__main__":
    main()
