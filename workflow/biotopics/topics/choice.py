"""Choose the number of topics, K.

Holding out tokens fails on overdispersed counts: a count's own noise is in both of its halves, so
every further topic seems to help. Here whole rows are held out, their proportions are estimated
from half of the features, and the other half is predicted (bi-cross-validation). Noise that belongs
to one count cannot be predicted from other counts, so only shared structure scores.
"""

from collections.abc import Sequence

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


def choose_k(
    estimator: TopicModel,
    counts: sparse.csr_array,
    grid: Sequence[int],
    *,
    n_restarts: int = 2,
    units: np.ndarray | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Score values of K, one a row, and mark the rule's pick in the column `chosen`.

    The search climbs `grid` while that helps, then halves the gaps on both sides of the best K.
    Rows with the same value in `units`, such as one donor's, are held out together.
    """
    train, test = _split_rows(as_counts(counts), units, seed)
    halves = np.array_split(np.random.default_rng(seed).permutation(counts.shape[1]), 2)
    background = feature_shares(train)
    baseline = predictive_likelihood(background[None], test, halves)

    def score(k: int) -> dict[str, float]:
        models = fit_restarts(clone(estimator).set_params(n_components=k), train, n_restarts)
        best = best_restart(models)
        likelihood = predictive_likelihood(best.components_, test, halves)
        return {
            "k": k,
            "heldout_log_likelihood": likelihood,
            "gain": likelihood - baseline,
            "stability": agreement([model.components_ for model in models], background),
            "converged": best.converged_,
        }

    scores = []
    for k in sorted({min(k, max(2, min(train.shape))) for k in grid}):
        scores.append(score(k))
        table = apply_rule(pd.DataFrame(scores))
        if (table["k"] > table["k"][table["merit"].idxmax()]).sum() >= PATIENCE:
            break
    while untried := _midpoints(table):
        scores.extend(score(k) for k in untried)
        table = apply_rule(pd.DataFrame(scores))
    return table


def apply_rule(scores: pd.DataFrame) -> pd.DataFrame:
    """Add `merit` and `chosen` to a table of `k`, `gain` and `stability`.

    Merit is the gain less the cost of K topics. The pick is the most stable of the values of K
    that tie for the highest merit.
    """
    table = scores.sort_values("k", ignore_index=True)
    best_gain = abs(table["gain"].max())
    table["merit"] = table["gain"] - TOPIC_COST * best_gain * table["k"]
    tied = table[table["merit"] >= table["merit"].max() - TIE * best_gain]
    table["chosen"] = table.index == tied["stability"].idxmax()
    return table


def best_restart(models: Sequence[TopicModel]) -> TopicModel:
    """The fit that reached the highest objective."""
    return max(models, key=lambda model: model.trace_[-1])


def predictive_likelihood(
    components: np.ndarray, counts: sparse.csr_array, halves: Sequence[np.ndarray]
) -> float:
    """The log-probability of a token in each half of the features, given the row's other half.

    Every row has the same weight, so that a few deep samples do not decide.
    """
    per_row = []
    for seen, hidden in (halves, halves[::-1]):
        expected = own_weights(components[:, seen], counts[:, seen]) @ components[:, hidden]
        shares = expected / expected.sum(axis=1, keepdims=True)
        observed = counts[:, hidden].toarray().astype(np.float64)
        totals, logs = observed.sum(axis=1), special.xlogy(observed, shares).sum(axis=1)
        per_row.extend(logs[totals > 0] / totals[totals > 0])
    return float(np.mean(per_row)) if per_row else 0.0


def _split_rows(
    counts: sparse.csr_array, units: np.ndarray | None, seed: int
) -> tuple[sparse.csr_array, sparse.csr_array]:
    units = np.arange(counts.shape[0]) if units is None else units
    splitter = GroupShuffleSplit(1, test_size=HELD_OUT_SHARE, random_state=seed)
    train, test = next(splitter.split(units, groups=units))
    return counts[train], counts[test]


def _midpoints(table: pd.DataFrame) -> list[int]:
    """The values of K halfway from the pick to its neighbours, where those are over 2 away."""
    place = int(table["chosen"].argmax())
    pick = table["k"][place]
    neighbours = table["k"][max(place - 1, 0) : place + 2]
    return [int(pick + k) // 2 for k in neighbours if abs(k - pick) > 2]
