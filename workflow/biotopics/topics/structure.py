"""The bars of a structure plot, few enough to draw for any number of samples."""

import numpy as np
import pandas as pd

from biotopics.topics.ordering import natural_order

N_BARS = 200
MAX_LABELS = 40
MIN_PROPORTION = 0.02


def structure_bars(doc_topic: np.ndarray, labels: pd.Series) -> pd.DataFrame:
    """One row for each bar and topic, leaving out proportions too thin to see.

    Within a label, samples are sorted by their main topic and then by its proportion. A bar is the
    mean of neighbouring samples, so every sample counts. A label's share of the bars follows the
    square root of its size, which keeps rare labels visible beside common ones.
    """
    groups = _shown_labels(labels)
    members = groups.groupby(groups.to_numpy()).indices
    roots = sum(np.sqrt(len(rows)) for rows in members.values())
    bars, described = [], []
    for label in sorted(members, key=natural_order):
        rows = members[label]
        n_bars = min(len(rows), max(1, round(N_BARS * np.sqrt(len(rows)) / roots)))
        for neighbours in np.array_split(rows[_order(doc_topic[rows])], n_bars):
            bars.append(doc_topic[neighbours].mean(axis=0, dtype=np.float64))
            described.append((label, len(rows)))

    means = np.array(bars)
    bar, topic = np.nonzero(means >= np.minimum(MIN_PROPORTION, means.max(axis=1, keepdims=True)))
    return pd.DataFrame(
        {
            "topic": topic + 1,
            "label": [described[index][0] for index in bar],
            "samples": [described[index][1] for index in bar],
            "bar": bar,
            "proportion": means[bar, topic].round(3),
        }
    )


def _shown_labels(labels: pd.Series) -> pd.Series:
    text = labels.astype("string")
    commonest = text.value_counts().index[:MAX_LABELS]
    return text.where(text.isin(commonest) | text.isna(), "(other labels)").fillna("(no label)")


def _order(doc_topic: np.ndarray) -> np.ndarray:
    """Samples of the commonest main topic first, and the purest of those first."""
    main = doc_topic.argmax(axis=1)
    return np.lexsort((-doc_topic.max(axis=1), main, -np.bincount(main)[main]))
