"""The demo's files hold what was planted, and experiment 1 and saved models find it."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from biotopics import CTM
from biotopics.errors import InputError
from biotopics.expression import sex_topics, simulation
from biotopics.expression.changes import Changes
from biotopics.expression.new_samples import compare_genes, topic_proportions
from biotopics.expression.preparation import prepare_counts
from biotopics.plots import xy_genes

pytestmark = pytest.mark.filterwarnings("ignore:.*features are")


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cells")
    simulation.write_cells(folder / "run", folder / "sheet.csv", seed=0, n_cells=200)
    entry = {"name": "a", "label": "cell_type"}
    return prepare_counts(entry, [folder / "run"], folder / "sheet.csv", Changes())


@pytest.fixture(scope="module")
def model(cells):
    return CTM(5, random_state=0, n_jobs=1).fit(cells)


@pytest.fixture(scope="module")
def sexes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sexes")
    simulation.write_sexes(folder / "counts.txt", folder / "sheet.tsv", seed=0)
    entry = {"name": "a", "label": "sex"}
    counts = prepare_counts(entry, [folder / "counts.txt"], folder / "sheet.tsv", Changes())
    return sex_topics.equalise_genes(counts)


@pytest.fixture(scope="module")
def sex_models(sexes):
    return sex_topics.fit_models(sexes, 4, seed=0)


def test_the_simulated_files_read_back_as_planted(cells):
    planted, genes, sheet = simulation.simulate_cells(200, seed=0)
    np.testing.assert_array_equal(cells.X.toarray(), planted.counts.toarray())
    assert list(cells.var_names) == genes
    assert list(cells.obs["label"]) == list(sheet["cell_type"])


def test_each_gene_set_marks_one_fitted_topic(model, tmp_path):
    simulation.write_gene_sets(tmp_path / "sets.gmt")
    sets = [line.split("\t")[2:] for line in (tmp_path / "sets.gmt").read_text().splitlines()]
    weights = pd.DataFrame(model.components_, columns=model.feature_names_in_)
    held = pd.DataFrame([weights[genes].sum(axis=1) for genes in sets])
    assert sorted(held.idxmax(axis=1)) == [0, 1, 2, 3, 4]
    assert held.max(axis=1).min() > 0.6


def test_equalised_genes_have_one_total(sexes):
    totals = sexes.to_df().sum()
    np.testing.assert_allclose(totals, totals.mean(), rtol=1e-6)


def test_both_models_find_the_planted_x_and_y_topics(sexes, sex_models):
    table = sex_topics.topic_table(sex_models, sexes)
    assert list(table["topic"]) == ["X1", "X2", "Y1", "Y2"] * 2
    assert table.query("kind == 'Y'")["mean_in_female"].max() < 0.01


def test_planted_x_and_y_topics_correlate_below_the_unrelated_level(sexes, sex_models):
    pairs = sex_topics.correlation_table(sex_models["ctm"], sexes)
    assert list(pairs["correlation"] < pairs["unrelated"]) == list(pairs["pair"] == "X-Y")
    row = sex_topics.sensitivity_table({4: sex_models}, sexes).iloc[0]
    assert (row["lda_x_topics"], row["ctm_y_topics"]) == (2, 2)
    assert row["highest_correlation"] < -0.5


def test_the_figure_puts_the_y_topics_weight_under_the_y_genes(sexes, sex_models):
    figure = xy_genes.draw(sex_topics.figure_table(sex_models, sexes))
    panel = next(axes for axes in figure.axes if axes.get_label() == "ctm")
    is_y = [label.get_text().startswith("CHRY") for label in panel.get_xticklabels()]
    assert list(panel.images[0].get_array()[:, is_y].sum(axis=1) > 0.5) == [
        False,
        False,
        True,
        True,
    ]


def test_experiment_1_needs_chromosomes(cells):
    with pytest.raises(InputError, match="needs genes on X and on Y"):
        sex_topics.check_chromosomes("a", cells.var)


def test_a_saved_model_meets_new_samples_by_gene_name(cells, model):
    new = cells[:20, ::-1].copy()
    new.var_names = ["Unknown", *new.var_names[1:]]
    assert list(compare_genes(Path("m.npz"), model, new.var_names)["number"]) == [299, 1, 1]
    found = topic_proportions(model, new).filter(like="topic_")
    np.testing.assert_allclose(found, model.doc_topic_[:20], atol=0.02)


def test_a_sample_with_none_of_the_models_genes_gets_no_proportions(cells, model):
    new = cells[:2].copy()
    new.X = new.X.multiply([[0], [1]]).tocsr()
    assert list(topic_proportions(model, new)["topic_1"].isna()) == [True, False]


def test_a_model_whose_genes_are_mostly_missing_is_refused(cells, model):
    with pytest.raises(InputError, match=r"m\.npz: genes that hold \d+% of the model's counts"):
        compare_genes(Path("m.npz"), model, cells.var_names[-150:])
