"""What all four models promise."""

import anndata
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import check_estimator

from biotopics import CTM, PLSA, CollapsedVariationalLDA, GibbsLDA, fit_restarts
from biotopics.errors import InputError
from biotopics.models import base, progress, threads
from biotopics.simulate import random_topics, simulate_counts

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
every_model = pytest.mark.parametrize("Model", [GibbsLDA, CollapsedVariationalLDA, PLSA, CTM])
both_ldas = pytest.mark.parametrize("Model", [GibbsLDA, CollapsedVariationalLDA])

PLANTED = simulate_counts(random_topics(4, 60), 300, 150)
NAMED = pd.DataFrame(PLANTED.counts.toarray(), columns=[f"g{i}" for i in range(60)])


def fitted_arrays(model):
    return {name: value for name, value in vars(model).items() if name.endswith("_")}


def assert_same_fit(first, second):
    np.testing.assert_equal(fitted_arrays(first), fitted_arrays(second))


def assert_proportions(matrix, shape):
    assert matrix.shape == shape
    assert (matrix >= 0).all()
    np.testing.assert_allclose(matrix.sum(axis=1), 1, rtol=1e-5)


class GibbsOnWholeCounts(GibbsLDA):
    """The one exception: the checks fit fractions, which a sampler of tokens rightly refuses."""

    def _checked(self, X):
        counts = super()._checked(X).copy()
        counts.data = np.ceil(counts.data)
        return counts


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("Model", [GibbsOnWholeCounts, CollapsedVariationalLDA, PLSA, CTM])
def test_scikit_learns_checks_pass(Model):
    check_estimator(Model(3, max_iter=10, n_jobs=1))


@every_model
def test_planted_topics_are_recovered(Model):
    model = max(
        fit_restarts(Model(4, random_state=0), PLANTED.counts, 3), key=lambda m: m.trace_[-1]
    )
    distances = cdist(PLANTED.components, model.components_, "cityblock") / 2
    planted, found = linear_sum_assignment(distances)
    assert model.converged_
    assert distances[planted, found].max() < 0.08
    assert np.abs(model.doc_topic_[:, found] - PLANTED.doc_topic).mean() < 0.04
    assert np.abs(model.transform(PLANTED.counts) - model.doc_topic_).mean() < 0.01


@every_model
def test_the_same_seed_gives_the_same_bytes_at_any_thread_count(Model, monkeypatch):
    monkeypatch.setattr(threads.joblib, "cpu_count", lambda: 64)
    X = simulate_counts(random_topics(5, 400, concentration=0.5), 2000, 120).counts
    one, *others = (Model(18, max_iter=12, random_state=1, n_jobs=n).fit(X) for n in (1, 2, 7))
    for other in others:
        assert_same_fit(one, other)
        np.testing.assert_array_equal(one.transform(X[:200]), other.transform(X[:200]))


@every_model
def test_every_kind_of_matrix_gives_the_same_fit(Model):
    model = Model(3, max_iter=10, random_state=0)
    expected = clone(model).fit(PLANTED.counts).components_
    kinds = NAMED, NAMED.to_numpy(int), sparse.coo_matrix(NAMED), anndata.AnnData(PLANTED.counts)
    for X in kinds:
        np.testing.assert_array_equal(model.fit(X).components_, expected)


@every_model
def test_a_restart_equals_a_fit_with_its_seed_and_a_callback_changes_nothing(Model):
    seen = []

    def watch(now):
        assert_proportions(now.estimates()[0], (300, 3))
        seen.append((now.restart, now.iteration))

    models = fit_restarts(Model(3, max_iter=25, random_state=0), NAMED, 3, callback=watch)
    assert len({model.random_state for model in models}) == 3
    for restart, model in enumerate(models):
        assert_same_fit(model, clone(model).fit(NAMED))
        assert [i for r, i in seen if r == restart] == list(range(1, model.n_iter_ + 1))


@every_model
@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    X=arrays(
        int, array_shapes(min_dims=2, max_dims=2), elements=st.sampled_from([0, 0, 1, 7, 900])
    ),
    n_topics=st.sampled_from([1, 2, 9, 17]),
)
def test_any_counts_give_proportions_with_rows_and_columns_in_place(Model, X, n_topics):
    X[0, 0] += 1
    model = Model(n_topics, max_iter=15, random_state=0).fit(X)
    assert_proportions(model.components_, (n_topics, X.shape[1]))
    assert_proportions(model.doc_topic_, (len(X), n_topics))
    assert_proportions(model.transform(X), (len(X), n_topics))
    assert np.isfinite(model.trace_).all()


@both_ldas
def test_many_topics_with_tiny_priors_stay_finite(Model):
    model = Model(300, doc_topic_prior=1e-6, topic_word_prior=1e-6, max_iter=40, random_state=0)
    assert_proportions(model.fit(NAMED[:40]).doc_topic_, (40, 300))
    assert_proportions(model.transform(NAMED[40:50]), (10, 300))
    assert np.isfinite(model.trace_).all()


@both_ldas
def test_learnt_priors_approach_the_planted_ones(Model):
    random, alpha = np.random.default_rng(0), np.array([0.2, 0.5, 1.5])
    topics = random.dirichlet(np.full(300, 0.05), 3)
    X = random.multinomial(100, random.dirichlet(alpha, 1000) @ topics)
    model = Model(3, topic_word_prior=1, learn_priors=True, max_iter=400, random_state=0).fit(X)
    np.testing.assert_allclose(np.sort(model.doc_topic_prior_), alpha, rtol=0.25)
    assert 0.025 < model.topic_word_prior_ < 0.1


@every_model
def test_a_row_gets_the_same_answer_alone_or_among_others(Model):
    model = Model(4, max_iter=30, random_state=0).fit(NAMED)
    np.testing.assert_array_equal(model.transform(NAMED[41:42])[0], model.transform(NAMED)[41])


@every_model
def test_transform_aligns_features_by_name_and_reports_differences(Model):
    model = Model(4, max_iter=30, random_state=0).fit(NAMED)
    changed = NAMED.iloc[:, ::-1].drop(columns="g3").assign(extra=5)
    with pytest.warns(UserWarning, match="new.*extra"), pytest.warns(match="missing.*g3"):
        aligned = model.transform(changed)
    np.testing.assert_array_equal(aligned, model.transform(NAMED.assign(g3=0)))
    with pytest.raises(InputError, match="None of these features"):
        model.transform(NAMED.rename(columns=str.upper))


@every_model
def test_a_fit_that_stops_early_says_so(Model):
    with pytest.warns(ConvergenceWarning, match="max_iter=2"):
        model = Model(4, max_iter=2, random_state=0).fit(NAMED)
    assert not model.converged_
    assert "not converged" in model.summary()


@every_model
def test_a_fit_too_large_for_memory_is_refused_with_the_estimate(Model, monkeypatch):
    monkeypatch.setattr(base, "available_memory", lambda: 1000)
    with pytest.raises(MemoryError, match=r"needs about .* GB"):
        Model(4).fit(NAMED)


@every_model
def test_only_a_long_fit_shows_progress(Model, monkeypatch, capsys):
    Model(4, max_iter=3).fit(NAMED)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    Model(4, max_iter=3).fit(NAMED)
    assert "iteration 3" in capsys.readouterr().err
