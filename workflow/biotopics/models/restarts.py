"""Many fits of one model, from different random starts."""

from concurrent.futures import CancelledError
from threading import Event
from typing import Any, TypeVar

from sklearn.base import clone
from sklearn.utils import check_random_state

from biotopics.models.base import TopicModel, warn_unless_converged
from biotopics.models.inputs import available_memory, feature_names
from biotopics.models.progress import Callback
from biotopics.models.threads import Workers

Model = TypeVar("Model", bound=TopicModel)


def fit_restarts(
    estimator: Model, X: Any, n_restarts: int, *, callback: Callback | None = None
) -> list[Model]:
    """`n_restarts` fitted copies of `estimator`, each with a seed drawn from its `random_state`.

    Each equals what its own `fit(X)` gives. The input is checked and laid out once, and the
    estimator's `n_jobs` threads take a restart each, so `callback` may be called from several.

    >>> models = fit_restarts(GibbsLDA(n_components=10, random_state=0), X, 50)
    >>> best = max(models, key=lambda model: model.trace_[-1])
    """
    if n_restarts < 1:
        raise ValueError(f"n_restarts must be at least 1, not {n_restarts}.")
    counts, names = estimator._checked(X), feature_names(X)
    seeds = check_random_state(estimator.random_state).randint(2**31 - 1, size=n_restarts)
    models = [clone(estimator).set_params(random_state=int(seed)) for seed in seeds]
    with Workers(estimator.n_jobs) as workers:
        data = estimator._prepare(counts, workers)
        memory_allows = int(available_memory() // (2 * estimator._bytes_needed(counts)))
    at_once = max(1, min(workers.count, n_restarts, memory_allows))
    abandoned = Event()

    def fit(restart: int) -> None:
        try:
            with Workers(workers.count // at_once, abandoned) as own_workers:
                models[restart]._fit_prepared(data, names, own_workers, callback, restart)
        except CancelledError:
            return  # the thread that gave up reports why
        except BaseException:
            abandoned.set()  # so that an error, or Ctrl-C, need not wait for the other fits
            raise

    with Workers(at_once) as restart_workers:
        restart_workers.map(fit, range(n_restarts))
    warn_unless_converged(models)
    return models
