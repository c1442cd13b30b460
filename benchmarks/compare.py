"""biotopics and its peers, side by side: time, peak memory and held-out log-likelihood.

Usage: python benchmarks/compare.py [--only gibbs cvb ...] [--data FOLDER] [--out STEM]

Writes STEM.tsv, and draws held-out likelihood against time in STEM.png and STEM.pdf.
"""

import argparse
import multiprocessing
import os
import resource
import sys
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import asdict, replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import contenders
import numpy as np
import pandas as pd
import psutil
from contenders import Case
from race_plot import draw
from scipy import sparse

from biotopics.evaluation.heldout import log_likelihood, split_tokens
from biotopics.plots.render import save_figure
from biotopics.tables import write_table

SWEEPS = 100
SECONDS_ALLOWED, SECONDS_ALLOWED_TO_R = 1200, 120
SHORTER_FITS = 2, 4, 6, 10, 15, 25, 50  # our iterations, for the curve against time
FLOOR = 1e-12  # NMF leaves exact zeros, and one of those would make its likelihood minus infinity

# Each comparison: its cases, with the peers that run each.
COMPARISONS: dict[str, list[tuple[Case, list[str]]]] = {
    "gibbs": [
        (Case("gibbs", "pubmed", k, threads, 50 / k, iterations=SWEEPS), ["tomotopy", "mallet"])
        for k in (10, 50, 100, 300)
        for threads in (1, 2)
    ],
    "restarts": [
        (Case("gibbs", "pubmed", 10, 2, 5.0, iterations=SWEEPS, restarts=50), ["tomotopy"])
    ],
    "cvb": [
        (Case("cvb", data, k), ["scikit_learn", "gensim"])
        for data, k in (("ap", 10), ("pubmed", 10), ("cortex", 15), ("organs", 15))
    ],
    "wide": [(Case("cvb", "pubmed", 300, 2, 50 / 300, iterations=10), [])],
    "ctm": [
        (Case("ctm", "ap", 10), ["tomotopy", "topicmodels"]),
        (Case("ctm", "ap", 50), []),
        (Case("ctm", "cortex", 15), []),
        (Case("ctm", "organs", 15), []),
    ],
    "plsa": [(Case("plsa", data, 15), ["scikit_learn"]) for data in ("cortex", "organs")],
}


def read_split(folder: Path, name: str) -> tuple[sparse.csr_array, sparse.csr_array]:
    """`NAME.train.npz` and `NAME.test.npz`, or else a 90/10 split of the tokens of `NAME.npz`."""
    if (folder / f"{name}.npz").exists():
        return split_tokens(sparse.load_npz(folder / f"{name}.npz"))
    train, test = (sparse.load_npz(folder / f"{name}.{part}.npz") for part in ("train", "test"))
    return sparse.csr_array(train), sparse.csr_array(test)


def measure(library: str, case: Case, data: Path, scratch: Path, results: Connection) -> None:
    """Runs in a process of its own, so that its peak memory is this fit's."""
    warnings.simplefilter("ignore")
    train, test = read_split(data, case.data)
    fit = getattr(contenders, library)(case, train, scratch)
    factors = [np.asarray(factor, float) + FLOOR for factor in (fit.doc_topic, fit.components)]
    doc_topic, components = (factor / factor.sum(axis=1, keepdims=True) for factor in factors)
    peak = max(
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    results.send(
        {
            "seconds": fit.seconds,
            "peak_mb": round(peak / (1e6 if sys.platform == "darwin" else 1e3)),
            "held_out": log_likelihood(doc_topic, components, test),
        }
    )


def run(library: str, case: Case, data: Path) -> dict[str, Any]:
    """One row of the table. A contender that fails, or runs out of time, gets a remark instead."""
    os.environ.update(OMP_NUM_THREADS=str(case.threads), OPENBLAS_NUM_THREADS=str(case.threads))
    cap = SECONDS_ALLOWED_TO_R if library == "topicmodels" else SECONDS_ALLOWED
    receiver, sender = multiprocessing.Pipe(duplex=False)
    with tempfile.TemporaryDirectory() as scratch:
        arguments = library, case, data, Path(scratch), sender
        process = multiprocessing.get_context("spawn").Process(target=measure, args=arguments)
        process.start()
        process.join(cap)
        if process.is_alive():
            for straggler in [*psutil.Process(process.pid).children(recursive=True), process]:
                straggler.kill()
            outcome = {"remark": f"not finished after {cap} s"}
        else:
            outcome = receiver.recv() if receiver.poll() else {"remark": "failed, or not installed"}
    print(library, case, outcome, flush=True)
    return asdict(case) | {"library": library.replace("_", "-")} | outcome


def compare(names: list[str], data: Path) -> Iterator[dict[str, Any]]:
    for name in names:
        for case, peers in COMPARISONS[name]:
            for library in "biotopics", *peers:
                yield {"comparison": name, "whole_fit": True} | run(library, case, data)
            if peers and case.threads == 1:
                for iterations in SHORTER_FITS:
                    shorter = run("biotopics", replace(case, iterations=iterations), data)
                    yield {"comparison": name, "whole_fit": False} | shorter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=COMPARISONS, default=list(COMPARISONS))
    parser.add_argument("--data", type=Path, default=Path("../shared/data/bench"))
    parser.add_argument("--out", type=Path, default=Path("docs/figures/peers"))
    arguments = parser.parse_args()
    table = pd.DataFrame(compare(arguments.only, arguments.data))
    write_table(table, arguments.out.with_suffix(".tsv"))
    save_figure(draw, table, arguments.out)
    print(table[table.whole_fit].drop(columns="whole_fit").to_string(index=False, na_rep=""))


if __name__ == "__main__":
    main()
