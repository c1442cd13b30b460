"""The Gibbs sampler against the exact posterior and a slow twin."""

import itertools
from collections import Counter

import numpy as np
import pytest
from scipy.special import gammaln

from biotopics import GibbsLDA
from biotopics.errors import InputError
from biotopics.models import gibbs
from biotopics.models.kernels import grid as grids
from biotopics.models.threads import Workers
from biotopics.simulate import random_topics, simulate_counts

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def begin(model, X):
    workers = Workers(1)
    grid = model._prepare(model._checked(X), workers)
    model._reset_priors()
    chain = model._new_chain(grid, np.random.default_rng(0))
    gibbs._run(grid, chain, range(1), workers)
    return grid, chain, workers


def tally(index, z, shape):
    counts = np.zeros(shape)
    np.add.at(counts, (index, z), 1)
    return counts


def joint_probability(z, grid, n_topics, alpha, beta):
    """The paper's eq. 2, less the factors that do not depend on z."""
    n_words = len(grid.loads)
    n_jk = tally(grid.rows, list(z), (len(grid.lengths), n_topics))
    n_wk = tally(grid.columns, list(z), (n_words, n_topics))
    sizes = gammaln(n_words * beta + n_wk.sum(axis=0))
    return np.exp(gammaln(alpha + n_jk).sum() + gammaln(beta + n_wk).sum() - sizes.sum())


def which_tokens_share_a_topic(z):
    return tuple(z.index(topic) for topic in z)


@pytest.mark.parametrize(
    ("X", "n_topics", "alpha", "describe"),
    [
        ([[2, 1, 0], [0, 1, 1]], 2, 0.7, tuple),
        ([[1, 1], [0, 1]], 18, 0.05, which_tokens_share_a_topic),
        ([[1, 1], [0, 1]], 18, 0.5, lambda z: z[0]),
    ],
)
def test_the_chain_visits_states_as_the_enumerated_posterior_says(X, n_topics, alpha, describe):
    model = GibbsLDA(n_topics, doc_topic_prior=alpha, topic_word_prior=0.3)
    grid, chain, workers = begin(model, X)
    exact, visits, n_sweeps = Counter(), Counter(), 30_000
    for z in itertools.product(range(n_topics), repeat=len(chain.z)):
        exact[describe(z)] += joint_probability(z, grid, n_topics, alpha, 0.3)
    for number in range(1, n_sweeps + 1):
        gibbs._run(grid, chain, range(number, number + 1), workers)
        visits[describe(tuple(chain.z.tolist()))] += 1
    gaps = [visits[state] / n_sweeps - weight / exact.total() for state, weight in exact.items()]
    assert np.abs(gaps).sum() / 2 < 0.02


def splitmix(seed, position):
    bits = (seed + position * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return (bits >> 40 | 1) / 2**24


def slow_sweep(grid, z, n_topics, alpha, beta, seed):
    """Eq. 3 in the kernel's order, with its random numbers."""
    z, n_words = z.astype(int), len(grid.loads)
    n_jk = tally(grid.rows, z, (len(grid.lengths), n_topics))
    n_wk = tally(grid.columns, z, (n_words, n_topics))
    by_lane = np.argsort(np.arange(n_topics) % 16, kind="stable")

    def count(tokens, n_k, change):
        for i in tokens:
            n_jk[grid.rows[i], z[i]] += change
            n_wk[grid.columns[i], z[i]] += change
            n_k[z[i]] += change

    for shift in range(grid.size):
        totals = n_wk.sum(axis=0)
        for band in range(grid.size):
            block, n_k = band * grid.size + (band + shift) % grid.size, totals.copy()
            tokens = range(*grid.starts[block : block + 2])
            for batch in (tokens[i : i + grid.batch] for i in range(0, len(tokens), grid.batch)):
                count(batch, n_k, -1)
                for i in batch:
                    j, w = grid.rows[i], grid.columns[i]
                    p = (alpha + n_jk[j]) * (beta + n_wk[w]) / (n_words * beta + n_k)
                    target = splitmix(seed, len(z) + i) * p.sum()
                    z[i] = by_lane[np.searchsorted(np.cumsum(p[by_lane]), target)]
                count(batch, n_k, +1)
    return z


@pytest.mark.parametrize("n_topics", [5, 37])
def test_a_sweep_of_the_grid_equals_the_slow_reference(n_topics):
    X = simulate_counts(random_topics(4, 80), 400, 90).counts
    grid, chain, workers = begin(GibbsLDA(n_topics), X)
    assert (grid.size, grid.batch) == (4, 16)
    expected = slow_sweep(grid, chain.z, n_topics, 0.1, 0.1, chain.seed)
    gibbs._run(grid, chain, range(1, 2), workers)
    assert np.mean(chain.z == expected) > 0.99  # float32 may tip a draw, and then a few more
    np.testing.assert_array_equal(chain.n_wk, tally(grid.columns, chain.z, chain.n_wk.shape))
    np.testing.assert_array_equal(chain.band_totals[0].sum(axis=0), chain.n_jk.sum(axis=0))


def test_the_grid_and_its_batches_reach_the_same_state_as_one_token_at_a_time(monkeypatch):
    X = simulate_counts(random_topics(4, 80), 400, 90).counts

    def level():
        fits = (GibbsLDA(4, max_iter=150, random_state=seed).fit(X) for seed in range(3))
        return max(model.trace_[-50:].mean() for model in fits)

    in_blocks = level()
    monkeypatch.setattr(grids, "MIN_BLOCK_ENTRIES", 10**9)
    assert in_blocks == pytest.approx(level(), abs=0.003)


def test_the_estimates_average_the_second_half_of_the_chain():
    X = simulate_counts(random_topics(3, 20), 10, 30).counts
    states = {}
    model = GibbsLDA(3, max_iter=20, n_samples=2, random_state=0)
    model.fit(X, callback=lambda now: states.update({now.iteration: now.estimates()[0]}))
    np.testing.assert_allclose(model.doc_topic_, (states[15] + states[20]) / 2)
    np.testing.assert_array_equal(model.last_doc_topic_, states[20])


def test_counts_too_large_for_16_bits_stay_whole():
    model = GibbsLDA(2, max_iter=30, random_state=0).fit([[150_000, 0], [0, 70_000]])
    assert model.last_topic_sizes_.sum() == 220_000


def test_fractional_counts_are_refused_with_the_models_that_take_them():
    with pytest.raises(InputError, match=r"fractional.*CollapsedVariationalLDA, PLSA and CTM"):
        GibbsLDA(2).fit([[1.5, 2], [0, 1]])


def test_deep_counts_are_refused_at_once():
    with pytest.raises(MemoryError, match=r"needs about .* GB.*CollapsedVariationalLDA"):
        GibbsLDA(2).fit(np.full((100, 100), 1e9))
