"""Why Gibbs and CVB differ: both measures against the number of Gibbs samples averaged."""

from typing import Any

import numpy as np
import pandas as pd

from biotopics.evaluation.heldout import split_tokens, token_probabilities
from biotopics.evaluation.ranking import Ranking
from biotopics.literature.likelihood import mean_log
from biotopics.literature.links.fitting import paper_estimator
from biotopics.literature.links.pairs import label_pairs
from biotopics.literature.links.scan import score_pairs
from biotopics.literature.links.similarity import EntityTopics
from biotopics.literature.links.window import Window
from biotopics.literature.priors import paper_priors
from biotopics.models.progress import Snapshot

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
        return {
            "log_likelihood": float(mean_log(self._probabilities / self.n_samples, self.test)),
            "average_precision": ranking.average_precision(),
            "average_precision_rare": ranking.average_precision(self._balancing(self.is_rare)),
            "average_precision_common": ranking.average_precision(self._balancing(~self.is_rare)),
        }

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


def average_samples(window: Window, k: int, burn_in: int, seed: int, n_jobs: int) -> pd.DataFrame:
    """One chain and one CVB fit, on the same 90% of the training tokens."""
    if not window.has_enough_pairs:
        return window.remark()
    mean, rows = RunningMean(window, seed), []

    def sample(snapshot: Snapshot) -> None:
        sweeps = snapshot.iteration - burn_in
        if sweeps > 0 and sweeps % SWEEPS_BETWEEN_SAMPLES == 0:
            mean.add(*snapshot.estimates())
            if mean.n_samples in SAMPLE_COUNTS:
                rows.append({"model": "gibbs", "samples": mean.n_samples} | mean.measure())

    settings = {"random_state": seed, "n_jobs": n_jobs}
    n_sweeps = burn_in + SWEEPS_BETWEEN_SAMPLES * max(SAMPLE_COUNTS)
    chain = paper_estimator("gibbs", k, max_iter=n_sweeps, **settings)
    chain.fit(mean.train, callback=sample)

    cvb = paper_estimator("cvb", k, max_iter=n_sweeps, **settings).fit(mean.train)
    mean.clear()
    mean.add(cvb.doc_topic_, cvb.components_)
    table = pd.DataFrame([*rows, {"model": "cvb"} | mean.measure()])
    converged = table["model"].map({"gibbs": chain.converged_, "cvb": cvb.converged_})
    return table.assign(k=k, converged=converged)
