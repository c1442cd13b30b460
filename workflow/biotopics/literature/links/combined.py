"""The combined ranker: a weighted sum of features, with weights learnt on an earlier window."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import optimize, special

from biotopics.literature.links.features import FEATURES, Features
from biotopics.literature.links.fits import Fit
from biotopics.literature.links.pairs import label_pairs
from biotopics.literature.links.scan import score_pairs
from biotopics.literature.links.window import Window

N_DRAWS = 3  # of false pairs
PRIOR_TOTAL = 1.5  # of the weights, which share it equally until there are pairs to learn from
PRIOR_STRENGTH = 30
N_REFERENCE_ENTITIES = 250

Weights = dict[str, float]


class StandardFeatures(Features):
    """Features in standard deviations over the window's own candidate pairs.

    That is what lets weights learnt on a smaller, earlier window carry over to a later one.
    """

    def __init__(self, window: Window, pool: Sequence[Fit]) -> None:
        super().__init__(window, pool)
        step = math.ceil(window.n_entities / N_REFERENCE_ENTITIES)
        rows = np.argsort(window.frequency, kind="stable")[step // 2 :: step]
        is_candidate = ~window.known[rows].toarray()
        is_candidate[np.arange(len(rows)), rows] = False
        self._scales = {
            name: _mean_and_sd(block[is_candidate])
            for name, block in super().__call__(rows).items()
        }

    def __call__(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        blocks = super().__call__(rows)
        return {name: (blocks[name] - mean) / sd for name, (mean, sd) in self._scales.items()}


class Lessons:
    """The labelled pairs of an earlier window, from which weights are learnt."""

    def __init__(self, window: Window, pool: Sequence[Fit], seed: int) -> None:
        self.n_true_pairs = window.n_true_pairs
        self.is_trained = window.has_enough_pairs
        self._features, self._is_true = pd.DataFrame(columns=FEATURES, dtype=float), np.zeros(0)
        if self.is_trained:
            draws = [
                label_pairs(window.known, window.later, "uniform", seed + draw)
                for draw in range(N_DRAWS)
            ]
            pairs = np.concatenate([draw.pairs for draw in draws])
            self._features = score_pairs(StandardFeatures(window, pool), pairs, window.n_entities)
            self._is_true = np.concatenate([draw.is_true for draw in draws])

    def weights(self, names: Sequence[str] = FEATURES) -> Weights:
        """Logistic regression on these features, with no weight below zero.

        A Gaussian prior draws the weights towards equal ones, so they change smoothly from that
        guess, on a corpus with nothing to learn from, to what a large corpus shows.
        """
        features = self._features[list(names)].to_numpy(dtype=np.float64)
        design = np.column_stack([np.ones(len(features)), features])
        prior = np.r_[0, np.full(len(names), PRIOR_TOTAL / len(names))]
        strength = np.r_[0, np.full(len(names), PRIOR_STRENGTH)]

        def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
            """Each true pair is in every draw, and counts once."""
            logits, pull = design @ weights, strength * (weights - prior)
            misfit = np.sum(np.logaddexp(0, logits) - self._is_true * logits) / N_DRAWS
            slope = design.T @ (special.expit(logits) - self._is_true) / N_DRAWS
            return misfit + pull @ (weights - prior) / 2, slope + pull

        bounds = [(None, None)] + [(0, None)] * len(names)
        best = optimize.minimize(loss_and_gradient, prior, jac=True, bounds=bounds).x
        return dict(zip(names, best[1:].tolist(), strict=True))

    def describe(self) -> str:
        """Where the weights come from, for a reader of the results."""
        if self.is_trained:
            return f"learnt from {self.n_true_pairs:,} earlier true pairs"
        return f"equal: too few earlier pairs to learn from ({self.n_true_pairs} true)"


def combine(features: Mapping[str, np.ndarray], weights: Weights) -> np.ndarray:
    """The combined score."""
    return np.sum([weight * features[name] for name, weight in weights.items()], axis=0)


def _mean_and_sd(values: np.ndarray) -> tuple[float, float]:
    """A feature that is constant, or has no pairs, is left at its scale."""
    if len(values) == 0:
        return 0, 1
    return float(values.mean(dtype=float)), float(values.std(dtype=float)) or 1
