"""Figures 2 and 3 of Aso and Eguchi: held-out likelihood of Gibbs and CVB over many restarts."""

import numpy as np
import pandas as pd
from scipy import sparse

from biotopics.evaluation.heldout import split_tokens, token_probabilities
from biotopics.literature.priors import paper_priors
from biotopics.models.base import TopicModel
from biotopics.models.cvb import CollapsedVariationalLDA
from biotopics.models.gibbs import GibbsLDA
from biotopics.models.progress import Snapshot
from biotopics.models.restarts import fit_restarts

EARLY_CHECKPOINTS = (1, 2, 3, 5, 7, 10, 13, 16, 20, 25, 30, 40)
N_LATE_CHECKPOINTS = 10


def compare_inference(
    counts: sparse.csr_array,
    alpha: float | None,
    *,
    k: int,
    restarts: int,
    iterations: int,
    seed: int,
    n_jobs: int,
) -> pd.DataFrame:
    """Both algorithms on one 90/10 split of the tokens. `alpha` None is the paper's 50/K."""
    train, test = split_tokens(counts, seed=seed)
    settings = paper_priors(k, alpha)
    settings.update(max_iter=iterations, random_state=seed, n_jobs=n_jobs)
    estimators = {
        "gibbs": GibbsLDA(k, **settings),
        # The figure is about how the published update proceeds, so it takes no shortcuts.
        "cvb": CollapsedVariationalLDA(k, accelerate=False, **settings),
    }
    return pd.concat(
        follow_restarts(estimator, train, test, restarts).assign(model=name)
        for name, estimator in estimators.items()
    )


def checkpoints(max_iter: int) -> list[int]:
    """The iterations to measure: close together early on, where the curves are steep."""
    early = [iteration for iteration in EARLY_CHECKPOINTS if iteration < max_iter]
    late = np.linspace(0, max_iter, N_LATE_CHECKPOINTS + 1)[1:]
    return sorted({*early, *np.ceil(late).astype(int).tolist()})


def follow_restarts(
    estimator: TopicModel, train: sparse.csr_array, test: sparse.csr_array, n_restarts: int
) -> pd.DataFrame:
    """Each restart's held-out log-likelihood a word at the checkpoints (eqs. 12 to 14).

    `pooled` is eq. 11: the restarts' probabilities of a word are averaged before the log.
    A restart that converges early keeps its last value.
    """
    iterations = checkpoints(estimator.max_iter)
    probabilities = np.zeros((len(iterations), n_restarts, test.nnz), dtype=np.float32)

    def measure(snapshot: Snapshot) -> None:
        if snapshot.iteration in iterations:
            cell = iterations.index(snapshot.iteration), snapshot.restart
            probabilities[cell] = token_probabilities(*snapshot.estimates(), test)

    models = fit_restarts(estimator, train, n_restarts, callback=measure)
    for restart, model in enumerate(models):
        after_the_end = np.array(iterations) > model.n_iter_
        final = token_probabilities(model.doc_topic_, model.components_, test)
        probabilities[after_the_end, restart] = final

    return pd.concat(
        pd.DataFrame(
            {
                "iteration": iteration,
                "restart": np.arange(n_restarts),
                "log_likelihood": mean_log(of_restarts, test),
                "pooled": mean_log(of_restarts.mean(axis=0), test),
                "converged": [model.converged_ for model in models],
            }
        )
        for iteration, of_restarts in zip(iterations, probabilities, strict=True)
    )


def mean_log(probabilities: np.ndarray, test: sparse.csr_array) -> np.ndarray:
    """Log-likelihood a token, from probabilities of `test`'s entries along the last axis."""
    return np.average(np.log(probabilities, dtype=np.float64), axis=-1, weights=test.data)
