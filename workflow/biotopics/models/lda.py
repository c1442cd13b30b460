"""What LDA's two collapsed fits share: priors, estimates from counts, sweeps and `transform`."""

from collections.abc import Callable
from numbers import Real
from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.utils._param_validation import Interval

from biotopics.models.base import TopicModel
from biotopics.models.kernels.batch import new_batch
from biotopics.models.kernels.fold_in import fold_in
from biotopics.models.kernels.grid import Grid, new_schedule
from biotopics.models.kernels.vector import padded_zeros
from biotopics.models.priors import learn_alpha, learn_beta
from biotopics.models.progress import Estimates, Progress
from biotopics.models.threads import Workers, balanced_bounds

STRETCH = 10  # sweeps that threads run before they return to Python


class CollapsedLDA(TopicModel):
    """Latent Dirichlet allocation, with θ and φ integrated out.

    The objective in `trace_` is each token's log-probability given all the others: the log of
    the normaliser of eq. 3 or 7, which a sweep yields at no cost.

    Attributes
    ----------
    doc_topic_prior_ : α of each topic at the end of the fit.
    topic_word_prior_ : β at the end of the fit.
    """

    doc_topic_prior: float
    topic_word_prior: float
    learn_priors: bool

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        **TopicModel._parameter_constraints,
        "doc_topic_prior": [Interval(Real, 1e-8, 1e8, closed="both")],
        "topic_word_prior": [Interval(Real, 1e-8, 1e8, closed="both")],
        "learn_priors": ["boolean"],
    }

    def _reset_priors(self) -> None:
        self.doc_topic_prior_ = np.full(self.n_components, float(self.doc_topic_prior))
        self.topic_word_prior_ = float(self.topic_word_prior)

    def _update_priors(self, n_jk: np.ndarray, n_wk: np.ndarray) -> None:
        self.doc_topic_prior_ = learn_alpha(n_jk[:, : self.n_components], self.doc_topic_prior_)
        self.topic_word_prior_ = learn_beta(n_wk[:, : self.n_components], self.topic_word_prior_)

    def _padded_alpha(self) -> np.ndarray:
        alpha = padded_zeros(self.n_components)
        alpha[: self.n_components] = self.doc_topic_prior_
        return alpha

    def _estimates(self, n_jk: np.ndarray, n_wk: np.ndarray, workers: Workers) -> Estimates:
        """θ and φ from counts or expected counts (eqs. 12 and 14)."""
        n_topics = self.n_components
        return (
            _smoothed_shares(n_jk[:, :n_topics], self.doc_topic_prior_, workers),
            _smoothed_shares(n_wk[:, :n_topics].T, self.topic_word_prior_, workers),
        )

    def _record(
        self,
        grid: Grid,
        log_normalisers: np.ndarray,
        counts: tuple[np.ndarray, np.ndarray],
        workers: Workers,
        progress: Progress,
    ) -> None:
        """Notes some sweeps, whose normalisers lack the document's factor 1 / (Σα + N_j − 1)."""
        lengths = grid.lengths
        factors = lengths * np.log(self.doc_topic_prior_.sum() + np.maximum(lengths - 1, 0))
        for objective in (log_normalisers.sum(axis=1) - factors.sum()) / lengths.sum():
            progress.record(objective, lambda: self._estimates(*counts, workers))

    def _transform(self, counts: sparse.csr_array, workers: Workers) -> np.ndarray:
        n_topics, alpha = self.n_components, self._padded_alpha()
        phi = padded_zeros(self.n_features_in_, n_topics)
        phi[:, :n_topics] = (self.components_ / self.components_.max(axis=0)).T
        n_jk = padded_zeros(counts.shape[0], n_topics)
        bounds = balanced_bounds(counts.indptr, 4 * workers.count)

        def fold_in_piece(piece: int) -> None:
            top, bottom = bounds[piece : piece + 2]
            indptr = counts.indptr[top : bottom + 1]
            gamma = padded_zeros(np.diff(indptr).max(initial=1), n_topics)
            batch, before = new_batch(len(alpha)), padded_zeros(n_topics)
            fold_in(
                indptr,
                counts.indices,
                counts.data,
                phi,
                alpha,
                gamma,
                batch,
                before,
                n_jk[top:bottom],
            )

        workers.map(fold_in_piece, range(len(bounds) - 1))
        return _smoothed_shares(n_jk[:, :n_topics], self.doc_topic_prior_, workers)


def share_grid(grid: Grid, workers: Workers, work: Callable[[np.ndarray, int], None]) -> None:
    """Calls `work(schedule, home band)` on as many threads as the grid can keep busy."""
    schedule, n_threads = new_schedule(grid), min(workers.count, grid.size)
    workers.map(lambda thread: work(schedule, thread * grid.size // n_threads), range(n_threads))


def _smoothed_shares(counts: np.ndarray, prior: np.ndarray | float, workers: Workers) -> np.ndarray:
    def fill(rows: np.ndarray, shares: np.ndarray) -> None:
        np.maximum(rows, 0, out=shares)  # rounding can take an expected count below zero
        shares += prior
        shares /= shares.sum(axis=1, keepdims=True)

    result = np.empty(counts.shape)
    workers.map_rows(fill, counts, result)
    return result
