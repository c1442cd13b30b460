import numpy as np
import pandas as pd
import pytest
from links.corpora import (
    counted,
    curated_of,
    evaluated,
    lessons_of,
    pool_of,
    random_texts,
    scoreboard_of,
    written,
)
from sklearn.linear_model import LogisticRegression

from biotopics.literature.links import combined
from biotopics.literature.links.combined import Lessons, StandardFeatures
from biotopics.literature.links.features import FEATURES
from biotopics.literature.links.pairs import label_pairs
from biotopics.literature.links.rankers import ranker_tables
from biotopics.literature.links.scan import score_pairs
from biotopics.literature.links.window import select_window
from biotopics.literature.simulation import simulate_literature


def test_changing_the_test_period_changes_no_score(literature, planted):
    other = simulate_literature(n_abstracts=900, n_topics=7, complexes_a_topic=2, seed=1)
    later = [a._replace(id=f"9{a.id}9") for a in other.abstracts if a.year == 2003]
    earlier = [abstract for abstract in literature.abstracts if abstract.year == 2002]
    changed = counted(literature, earlier + later)
    windows = select_window(planted, "train"), select_window(changed, "train")
    assert (windows[0].later != windows[1].later).nnz > 0

    rows = np.arange(windows[0].n_entities)
    before, after = scoreboard_of(planted)(rows), scoreboard_of(changed)(rows)
    assert lessons_of(planted).is_trained
    assert {"combined", "l3", "ctm_sim1", "gibbs_averaged_sim2"} < set(before)
    for scorer, scores in before.items():
        np.testing.assert_array_equal(after[scorer], scores, err_msg=scorer)


def test_every_scorer_is_at_chance_where_links_are_random():
    abstracts = random_texts(1000, 150, seed=0)
    tables = evaluated(written(abstracts[:500], abstracts[500:]))
    rankers, chance = tables["rankers"], tables["summary"]["chance_precision"].item()
    np.testing.assert_allclose(rankers[["accuracy", "average_precision"]], 0.5, atol=0.05)
    np.testing.assert_allclose(rankers["precision_at_1000"], chance, atol=0.04)


def test_planted_links_are_recovered(planted_tables):
    rankers = planted_tables["rankers"].set_index(["scorer", "negatives"])
    chance = planted_tables["summary"]["chance_precision"].item()
    assert rankers.loc["combined", "average_precision"].min() > 0.9
    assert rankers.loc["combined", "precision_at_100"].min() > 8 * chance
    assert rankers.loc["gibbs_averaged_sim2", "average_precision"].min() > 0.8
    assert rankers.loc["frequency_product", "average_precision"].max() < 0.65


def test_planted_links_are_curated_beyond_what_popularity_gives(planted_tables):
    curated = planted_tables["curated"].set_index("scorer")
    assert curated.loc["combined", "excess_low"] > 0
    assert curated.loc["frequency_product", "excess"] == pytest.approx(0, abs=0.015)


def test_the_lead_of_the_combined_ranker_is_its_difference_from_each_ablation(planted_tables):
    rows = planted_tables["ablation"].query("negatives == 'matched'").set_index("scorer")
    precision = rows["average_precision"]
    assert "without_topics" in rows.index
    np.testing.assert_allclose(rows["combined_lead"], precision["combined"] - precision)


def test_without_its_prior_the_ranker_is_logistic_regression(monkeypatch):
    monkeypatch.setattr(combined, "PRIOR_STRENGTH", 0)
    monkeypatch.setattr(combined, "N_DRAWS", 1)
    abstracts = random_texts(400, 100, seed=0, popularity=0.7)
    window = select_window(written(abstracts[:200], abstracts[200:]), "train")
    pool, labelled = pool_of(window), label_pairs(window.known, window.later, "uniform", seed=0)
    features = score_pairs(StandardFeatures(window, pool), labelled.pairs, window.n_entities)
    expected = LogisticRegression(C=1e9).fit(features[["recent_mentions"]], labelled.is_true)

    weights = Lessons(window, pool, seed=0).weights(["recent_mentions"])
    assert weights["recent_mentions"] == pytest.approx(expected.coef_.item(), rel=0.01)


def test_with_nothing_to_learn_from_the_weights_are_equal_and_say_so():
    lessons = lessons_of(written(["a A B", "b B C", "c C D"], ["A C"]))
    assert lessons.weights() == pytest.approx(dict.fromkeys(FEATURES, 1.5 / len(FEATURES)))
    assert "too few" in lessons.describe()


def test_a_test_period_without_new_pairs_gives_a_statement_and_no_figures():
    corpus = written(["a A B", "b B C", "c C D"], ["A B"])
    window = select_window(corpus, "train")
    tables = ranker_tables(window, [], [], lessons_of(corpus), curated_of(window), 20, seed=0)
    (remark,) = pd.concat(tables.values()).drop_duplicates().itertuples(index=False)
    assert len(remark) == 1
    assert "0 meet in the test period and 3 never do" in remark[0]
