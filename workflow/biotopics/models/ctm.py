"""The correlated topic model."""

from typing import Any

import numpy as np

from biotopics.models import steps
from biotopics.models.em import Ascent, EMModel
from biotopics.models.logistic_normal import LogisticNormal, centred
from biotopics.models.threads import Workers


class CTM(EMModel):
    """The correlated topic model (CTM), by variational EM.

    A row's proportions are softmax(η), with η ~ Normal(μ, Σ). Time and memory follow the
    non-zeros, however deep the counts, which may be fractional.

    Parameters
    ----------
    n_components : the number of topics, K.
    topic_word_prior : a pseudo-count for each feature in each topic. 0 gives the poster's update.
    max_iter : the most iterations to run.
    tol : stop once the bound a token gains less than this an iteration, over five.
    random_state, n_jobs : the same seed gives the same bytes at any number of threads.
    verbose : print a line every ten seconds of a long fit.

    Attributes
    ----------
    mean_, covariance_ : μ and Σ. A constant added to η changes nothing, so μ sums to 0, and Σ is
        given variance 1 in that direction.
    correlation_ : of η less its mean over topics. Unrelated topics sit near −1/(K−1), not 0.
    doc_mean_ : fitted rows × topics: λ, the posterior mean of η, with rows that sum to 0.

    Examples
    --------
    >>> model = CTM(2, random_state=0).fit([[90, 80, 0, 0], [0, 0, 70, 90]])
    >>> model.transform([[50, 50, 0, 0]]).max().round(1)
    np.float64(1.0)

    References
    ----------
    Gupta, "Investigating gene expression using correlated topic models and latent Dirichlet
    allocation", after Blei and Lafferty.
    """

    mean_: np.ndarray
    covariance_: np.ndarray
    doc_mean_: np.ndarray

    @property
    def correlation_(self) -> np.ndarray:
        covariance = centred(self.covariance_) if len(self.mean_) > 1 else self.covariance_
        deviations = np.sqrt(covariance.diagonal())
        return np.clip(covariance / np.outer(deviations, deviations), -1, 1)

    def transform_mean(self, X: Any) -> np.ndarray:
        """λ of new rows, as `doc_mean_` is of the fitted ones."""
        counts = self._aligned(X)
        with Workers(self.n_jobs) as workers:
            return steps.doc_mean(self._settled_rows(counts, workers), len(self.mean_), workers)

    def _first_prior(self) -> LogisticNormal:
        return LogisticNormal(np.zeros(self.n_components), np.eye(self.n_components))

    def _fitted_prior(self) -> LogisticNormal:
        return LogisticNormal(self.mean_, self.covariance_)

    def _keep_prior(self, ascent: Ascent, workers: Workers) -> None:
        prior = ascent.parameters.prior
        assert prior is not None
        self.mean_, self.covariance_ = prior.mean, prior.covariance
        self.doc_mean_ = steps.doc_mean(ascent.rows, self.n_components, workers)
