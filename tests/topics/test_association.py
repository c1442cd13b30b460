import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from biotopics.topics.association import label_association


def test_tied_proportions_agree_with_scipy_and_unlabelled_samples_are_left_out():
    random = np.random.default_rng(0)
    doc_topic = random.dirichlet(np.ones(3), 90).round(1)
    labels = pd.Series(random.choice(np.array(["NA", "b", "c", None]), 90), dtype="category")
    table = label_association(doc_topic, labels)
    assert len(table) == 9
    for row in table.itertuples():
        values, inside = doc_topic[labels.notna(), row.topic - 1], labels.dropna() == row.label
        test = stats.mannwhitneyu(values[inside], values[~inside], use_continuity=False)
        assert row.p_value == pytest.approx(test.pvalue)
        assert row.auc == pytest.approx(roc_auc_score(inside, values))
        assert row.mean_proportion == pytest.approx(values[inside].mean())


def test_one_label_has_nothing_to_be_compared_with():
    assert label_association(np.full((4, 2), 0.5), pd.Series(["a", "a", None, "a"])).empty
