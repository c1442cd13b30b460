"""Choose the number of topics, K.

Holding out tokens fails on overdispersed counts: a count's own noise is in both of its parts, so
every further topic seems to help. Here whole rows are held out, their proportions are estimated
from half of the features, and the other half is predicted (bi-cross-validation). Noise that belongs
to one count cannot be predicted from other counts, so only shared structure scores.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse, special
from sklearn.base import clone
from sklearn.model_selection import GroupShuffleSplit

from biotopics.models.base import TopicModel
from biotopics.models.inputs import as_counts
from biotopics.models.restarts import fit_restarts
from biotopics.topics.features import feature_shares
from biotopics.topics.stability import agreement
from biotopics.topics.weights import own_weights

HELD_OUT_SHARE = 0.2
# Shares of the best gain in held-out likelihood: what a topic must add, and what counts as a tie.
TOPIC_COST = 0.005
TIE = 0.01
# The search stops after this many values of K in a row that do not beat the best.
PATIENCE = 2


class Trial(NamedTuple):
    """One value of K. `gains` is each held-out row's log-likelihood above that of one topic."""

    k: int
    gains: np.ndarray
    stability: float
    converged: bool


def choose_k(
    estimator: TopicModel,
    counts: sparse.csr_array,
    grid: Sequence[int],
    *,
    n_restarts: int = 3,
    units: np.ndarray | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Score values of K, one a row, and mark the rule's pick in the column `chosen`.

    The search climbs `grid` while that helps, then halves the gaps on both sides of the pick.
    Rows with the same value in `units`, such as one donor's, are held out together.
    """
    train, test = _split_rows(as_counts(counts), units, seed)
    halves = np.array_split(np.random.default_rng(seed).permutation(counts.shape[1]), 2)
    background = feature_shares(train)
    baseline = predictive_likelihood(background[None], test, halves)

    def try_k(k: int) -> Trial:
        models = fit_restarts(clone(estimator).set_params(n_components=k), train, n_restarts)
        best = best_restart(models)
        gains = predictive_likelihood(best.components_, test, halves) - baseline
        stability = agreement([model.components_ for model in models], background)
        return Trial(k, gains, stability, best.converged_)

    trials = []
    most_topics = max(2, min(train.shape))
    for k in sorted({min(k, most_topics) for k in grid}):
        trials.append(try_k(k))
        table = apply_rule(trials)
        if len(table) - 1 - table["merit"].argmax() >= PATIENCE:
            break
    while untried := _midpoints(table):
        trials.extend(try_k(k) for k in untried)
        table = apply_rule(trials)
    return table


def apply_rule(trials: Sequence[Trial]) -> pd.DataFrame:
    """The trials as a table, with each one's merit: its mean gain less the cost of K topics.

    A trial ties with the one of highest merit if it is within `TIE`, or within the standard error
    of their difference. The pick is the most stable of those, and the smallest if that ties too.
    """
    table = pd.DataFrame(trials).sort_values("k", ignore_index=True)
    gains = np.vstack(table.pop("gains"))
    table.insert(1, "gain", gains.mean(axis=1))
    best_gain = abs(table["gain"].max())
    table["merit"] = table["gain"] - TOPIC_COST * best_gain * table["k"]

    differences = gains - gains[table["merit"].argmax()]
    errors = differences.std(axis=1) / np.sqrt(max(gains.shape[1] - 1, 1))
    table["tied"] = table["merit"].max() - table["merit"] <= np.maximum(errors, TIE * best_gain)
    table["chosen"] = table.index == table.loc[table["tied"], "stability"].round(2).idxmax()
    return table


def best_restart(models: Sequence[TopicModel]) -> TopicModel:
    """The fit that reached the highest objective."""
    return max(models, key=lambda model: model.trace_[-1])


def predictive_likelihood(
    components: np.ndarray, counts: sparse.csr_array, halves: Sequence[np.ndarray]
) -> np.ndarray:
    """Each row's mean log-probability of a token, with each half predicted from the other.

    It is a mean, so that deep samples do not outvote the rest.
    """
    logs = np.zeros(counts.shape[0])
    for seen, hidden in (halves, halves[::-1]):
        expected = own_weights(components[:, seen], counts[:, seen]) @ components[:, hidden]
        shares = expected / expected.sum(axis=1, keepdims=True)
        logs += special.xlogy(counts[:, hidden].toarray(), shares).sum(axis=1)
    return logs / np.maximum(counts.sum(axis=1, dtype=np.float64), 1)


def _split_rows(
    counts: sparse.csr_array, units: np.ndarray | None, seed: int
) -> tuple[sparse.csr_array, sparse.csr_array]:
    units = np.arange(counts.shape[0]) if units is None else units
    splitter = GroupShuffleSplit(1, test_size=HELD_OUT_SHARE, random_state=seed)
    train, test = next(splitter.split(units, groups=units))
    return counts[train], counts[test]


def _midpoints(table: pd.DataFrame) -> list[int]:
    """The values of K halfway from the pick to its neighbours, until those are next to it."""
    place = int(table["chosen"].argmax())
    pick = table["k"][place]
    neighbours = table["k"][max(place - 1, 0) : place + 2]
    return [int(pick + k) // 2 for k in neighbours if abs(k - pick) > 1]
