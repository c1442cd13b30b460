"""How the four models scale with threads and rows, and what a small fit and a cold start cost.

Usage: python benchmarks/scaling.py {threads,growth,start} [--data FOLDER]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import joblib
import pandas as pd
from scipy import sparse

from biotopics import CTM, PLSA, CollapsedVariationalLDA, GibbsLDA
from biotopics.simulate import random_topics, simulate_counts

MODELS = GibbsLDA, CollapsedVariationalLDA, PLSA, CTM
Rows = Iterator[dict[str, Any]]


def best_seconds(model: Any, X: Any, repeats: int = 2) -> float:
    """The quickest of a few whole fits, once the kernels are loaded."""
    type(model)(model.n_components, max_iter=1).fit(X)
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        model.fit(X)
        times.append(time.perf_counter() - started)
    return min(times)


def peak_megabytes(model: Any, X: Any) -> float:
    tracemalloc.start()
    model.fit(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def threads(data: Path) -> Rows:
    """Whole fits of the PubMed matrix at default settings, on 1, 2 and 16 threads."""
    X = sparse.load_npz(data / "pubmed.npz")
    thread_counts = [n for n in (1, 2, 16) if n <= joblib.cpu_count()]
    for Model in MODELS:
        for k in 10, 100:
            seconds = {
                n: best_seconds(Model(k, random_state=0, n_jobs=n, verbose=False), X, repeats=1)
                for n in thread_counts
            }
            gains = {f"gain_{n}": seconds[1] / seconds[n] for n in thread_counts[1:]}
            yield {"model": Model.__name__, "k": k, "seconds_1": seconds[1], **gains}


def growth(_: Path) -> Rows:
    """Simulated sparse rows of 2,000 features at K = 20: 30 iterations, then a whole CTM fit."""
    large = simulate_counts(random_topics(20, 2000), 100_000, 200).counts
    small = large[:10_000]
    for Model in MODELS:
        model = Model(20, max_iter=30, tol=0, random_state=0, verbose=False)
        yield {
            "model": Model.__name__,
            "time_ratio": best_seconds(model, large) / best_seconds(model, small),
            "memory_ratio": peak_megabytes(model, large) / peak_megabytes(model, small),
        }
    model = CTM(20, random_state=0, verbose=False)
    yield {
        "model": "CTM to convergence",
        "seconds": best_seconds(model, large),
        "megabytes": peak_megabytes(model, large),
        "converged": model.converged_,
    }


def start(_: Path) -> Rows:
    """A new process that imports, fits and transforms 100 × 500, with an empty and a full cache."""
    with tempfile.TemporaryDirectory() as cache:
        for state in "cold", "warm":
            for Model in MODELS:
                program = (
                    "import numpy, biotopics;"
                    "X = numpy.random.default_rng(0).poisson(1, (100, 500));"
                    f"biotopics.{Model.__name__}(random_state=0).fit_transform(X)"
                )
                started = time.perf_counter()
                environment = os.environ | {"BIOTOPICS_CACHE": cache}
                subprocess.run(
                    [sys.executable, "-Wignore", "-c", program], env=environment, check=True
                )
                seconds = time.perf_counter() - started
                yield {"model": Model.__name__, "cache": state, "seconds": seconds}


def main() -> None:
    studies = {study.__name__: study for study in (threads, growth, start)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=studies)
    parser.add_argument("--data", type=Path, default=Path("../shared/data/bench"))
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    table = pd.DataFrame(studies[arguments.study](arguments.data))
    print(table.round(2).to_string(index=False, na_rep=""))


if __name__ == "__main__":
    main()
