"""LDA by collapsed Gibbs sampling."""

import operator
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.utils._param_validation import Interval

from biotopics.errors import InputError
from biotopics.models.kernels.gibbs import Chain, new_scratch, sweep
from biotopics.models.kernels.grid import Grid, build_grid, new_band_totals
from biotopics.models.kernels.vector import padded, padded_zeros
from biotopics.models.lda import STRETCH, CollapsedLDA, share_grid
from biotopics.models.progress import Progress
from biotopics.models.threads import Workers

_OTHER_MODELS = "CollapsedVariationalLDA, PLSA and CTM"


class GibbsLDA(CollapsedLDA):
    """Latent Dirichlet allocation by collapsed Gibbs sampling, for whole-number counts.

    Time and memory follow the number of tokens, so this suits text. For deep RNA-seq counts use
    `CollapsedVariationalLDA`.

    Parameters
    ----------
    n_components : the number of topics, K.
    doc_topic_prior, topic_word_prior : α and β, for each topic and each word.
    learn_priors : learn one α a topic, and β, while the chain burns in.
    max_iter : the number of sweeps. All of them are run.
    n_samples : how many states to average, evenly spaced over the second half of the chain.
    tol : the chain has converged if its objective, over that half, gains less than this a sweep.
    random_state, n_jobs : the same seed gives the same bytes at any number of threads.
    verbose : print a line every ten seconds of a long fit.

    Attributes
    ----------
    components_, doc_topic_, topic_sizes_ : from the counts averaged over the chain.
    last_components_, last_doc_topic_, last_topic_sizes_ : from the last sample alone.

    Examples
    --------
    >>> model = GibbsLDA(n_components=2, random_state=0).fit([[9, 8, 0, 0], [0, 0, 7, 9]])
    >>> model.doc_topic_.max(axis=1).round(1)
    array([1., 1.])

    References
    ----------
    Aso and Eguchi, "Predicting protein-protein relationships from literature using latent
    topics", eqs. 3 and 12.
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        **CollapsedLDA._parameter_constraints,
        "n_samples": [Interval(Integral, 1, None, closed="left")],
    }
    _memory_advice = f"Gibbs keeps every token; {_OTHER_MODELS} keep only the non-zeros."

    def __init__(
        self,
        n_components: int = 10,
        *,
        doc_topic_prior: float = 0.1,
        topic_word_prior: float = 0.1,
        learn_priors: bool = False,
        max_iter: int = 500,
        n_samples: int = 10,
        tol: float = 1e-4,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = -1,
        verbose: bool = True,
    ) -> None:
        self.n_components = n_components
        self.doc_topic_prior = doc_topic_prior
        self.topic_word_prior = topic_word_prior
        self.learn_priors = learn_priors
        self.max_iter = max_iter
        self.n_samples = n_samples
        self.tol = tol
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _bytes_needed(self, counts: sparse.csr_array) -> float:
        n_tokens = counts.data.sum(dtype=float)
        return 10 * n_tokens + 28 * sum(counts.shape) * padded(self.n_components)

    def _prepare(self, counts: sparse.csr_array, workers: Workers) -> Grid:
        if np.any(counts.data != np.rint(counts.data)):
            raise InputError(
                f"GibbsLDA samples whole tokens, and X has fractional counts. {_OTHER_MODELS} "
                "accept them."
            )
        if (n_tokens := counts.data.sum(dtype=float)) >= 2**31:
            raise InputError(
                f"X has {n_tokens:.3g} tokens, and GibbsLDA takes fewer than 2^31. The cost of "
                f"{_OTHER_MODELS} follows the non-zeros instead."
            )
        return build_grid(counts, workers, by_token=True)

    def _fit(
        self, grid: Grid, random: np.random.Generator, workers: Workers, progress: Progress
    ) -> None:
        self._reset_priors()
        chain = self._new_chain(grid, random)
        _run(grid, chain, range(1), workers)

        burn_in = self.max_iter // 2
        spaced = np.linspace(self.max_iter, burn_in, self.n_samples, endpoint=False)
        sampled = set(np.ceil(spaced).astype(int).tolist())
        pauses = range(0, self.max_iter, 1 if progress.callback else STRETCH)
        counts = chain.n_jk, chain.n_wk
        mean_jk, mean_wk = (np.zeros(count.shape, np.float32) for count in counts)
        done = 0
        for stop in sorted(sampled.union(pauses[1:])):
            logs = _run(grid, chain, range(done + 1, stop + 1), workers)
            self._record(grid, logs, counts, workers, progress)
            done = stop
            if done in sampled:
                workers.map_rows(operator.iadd, mean_jk, chain.n_jk)
                workers.map_rows(operator.iadd, mean_wk, chain.n_wk)
            elif self.learn_priors and done % STRETCH == 0 and done <= burn_in:
                self._update_priors(*counts)
                chain = chain._replace(alpha=self._padded_alpha(), beta=self.topic_word_prior_)

        mean_jk /= len(sampled)
        mean_wk /= len(sampled)
        self.doc_topic_, self.components_ = self._estimates(mean_jk, mean_wk, workers)
        self.last_doc_topic_, self.last_components_ = self._estimates(
            chain.n_jk, chain.n_wk, workers
        )
        self.topic_sizes_ = mean_wk.sum(axis=0, dtype=float)[: self.n_components]
        self.last_topic_sizes_ = chain.n_wk.sum(axis=0, dtype=float)[: self.n_components]
        self.converged_ = _has_levelled_off(progress.trace[burn_in:], self.tol)

    def _new_chain(self, grid: Grid, random: np.random.Generator) -> Chain:
        n_topics = self.n_components
        # Neighbouring words go to different threads, so they must not share a cache line.
        whole_lines = 2 * padded(-(-n_topics // 2))
        return Chain(
            z=np.empty(len(grid.rows), np.uint16),
            n_jk=padded_zeros(len(grid.lengths), n_topics, dtype=_count_type(grid.lengths)),
            n_wk=padded_zeros(len(grid.loads), whole_lines, dtype=_count_type(grid.loads)),
            band_totals=new_band_totals(grid, n_topics),
            alpha=self._padded_alpha(),
            beta=self.topic_word_prior_,
            n_topics=int(n_topics),
            seed=int(random.integers(2**63)),
        )


def _count_type(totals: np.ndarray) -> type:
    """Short counts, where they suffice, halve the memory that a sweep must move."""
    return np.uint16 if totals.max() < 2**16 else np.int32


def _run(grid: Grid, chain: Chain, sweeps: range, workers: Workers) -> np.ndarray:
    logs = np.zeros((len(sweeps), grid.size))
    share_grid(
        grid,
        workers,
        lambda schedule, home: sweep(
            grid, chain, new_scratch(len(chain.alpha)), schedule, home, sweeps.start, logs
        ),
    )
    return logs


def _has_levelled_off(trace: list[float], tol: float) -> bool:
    """Whether the later half of `trace` tops the earlier by only noise and `tol` a sweep."""
    if len(trace) < STRETCH:
        return False
    earlier, later = np.array_split(np.array(trace), 2)
    return bool(later.mean() - earlier.mean() <= tol * len(later) + later.std())
