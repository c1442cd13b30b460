"""LDA by collapsed variational Bayes."""

from numbers import Real
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.utils._param_validation import Interval

from biotopics.models.kernels.cvb import Beliefs, new_scratch, recount, start, sweep
from biotopics.models.kernels.grid import Grid, build_grid
from biotopics.models.kernels.vector import padded, padded_zeros
from biotopics.models.lda import STRETCH, CollapsedLDA, share_grid
from biotopics.models.progress import Progress
from biotopics.models.threads import Workers

SPREAD = 1.0


class CollapsedVariationalLDA(CollapsedLDA):
    """Latent Dirichlet allocation by collapsed variational Bayes (CVB).

    Time and memory follow the non-zeros, however deep the counts, which may be fractional.

    Parameters
    ----------
    n_components : the number of topics, K.
    doc_topic_prior, topic_word_prior : α and β, for each topic and each word.
    learn_priors : learn one α a topic, and β, from the expected counts.
    second_order : keep the variance terms. False gives CVB0.
    overshoot : how much further than eq. 7 each update goes, as a fraction of its step. The
        fixed points are the same, and are reached sooner. 0 gives the published update.
    max_iter : the most sweeps to run.
    tol : stop once the objective moves by less than this a sweep, over ten sweeps.
    random_state, n_jobs : the same seed gives the same bytes at any number of threads.
    verbose : print a line every ten seconds of a long fit.

    Examples
    --------
    >>> model = CollapsedVariationalLDA(2, random_state=0).fit([[9, 8, 0, 0], [0, 0, 7, 9]])
    >>> model.transform([[5, 5, 0, 0]]).max().round(1)
    np.float64(1.0)

    References
    ----------
    Aso and Eguchi, "Predicting protein-protein relationships from literature using latent
    topics", eqs. 7 and 14, after Teh, Newman and Welling.
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        **CollapsedLDA._parameter_constraints,
        "second_order": ["boolean"],
        "overshoot": [Interval(Real, 0, 1, closed="left")],
    }
    _memory_advice = "CVB keeps K numbers for each non-zero. Use fewer topics, or PLSA or CTM."

    def __init__(
        self,
        n_components: int = 10,
        *,
        doc_topic_prior: float = 0.1,
        topic_word_prior: float = 0.1,
        learn_priors: bool = False,
        second_order: bool = True,
        overshoot: float = 0.8,
        max_iter: int = 500,
        tol: float = 5e-5,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = -1,
        verbose: bool = True,
    ) -> None:
        self.n_components = n_components
        self.doc_topic_prior = doc_topic_prior
        self.topic_word_prior = topic_word_prior
        self.learn_priors = learn_priors
        self.second_order = second_order
        self.overshoot = overshoot
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _bytes_needed(self, counts: sparse.csr_array) -> float:
        width = padded(self.n_components)
        return counts.nnz * (12 + 4 * width) + 16 * sum(counts.shape) * width

    def _prepare(self, counts: sparse.csr_array, workers: Workers) -> Grid:
        return build_grid(counts, workers, by_token=False)

    def _fit(
        self, grid: Grid, random: np.random.Generator, workers: Workers, progress: Progress
    ) -> None:
        self._reset_priors()
        beliefs = self._new_beliefs(grid, random, workers)
        counts = beliefs.n_jk, beliefs.n_wk
        done, self.converged_ = 0, False
        while done < self.max_iter and not self.converged_:
            n_sweeps = 1 if progress.callback else min(STRETCH, self.max_iter - done)
            logs = _run(grid, beliefs, n_sweeps, float(self.overshoot), workers)
            self._record(grid, logs, counts, progress)
            done += n_sweeps
            if done % STRETCH == 0 or done == self.max_iter:
                _recount(grid, beliefs, workers)
                self.converged_ = _has_settled(progress.trace, self.tol)
                if self.learn_priors:
                    self._update_priors(*counts)
                    beliefs = beliefs._replace(
                        alpha=self._padded_alpha(), beta=self.topic_word_prior_
                    )
        self.doc_topic_, self.components_ = self._estimates(*counts)
        self.topic_sizes_ = beliefs.n_wk[:, : self.n_components].sum(axis=0, dtype=float)

    def _new_beliefs(self, grid: Grid, random: np.random.Generator, workers: Workers) -> Beliefs:
        n_topics, both_moments = self.n_components, 2 * padded(self.n_components)
        beliefs = Beliefs(
            gamma=padded_zeros(len(grid.rows), n_topics),
            n_jk=padded_zeros(len(grid.lengths), both_moments),
            n_wk=padded_zeros(grid.n_columns, both_moments),
            band_totals=padded_zeros(2, grid.size, both_moments),
            alpha=self._padded_alpha(),
            beta=self.topic_word_prior_,
            second_order=bool(self.second_order),
        )
        for leanings in beliefs.n_jk, beliefs.n_wk:
            leanings[:, :n_topics] = 1 + SPREAD * random.random(
                (len(leanings), n_topics), np.float32
            )
        workers.map(
            lambda band: start(grid, band, beliefs.n_jk, beliefs.n_wk, beliefs.gamma),
            range(grid.size),
        )
        _recount(grid, beliefs, workers)
        return beliefs


def _run(
    grid: Grid, beliefs: Beliefs, n_sweeps: int, overshoot: float, workers: Workers
) -> np.ndarray:
    logs = np.zeros((n_sweeps, grid.size))
    share_grid(
        grid,
        workers,
        lambda schedule, home: sweep(
            grid, beliefs, new_scratch(len(beliefs.alpha)), schedule, home, overshoot, logs
        ),
    )
    return logs


def _recount(grid: Grid, beliefs: Beliefs, workers: Workers) -> None:
    for moments in beliefs.n_jk, beliefs.n_wk, beliefs.band_totals:
        moments.fill(0)
    share_grid(
        grid,
        workers,
        lambda schedule, home: recount(
            grid, beliefs, new_scratch(len(beliefs.alpha)), schedule, home
        ),
    )


def _has_settled(trace: list[float], tol: float) -> bool:
    """Whether the objective is nearly level, and is not gathering speed as it leaves the start."""
    if len(trace) <= 2 * STRETCH:
        return False
    older, old, new = trace[-1 - 2 * STRETCH :: STRETCH]
    return abs(new - old) < tol * STRETCH and new - old <= max(old - older, 0) + 1e-6
