from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from links.corpora import EFFORT, quietly, topic_fits, written
from scipy import stats
from sklearn.metrics import average_precision_score

from biotopics import CollapsedVariationalLDA, GibbsLDA, fit_restarts
from biotopics.evaluation.heldout import log_likelihood, split_tokens, token_probabilities
from biotopics.literature.likelihood import follow_restarts
from biotopics.literature.likelihood_tables import final_likelihoods, learning_curves
from biotopics.literature.links.averaging import average_samples
from biotopics.literature.links.fitting import Effort, fit_pool
from biotopics.literature.links.pairs import label_pairs
from biotopics.literature.links.paper_tables import paper_tables
from biotopics.literature.links.window import select_window
from biotopics.literature.topic_table import describe_topics
from biotopics.pipeline.studies import study_numbers
from biotopics.plots import fig4_network, rankers, samples_averaged
from biotopics.plots.network_layout import lay_out


@pytest.fixture(scope="module")
def fits(window):
    return topic_fits(window, ("gibbs", "cvb", "plsa"), Effort([3, 10], seeds=2, iterations=40))


@pytest.fixture(scope="module")
def tables(window, fits):
    return paper_tables(window, fits, study_numbers("paper", "trec"), n_replicates=20, seed=0)


def scored(window, fits, model, k, similarity):
    """The labels of the pairs, and each seed's scores."""
    labelled = label_pairs(window.known, window.later, "uniform", seed=0)
    rows, cells = np.arange(window.n_entities), tuple(labelled.pairs.T)
    chosen = [fit for fit in fits if (fit.model, fit.k) == (model, k)]
    return labelled.is_true, [fit.topics.similarities(rows)[similarity][cells] for fit in chosen]


def test_table_3_is_the_mean_and_spread_of_scikit_learns_average_precision(window, fits, tables):
    is_true, by_seed = scored(window, fits, "gibbs", 10, "sim1")
    expected = pd.Series([average_precision_score(is_true, scores) for scores in by_seed])
    row = tables["average_precision"].set_index("k").loc[10]
    assert (row["gibbs"], row["gibbs_sd"]) == pytest.approx((expected.mean(), expected.std()))


def test_the_papers_numbers_stand_only_where_it_has_them(window, fits, tables):
    np.testing.assert_array_equal(tables["accuracy"]["paper_cvb"], [np.nan, 0.6310])
    assert tables["similarity"]["paper_accuracy_sim2_star"].tolist() == [None, "*"]
    for table in paper_tables(window, fits, {}, n_replicates=10, seed=0).values():
        assert table.filter(like="paper").columns.empty


def test_the_wilcoxon_test_pairs_each_true_pairs_precision(window, fits, tables):
    def precisions(similarity):
        is_true, by_seed = scored(window, fits, "cvb", 10, similarity)
        by_pair = [[is_true[s >= score].mean() for score in s[is_true]] for s in by_seed]
        return np.mean(by_pair, axis=0)

    differences = (precisions("sim2") - precisions("sim1")).round(12)
    chosen = "first == 'sim2' and first_k == 10 and measure == 'average_precision'"
    (row,) = tables["wilcoxon"].query(chosen).itertuples()
    assert row.p_value == pytest.approx(stats.wilcoxon(differences).pvalue)
    assert row.difference == pytest.approx(differences.mean())
    star = tables["similarity"]["average_precision_sim2_star"].iloc[1]
    assert (star == "*") == (row.p_value < 0.05)


def test_models_are_compared_at_their_best_k(tables):
    accuracy = tables["accuracy"].set_index("k")
    chosen = "first == 'cvb' and second == 'plsa' and measure == 'accuracy'"
    (row,) = tables["wilcoxon"].query(chosen).itertuples()
    assert (row.first_k, row.second_k) == (accuracy["cvb"].idxmax(), accuracy["plsa"].idxmax())
    assert row.difference == pytest.approx(accuracy["cvb"].max() - accuracy["plsa"].max())


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_curves_end_at_each_runs_likelihood_and_at_equation_11(window):
    train, test = split_tokens(window.counts)
    estimator = GibbsLDA(4, max_iter=23, random_state=0, n_jobs=2)
    last = [(m.last_doc_topic_, m.last_components_) for m in fit_restarts(estimator, train, 3)]
    pooled = np.mean([token_probabilities(*estimates, test) for estimates in last], axis=0)

    runs = follow_restarts(estimator, train, test, 3).assign(dataset="x", model="gibbs")
    expected = [log_likelihood(*estimates, test) for estimates in last]
    np.testing.assert_allclose(final_likelihoods(runs)["log_likelihood"], expected)
    curves = learning_curves(runs).set_index(["model", "iteration"])["log_likelihood"]
    assert curves["gibbs", 23] == pytest.approx(np.mean(expected))
    assert curves["gibbs_pooled", 23] == pytest.approx(np.average(np.log(pooled), 0, test.data))


def test_a_run_that_converges_early_keeps_its_last_value(window):
    train, test = split_tokens(window.counts)
    estimator = CollapsedVariationalLDA(3, max_iter=1000, tol=1e-3, random_state=0, n_jobs=1)
    (model,) = fit_restarts(estimator, train, 1)
    runs = follow_restarts(estimator, train, test, 1)
    assert model.n_iter_ < 500
    expected = log_likelihood(model.doc_topic_, model.components_, test)
    np.testing.assert_allclose(runs.query("iteration >= 500")["log_likelihood"], expected)


def test_averaging_samples_raises_the_held_out_likelihood(window):
    table = quietly(average_samples, window, EFFORT)
    gibbs = table[table["model"] == "gibbs"].set_index("samples")
    assert gibbs["log_likelihood"][1] < gibbs["log_likelihood"][4] < gibbs["log_likelihood"][64]
    assert table["average_precision"].min() > 0.7
    assert len(samples_averaged.draw(table.assign(dataset="x")).axes) == 4


def test_a_topics_top_proteins_come_from_one_planted_topic(literature, window):
    topics = describe_topics(quietly(fit_pool, window, EFFORT).best, window)
    planted = [
        {literature.topic_of_protein[name] for name in names.split("; ")[:5]}
        for names in topics["top_proteins"]
    ]
    assert sum(len(topic) == 1 for topic in planted) >= 4
    assert not any("SIM" in words for words in topics["top_words"])


@pytest.mark.parametrize("graph", [nx.star_graph(50), nx.complete_graph(10), nx.path_graph(2)])
def test_no_two_labels_of_a_network_overlap(graph):
    size = np.array([0.9, 0.24])
    nx.set_node_attributes(graph, dict.fromkeys(graph, size), "size")
    nx.set_edge_attributes(graph, 0.5, "length")
    points = lay_out(graph, width=7).values()
    assert all((np.abs(a - b) >= size).any() for a, b in combinations(points, 2))


def test_tighter_pairs_are_drawn_closer(tables):
    network = tables["network"].assign(dataset="x")
    (axes,) = fig4_network.draw(network).axes
    place = {label.get_text(): np.array(label.get_position()) for label in axes.texts}
    lengths = [
        np.linalg.norm(place[p.protein_a] - place[p.protein_b]) for p in network.itertuples()
    ]
    assert len(lengths) == 50
    assert stats.spearmanr(network["score"], lengths).statistic < -0.6


@pytest.mark.parametrize("plot", [fig4_network, rankers, samples_averaged])
def test_a_corpus_without_true_pairs_is_drawn_as_a_statement(plot):
    window = select_window(written(["a A B", "b C"], ["A B"]), "train")
    table = paper_tables(window, [], {}, n_replicates=10, seed=0)["network"].assign(dataset="tiny")
    assert "tiny: Not evaluated" in plot.draw(table).get_supxlabel()
