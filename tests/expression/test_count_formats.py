"""Every format gives the same samples by genes, and a damaged file gives a message."""

import h5py
import numpy as np
import pandas as pd
import pytest
import rdata
from anndata import AnnData
from expression import count_files as files
from expression.count_files import CLEAN, COUNTS, assert_counts, changed, save

from biotopics import read_counts
from biotopics.errors import InputError
from biotopics.expression.companions import companion_files
from biotopics.expression.readers import limits


@pytest.mark.parametrize("write", files.WRITERS)
def test_every_format_gives_the_same_counts(write, tmp_path):
    assert_counts(read_counts(write(tmp_path)))


def test_antibodies_and_htseq_tallies_are_listed_as_dropped(tmp_path):
    assert changed(read_counts(files.write_10x_v3_h5(tmp_path)), "dropped") == ["CD3"]
    tallies = changed(read_counts(files.write_htseq(tmp_path)), "dropped")
    assert tallies == ["__no_feature", "__ambiguous"]


def test_annotations_in_the_file_are_kept(tmp_path):
    assert set(read_counts(files.write_featurecounts(tmp_path)).var["chromosome"]) == {"2L"}
    assert list(read_counts(files.write_gct_1_3(tmp_path)).obs["age"]) == ["1", "2", "3"]


def test_gene_column_chooses_identifiers_over_symbols(tmp_path):
    path = files.write_10x_v2_h5(tmp_path)
    assert list(read_counts(path, gene_column="gene_id").var_names) == files.GENE_IDS
    with pytest.raises(InputError, match=r"no annotation 'alias'.*'symbol'"):
        read_counts(path, gene_column="alias")


def test_joining_drops_and_lists_genes_that_a_file_lacks(tmp_path):
    other = save(tmp_path / "b.csv", "gene,S4\nnan,1\nNA,2\nAdh,3\nNew,4\n")
    counts = read_counts([files.write_csv(tmp_path), other])
    assert counts.to_df().loc["S4"].to_dict() == {"Adh": 3, "NA": 2, "nan": 1}
    assert changed(counts, "dropped") == ["Xrp1", "New"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene,S4\nENSG1,1\nENSG2,2\nENSG3,3\n", r"b\.csv: its genes .* only 0 in common"),
        (CLEAN, "each has a sample '007'"),
    ],
)
def test_files_that_do_not_belong_together_are_refused(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_counts([files.write_csv(tmp_path), save(tmp_path / "b.csv", text)])


def test_a_barcode_shared_by_two_runs_is_two_cells(tmp_path):
    runs = [tmp_path / run / "outs" for run in ("left", "right")]
    for run in runs:
        save(files.write_10x_v2_folder(run) / "barcodes.tsv", "AAAACCCC-1\nGGGGTTTT-1\nACGTACGT-1")
    assert list(read_counts(runs).obs_names[::3]) == ["left:AAAACCCC-1", "right:AAAACCCC-1"]


def test_a_normalised_x_is_refused_naming_the_layer_with_counts(tmp_path):
    data = AnnData(np.log1p(COUNTS), layers={"scaled": COUNTS - 5, "umis": COUNTS})
    data.write_h5ad(tmp_path / "a.h5ad")
    with pytest.raises(InputError, match=r"logarithms\. Counts are in 'umis': set `matrix: umis`"):
        read_counts(tmp_path / "a.h5ad")
    assert_counts(read_counts(tmp_path / "a.h5ad", matrix="umis"))


def test_raw_keeps_its_own_genes(tmp_path):
    data = AnnData(COUNTS.iloc[:, :2] - 5)
    data.raw = AnnData(COUNTS)
    data.write_h5ad(tmp_path / "a.h5ad")
    assert_counts(read_counts(tmp_path / "a.h5ad", matrix="raw"))


def test_one_of_several_sheets_or_r_objects_must_be_named(tmp_path):
    tables = {"before": COUNTS.T + 1, "after": COUNTS.T}
    rdata.write_rda(tmp_path / "a.RData", tables)
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        for name, table in tables.items():
            table.to_excel(book, sheet_name=name)
    for path in (tmp_path / "a.RData", tmp_path / "a.xlsx"):
        with pytest.raises(InputError, match=r"'before', 'after'.*`matrix`"):
            read_counts(path, genes_in="rows")
        assert_counts(read_counts(path, genes_in="rows", matrix="after"))


def test_an_r_table_of_samples_in_another_order_is_matched_by_name_or_refused(tmp_path):
    def read_with(names):
        samples = pd.DataFrame({"id": names, "organ": ["skin", "liver", "lung"]})
        rdata.write_rda(tmp_path / "a.RData", {"counts": COUNTS.T, "samples": samples})
        return read_counts(tmp_path / "a.RData")

    assert list(read_with(["S3", "007", "S2"]).obs["organ"]) == ["liver", "lung", "skin"]
    with pytest.raises(InputError, match="not in the order of the counts"):
        read_with(["S3", "7", "S2"])


def test_a_sheet_of_notes_is_passed_over(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.Series(["Run 5", "Counted with HTSeq"]).to_excel(book, sheet_name="Notes", index=False)
        COUNTS.T.to_excel(book, sheet_name="Counts", index_label="gene")
    assert_counts(read_counts(tmp_path / "a.xlsx"))


@pytest.mark.parametrize(
    "write",
    [
        *(files.write_gzipped_tsv, files.write_xlsx, files.write_h5ad, files.write_10x_v3_h5),
        *(files.write_geo_matrix, files.write_rda, files.write_gct_1_2),
    ],
)
def test_a_cut_off_file_is_refused_by_name(write, tmp_path):
    path = write(tmp_path)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match=path.name):
        read_counts(path)


def test_a_10x_folder_of_mixed_or_missing_files_is_refused(tmp_path):
    save(files.write_10x_v2_folder(tmp_path) / "barcodes.tsv", "A\nB\n")
    with pytest.raises(InputError, match=r"4 features by 3 barcodes.* 4 and 2"):
        read_counts(tmp_path)
    (tmp_path / "genes.tsv").unlink()
    with pytest.raises(InputError, match=r"expected one features\.tsv or genes\.tsv"):
        read_counts(tmp_path)


def test_positions_outside_the_matrix_never_reach_a_kernel(tmp_path):
    path = files.write_10x_v2_h5(tmp_path)
    with h5py.File(path, "r+") as file:
        file["dm6/indices"][0] = 10**6
    with pytest.raises(InputError, match=r"v2\.h5: cannot be read"):
        read_counts(path)


def test_a_matrix_past_the_limit_is_refused_from_its_stated_size(tmp_path):
    header = "%%MatrixMarket matrix coordinate integer general\n4 3 3000000000\n"
    save(files.write_10x_v2_folder(tmp_path) / "matrix.mtx", header)
    with pytest.raises(InputError, match="3,000,000,000 stored values is past the limit"):
        read_counts(tmp_path)


@pytest.mark.parametrize("write", [files.write_csv, files.write_h5ad, files.write_10x_v3_h5])
def test_a_matrix_too_large_for_the_machine_is_refused(write, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_A_VALUE", 10**15)
    with pytest.raises(InputError, match="GB, and this machine has"):
        read_counts(write(tmp_path))


def test_the_workflow_follows_the_files_inside_a_10x_folder(tmp_path):
    matrix = files.write_geo_matrix(tmp_path)
    assert len(companion_files([str(tmp_path)], "results")) == 6
    beside = [str(tmp_path / f"GSM2_{name}.tsv.gz") for name in ("barcodes", "features")]
    assert companion_files([str(matrix)], "results") == beside
