"""Accuracies, intervals and confusion counts against scikit-learn and scipy."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from biotopics.expression.accuracy import (
    MAX_CLASSES_SHOWN,
    METHODS,
    accuracy_interval,
    accuracy_table,
    confusion_table,
    headline_table,
)
from biotopics.plots import accuracy_by_k, confusion

POSTER = {"original": 0.98, "pca": 0.89, "lda": 0.875, "ctm": 0.93}


def random_predictions(n_classes=4, n=300):
    rng = np.random.default_rng(0)
    names = np.array([f"type {number}" for number in range(n_classes)])
    samples = pd.DataFrame({"sample": range(n), "group": range(n), "label": rng.choice(names, n)})
    runs = [
        samples.assign(
            method=method,
            k=k,
            classifier=classifier,
            predicted=np.where(rng.random(n) < 0.7, samples["label"], rng.choice(names, n)),
            converged=(method, k) != ("lda", 15),
        ).sample(frac=1, random_state=rng)
        for method in METHODS
        for k in ([np.nan] if method == "original" else [5, 15])
        for classifier in ("logistic", "svm")
    ]
    return pd.concat(runs, ignore_index=True)


def run_of(table, method):
    return table[
        (table["method"] == method) & (table["k"] == 5) & (table["classifier"] == "logistic")
    ]


def test_a_row_agrees_with_scikit_learn_and_scipys_paired_interval():
    predictions = random_predictions()
    row = run_of(accuracy_table(predictions, 5, {}), "ctm").iloc[0]
    ctm, lda = (run_of(predictions, method).sort_values("sample") for method in ("ctm", "lda"))
    pair = ctm["label"], ctm["predicted"]
    assert row["accuracy"] == pytest.approx(metrics.accuracy_score(*pair))
    assert row["balanced_accuracy"] == pytest.approx(metrics.balanced_accuracy_score(*pair))
    correct = [(run["label"] == run["predicted"]).to_numpy(dtype=float) for run in (ctm, lda)]
    paired = tuple(stats.ttest_rel(*correct).confidence_interval())
    assert (row["lead_over_lda_low"], row["lead_over_lda_high"]) == pytest.approx(paired)


def test_the_headline_is_the_fixed_k_with_the_posters_numbers_and_any_unfinished_fit():
    headline = headline_table(accuracy_table(random_predictions(), 15, POSTER))
    assert set(headline["k"].dropna()) == {15}
    assert list(headline["poster_accuracy"]) == [0.98, 0.89, 0.875, 0.93, 0.875, 0.93]
    assert list(headline.query("not converged")["method"]) == ["lda"]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(n=st.integers(200, 2000), share=st.floats(0, 1))
def test_independent_samples_get_wilsons_interval(n, share):
    correct = pd.Series(np.arange(n) < share * n)
    expected = stats.binomtest(int(correct.sum()), n).proportion_ci(method="wilson")
    assert accuracy_interval(correct, pd.Series(range(n))) == pytest.approx(expected, abs=1e-3)


def test_copies_of_a_sample_in_one_group_do_not_narrow_the_interval():
    correct, groups = pd.Series(np.arange(50) < 40), pd.Series(range(50))
    copied = accuracy_interval(*(s.repeat(10).reset_index(drop=True) for s in (correct, groups)))
    assert copied == pytest.approx(accuracy_interval(correct, groups))


def test_the_drawn_confusion_matrix_equals_scikit_learns():
    predictions = random_predictions()
    figure = confusion.draw(confusion_table(predictions, 5).assign(dataset="a"))
    ctm = run_of(predictions, "ctm")
    expected = metrics.confusion_matrix(ctm["label"], ctm["predicted"], normalize="true")
    np.testing.assert_allclose(figure.axes[1].images[0].get_array(), expected)


def test_too_many_classes_to_draw_are_pooled_and_no_sample_is_lost():
    table = confusion_table(random_predictions(n_classes=90, n=900), 5)
    assert table["label"].nunique() == MAX_CLASSES_SHOWN
    assert list(table.groupby("method")["samples"].sum()) == [900, 900]


def test_the_accuracy_figure_draws_the_tables_numbers():
    table = accuracy_table(random_predictions(), 5, POSTER).assign(dataset="a")
    lines = {line.get_label(): line for line in accuracy_by_k.draw(table).axes[1].lines}
    expected = table.query("method == 'ctm' and classifier == 'svm'")["accuracy"]
    np.testing.assert_allclose(lines["CTM"].get_ydata(), expected)
