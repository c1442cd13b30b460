"""Every scorer on the same test: baselines, topic models, the combined ranker and its parts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from biotopics.evaluation.ranking import Ranking
from biotopics.evaluation.significance import MemberBootstrap, interval
from biotopics.literature.links.baselines import Baselines
from biotopics.literature.links.combined import Lessons, StandardFeatures, combine
from biotopics.literature.links.curated import Curated
from biotopics.literature.links.features import FAMILIES, FEATURES
from biotopics.literature.links.fits import Fit
from biotopics.literature.links.pairs import joined, label_pairs
from biotopics.literature.links.scan import score_pairs, top_pairs
from biotopics.literature.links.window import Window

NEGATIVES = ("uniform", "matched")
TOPS = (10, 100, 1000)
CURATED_TOP = 1000
N_KEPT = 5 * max(TOPS)  # a replicate that drops some pairs fills its top from those below
ABLATIONS = {"combined": FEATURES} | {
    f"without_{family}": tuple(name for name in FEATURES if name not in names)
    for family, names in FAMILIES.items()
}

Row = dict[str, Any]
Measure = Callable[[np.ndarray], float]


class Scoreboard:
    """All the scorers of one window, as `scan.Scorers`. The features are computed once for all."""

    def __init__(
        self, window: Window, fits: Sequence[Fit], pool: Sequence[Fit], lessons: Lessons
    ) -> None:
        self.fits = fits
        self.baselines = Baselines(window)
        self.features = StandardFeatures(window, pool)
        self.weights = {name: lessons.weights(names) for name, names in ABLATIONS.items()}

    def __call__(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        features = self.features(rows)
        combined = {name: combine(features, weights) for name, weights in self.weights.items()}
        of_topics = {
            f"{fit.model}_{similarity}": block
            for fit in self.fits
            for similarity, block in fit.topics.similarities(rows).items()
        }
        return combined | self.baselines(rows) | of_topics | features


def kind_of(scorer: str) -> str:
    """The group that a scorer is shown in."""
    if scorer in ABLATIONS:
        return "combined" if scorer == "combined" else "ablation"
    if scorer in FEATURES:
        return "feature"
    return "topic model" if scorer.endswith(("_sim1", "_sim2")) else "baseline"


class Comparison:
    """The scorers' measures on a window's true pairs, with intervals over proteins."""

    def __init__(self, window: Window, board: Scoreboard, n_replicates: int, seed: int) -> None:
        self.window, self.board, self.seed = window, board, seed
        self.bootstrap = MemberBootstrap(window.n_entities, n_replicates, seed)
        self.top = top_pairs(board, window.known, N_KEPT)

    def measures(self) -> pd.DataFrame:
        """A row for each scorer and kind of false pairs."""
        balanced = pd.DataFrame([row for kind in NEGATIVES for row in self._against(kind)])
        at_the_top = pd.DataFrame([self._precisions(scorer) for scorer in self.top])
        return balanced.merge(at_the_top, on="scorer")

    def curated_shares(self, curated: Curated) -> pd.DataFrame:
        """How many of each scorer's top pairs are curated, beside pairs of like popularity."""
        scorers = [scorer for scorer in self.top if kind_of(scorer) != "ablation"]
        return pd.DataFrame([self._curated_share(scorer, curated) for scorer in scorers])

    def _against(self, negatives: str) -> list[Row]:
        labelled = label_pairs(self.window.known, self.window.later, negatives, self.seed)
        pairs = labelled.pairs
        scores = score_pairs(self.board, pairs, self.window.n_entities)
        rankings = {name: Ranking(scores[name].to_numpy(), labelled.is_true) for name in scores}
        precision = {
            name: self._estimates(ranking.average_precision, pairs)
            for name, ranking in rankings.items()
        }
        return [
            {"scorer": name, "kind": kind_of(name), "negatives": negatives}
            | {"true_pairs": labelled.is_true.sum()}
            | _with_interval("accuracy", self._estimates(ranking.accuracy, pairs))
            | _with_interval("average_precision", precision[name])
            | _with_interval("combined_lead", precision["combined"] - precision[name])
            for name, ranking in rankings.items()
        ]

    def _precisions(self, scorer: str) -> Row:
        best = self.top[scorer]
        ranking = Ranking(best.scores, joined(self.window.later, best.pairs))
        row: Row = {"scorer": scorer}
        for top in TOPS:
            estimates = self._estimates(partial(ranking.precision_at, top), best.pairs)
            row |= _with_interval(f"precision_at_{top}", estimates)
        return row

    def _curated_share(self, scorer: str, curated: Curated) -> Row:
        pairs = self.top[scorer].pairs[:CURATED_TOP]
        pairs = pairs[curated.covers(pairs)]
        found = self._estimates(partial(_mean, joined(curated.graph, pairs)), pairs)
        expected = self._estimates(partial(_mean, curated.expected(pairs)), pairs)
        return (
            {"scorer": scorer, "kind": kind_of(scorer), "pairs_checked": len(pairs)}
            | {"curated_share": found[0], "expected_share": expected[0]}
            | _with_interval("excess", found - expected)
        )

    def _estimates(self, measure: Measure, pairs: np.ndarray) -> np.ndarray:
        """The measure of the pairs as they are, followed by its bootstrap replicates."""
        return np.r_[measure(np.ones(len(pairs))), self.bootstrap.replicates(measure, pairs)]


def ranker_tables(
    window: Window,
    fits: Sequence[Fit],
    pool: Sequence[Fit],
    lessons: Lessons,
    curated: Curated,
    n_replicates: int,
    seed: int,
) -> dict[str, pd.DataFrame]:
    """The tables of one corpus, by name. `fits` holds one fit of each topic model."""
    if not window.has_enough_pairs:
        return dict.fromkeys(("rankers", "ablation", "curated", "summary"), window.remark())
    board = Scoreboard(window, fits, pool, lessons)
    comparison = Comparison(window, board, n_replicates, seed)
    measures = comparison.measures()
    rankers = measures[measures["kind"] != "ablation"]
    return {
        "rankers": rankers.assign(converged=_converged(rankers["scorer"], fits, pool)),
        "ablation": _ablation(measures),
        "curated": comparison.curated_shares(curated) if curated.is_listed.any() else _unlisted(),
        "summary": _summary(window, lessons, board),
    }


def _ablation(measures: pd.DataFrame) -> pd.DataFrame:
    rows = measures[measures["scorer"].isin(ABLATIONS)]
    shown = "^(scorer|negatives|accuracy$|average_precision|combined_lead|precision_at_100$)"
    return rows.filter(regex=shown)


def _converged(scorers: pd.Series, fits: Sequence[Fit], pool: Sequence[Fit]) -> pd.Series:
    unsettled = [f"{fit.model}_sim{n}" for fit in fits if not fit.converged for n in (1, 2)]
    if not all(fit.converged for fit in pool):
        unsettled += ["combined", *FAMILIES["topics"]]
    return ~scorers.isin(unsettled)


def _unlisted() -> pd.DataFrame:
    remark = "Not checked: `interactions` is not set, or names none of this corpus's entities."
    return pd.DataFrame({"remark": [remark]})


def _summary(window: Window, lessons: Lessons, board: Scoreboard) -> pd.DataFrame:
    n_candidates = window.n_true_pairs + window.n_false_pairs
    weights = ", ".join(f"{name} {value:.2f}" for name, value in board.weights["combined"].items())
    row = {
        "entities": window.n_entities,
        "candidate_pairs": n_candidates,
        "true_pairs": window.n_true_pairs,
        "chance_precision": window.n_true_pairs / n_candidates,
        "topics": board.fits[0].k,
        "combined_weights": f"{weights} ({lessons.describe()})",
    }
    return pd.DataFrame([row])


def _with_interval(name: str, estimates: np.ndarray) -> Row:
    low, high = interval(estimates[1:])
    return {name: estimates[0], f"{name}_low": low, f"{name}_high": high}


def _mean(values: np.ndarray, weights: np.ndarray) -> float:
    return float(np.average(values, weights=weights)) if weights.any() else np.nan
