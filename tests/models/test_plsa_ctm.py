"""What whole fits of pLSA and CTM promise."""

import numpy as np
import pytest
from scipy import optimize, sparse
from sklearn.decomposition import NMF

from biotopics import CTM, PLSA
from biotopics.evaluation.heldout import log_likelihood
from biotopics.models.logistic_normal import centred
from biotopics.simulate import random_topics, simulate_counts

both_models = pytest.mark.parametrize("kind", [PLSA, CTM])


def planted(n_rows=300, length=200, n_topics=5, n_features=120, **options):
    return simulate_counts(random_topics(n_topics, n_features), n_rows, length, **options)


def matching(truth, found):
    """For each true topic, the found one, and the share of probability on which the two differ."""
    distances = np.abs(truth[:, None] - found[None]).sum(axis=2) / 2
    rows, order = optimize.linear_sum_assignment(distances)
    return order, distances[rows, order]


def assert_sound(model, X):
    for proportions in model.components_, model.doc_topic_, model.transform(X):
        assert (proportions >= 0).all()
        np.testing.assert_allclose(proportions.sum(axis=1), 1)
    assert np.isfinite(model.trace_).all()
    if isinstance(model, CTM):
        assert np.linalg.eigvalsh(model.covariance_).min() > 0
        assert np.isfinite(model.correlation_).all()
        assert np.isfinite(model.doc_mean_).all()


@both_models
@pytest.mark.parametrize("length", [20, 1e3, 1e8])
def test_the_objective_never_falls_and_ends_just_under_the_returned_models(kind, length):
    X = planted(length=length, overdispersion=0.2).counts
    model = kind(7, topic_word_prior=0, random_state=0).fit(X)
    assert model.converged_
    assert (np.diff(model.trace_) >= 0).all()
    assert (np.diff(model.trace_) > 0).mean() > 0.8  # so it is not merely steps being refused
    likelihood = log_likelihood(model.doc_topic_, model.components_, X)
    if kind is PLSA:
        assert likelihood - 1e-3 < model.trace_[-1] < likelihood + 1e-5
    else:
        assert likelihood - 20 / length - 1e-3 < model.trace_[-1] < likelihood + 1e-5


@both_models
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("n_topics", [3, 17])
def test_planted_topics_and_proportions_are_recovered_from_every_seed(kind, n_topics, seed):
    truth = planted(n_rows=600, length=2000, n_topics=n_topics, n_features=300)
    model = kind(n_topics, random_state=seed).fit(truth.counts)
    order, distances = matching(truth.components, model.components_)
    assert distances.max() < 0.12
    assert np.abs(model.doc_topic_[:, order] - truth.doc_topic).sum(axis=1).mean() / 2 < 0.08
    assert model.topic_sizes_.sum() == pytest.approx(truth.counts.sum())


def test_planted_correlations_are_recovered_in_sign_and_size():
    covariance = 3 * np.eye(6)
    covariance[0, 1] = covariance[1, 0] = 2.2
    covariance[2, 3] = covariance[3, 2] = -2.2
    truth = planted(n_rows=2000, length=400, n_topics=6, n_features=300, covariance=covariance)
    model = CTM(6, random_state=0).fit(truth.counts)
    order, _ = matching(truth.components, model.components_)
    found = model.correlation_[np.ix_(order, order)]
    deviations = np.sqrt(centred(covariance).diagonal())
    assert found[0, 1] > 0.4
    assert found[2, 3] < -0.6
    np.testing.assert_allclose(
        found, centred(covariance) / np.outer(deviations, deviations), atol=0.1
    )


def test_plsa_is_as_likely_as_scikit_learns_kl_nmf():
    X = planted(n_rows=100).counts.toarray()
    nmf = NMF(5, beta_loss="kullback-leibler", solver="mu", tol=1e-6, max_iter=2000, random_state=0)
    rates = nmf.fit_transform(X) @ nmf.components_
    theirs = np.log((rates / rates.sum(axis=1, keepdims=True))[X > 0]) @ X[X > 0] / X.sum()
    ours = PLSA(5, topic_word_prior=0, tol=1e-7, random_state=0).fit(X).trace_[-1]
    assert ours == pytest.approx(theirs, abs=1e-3)


@both_models
def test_sparse_dense_and_any_thread_count_give_the_same_bytes(kind):
    X = planted(n_rows=1500, length=1000, n_features=600).counts
    first = kind(18, tol=1e-3, random_state=0, n_jobs=1).fit(X)
    second = kind(18, tol=1e-3, random_state=0, n_jobs=2).fit(X.toarray())
    for name in "components_", "doc_topic_", "trace_":
        np.testing.assert_array_equal(getattr(first, name), getattr(second, name))


@both_models
@pytest.mark.parametrize("length", [100, 1e7])
def test_transform_agrees_with_the_fit_and_treats_each_row_alone(kind, length):
    X = planted(length=length).counts
    model = kind(5, random_state=0).fit(X)
    together = model.transform(X)
    np.testing.assert_allclose(together, model.doc_topic_, atol=0.01)
    for row in 0, 150, 299:
        np.testing.assert_array_equal(model.transform(X[[row]])[0], together[row])


def test_transform_mean_is_the_centred_doc_mean_of_new_rows():
    X = planted().counts
    model = CTM(5, random_state=0).fit(X)
    np.testing.assert_allclose(model.transform_mean(X), model.doc_mean_, atol=0.05)
    np.testing.assert_allclose(model.doc_mean_.sum(axis=1), 0, atol=1e-9)


@both_models
@pytest.mark.parametrize("prior", [0, 0.1])
def test_empty_rows_and_zero_or_constant_columns_keep_their_places(kind, prior):
    X = planted(n_rows=60).counts.toarray()
    X[:, 3], X[:, 4], X[[0, 30, 59]] = 0, 9, 0
    model = kind(5, topic_word_prior=prior, random_state=0).fit(X)
    assert_sound(model, X)
    assert (model.components_[:, 3] < 1e-3).all()
    assert (model.components_[:, 4] > 0.01).all()
    np.testing.assert_allclose(model.doc_topic_[0], model.doc_topic_[59], atol=0.01)
    assert_sound(model, np.eye(1, X.shape[1], 3))  # a token of a feature never seen


HARD = {
    "one row": (lambda: [[3, 0, 5]], 4),
    "one feature": (lambda: [[3], [1], [8]], 3),
    "one topic": (lambda: planted(n_rows=20).counts, 1),
    "fewer rows than topics": (lambda: planted(n_rows=4, length=1e6).counts, 20),
    "identical rows": (lambda: np.tile([5e6, 1e3, 0, 7], (30, 1)), 5),
    "one token a row": (lambda: sparse.eye_array(40), 6),
    "tiny counts": (lambda: planted(n_rows=20).counts * 1e-9, 3),
    "rows of very different depth": (
        lambda: planted(40).counts * np.logspace(-2, 8, 40)[:, None],
        5,
    ),
    "nearly collinear topics": (
        lambda: simulate_counts(random_topics(4, 50, concentration=1e4), 100, 1e6).counts,
        6,
    ),
    "300 topics": (lambda: planted(n_rows=50).counts, 300),
}


@both_models
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("case", HARD)
def test_hard_inputs_with_tiny_priors_give_finite_fits(kind, case):
    make, n_topics = HARD[case]
    model = kind(n_topics, topic_word_prior=1e-9, max_iter=60, random_state=0).fit(make())
    assert_sound(model, make())


@pytest.mark.parametrize(
    ("kind", "name", "n_topics", "peers"),
    [(CTM, "ap", 10, -7.946), (CTM, "organs", 15, -4.967), (PLSA, "organs", 15, -4.967)],
)
def test_real_held_out_likelihood_is_level_with_stm_and_fasttopics(
    shared_data, kind, name, n_topics, peers
):
    train, test = (
        sparse.load_npz(shared_data / "bench" / f"{name}.{part}.npz") for part in ("train", "test")
    )
    model = kind(n_topics, random_state=0).fit(train)
    assert log_likelihood(model.doc_topic_, model.components_, test) > peers
