"""Published files in the formats that users bring. Skipped where they are absent."""

import h5py
import numpy as np
import pandas as pd
import pytest

from biotopics import read_counts
from biotopics.errors import InputError
from biotopics.expression.changes import Changes
from biotopics.expression.preparation import prepare_counts

pytestmark = pytest.mark.filterwarnings("ignore:Genes ")


@pytest.fixture
def formats(shared_data):
    return shared_data / "formats" / "expression"


@pytest.mark.parametrize(
    ("folder", "file", "shape"),
    [
        ("10x_v2_mtx", "v2_filtered_gene_bc_matrices_h5.h5", (12, 343)),
        ("10x_v3_mtx", "v3_filtered_feature_bc_matrix.h5", (1107, 507)),
    ],
)
def test_10x_folders_and_h5_files_agree(formats, folder, file, shape):
    from_folder, from_file = read_counts(formats / folder), read_counts(formats / "10x_h5" / file)
    assert from_folder.shape == shape
    pd.testing.assert_frame_equal(from_folder.to_df(), from_file.to_df())
    with h5py.File(formats / "10x_h5" / file) as stored:
        assert from_file.X.sum() == next(iter(stored.values()))["data"][:].sum()


def test_featurecounts_of_one_sample_equals_its_column_in_the_merged_table(formats):
    one = read_counts(formats / "featurecounts" / "WT__1_S1_feature.out").to_df()
    merged = read_counts(formats / "featurecounts" / "all_features.out").to_df()
    assert len(merged) == 6
    genes = one.columns.intersection(merged.columns)
    assert len(genes) > 100
    pd.testing.assert_frame_equal(one[genes], merged.loc[["WT__1_S1"], genes])


def test_old_htseq_files_lose_their_tallies_and_meet_their_sheet(formats):
    paths, entry = sorted(formats.glob("htseq/*.out")), {"name": "a", "label": "group"}
    counts = prepare_counts(entry, paths, formats / "htseq" / "target.txt", Changes())
    assert counts.obs["label"].to_dict() == {"KO1": "KO", "KO2": "KO", "WT1": "WT", "WT2": "WT"}
    assert counts.var_names.str.startswith("feat").all()
    assert counts["KO1", "feat0001"].X.sum() == 668


def test_salmon_counts_keep_their_fractions(formats):
    path = formats / "salmon" / "counts_tximport_no.csv"
    expected = pd.read_csv(path, index_col=0).T
    np.testing.assert_allclose(read_counts(path).to_df().loc[expected.index], expected)


def test_scaled_data_is_refused(formats):
    with pytest.raises(InputError, match=r"scaled or logged data\. No layer holds counts"):
        read_counts(formats / "h5ad" / "10x_pbmc68k_reduced.h5ad")


def test_a_sample_sheet_is_not_taken_for_counts(formats):
    with pytest.raises(InputError, match=r"target\.txt"):
        read_counts(formats / "htseq" / "target.txt")


def test_a_sparse_r_matrix_with_cells_in_rows_gets_its_labels_and_symbols(shared_data):
    counts = read_counts(shared_data / "bench" / "pbmc_facs.RData")
    assert counts.n_obs == 3774
    by_type = counts[:, "CD79A"].to_df().groupby(counts.obs["subpop"]).mean()
    assert by_type["CD79A"].idxmax() == "B cell"


def test_cells_matched_by_order_are_the_cells_that_the_sheet_describes(shared_data):
    folder, entry = shared_data / "cortex", {"name": "a", "match_by": "order"}
    sheet = folder / "cortex_mrna.rda"
    matched = prepare_counts(entry, [folder / "zeisel1000_no_barcodes.h5"], sheet, Changes())
    named = read_counts(sheet, genes_in="rows").to_df()
    pd.testing.assert_frame_equal(matched.to_df()[named.columns], named)
