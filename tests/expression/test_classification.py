"""Cross-validation finds planted classes, and nothing where there is nothing to find."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from biotopics.errors import InputError
from biotopics.expression import features
from biotopics.expression.accuracy import METHODS, accuracy_table
from biotopics.expression.classification import cross_validate
from biotopics.expression.folds import assign_folds
from biotopics.expression.simulation import simulate_cells


def samples_of(labels, groups=None):
    table = pd.DataFrame({"label": labels}).rename(index="s{}".format)
    return table if groups is None else table.assign(group=groups)


def accuracies(counts, samples, k=5):
    folds = assign_folds("a", samples, 3, 10_000, seed=0)
    return accuracy_table(cross_validate(counts, folds, [k], 100, seed=0), k, {})


@pytest.fixture(scope="module")
def cells():
    planted, _, sheet = simulate_cells(300, seed=1)
    return sparse.csr_matrix(planted.counts), sheet["cell_type"].to_numpy()


def test_every_method_recovers_planted_classes(cells):
    counts, labels = cells
    table = accuracies(counts, samples_of(labels))
    assert list(table.query("headline")["method"]) == METHODS
    assert table["accuracy"].min() > 0.8


def test_shuffled_labels_give_chance_accuracy(cells):
    counts, labels = cells
    table = accuracies(counts, samples_of(np.random.default_rng(0).permutation(labels)))
    standard_error = np.sqrt(0.2 * 0.8 / len(labels))
    assert (table["accuracy"] - 0.2).abs().max() < 3.5 * standard_error


def test_groups_stop_a_donors_likeness_from_passing_for_a_class():
    rng = np.random.default_rng(0)
    donors = np.repeat(np.arange(40), 4)
    counts = sparse.csr_matrix(rng.poisson(rng.gamma(1, 20, (40, 60))[donors]))
    labels = (donors % 2).astype(str)
    leaky = accuracies(counts, samples_of(labels)).query("method == 'original'")
    grouped = accuracies(counts, samples_of(labels, donors)).query("method == 'original'")
    assert leaky["accuracy"].min() > 0.9
    assert grouped["accuracy"].max() < 0.7


@pytest.mark.parametrize("reducer", features.REDUCERS)
def test_a_test_sample_changes_no_other_samples_features(cells, reducer):
    counts, _ = cells
    is_test = np.arange(counts.shape[0]) < 50
    altered = counts.toarray()
    altered[0, -100:] = 100_000  # enough to decide gene choice and depth, if it could
    before, after = (
        reducer(features.split_counts(sparse.csr_matrix(matrix), is_test, 100), 5, 0)
        for matrix in (counts, altered)
    )
    for old, new in zip(before, after, strict=True):
        np.testing.assert_array_equal(old.train, new.train)
        np.testing.assert_allclose(old.test[1:], new.test[1:], atol=1e-6)


def test_pca_predictions_equal_a_scikit_learn_pipelines():
    rng = np.random.default_rng(0)
    counts = rng.multinomial(500, rng.dirichlet(np.full(12, 3), size=90))  # one depth for all
    folds = assign_folds("a", samples_of(rng.choice(list("abc"), 90)), 3, 10_000, seed=0)
    ours = cross_validate(sparse.csr_matrix(counts), folds, [4], 12, seed=0)
    ours = ours.query("method == 'pca' and classifier == 'logistic'").set_index("sample")
    pipeline = make_pipeline(PCA(4), StandardScaler(), LogisticRegression())
    split = PredefinedSplit(folds["fold"])
    expected = cross_val_predict(pipeline, np.log1p(counts), folds["label"], cv=split)
    assert list(ours.loc[folds["sample"], "predicted"]) == list(expected)


def test_predictions_do_not_depend_on_threads_even_with_more_topics_than_samples(cells):
    counts, labels = cells
    rows = np.concatenate([np.flatnonzero(labels == name)[:4] for name in ("alpha", "beta")])
    folds = assign_folds("a", samples_of(labels[rows]), 2, 10_000, seed=0)
    one, many = (cross_validate(counts[rows], folds, [2, 15], 50, 0, n_jobs) for n_jobs in (1, 3))
    pd.testing.assert_frame_equal(one, many)
    assert set(one.groupby(["method", "k", "classifier"], dropna=False).size()) == {8}


def test_folds_are_stratified_seeded_and_leave_out_the_unlabelled():
    samples = samples_of(["a"] * 20 + [None] * 3 + ["b"] * 10)
    folds = assign_folds("a", samples, 5, 10_000, seed=0)
    assert pd.crosstab(folds["fold"], folds["label"]).to_numpy().tolist() == [[4, 2]] * 5
    assert list(samples.index[folds["row"]]) == list(folds["sample"])
    assert folds.equals(assign_folds("a", samples, 5, 10_000, seed=0))
    assert not folds.equals(assign_folds("a", samples, 5, 10_000, seed=1))


def test_a_donor_who_gave_several_classes_stays_in_one_fold():
    donors = np.repeat(np.arange(12), 3)
    folds = assign_folds("a", samples_of(list("abc") * 12, donors), 4, 10_000, seed=0)
    assert folds.groupby("group")["fold"].nunique().max() == 1
    assert folds["fold"].nunique() == 4


def test_a_large_data_set_is_subsampled_without_losing_a_rare_class():
    samples = samples_of(["common"] * 7_494 + ["other"] * 2_500 + ["rare"] * 6)
    sizes = assign_folds("a", samples, 5, 1_000, seed=0)["label"].value_counts()
    assert sizes.to_dict() == {"common": 749, "other": 250, "rare": 5}


@pytest.mark.parametrize(
    ("labels", "groups", "message"),
    [
        ("aaabb", None, r"3 folds need 3 samples a class, but 'b \(2\)'"),
        ("aaaaa", None, "needs two classes"),
        ("aaabbb", "xyxyxy", "3 folds need 3 groups"),
        ("aaabbb", "uvwxxx", "puts all of 'b' in one fold"),
    ],
)
def test_labels_that_cannot_be_validated_are_refused_before_any_fit(labels, groups, message):
    with pytest.raises(InputError, match=message):
        assign_folds("a", samples_of(list(labels), groups and list(groups)), 3, 10_000, seed=0)
