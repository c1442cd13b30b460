"""Whether restarts find the same topics, and whether one fit finds the same topic twice."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.pairwise import cosine_similarity

STABLE = 0.8
NEAR_DUPLICATE = 0.9


def similarity(first: np.ndarray, second: np.ndarray, background: np.ndarray) -> np.ndarray:
    """How alike each topic of `first` is to each of `second`, from −1 to 1.

    It is the cosine between the topics' departures from `background`, the features' shares of all
    counts, on the square-root scale. Without the background, the abundant features that every
    topic has would make all topics look alike.
    """
    centre = np.sqrt(background)
    return cosine_similarity(np.sqrt(first) - centre, np.sqrt(second) - centre)


def matched_similarity(first: np.ndarray, second: np.ndarray, background: np.ndarray) -> np.ndarray:
    """Each topic's similarity to its partner in `second`, under the best one-to-one matching."""
    similarities = similarity(first, second, background)
    return similarities[linear_sum_assignment(similarities, maximize=True)]


def agreement(restarts: Sequence[np.ndarray], background: np.ndarray) -> float:
    """The mean similarity of matched topics, over every pair of restarts."""
    pairs = combinations(restarts, 2)
    return float(np.mean([matched_similarity(a, b, background) for a, b in pairs]))


def stability_table(
    components: np.ndarray, other_restarts: Sequence[np.ndarray], background: np.ndarray
) -> pd.DataFrame:
    """One row a topic: its mean similarity to its match in the other restarts, and any flags."""
    matches = [matched_similarity(components, other, background) for other in other_restarts]
    within = similarity(components, components, background)
    np.fill_diagonal(within, -1)
    rows = []
    for index, stability in enumerate(np.mean(matches, axis=0)):
        flags = ["unstable"] if stability < STABLE else []
        twins = np.flatnonzero(within[index] > NEAR_DUPLICATE) + 1
        flags += [f"near-duplicate of {twin}" for twin in twins]
        rows.append({"topic": index + 1, "stability": stability, "flags": ", ".join(flags) or None})
    return pd.DataFrame(rows)
