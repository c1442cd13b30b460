"""How each topic's proportion differs between the samples' labels."""

import numpy as np
import pandas as pd
from scipy import stats

COLUMNS = ["topic", "label", "samples", "mean_proportion", "auc", "p_value", "q_value"]


def label_association(doc_topic: np.ndarray, labels: pd.Series) -> pd.DataFrame:
    """One row for each topic and label: that label's samples against the other labelled ones.

    `auc` is the chance that a sample with the label has more of the topic than one without.
    `p_value` is the two-sided Mann–Whitney test's, and `q_value` is Benjamini and Hochberg's over
    the whole table. With fewer than two labels the table is empty.
    """
    codes, names = pd.factorize(labels, sort=True)
    if len(names) < 2:
        return pd.DataFrame(columns=COLUMNS)
    labelled = codes >= 0
    tables = [
        _one_topic(proportions[labelled], codes[labelled]).assign(topic=topic, label=list(names))
        for topic, proportions in enumerate(doc_topic.T, start=1)
    ]
    table = pd.concat(tables, ignore_index=True)
    table["q_value"] = stats.false_discovery_control(table["p_value"])
    return table[COLUMNS]


def _one_topic(proportions: np.ndarray, codes: np.ndarray) -> pd.DataFrame:
    """One ranking serves every label, where scipy's test would rank again for each."""
    ranks = stats.rankdata(proportions)
    inside = np.bincount(codes)
    pairs = inside * (len(codes) - inside).astype(float)
    wins = np.bincount(codes, ranks) - inside * (inside + 1) / 2
    # The variance of the ranks allows for ties; when all tie, the difference below is 0 too.
    spread = np.sqrt(pairs * ranks.var(ddof=1) / len(codes)) + np.finfo(float).tiny
    return pd.DataFrame(
        {
            "samples": inside,
            "mean_proportion": np.bincount(codes, proportions) / inside,
            "auc": wins / pairs,
            "p_value": 2 * stats.norm.sf(np.abs(wins - pairs / 2) / spread),
        }
    )
