"""What the four estimators share: input, fitting, `transform`, `summary` and `save`."""

import warnings
from abc import ABC, abstractmethod
from numbers import Integral, Real
from os import PathLike
from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils._param_validation import Interval
from sklearn.utils.validation import check_is_fitted

from biotopics.errors import InputError
from biotopics.models import storage
from biotopics.models.inputs import align, as_counts, available_memory, feature_names
from biotopics.models.progress import Callback, Progress
from biotopics.models.threads import Workers

MAX_TOPICS = 10_000


class TopicModel(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator, ABC):
    """A model of counts in which each row mixes topics, and each topic is a mix of features.

    Attributes
    ----------
    components_ : topics × features, rows sum to 1.
    doc_topic_ : fitted rows × topics, rows sum to 1.
    topic_sizes_ : the expected number of tokens in each topic.
    trace_ : the objective after each iteration, in nats a token.
    n_iter_, converged_ : how long the fit ran, and whether it had settled by then.
    n_features_in_, feature_names_in_ : the columns, and their names where they had any.
    """

    n_components: int
    max_iter: int
    tol: float
    random_state: int | np.random.RandomState | None
    n_jobs: int | None
    verbose: bool

    components_: np.ndarray
    doc_topic_: np.ndarray
    topic_sizes_: np.ndarray
    converged_: bool

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        "n_components": [Interval(Integral, 1, MAX_TOPICS, closed="both")],
        "max_iter": [Interval(Integral, 1, None, closed="left")],
        "tol": [Interval(Real, 0, None, closed="left")],
        "random_state": ["random_state"],
        "n_jobs": [None, Integral],
        "verbose": ["verbose"],
    }
    _memory_advice = "Use fewer topics, features or rows."

    @abstractmethod
    def _bytes_needed(self, counts: sparse.csr_array) -> float:
        """About how much memory a fit takes, beyond `counts` itself."""

    def _prepare(self, counts: sparse.csr_array, workers: Workers) -> Any:
        """The form of `counts` that `_fit` takes. Restarts share it, so no fit may change it."""
        return counts

    @abstractmethod
    def _fit(
        self, data: Any, random: np.random.Generator, workers: Workers, progress: Progress
    ) -> None:
        """Set `components_`, `doc_topic_`, `topic_sizes_` and `converged_`."""

    @abstractmethod
    def _transform(self, counts: sparse.csr_array, workers: Workers) -> np.ndarray:
        """Topic proportions, each row's from that row alone."""

    def fit(self, X: Any, y: object = None, *, callback: Callback | None = None) -> Self:
        """Fit to counts `X`, whose rows are documents or samples. `y` is ignored.

        `callback` gets a `Snapshot` after each iteration.
        """
        counts = self._checked(X)
        with Workers(self.n_jobs) as workers:
            data = self._prepare(counts, workers)
            self._fit_prepared(data, feature_names(X), workers, callback)
        warn_unless_converged([self])
        return self

    def transform(self, X: Any) -> np.ndarray:
        """Topic proportions of new rows, with the topics fixed. Named features align by name."""
        counts = self._aligned(X)
        with Workers(self.n_jobs) as workers:
            return self._transform(counts, workers)

    def summary(self, n_features: int = 8) -> str:
        """How the fit ended, then each topic's share of the tokens and its likeliest features."""
        check_is_fitted(self)
        names = getattr(self, "feature_names_in_", np.arange(self.n_features_in_).astype(str))
        ending = "converged" if self.converged_ else "not converged"
        lines = [f"{self!r}: {ending} after {self.n_iter_} iterations"]
        for topic, share in enumerate(self.topic_sizes_ / self.topic_sizes_.sum()):
            likeliest = np.argsort(-self.components_[topic], kind="stable")[:n_features]
            lines.append(f"{topic:3d} {share:6.1%}  {', '.join(names[likeliest])}")
        return "\n".join(lines)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the fitted model to one file, which `biotopics.load` reads."""
        check_is_fitted(self)
        storage.save(self, path)

    def _checked(self, X: Any) -> sparse.csr_array:
        """`X` as counts, once it and the parameters are known to allow a fit."""
        self._validate_params()
        counts = as_counts(X)
        if counts.nnz == 0:
            raise InputError("X holds only zeros, so there is nothing to fit.")
        needed, available = self._bytes_needed(counts), available_memory()
        if needed > available:
            raise MemoryError(
                f"{type(self).__name__} with {self.n_components} topics needs about "
                f"{needed / 1e9:.1f} GB for this matrix, and {available / 1e9:.1f} GB is free. "
                f"{self._memory_advice}"
            )
        return counts

    def _fit_prepared(
        self,
        data: Any,
        names: np.ndarray | None,
        workers: Workers,
        callback: Callback | None,
        restart: int = 0,
    ) -> None:
        title = f"{type(self).__name__}, {self.n_components} topics" if self.verbose else None
        progress = Progress(title, callback, restart)
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        self._fit(data, np.random.default_rng(seed), workers, progress)
        self.trace_ = np.array(progress.trace)
        self.n_iter_ = len(progress.trace)
        self.n_features_in_ = self.components_.shape[1]
        if names is not None:
            self.feature_names_in_ = names
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    def _aligned(self, X: Any) -> sparse.csr_array:
        """`X` as counts of the fitted features."""
        check_is_fitted(self)
        counts, names = as_counts(X), feature_names(X)
        if names is not None and hasattr(self, "feature_names_in_"):
            return align(counts, names, self.feature_names_in_)
        if counts.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {counts.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return counts

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.positive_only = True
        return tags


def warn_unless_converged(models: list[Any]) -> None:
    """One warning for all of `models` that reached `max_iter` before they had settled."""
    unsettled = [model for model in models if not model.converged_]
    if unsettled:
        model = unsettled[0]
        share = f" in {len(unsettled)} of {len(models)} restarts" if len(models) > 1 else ""
        warnings.warn(
            f"{type(model).__name__} with {model.n_components} topics stopped at "
            f"max_iter={model.max_iter} before it converged{share}. Raise max_iter.",
            ConvergenceWarning,
            stacklevel=3,
        )
