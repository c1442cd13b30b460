"""The topic models that link prediction needs: the paper's grid, and the combined ranker's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from biotopics.literature.links.fits import Fit
from biotopics.literature.links.similarity import EntityTopics
from biotopics.literature.links.window import Window
from biotopics.literature.priors import paper_priors
from biotopics.models.base import TopicModel
from biotopics.models.ctm import CTM
from biotopics.models.cvb import CollapsedVariationalLDA
from biotopics.models.gibbs import GibbsLDA
from biotopics.models.plsa import PLSA

N_SAMPLES = 25  # of each Gibbs chain's second half


@dataclass(frozen=True)
class Effort:
    """Which fits to make, and how."""

    ks: Sequence[int]
    seeds: int
    iterations: int
    seed: int = 0
    n_jobs: int = 1

    def runs(self) -> Iterator[tuple[int, int, dict[str, Any]]]:
        """Each fit's number of topics, restart, and parameters."""
        seeds = np.random.default_rng(self.seed).integers(2**31, size=self.seeds).tolist()
        for k, (restart, seed) in product(self.ks, enumerate(seeds)):
            settings = {"max_iter": self.iterations, "random_state": seed, "n_jobs": self.n_jobs}
            yield k, restart, settings


class Pool(NamedTuple):
    """The combined ranker's chains, and the likeliest of those with the most topics, whole."""

    fits: list[Fit]
    best: GibbsLDA


def fit_grid(window: Window, model: str, effort: Effort) -> list[Fit]:
    """`model` at each number of topics and from each seed, with the paper's priors.

    A Gibbs chain gives two fits: "gibbs" is its last sample, as in the paper, and
    "gibbs_averaged" is from its counts averaged over the chain.
    """
    fits = []
    for k, restart, settings in effort.runs():
        fitted = paper_estimator(model, k, **settings).fit(window.counts)
        if isinstance(fitted, GibbsLDA):
            last = fitted.last_components_, fitted.last_topic_sizes_, window.is_entity
            fits.append(Fit("gibbs", k, restart, fitted.converged_, EntityTopics.of(*last)))
            fits.append(_cut_down(fitted, "gibbs_averaged", restart, window))
        else:
            fits.append(_cut_down(fitted, model, restart, window))
    return fits


def paper_estimator(model: str, k: int, **settings: Any) -> TopicModel:
    """An unfitted "gibbs", "cvb", "plsa" or "ctm", as section 5.2.1 sets it up."""
    match model:
        case "gibbs":
            return GibbsLDA(k, n_samples=N_SAMPLES, **paper_priors(k), **settings)
        case "cvb":
            return CollapsedVariationalLDA(k, **paper_priors(k), **settings)
        case "plsa":
            return PLSA(k, topic_word_prior=0, **settings)
    return CTM(k, **settings)


def fit_pool(window: Window, effort: Effort) -> Pool:
    """Gibbs chains with the library's α = 0.1, which gives sharper topics than 50/K."""
    fits, finest = [], []
    for k, restart, settings in effort.runs():
        chain = GibbsLDA(k, n_samples=N_SAMPLES, **settings).fit(window.counts)
        fits.append(_cut_down(chain, "gibbs_averaged", restart, window))
        if k == max(effort.ks):
            finest.append(chain)
    best = max(finest, key=lambda chain: chain.trace_[-1])
    best.feature_names_in_ = window.terms.index.to_numpy()
    return Pool(fits, best)


def _cut_down(fitted: TopicModel, name: str, restart: int, window: Window) -> Fit:
    topics = EntityTopics.of(fitted.components_, fitted.topic_sizes_, window.is_entity)
    return Fit(name, fitted.n_components, restart, fitted.converged_, topics)
