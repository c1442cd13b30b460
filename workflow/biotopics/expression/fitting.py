"""Choose K for each topic model of a count matrix, and keep the best of several fits."""

from collections.abc import Sequence
from typing import NamedTuple

import anndata
import numpy as np
import pandas as pd

from biotopics.expression.modelled import draw_rows
from biotopics.models.base import TopicModel
from biotopics.models.ctm import CTM
from biotopics.models.cvb import CollapsedVariationalLDA
from biotopics.models.restarts import fit_restarts
from biotopics.topics.choice import best_restart, choose_k
from biotopics.topics.units import independent_units

MODELS = {"ctm": CTM, "lda": CollapsedVariationalLDA}


class Fit(NamedTuple):
    """The restart that is reported, and the `components_` of the others."""

    model: TopicModel
    other_restarts: np.ndarray


def k_choice_table(
    data: anndata.AnnData,
    grid: Sequence[int],
    restarts: int,
    max_samples: int,
    seed: int,
    n_jobs: int,
) -> pd.DataFrame:
    """Each model's scores against K, on the same split of at most `max_samples` samples."""
    rows = draw_rows(data.n_obs, max_samples, seed)
    counts, units = data.X[rows], independent_units(data.obs.iloc[rows])
    tables = {}
    for name, model in MODELS.items():
        estimator = model(random_state=seed, n_jobs=n_jobs)
        tables[name] = choose_k(
            estimator, counts, grid, n_restarts=restarts, units=units, seed=seed
        )
    return stack_models(tables)


def fit_best(
    name: str, data: anndata.AnnData, k: int, restarts: int, seed: int, n_jobs: int
) -> Fit:
    """Fit the model called `name` from `restarts` starts."""
    models = fit_restarts(MODELS[name](k, random_state=seed, n_jobs=n_jobs), data, restarts)
    best = best_restart(models)
    return Fit(best, np.array([model.components_ for model in models if model is not best]))


def stack_models(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """One table from a table for each model, with `model` as its first column."""
    return pd.concat(tables, names=["model"]).reset_index("model").reset_index(drop=True)
