"""Seconds of every public function and every rule, on small and on large simulated inputs.

Usage: python benchmarks/interfaces.py functions
       python benchmarks/interfaces.py cells [--rows 30000]
       python benchmarks/interfaces.py rules RESULTS [RESULTS ...]

`cells` runs the workflow on simulated single cells, into results/cells. `rules` sets the run
times of finished runs side by side.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import yaml

import biotopics
from biotopics.literature.simulation import simulate_literature
from biotopics.literature.writers import write_pubmed_xml, write_pubtator
from biotopics.report.provenance import run_times
from biotopics.simulate import random_topics, simulate_counts

MODELS = "GibbsLDA", "CollapsedVariationalLDA", "PLSA", "CTM"
ROWS = 300, 3_000, 30_000
GENES, TOPICS = 2_000, 12


def simulated_cells(n_rows: int, length: int) -> anndata.AnnData:
    """Cells that each lean to the topic of their type."""
    types = np.arange(n_rows) % TOPICS
    topics, leaning = random_topics(TOPICS, GENES), 3 * np.eye(TOPICS)[types]
    cells = anndata.AnnData(simulate_counts(topics, n_rows, length, mean=leaning).counts)
    cells.obs_names = [f"cell{number}" for number in range(n_rows)]
    cells.var_names = [f"gene{number}" for number in range(GENES)]
    cells.obs["type"] = [f"type{number}" for number in types]
    return cells


def calls(n_rows: int, folder: Path) -> dict[str, Callable[[], object]]:
    """Each public function at its defaults, in an order that lets each use the one before."""
    cells, abstracts = simulated_cells(n_rows, 200), simulate_literature(n_rows).abstracts
    cells.write_h5ad(folder / "cells.h5ad")
    cells.to_df().T.to_csv(folder / "cells.csv", index_label="gene")
    write_pubmed_xml(abstracts, folder / "abstracts.xml.gz")
    write_pubtator(abstracts, folder / "abstracts.pubtator")
    found: dict[str, Callable[[], object]] = {}
    for name in "cells.h5ad", "cells.csv":
        found[f"read_counts, {name}"] = partial(biotopics.read_counts, folder / name)
    for name in "abstracts.xml.gz", "abstracts.pubtator":
        found[f"read_abstracts, {name}"] = partial(read_all, folder / name)
    for name in MODELS:
        model = getattr(biotopics, name)(TOPICS, random_state=0, verbose=False)
        found[f"{name}.fit"] = partial(model.fit, cells)
        found[f"{name}.transform"] = partial(model.transform, cells)
    found["fit_restarts, 4 CTMs"] = partial(biotopics.fit_restarts, model, cells, 4)
    found["save"] = partial(model.save, folder / "model.npz")
    found["load"] = partial(biotopics.load, folder / "model.npz")
    return found


def read_all(path: Path) -> list[object]:
    return list(biotopics.read_abstracts([path]))


def time_functions() -> pd.DataFrame:
    seconds: dict[int, dict[str, float]] = {}
    for n_rows in ROWS[0], *ROWS:  # the first pass only loads the kernels
        with tempfile.TemporaryDirectory() as folder:
            for name, call in calls(n_rows, Path(folder)).items():
                started = time.perf_counter()
                call()
                seconds.setdefault(n_rows, {})[name] = time.perf_counter() - started
    return pd.DataFrame(seconds).round(3)


def run_cells(n_rows: int) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        counts, config = Path(folder, "cells.h5ad"), Path(folder, "cells.yaml")
        simulated_cells(n_rows, 1000).write_h5ad(counts)
        entry = {"name": "cells", "note": "simulated", "counts": [str(counts)], "label": "type"}
        config.write_text(yaml.safe_dump({"datasets": [entry]}))
        command = [sys.executable, "-m", "snakemake", "--cores", "all", "--configfile", str(config)]
        subprocess.run(command, check=True)
    return compare_rules([Path("results/cells")])


def compare_rules(runs: list[Path]) -> pd.DataFrame:
    times = {run.name: run_times(run / "logs").set_index("rule") for run in runs}
    return pd.concat(times, axis=1).drop(columns="jobs", level=1).astype("Int64")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["functions", "cells", "rules"])
    parser.add_argument("runs", nargs="*", type=Path)
    parser.add_argument("--rows", type=int, default=30_000)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    studies = {
        "functions": time_functions,
        "cells": partial(run_cells, arguments.rows),
        "rules": partial(compare_rules, arguments.runs),
    }
    print(studies[arguments.study]().to_string())


if __name__ == "__main__":
    main()
