"""What each topic of a corpus is about."""

import numpy as np
import pandas as pd

from biotopics.literature.links.window import Window
from biotopics.models.base import TopicModel
from biotopics.topics.features import npmi_coherence, top_features

N_SHOWN = 10
N_LABEL_WORDS = 5


def describe_topics(model: TopicModel, window: Window) -> pd.DataFrame:
    """Each topic's share of the tokens, top words and proteins, and its top words' coherence."""
    components, terms = model.components_, window.terms["term"].to_numpy()
    words = top_features(components, terms, N_SHOWN, among=~window.is_entity)
    proteins = top_features(components, terms, N_SHOWN, among=window.is_entity)
    return pd.DataFrame(
        {
            "topic": np.arange(len(components)) + 1,
            "share": model.topic_sizes_ / model.topic_sizes_.sum(),
            "npmi": npmi_coherence(components, window.counts, N_SHOWN, among=~window.is_entity),
            "top_words": [", ".join(names) for names in words],
            "protein_share": components[:, window.is_entity].sum(axis=1),
            "top_proteins": ["; ".join(names) for names in proteins],
            "converged": model.converged_,
        }
    )


def topic_labels(model: TopicModel, window: Window) -> list[str]:
    """Each topic's number in `describe_topics`, with its first few words."""
    terms = window.terms["term"].to_numpy()
    words = top_features(model.components_, terms, N_LABEL_WORDS, among=~window.is_entity)
    return [f"topic {number} ({', '.join(names)})" for number, names in enumerate(words, start=1)]
