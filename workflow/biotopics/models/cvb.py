"""LDA by collapsed variational Bayes."""

from typing import Any, ClassVar

import numpy as np
from scipy import sparse

from biotopics.models.kernels.batch import new_batch
from biotopics.models.kernels.cvb import Beliefs, new_scratch, recount, start_band, sweep
from biotopics.models.kernels.grid import Grid, build_grid, new_band_totals
from biotopics.models.kernels.vector import padded, padded_zeros
from biotopics.models.lda import STRETCH, CollapsedLDA, share_grid
from biotopics.models.progress import Progress
from biotopics.models.threads import Workers

_START_SPREAD = 0.2  # a start close to uniform finds better optima than a decided one
_OVERSHOOT = 0.8
_ROUNDING = 1e-7


class CollapsedVariationalLDA(CollapsedLDA):
    """Latent Dirichlet allocation by collapsed variational Bayes (CVB).

    Time and memory follow the non-zeros, however deep the counts, which may be fractional.

    Parameters
    ----------
    n_components : the number of topics, K.
    doc_topic_prior, topic_word_prior : α and β, for each topic and each word.
    learn_priors : learn one α a topic, and β, from the expected counts.
    second_order : keep the variance terms. False gives CVB0.
    accelerate : start with CVB0 sweeps, and over-relax each update. The fit ends at a fixed point
        of the same equation, sooner and usually at a better one. False gives the published
        update from the first sweep.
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
        "accelerate": ["boolean"],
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
        accelerate: bool = True,
        max_iter: int = 500,
        tol: float = 2e-5,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = -1,
        verbose: bool = True,
    ) -> None:
        self.n_components = n_components
        self.doc_topic_prior = doc_topic_prior
        self.topic_word_prior = topic_word_prior
        self.learn_priors = learn_priors
        self.second_order = second_order
        self.accelerate = accelerate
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
        if self.accelerate and self.second_order:
            # The variance terms make a count near zero stay there, so they wait for a good start.
            first_order = beliefs._replace(second_order=False)
            self._settle(grid, first_order, self.max_iter // 2, workers, progress)
        self.converged_ = self._settle(grid, beliefs, self.max_iter, workers, progress)
        _recount(grid, beliefs, workers)
        self.doc_topic_, self.components_ = self._estimates(beliefs.n_jk, beliefs.n_wk, workers)
        self.topic_sizes_ = beliefs.n_wk[:, : self.n_components].sum(axis=0, dtype=float)

    def _settle(
        self, grid: Grid, beliefs: Beliefs, limit: int, workers: Workers, progress: Progress
    ) -> bool:
        """Sweeps until the objective settles, or `limit` sweeps are done. Says which."""
        counts, trace, begun = (beliefs.n_jk, beliefs.n_wk), progress.trace, len(progress.trace)
        while len(trace) < limit:
            beliefs = beliefs._replace(alpha=self._padded_alpha(), beta=self.topic_word_prior_)
            _recount(grid, beliefs, workers)
            n_sweeps = min(STRETCH, limit - len(trace))
            for length in [1] * n_sweeps if progress.callback else [n_sweeps]:
                self._record(grid, _run(grid, beliefs, length, workers), counts, workers, progress)
            if self.learn_priors:
                self._update_priors(*counts)
            gains = np.diff(trace[begun:])[-STRETCH:]
            if _has_settled(gains, self.tol):
                return True
            if np.any(gains < -self.tol):
                beliefs = beliefs._replace(overshoot=beliefs.overshoot * 0.75)
        return False

    def _new_beliefs(self, grid: Grid, random: np.random.Generator, workers: Workers) -> Beliefs:
        n_topics, both_moments = self.n_components, 2 * padded(self.n_components)
        beliefs = Beliefs(
            gamma=padded_zeros(len(grid.rows), n_topics),
            n_jk=padded_zeros(len(grid.lengths), both_moments),
            n_wk=padded_zeros(len(grid.loads), both_moments),
            band_totals=new_band_totals(grid, both_moments),
            alpha=self._padded_alpha(),
            beta=self.topic_word_prior_,
            second_order=bool(self.second_order),
            overshoot=_OVERSHOOT if self.accelerate else 0.0,
        )
        for leanings in beliefs.n_jk, beliefs.n_wk:
            leanings[:, :n_topics] = 1 + _START_SPREAD * random.random(
                (len(leanings), n_topics), np.float32
            )
        workers.map(
            lambda band: start_band(grid, band, beliefs, new_batch(padded(n_topics))),
            range(grid.size),
        )
        return beliefs


def _run(grid: Grid, beliefs: Beliefs, n_sweeps: int, workers: Workers) -> np.ndarray:
    logs = np.zeros((n_sweeps, grid.size))
    share_grid(
        grid,
        workers,
        lambda schedule, home: sweep(
            grid, beliefs, new_scratch(len(beliefs.alpha)), schedule, home, logs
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


def _has_settled(gains: np.ndarray, tol: float) -> bool:
    """Whether the objective is nearly level, and is not gathering speed as it leaves the start."""
    if len(gains) < STRETCH - 1:
        return False
    earlier, later = (half.mean() for half in np.array_split(gains, 2))
    return bool(abs(gains.mean()) < tol and later <= max(earlier, 0) + _ROUNDING)
