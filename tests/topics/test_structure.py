import numpy as np
import pandas as pd
import pytest

from biotopics.topics.structure import MAX_LABELS, N_BARS, structure_bars


def test_many_cells_make_few_bars_with_the_same_means_and_a_rare_label_shows():
    doc_topic = np.random.default_rng(0).dirichlet([9, 6, 5], 100_000)
    labels = pd.Series(["rare"] * 50 + [None] * 950 + ["common"] * 99_000, dtype="category")
    bars = structure_bars(doc_topic, labels)
    assert bars["bar"].nunique() == pytest.approx(N_BARS, abs=2)
    assert bars.groupby("label")["bar"].nunique().to_dict().keys() == {
        "rare",
        "(no label)",
        "common",
    }
    means = bars.query("label == 'common'").groupby("topic")["proportion"].mean()
    assert means.to_numpy() == pytest.approx(doc_topic[1000:].mean(axis=0), abs=1e-3)


def test_the_rarest_of_very_many_labels_are_pooled():
    bars = structure_bars(np.full((300, 2), 0.5), pd.Series(np.arange(300) % 100))
    assert bars["label"].nunique() == MAX_LABELS + 1
    assert bars.drop_duplicates("label")["samples"].sum() == 300


def test_numbered_labels_run_in_the_order_of_their_numbers():
    bars = structure_bars(np.full((3, 2), 0.5), pd.Series(["Int10", "Int2", "Int1"]))
    assert list(bars["label"].unique()) == ["Int1", "Int2", "Int10"]
