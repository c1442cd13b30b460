import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from biotopics.errors import InputError
from biotopics.expression import export, modelled
from biotopics.expression.fitting import MODELS, fit_best, k_choice_table, stack_models
from biotopics.expression.gene_sets import read_gene_sets
from biotopics.expression.genes import select_genes
from biotopics.expression.interpretation import interpret
from biotopics.expression.readers import read_counts
from biotopics.plots.render import render
from biotopics.simulate import simulate_counts
from biotopics.tables import read_table, write_table

LABELS = np.array(["$a_b$", "007", "NA", "_<b>x</b>"])
GENES = np.array([f"$g_{number}$" for number in range(100)])
FIGURES = ["topic_structure", "topic_genes", "topic_correlation", "topic_graph"]


def planted(n_samples):
    """Topic k has the markers 10k to 10k + 9 and the k-th label. The last genes are abundant."""
    topics = np.ones((4, 100))
    topics[:, 90:] = 40
    for topic in range(4):
        topics[topic, 10 * topic : 10 * topic + 10] = 15
    classes = np.arange(n_samples) % 4
    topics /= topics.sum(axis=1, keepdims=True)
    counts = simulate_counts(
        topics, n_samples, 3000, mean=4 * np.eye(4)[classes], covariance=1
    ).counts
    samples = pd.DataFrame({"label": LABELS[classes]}, [f"{n:03}" for n in range(n_samples)])
    return anndata.AnnData(counts.astype(np.float32), obs=samples, var=pd.DataFrame(index=GENES))


def describe(name, data, k, gene_sets=None, fitted=slice(None)):
    fit = fit_best(name, data[fitted].copy(), k, restarts=2, seed=0, n_jobs=1)
    return interpret(fit.model, fit.other_restarts, data, gene_sets)


@pytest.fixture(scope="module")
def data():
    return planted(120)


@pytest.fixture(scope="module")
def results(data):
    """Both models, fitted to half of the samples, with gene sets for two of the four topics."""
    sets = pd.DataFrame(
        {"source": "file", "term": np.repeat(["$x$", "NA"], 10), "gene": GENES[:20]}
    )
    return {name: describe(name, data, 4, sets, fitted=slice(60)) for name in MODELS}


@pytest.mark.parametrize("name", MODELS)
def test_topics_get_their_planted_markers_labels_and_names(results, name):
    topics = results[name].tables["topics"].set_index("label").loc[LABELS]
    for index, topic in enumerate(topics.itertuples()):
        assert set(topic.distinctive_genes.split(", ")) < set(GENES[10 * index : 10 * index + 10])
        assert set(topic.probable_genes.split(", ")) < set(GENES[90:])
    assert topics["name"].tolist()[:2] == ["$x$", "NA"]
    assert all(topic.distinctive_genes.startswith(topic.name) for topic in topics[2:].itertuples())
    assert topics["flags"].isna().all()


@pytest.mark.parametrize("name", MODELS)
def test_samples_outside_the_fit_get_their_proportions(results, data, name):
    labels = results[name].tables["topics"]["label"].to_numpy()
    assert np.mean(labels[results[name].proportions.argmax(axis=1)] == data.obs["label"]) > 0.95


def test_the_h5ad_and_the_tables_hold_the_same_numbers(results, data, tmp_path):
    exported_before = anndata.AnnData(data.X, data.obs.assign(ctm_1=0.0, ctm_9=0.0), data.var)
    exported_before.write_h5ad(tmp_path / "counts.h5ad")
    export.write_h5ad(tmp_path / "counts.h5ad", results, "simulated", tmp_path / "topics.h5ad")
    export.write_proportions(results, data.obs_names, tmp_path / "proportions.tsv")
    export.write_gene_weights(results, data.var_names, tmp_path / "weights.tsv")

    saved = anndata.read_h5ad(tmp_path / "topics.h5ad")
    proportions = read_table(tmp_path / "proportions.tsv").set_index("sample").loc[data.obs_names]
    weights = read_table(tmp_path / "weights.tsv").set_index("gene").loc[GENES]
    assert (saved.X != data.X).nnz == 0
    for name, result in results.items():
        for copy in (
            saved.obsm[f"X_{name}"],
            saved.obs.filter(like=name),
            proportions.filter(like=name),
        ):
            np.testing.assert_allclose(copy, result.proportions, rtol=1e-5)
        for copy in saved.varm[f"{name}_weights"], weights.filter(like=name):
            np.testing.assert_allclose(copy, result.components.T, rtol=1e-5)
        assert list(saved.uns[f"{name}_names"]) == list(result.tables["topics"]["name"])


@pytest.mark.parametrize("stem", FIGURES)
def test_figures_show_awkward_names_as_they_are_spelt(results, stem, tmp_path, monkeypatch):
    table = stack_models({name: result.tables[stem] for name, result in results.items()})
    write_table(table.assign(dataset="mine"), tmp_path / f"{stem}.tsv")
    drawn = []
    monkeypatch.setattr(
        "matplotlib.backends.backend_agg.RendererAgg.draw_text",
        lambda self, gc, x, y, text, prop, angle, ismath, mtext: drawn.append((text, ismath)),
    )
    render(tmp_path / f"{stem}.tsv")
    assert any(text.endswith(" $x$") for text, _ in drawn)
    assert not any(is_maths for _, is_maths in drawn)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_three_unlabelled_samples_get_two_topics_and_no_claims():
    data = planted(3)
    del data.obs["label"]
    choice = k_choice_table(data, [2, 4, 6], restarts=2, max_samples=10, seed=0, n_jobs=1)
    assert choice["k"].tolist() == [2, 2]
    tables = describe("ctm", data, 2).tables
    assert tables["topics"]["label"].isna().all()
    assert not tables["topic_correlation"]["supported"].any()
    assert set(tables["topic_structure"]["label"]) == {"(no label)"}


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.csr_array.toarray])
def test_reading_in_blocks_gives_the_same_counts(data, form, tmp_path, monkeypatch):
    monkeypatch.setattr(modelled, "ROWS_PER_BLOCK", 50)
    anndata.AnnData(form(data.X), obs=data.obs, var=data.var).write_h5ad(tmp_path / "all.h5ad")
    modelled.write_modelled_counts(tmp_path / "all.h5ad", tmp_path / "some.h5ad", 40)
    rows = modelled.draw_rows(120, 70, seed=0)
    sample = modelled.read_rows(anndata.read_h5ad(tmp_path / "some.h5ad", backed="r"), rows)
    assert sample.to_df().equals(data[rows, :40].to_df())


def test_two_samples_are_refused(tmp_path):
    planted(2).write_h5ad(tmp_path / "two.h5ad")
    with pytest.raises(InputError, match="2 samples"):
        modelled.write_modelled_counts(tmp_path / "two.h5ad", tmp_path / "out.h5ad", 40)


@pytest.mark.filterwarnings("ignore:.*the name is repeated")
def test_blood_cell_topics_are_named_for_their_cells(shared_data):
    cells = read_counts(shared_data / "bench" / "pbmc_facs.RData")[::4]
    cells = cells[:, select_genes(cells.X, 1000)].copy()
    cells.obs["label"] = cells.obs["subpop"]
    markers = shared_data / "genesets" / "PanglaoDB_markers_27_Mar_2020.tsv"
    topics = describe("ctm", cells, 6, read_gene_sets([markers], cells.var_names)).tables["topics"]
    names = topics.groupby("label")["name"].agg(" ".join)
    assert "B cells" in names["B cell"]
    assert "Monocytes" in names["CD14+"]
    assert "NK cells" in names["NK cell"]
