import tracemalloc
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from links.corpora import pool_of
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics.pairwise import cosine_similarity

from biotopics.literature.links import scan
from biotopics.literature.links.baselines import Baselines
from biotopics.literature.links.features import N_LOOKALIKES, Features, recency
from biotopics.literature.links.fits import Fit, load_fits, save_fits
from biotopics.literature.links.scan import score_pairs, top_pairs
from biotopics.literature.links.similarity import EntityTopics


def random_model(n_topics, seed):
    rng = np.random.default_rng(seed)
    components = rng.dirichlet(np.ones(9), n_topics)
    return EntityTopics.of(components, rng.uniform(10, 90, n_topics), np.arange(9) < 5)


def test_sim1_and_sim2_follow_equations_8_to_10():
    model = random_model(3, seed=0)

    def given(a, b):
        topic_given_b = model.entity_given_topic[:, b] * model.topic_share
        return model.entity_given_topic[:, a] @ topic_given_b / topic_given_b.sum()

    scores = model.similarities(np.arange(5))
    for a, b in combinations(range(5), 2):
        assert scores["sim1"][a, b] == pytest.approx(given(a, b) / 2 + given(b, a) / 2)
        assert scores["sim2"][b, a] == pytest.approx(given(a, b) * given(b, a))


def test_an_entity_without_probability_scores_zero():
    model = EntityTopics(np.array([[0.5, 0.0]]), np.array([1.0]))
    assert [block[0, 1] for block in model.similarities(np.arange(2)).values()] == [0, 0]


def test_pooling_averages_models_with_different_numbers_of_topics():
    models, rows = [random_model(2, seed=0), random_model(4, seed=1)], np.arange(5)
    expected = np.mean([model.joint(rows) for model in models], axis=0)
    np.testing.assert_allclose(EntityTopics.pooled(models).joint(rows), expected)


def test_saved_fits_come_back_the_same(tmp_path):
    fits = [Fit("cvb", k, 1, k == 2, random_model(k, seed=k)) for k in (2, 3)]
    save_fits(fits, tmp_path / "fits.npz")
    for fit, loaded in zip(fits, load_fits(tmp_path / "fits.npz"), strict=True):
        assert (loaded.model, loaded.k, loaded.restart) == ("cvb", fit.k, 1)
        assert loaded.converged == fit.converged
        np.testing.assert_array_equal(loaded.topics.joint([0, 1]), fit.topics.joint([0, 1]))


def test_graph_baselines_equal_networkx_and_a_walk_over_paths(window):
    graph = nx.from_scipy_sparse_array(window.known)
    pairs = list(nx.non_edges(graph))

    def l3(a, b):
        paths = [(y, z) for y in graph[a] for z in graph[y] if b in graph[z]]
        return sum((graph.degree[y] * graph.degree[z]) ** -0.5 for y, z in paths)

    expected = {
        "degree_product": [score for *_, score in nx.preferential_attachment(graph, pairs)],
        "adamic_adar": [score for *_, score in nx.adamic_adar_index(graph, pairs)],
        "resource_allocation": [score for *_, score in nx.resource_allocation_index(graph, pairs)],
        "common_neighbours": [len(nx.common_neighbors(graph, *pair)) for pair in pairs],
        "l3": [l3(*pair) for pair in pairs],
    }
    scores = score_pairs(Baselines(window), np.array(pairs), window.n_entities)
    for name, values in expected.items():
        np.testing.assert_allclose(scores[name], values, rtol=1e-5, err_msg=name)


def test_features_equal_their_equations_in_dense_form(window):
    mentions, weights = window.mentions.toarray(), recency(len(window.ids))
    shared = mentions.T @ (mentions * weights[:, None])
    np.fill_diagonal(shared, 0)
    links = np.log1p(shared)
    contexts = mentions.T @ TfidfTransformer(sublinear_tf=True).fit_transform(window.counts)
    contexts /= np.linalg.norm(contexts, axis=1, keepdims=True)
    closeness = np.maximum(cosine_similarity(contexts - contexts.mean(axis=0)), 0) ** 2
    np.fill_diagonal(closeness, 0)
    closeness *= closeness >= np.sort(closeness)[:, [-N_LOOKALIKES]]
    of_lookalikes = closeness / closeness.sum(axis=1, keepdims=True) @ links
    activity, sociability = np.log1p(weights @ mentions), np.log1p(shared.sum(axis=1))
    expected = {
        "recent_bridges": np.sqrt(links / np.maximum(links.sum(axis=1), 1) @ links),
        "lookalike_links": np.sqrt(of_lookalikes + of_lookalikes.T),
        "context_cosine": cosine_similarity(contexts),
        "recent_mentions": activity[:, None] + activity,
        "recent_partners": sociability[:, None] + sociability,
    }

    features = Features(window, pool_of(window))(np.arange(window.n_entities))
    for name, values in expected.items():
        np.testing.assert_allclose(features[name], values, atol=1e-4, err_msg=name)
    np.testing.assert_allclose(features["topic_lift"], features["topic_lift"].T, atol=1e-9)


@pytest.mark.parametrize("block_cells", [1, 500, 10**6])
def test_the_top_pairs_are_those_of_a_full_sort_at_any_block_size(window, monkeypatch, block_cells):
    monkeypatch.setattr(scan, "BLOCK_CELLS", block_cells)
    scores = np.outer(window.frequency, window.frequency)  # with many ties
    known = window.known.toarray()
    candidates = [pair for pair in combinations(range(window.n_entities), 2) if not known[pair]]
    expected = sorted(candidates, key=lambda pair: -scores[pair])[:40]

    top = top_pairs(Baselines(window), window.known, 40)["frequency_product"]
    assert list(map(tuple, top.pairs)) == expected


def test_ranking_never_holds_all_the_pairs():
    values = np.random.default_rng(0).random(10_000)
    nothing = sparse.csr_array((len(values), len(values)), dtype=bool)
    tracemalloc.start()
    top = top_pairs(lambda rows: {"product": np.outer(values[rows], values)}, nothing, 1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert set(top["product"].pairs[0]) == set(np.argsort(values)[-2:])
    assert peak < 8 * len(values) ** 2 / 5
