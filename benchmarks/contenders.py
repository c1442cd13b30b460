"""One function for each library, which fits a case and returns what it found.

Only the library's own work is timed: not turning the matrix into its input, nor reading its output.
"""

import re
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import io, sparse


@dataclass(frozen=True)
class Case:
    """What every contender in a comparison is given. `iterations=None` leaves it to each."""

    model: str
    data: str
    k: int
    threads: int = 1
    alpha: float = 0.1
    beta: float = 0.1
    iterations: int | None = None
    restarts: int = 1


class Fit(NamedTuple):
    """Seconds, and the two factors, whose rows need not sum to 1."""

    seconds: float
    doc_topic: np.ndarray
    components: np.ndarray


def biotopics(case: Case, X: sparse.csr_array, _: Path) -> Fit:
    from biotopics import CTM, PLSA, CollapsedVariationalLDA, GibbsLDA, fit_restarts

    priors = {"doc_topic_prior": case.alpha, "topic_word_prior": case.beta}
    model = {
        "gibbs": GibbsLDA(**priors),
        "cvb": CollapsedVariationalLDA(**priors),
        "plsa": PLSA(),
        "ctm": CTM(),
    }[case.model].set_params(
        n_components=case.k, n_jobs=case.threads, random_state=0, verbose=False
    )
    max_iter = case.iterations or model.max_iter
    model.set_params(max_iter=1).fit(X)  # loads the kernels, as importing a peer loads its own
    model.set_params(max_iter=max_iter)
    started = time.perf_counter()
    model = fit_restarts(model, X, case.restarts)[0] if case.restarts > 1 else model.fit(X)
    seconds = time.perf_counter() - started
    if case.model == "gibbs":  # the peers give one sample, so averaging would flatter us
        return Fit(seconds, model.last_doc_topic_, model.last_components_)
    return Fit(seconds, model.doc_topic_, model.components_)


def _documents(X: sparse.csr_array) -> list[list[str]]:
    words = np.repeat(X.indices, X.data.astype(int)).astype(str)
    return [row.tolist() for row in np.split(words, np.cumsum(X.sum(axis=1).astype(int))[:-1])]


def _tomotopy_chain(case: Case, X: sparse.csr_array, threads: int, seed: int) -> Fit:
    import tomotopy

    documents = _documents(X)
    started = time.perf_counter()
    if case.model == "ctm":
        model = tomotopy.CTModel(k=case.k, eta=case.beta, seed=seed)
    else:
        model = tomotopy.LDAModel(k=case.k, alpha=case.alpha, eta=case.beta, seed=seed)
        model.optim_interval = 0
    for document in filter(None, documents):
        model.add_doc(document)
    model.train(case.iterations or 100, workers=threads)
    seconds = time.perf_counter() - started
    doc_topic = np.ones((X.shape[0], case.k))
    doc_topic[X.sum(axis=1) > 0] = [document.get_topic_dist() for document in model.docs]
    components = np.full((case.k, X.shape[1]), case.beta)
    seen = [int(word) for word in model.used_vocabs]
    components[:, seen] = [model.get_topic_word_dist(k, normalize=False) for k in range(case.k)]
    return Fit(seconds, doc_topic, components)


def tomotopy(case: Case, X: sparse.csr_array, _: Path) -> Fit:
    if case.restarts == 1:
        return _tomotopy_chain(case, X, case.threads, seed=0)
    with ProcessPoolExecutor(case.threads) as pool:  # a chain to a core is its quickest way
        fits = list(pool.map(partial(_tomotopy_chain, case, X, 1), range(case.restarts)))
    return fits[0]._replace(seconds=sum(fit.seconds for fit in fits) / case.threads)


def mallet(case: Case, X: sparse.csr_array, folder: Path) -> Fit:
    """Timed by its own clock, which leaves out Java's start and the reading of the corpus."""
    lines = (f"{row} - {' '.join(words)}\n" for row, words in enumerate(_documents(X)))
    (folder / "corpus.txt").write_text("".join(lines))
    commands = (
        "import-file --input corpus.txt --output corpus.bin --keep-sequence --token-regex [0-9]+",
        f"train-topics --input corpus.bin --num-topics {case.k} --alpha {case.alpha * case.k} "
        f"--beta {case.beta} --num-iterations {case.iterations} --num-threads {case.threads} "
        "--optimize-interval 0 --show-topics-interval 0 --random-seed 1 --output-state state.gz",
    )
    for command in commands:
        arguments = ["mallet", *command.split()]
        log = subprocess.run(arguments, cwd=folder, check=True, capture_output=True, text=True)
    clock = re.findall(r"(\d+) (hours|minutes|seconds)", log.stderr.split("Total time:")[1])
    seconds = sum(int(n) * {"h": 3600, "m": 60, "s": 1}[unit[0]] for n, unit in clock)
    state = pd.read_csv(folder / "state.gz", sep=" ", skiprows=3, header=None, usecols=[0, 4, 5])
    rows, words, topics = state.to_numpy().T
    doc_topic = np.full((X.shape[0], case.k), case.alpha)
    components = np.full((case.k, X.shape[1]), case.beta)
    np.add.at(doc_topic, (rows, topics), 1)
    np.add.at(components, (topics, words), 1)
    return Fit(seconds, doc_topic, components)


def scikit_learn(case: Case, X: sparse.csr_array, _: Path) -> Fit:
    """Batch variational LDA for 20 iterations; for pLSA, NMF under the Kullback-Leibler loss."""
    from sklearn.decomposition import NMF, LatentDirichletAllocation

    matrix = X.astype(float)
    started = time.perf_counter()
    if case.model == "plsa":
        model = NMF(case.k, beta_loss="kullback-leibler", solver="mu", random_state=0)
        weights = model.fit_transform(matrix.toarray() if X.nnz > np.prod(X.shape) / 4 else matrix)
        seconds = time.perf_counter() - started
        return Fit(seconds, weights * model.components_.sum(axis=1), model.components_)
    model = LatentDirichletAllocation(
        case.k,
        doc_topic_prior=case.alpha,
        topic_word_prior=case.beta,
        max_iter=20,
        n_jobs=case.threads,
        random_state=0,
    ).fit(matrix)
    return Fit(time.perf_counter() - started, model.transform(matrix), model.components_)


def gensim(case: Case, X: sparse.csr_array, _: Path) -> Fit:
    """Online variational LDA for 10 passes, on one thread."""
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaModel

    corpus = list(Sparse2Corpus(sparse.csr_matrix(X), documents_columns=False))
    names = {word: str(word) for word in range(X.shape[1])}
    started = time.perf_counter()
    model = LdaModel(
        corpus,
        case.k,
        names,
        alpha=case.alpha,
        eta=case.beta,
        passes=10,
        eval_every=None,
        random_state=0,
    )
    return Fit(time.perf_counter() - started, model.inference(corpus)[0], model.get_topics())


def topicmodels(case: Case, X: sparse.csr_array, folder: Path) -> Fit:
    """R's CTM, which wraps the model's authors' own C code."""
    filled = X.sum(axis=1) > 0
    io.mmwrite(folder / "counts.mtx", X[filled])
    script = Path(__file__).resolve().with_name("topicmodels.R")
    subprocess.run(["Rscript", str(script), str(case.k)], cwd=folder, check=True)
    doc_topic = np.ones((X.shape[0], case.k))
    doc_topic[filled] = np.loadtxt(folder / "doc_topic.txt")
    seconds = float((folder / "seconds.txt").read_text())
    return Fit(seconds, doc_topic, np.loadtxt(folder / "components.txt"))
