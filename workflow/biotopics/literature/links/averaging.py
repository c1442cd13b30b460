"""Why Gibbs and CVB differ: both measures against the number of Gibbs samples averaged."""

from typing import Any

import numpy as np
import pandas as pd

from biotopics.evaluation.heldout import split_tokens, token_probabilities
from biotopics.evaluation.ranking import Ranking
from biotopics.literature.likelihood import mean_log
from biotopics.literature.links.fitting import Effort, paper_estimator
from biotopics.literature.links.pairs import label_pairs
from biotopics.literature.links.scan import score_pairs
from biotopics.literature.links.similarity import EntityTopics
from biotopics.literature.links.window import Window
from biotopics.literature.priors import paper_priors
from biotopics.models.progress import Snapshot

MEASURES = (
    "log_likelihood",
    "average_precision",
    "average_precision_rare",
    "average_precision_common",
)
SAMPLE_COUNTS = (1, 2, 4, 8, 16, 32, 64)
SWEEPS_BETWEEN_SAMPLES = 5


class RunningMean:
    """The mean of the states added so far, measured on held-out words and on true pairs."""

    def __init__(self, window: Window, seed: int) -> None:
        self.window = window
        self.train, self.test = split_tokens(window.counts, seed=seed)
        self.labelled = label_pairs(window.known, window.later, "uniform", seed)
        rarer_end = window.frequency[self.labelled.pairs].min(axis=1)
        self.is_rare = rarer_end <= np.median(window.frequency)
        self.clear()

    def clear(self) -> None:
        self.n_samples = 0
        self._probabilities: Any = 0
        self._components: Any = 0
        self._sizes: Any = 0

    def add(self, doc_topic: np.ndarray, components: np.ndarray) -> None:
        self.n_samples += 1
        self._probabilities += token_probabilities(doc_topic, components, self.test)  # eq. 11
        self._components += components
        self._sizes += self._topic_sizes(doc_topic)

    def measure(self) -> dict[str, float]:
        window = self.window
        topics = EntityTopics.of(self._components / self.n_samples, self._sizes, window.is_entity)
        scores = score_pairs(topics.similarities, self.labelled.pairs, window.n_entities)
        ranking = Ranking(scores["sim1"].to_numpy(), self.labelled.is_true)
        values = (
            float(mean_log(self._probabilities / self.n_samples, self.test)),
            ranking.average_precision(),
            ranking.average_precision(self._balancing(self.is_rare)),
            ranking.average_precision(self._balancing(~self.is_rare)),
        )
        return dict(zip(MEASURES, values, strict=True))

    def _topic_sizes(self, doc_topic: np.ndarray) -> np.ndarray:
        """n_k, by solving eq. 12 for n_jk."""
        lengths = self.train.sum(axis=1)
        alpha = paper_priors(doc_topic.shape[1])["doc_topic_prior"]
        return (lengths + doc_topic.shape[1] * alpha) @ doc_topic - len(lengths) * alpha

    def _balancing(self, is_included: np.ndarray) -> np.ndarray:
        """Weights that keep some pairs, and make their true and false ones count equally."""
        classes = self.labelled.is_true.astype(int)
        sizes = np.bincount(classes[is_included], minlength=2)
        return is_included * sizes[1 - classes]


def average_samples(window: Window, effort: Effort) -> pd.DataFrame:
    """Mean and SD over seeds of Gibbs chains and CVB fits, on 90% of the training tokens.

    A chain burns in for the effort's iterations, and is sampled after that.
    """
    if not window.has_enough_pairs:
        return window.remark()
    mean = RunningMean(window, effort.seed)
    runs = pd.concat(
        run(mean, k, settings) for k, _, settings in effort.runs() for run in (_run_gibbs, _run_cvb)
    )
    groups = runs.groupby(["model", "k", "samples"], dropna=False, sort=False)
    measures = groups[list(MEASURES)]
    table = measures.mean().join(measures.std(), rsuffix="_sd")
    return table.assign(seeds=effort.seeds, converged=groups["converged"].all()).reset_index()


def _run_gibbs(mean: RunningMean, k: int, settings: dict[str, Any]) -> pd.DataFrame:
    burn_in, rows = settings["max_iter"], []

    def sample(snapshot: Snapshot) -> None:
        sweeps = snapshot.iteration - burn_in
        if sweeps > 0 and sweeps % SWEEPS_BETWEEN_SAMPLES == 0:
            mean.add(*snapshot.estimates())
            if mean.n_samples in SAMPLE_COUNTS:
                rows.append({"samples": mean.n_samples} | mean.measure())

    mean.clear()
    n_sweeps = burn_in + SWEEPS_BETWEEN_SAMPLES * max(SAMPLE_COUNTS)
    chain = paper_estimator("gibbs", k, **settings | {"max_iter": n_sweeps})
    chain.fit(mean.train, callback=sample)
    return pd.DataFrame(rows).assign(model="gibbs", k=k, converged=chain.converged_)


def _run_cvb(mean: RunningMean, k: int, settings: dict[str, Any]) -> pd.DataFrame:
    cvb = paper_estimator("cvb", k, **settings).fit(mean.train)
    mean.clear()
    mean.add(cvb.doc_topic_, cvb.components_)
    return pd.DataFrame([mean.measure()]).assign(model="cvb", k=k, converged=cvb.converged_)
