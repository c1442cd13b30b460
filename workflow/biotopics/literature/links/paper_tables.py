"""Tables 2 to 4 of Aso and Eguchi, their Wilcoxon tests, and the pairs of Figure 4."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from biotopics.evaluation.ranking import Ranking
from biotopics.evaluation.significance import MemberBootstrap, holm, interval, signed_rank_p_value
from biotopics.literature.links.fits import Fit
from biotopics.literature.links.pairs import joined, label_pairs
from biotopics.literature.links.scan import score_pairs, top_pairs
from biotopics.literature.links.window import Window

MODELS = ("gibbs", "cvb", "plsa", "gibbs_averaged")
MODEL_CONTRASTS = (("cvb", "gibbs"), ("cvb", "plsa"), ("gibbs", "plsa"), ("cvb", "gibbs_averaged"))
SIMILARITIES = ("sim1", "sim2")
MEASURES = {"accuracy": Ranking.accuracy, "average_precision": Ranking.average_precision}
# What the Wilcoxon test pairs: values of single pairs whose mean is the measure.
UNITS = {"accuracy": Ranking.correctness, "average_precision": Ranking.precisions}
SIGNIFICANCE = 0.05
NETWORK_PAIRS = 50


class Condition(NamedTuple):
    """One cell of the paper's tables."""

    model: str
    k: int
    similarity: str = "sim1"


@dataclass(frozen=True)
class PaperNumbers:
    """Look-ups in an entry of workflow/studies/paper.yaml."""

    entry: dict[str, Any]

    def by_k(self, measure: str, model: str, similarity: str = "sim1") -> dict[int, float]:
        return self.entry[measure][similarity].get(model, {})

    def best(self, measure: str, model: str) -> float:
        return max(self.by_k(measure, model).values(), default=np.nan)

    def gain_of_sim2(self, measure: str, k: int) -> float:
        sim1, sim2 = (self.by_k(measure, "cvb", name).get(k, np.nan) for name in SIMILARITIES)
        return sim2 - sim1

    def is_starred(self, measure: str, k: int) -> bool | None:
        return k in self.entry[measure]["starred"] if k in self.by_k(measure, "cvb") else None


def paper_tables(
    window: Window, fits: Sequence[Fit], paper: dict[str, Any], n_replicates: int, seed: int
) -> dict[str, pd.DataFrame]:
    """The tables of one corpus, by name. `paper` holds the numbers to show beside them, if any."""
    if not window.has_enough_pairs:
        return dict.fromkeys((*MEASURES, "similarity", "wilcoxon", "network"), window.remark())
    numbers = PaperNumbers(paper) if paper else None
    experiment = PaperExperiment(window, fits, numbers, n_replicates, seed)
    return {measure: experiment.model_table(measure) for measure in MEASURES} | {
        "similarity": experiment.similarity_table(),
        "wilcoxon": experiment.tests(),
        "network": experiment.network(),
    }


class PaperExperiment:
    """Section 5.2: every fit's ranking of the true pairs and as many uniform false ones."""

    def __init__(
        self,
        window: Window,
        fits: Sequence[Fit],
        paper: PaperNumbers | None,
        n_replicates: int,
        seed: int,
    ) -> None:
        self.window, self.fits, self.paper = window, fits, paper
        self.topic_counts = sorted({fit.k for fit in fits})
        self.labelled = label_pairs(window.known, window.later, "uniform", seed)
        self.bootstrap = MemberBootstrap(window.n_entities, n_replicates, seed)
        self.rankings: dict[Condition, list[Ranking]] = defaultdict(list)
        for fit in fits:
            scores = score_pairs(fit.topics.similarities, self.labelled.pairs, window.n_entities)
            for similarity in SIMILARITIES:
                ranking = Ranking(scores[similarity].to_numpy(), self.labelled.is_true)
                self.rankings[Condition(fit.model, fit.k, similarity)].append(ranking)

    def model_table(self, measure: str) -> pd.DataFrame:
        """Table 2 or 3: a row for each number of topics, and columns for each model (Sim1)."""
        table = pd.DataFrame({"k": self.topic_counts})
        for model in MODELS:
            conditions = [Condition(model, k) for k in self.topic_counts]
            table[model], table[f"{model}_sd"] = self._mean_and_sd(measure, conditions)
            if self.paper and self.paper.by_k(measure, model):
                table[f"paper_{model}"] = table["k"].map(self.paper.by_k(measure, model))
        return table.assign(seeds=len(self.rankings[conditions[0]]), converged=self._converged())

    def similarity_table(self) -> pd.DataFrame:
        """Table 4: Sim1 against Sim2 for CVB, starred where the Wilcoxon test is significant."""
        table = pd.DataFrame({"k": self.topic_counts})
        for measure in MEASURES:
            for similarity in SIMILARITIES:
                column = f"{measure}_{similarity}"
                conditions = [Condition("cvb", k, similarity) for k in self.topic_counts]
                table[column], table[f"{column}_sd"] = self._mean_and_sd(measure, conditions)
            p_values = [self._p_value(measure, *_sim2_and_sim1(k)) for k in self.topic_counts]
            table[f"{measure}_sim2_star"] = ["*" if p < SIGNIFICANCE else None for p in p_values]
            if self.paper:
                for similarity in SIMILARITIES:
                    published = self.paper.by_k(measure, "cvb", similarity)
                    table[f"paper_{measure}_{similarity}"] = table["k"].map(published)
                stars = ["*" if self.paper.is_starred(measure, k) else None for k in table["k"]]
                table[f"paper_{measure}_sim2_star"] = stars
        return table.assign(converged=self._converged(["cvb"]))

    def tests(self) -> pd.DataFrame:
        """Models against each other at their best K, then Sim2 against Sim1 at each K."""
        rows = [
            self._test_models(measure, first, second)
            for measure in MEASURES
            for first, second in MODEL_CONTRASTS
        ]
        rows += [self._test_similarities(m, k) for m in MEASURES for k in self.topic_counts]
        table = pd.DataFrame(rows)
        after_p_value = list(table).index("p_value") + 1
        table.insert(after_p_value, "p_holm", holm(table["p_value"].to_numpy()))
        return table

    def network(self) -> pd.DataFrame:
        """Figure 4: the best new pairs under the LDA condition with the best average precision."""
        of_lda = [condition for condition in self.rankings if condition.model != "plsa"]
        best = max(of_lda, key=partial(self._mean, "average_precision"))
        fit = next(fit for fit in self.fits if (fit.model, fit.k) == (best.model, best.k))
        top = top_pairs(fit.topics.similarities, self.window.known, NETWORK_PAIRS)[best.similarity]
        return pd.DataFrame(
            {
                "protein_a": self.window.entities[top.pairs[:, 0]],
                "protein_b": self.window.entities[top.pairs[:, 1]],
                "score": top.scores,
                "came_true": joined(self.window.later, top.pairs),
                **best._asdict(),
            }
        )

    def _test_models(self, measure: str, first: str, second: str) -> dict[str, Any]:
        contrast = self._at_best_k(measure, first), self._at_best_k(measure, second)
        row: dict[str, Any] = {"comparison": "models", "measure": measure}
        row |= {"first": first, "second": second} | self._test(measure, *contrast)
        if self.paper:
            gain = self.paper.best(measure, first) - self.paper.best(measure, second)
            is_reported = [first, second] in self.paper.entry["significant"]
            row |= {"paper_difference": gain, "paper_significant": is_reported or None}
        return row

    def _test_similarities(self, measure: str, k: int) -> dict[str, Any]:
        row: dict[str, Any] = {"comparison": "similarities", "measure": measure}
        row |= {"first": "sim2", "second": "sim1"} | self._test(measure, *_sim2_and_sim1(k))
        if self.paper:
            row["paper_difference"] = self.paper.gain_of_sim2(measure, k)
            row["paper_significant"] = self.paper.is_starred(measure, k)
        return row

    def _test(self, measure: str, first: Condition, second: Condition) -> dict[str, Any]:
        def difference(weights: np.ndarray | None = None) -> float:
            return self._mean(measure, first, weights) - self._mean(measure, second, weights)

        low, high = interval(self.bootstrap.replicates(difference, self.labelled.pairs))
        return {
            "first_k": first.k,
            "second_k": second.k,
            "difference": difference(),
            "difference_low": low,
            "difference_high": high,
            "p_value": self._p_value(measure, first, second),
        }

    def _p_value(self, measure: str, first: Condition, second: Condition) -> float:
        def mean_over_seeds(condition: Condition) -> np.ndarray:
            return np.mean([UNITS[measure](ranking) for ranking in self.rankings[condition]], 0)

        return signed_rank_p_value(mean_over_seeds(first), mean_over_seeds(second))

    def _at_best_k(self, measure: str, model: str) -> Condition:
        conditions = [Condition(model, k) for k in self.topic_counts]
        return max(conditions, key=partial(self._mean, measure))

    def _by_seed(
        self, measure: str, condition: Condition, weights: np.ndarray | None = None
    ) -> list[float]:
        return [MEASURES[measure](ranking, weights) for ranking in self.rankings[condition]]

    def _mean(self, measure: str, condition: Condition, weights: np.ndarray | None = None) -> float:
        return float(np.mean(self._by_seed(measure, condition, weights)))

    def _mean_and_sd(
        self, measure: str, conditions: list[Condition]
    ) -> tuple[pd.Series, pd.Series]:
        values = pd.DataFrame([self._by_seed(measure, condition) for condition in conditions])
        return values.mean(axis=1), values.std(axis=1)

    def _converged(self, models: Sequence[str] = MODELS) -> list[bool]:
        return [
            all(fit.converged for fit in self.fits if fit.k == k and fit.model in models)
            for k in self.topic_counts
        ]


def _sim2_and_sim1(k: int) -> tuple[Condition, Condition]:
    return Condition("cvb", k, "sim2"), Condition("cvb", k, "sim1")
