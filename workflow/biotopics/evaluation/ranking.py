"""How well scores put true items above false ones.

Items with equal scores share their ranks, so that a tie favours neither class. Every measure
takes weights, which is how the bootstrap repeats and drops items without sorting again.
"""

import numpy as np


class Ranking:
    """Items sorted once by falling score, and the measures of that order."""

    def __init__(self, scores: np.ndarray, is_true: np.ndarray) -> None:
        self.is_true = np.asarray(is_true, dtype=bool)
        distinct, self._level = np.unique(-np.asarray(scores), return_inverse=True)
        self._n_levels = len(distinct)

    def accuracy(self, weights: np.ndarray | None = None) -> float:
        """Share of right calls when the top M are called true, M being the number of true items."""
        items, true_items = self._totals_by_level(weights)
        if not true_items.any():
            return np.nan
        missed = true_items.sum() - true_items @ _share_in_top(items, true_items.sum())
        return float(1 - 2 * missed / items.sum())  # each miss lets one false item in

    def average_precision(self, weights: np.ndarray | None = None) -> float:
        """Mean, over the true items, of the precision at their ranks."""
        items, true_items = self._totals_by_level(weights)
        if not true_items.any():
            return np.nan
        return float(true_items @ _precision_by_level(items, true_items) / true_items.sum())

    def precision_at(self, top: int, weights: np.ndarray | None = None) -> float:
        """Share of true items among the best `top`, or among all if there are fewer."""
        items, true_items = self._totals_by_level(weights)
        if not items.any():
            return np.nan
        return float(true_items @ _share_in_top(items, top) / min(top, items.sum()))

    def correctness(self) -> np.ndarray:
        """Each item's chance of being called rightly. Their mean is the accuracy."""
        items, true_items = self._totals_by_level(None)
        called_true = _share_in_top(items, true_items.sum())[self._level]
        return np.where(self.is_true, called_true, 1 - called_true)

    def precisions(self) -> np.ndarray:
        """The precision at each true item's rank. Their mean is the average precision."""
        return _precision_by_level(*self._totals_by_level(None))[self._level[self.is_true]]

    def _totals_by_level(self, weights: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        """The weight of all items, and of the true ones, at each distinct score, best first."""
        if weights is None:
            weights = np.ones(len(self.is_true))
        items = np.bincount(self._level, weights, self._n_levels)
        true_items = np.bincount(self._level, weights * self.is_true, self._n_levels)
        return items, true_items


def _share_in_top(items: np.ndarray, top: float) -> np.ndarray:
    """The share of each level that falls in the top, were its ties broken at random."""
    room = top - (np.cumsum(items) - items)
    return _ratio(np.clip(room, 0, items), items)


def _precision_by_level(items: np.ndarray, true_items: np.ndarray) -> np.ndarray:
    return _ratio(np.cumsum(true_items), np.cumsum(items))


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """part / whole, and 0 where the bootstrap has left the whole empty."""
    return np.divide(part, whole, out=np.zeros(len(whole)), where=whole > 0)
