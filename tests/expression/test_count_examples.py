"""The example configs work on small files of the forms that they describe."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from anndata import AnnData
from expression.count_files import save

from biotopics import CTM
from biotopics.expression import simulation
from biotopics.expression.changes import Changes
from biotopics.expression.folds import assign_folds
from biotopics.expression.preparation import prepare_counts
from biotopics.pipeline.config import read_config
from biotopics.pipeline.schema import validate
from biotopics.tables import read_table

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture(scope="module")
def cells():
    planted, genes, sheet = simulation.simulate_cells(60, seed=0)
    sheet = sheet.set_index("barcode")
    return pd.DataFrame(planted.counts.toarray(), sheet.index, genes), sheet


def test_the_single_cell_and_bulk_examples_read_their_files(cells, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    counts, sheet = cells
    simulation.write_cells(Path("data/filtered_feature_bc_matrix"), Path("unused.csv"), 0, 60)
    AnnData(np.log1p(counts), sheet, layers={"counts": counts}).write_h5ad("data/cells.h5ad")
    counts.T.to_csv("data/counts.tsv", sep="\t", index_label="")
    sheet.rename(columns={"cell_type": "tissue"}).to_csv("data/samples.csv")

    labelled = []
    for name in ("single_cell", "bulk_table"):
        for entry in validate(read_config(EXAMPLES / f"{name}.yaml"))["datasets"]:
            sheet_path = entry["sample_sheet"] and Path(entry["sample_sheet"])
            found = prepare_counts(entry, [Path(entry["counts"][0])], sheet_path, Changes())
            np.testing.assert_array_equal(found.X.toarray(), counts)
            if "label" in found.obs:
                labelled.append(list(assign_folds(name, found.obs, 3, 100, 0)["label"]))
    assert labelled == [list(sheet["cell_type"])] * 2


def test_the_rat_example_and_a_saved_model_run_through_the_workflow(cells, tmp_path, run_snakemake):
    counts, sheet = cells
    names = [f"{organ}_F_002_{number}" for number, organ in enumerate(sheet["cell_type"])]
    counts.set_axis(names).T.to_csv(tmp_path / "counts_rat.csv", index_label="GeneID")
    model = CTM(5, random_state=0, n_jobs=1).fit(counts)
    model.save(tmp_path / "model.npz")
    config = read_config(EXAMPLES / "rat_bodymap.yaml")
    config["datasets"][0] |= {"counts": ["counts_rat.csv"], "gene_sets": []}
    config["datasets"].append({"name": "new", "counts": ["counts_rat.csv"], "model": "model.npz"})
    config["classification"] = {"k": [5], "headline_k": 5, "folds": 2}
    save(tmp_path / "config.yaml", yaml.safe_dump(config))

    headline = "results/expression/accuracy_headline.tsv"
    applied = "results/expression/new/applied_proportions.tsv"
    run_snakemake("--cores", "1", headline, applied, cwd=tmp_path)

    ctm = read_table(tmp_path / headline).set_index("method").loc["ctm"]
    assert (ctm["dataset"], ctm["poster_accuracy"]) == ("rat", 0.93)
    assert ctm["accuracy"] > 0.7
    proportions = read_table(tmp_path / applied).filter(like="topic_")
    np.testing.assert_allclose(proportions, model.transform(counts), atol=1e-5)


def test_bad_counts_stop_the_run_on_the_terminal_before_any_fit(tmp_path, run_snakemake):
    save(tmp_path / "counts.csv", "gene,A,B\nActb,1,2\nXist,3,four\n")
    save(tmp_path / "config.yaml", "datasets: [{name: mine, counts: [counts.csv]}]")
    result = run_snakemake("--cores", "1", cwd=tmp_path, check=False)
    assert result.returncode != 0
    assert "counts.csv, line 3, column 'B': 'four' is not a count" in result.stdout
    assert not list(tmp_path.rglob("*.npz"))
