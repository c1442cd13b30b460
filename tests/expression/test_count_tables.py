"""Tables as people save them read as the clean one does, or stop with the cause."""

from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from expression.count_files import CLEAN, COUNTS, assert_counts, changed, save
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import biotopics
from biotopics import read_counts
from biotopics.errors import InputError
from biotopics.expression.readers import table as table_reader

SAVED_AS = {
    "R's short header": CLEAN.removeprefix("gene,").replace(",", "\t"),
    "R's spaces": CLEAN.removeprefix("gene,").replace(",", " "),
    "R's row numbers": COUNTS.T.reset_index(names="gene").to_csv(),
    "title": "Counts of run 5\nExported:,2024\n\n" + CLEAN,
    "padded title": "Counts of run 5,,,\n,,,\n" + CLEAN,
    "commented header": "# made by a script\n#" + CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "BOM": "\ufeff" + CLEAN,
    "CR": CLEAN.replace("\n", "\r"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "padded cells": CLEAN.replace(",", " , "),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "decimal commas": CLEAN.replace(",", ";").replace("2500", "2.500,0"),
    "thousands": CLEAN.replace("2500", '"2,500.0"'),
    "genes last": COUNTS.T.assign(gene=COUNTS.columns).to_csv(index=False),
    "row of totals": CLEAN + "Total,2513,49,100\n",
    "column of totals": COUNTS.T.assign(Total=COUNTS.sum()).to_csv(),
    "annotations": COUNTS.T.assign(Length=900, Entrez_Gene_Id=55, kind="coding").to_csv(),
    "positions": COUNTS.T.assign(gene_chr=7, gene_start=10**6, gene_strand="-").to_csv(),
    "BioMart": COUNTS.T.assign(**{"Gene end (bp)": 10**6, "NCBI gene ID": 60}).to_csv(),
    "statistics": COUNTS.T.assign(Average=7.5, baseMean=7.1, padj=0.25).to_csv(),
    "normalised too": COUNTS.T.join((COUNTS.T / 8).add_suffix("_FPKM")).to_csv(),
    "numbered rows": COUNTS.T.reset_index(names="gene").to_csv(index_label="No."),
    "saved twice": COUNTS.T.reset_index(names="gene").reset_index(names="Unnamed: 0").to_csv(),
    "conditions above": "Condition,control,treated,treated\nDay,1,2,2\n" + CLEAN,
}
DEEP = pd.DataFrame(np.random.default_rng(0).lognormal(5, 2, (200, 4)).round()).add_prefix("S")


def read_text(folder, text, name="counts.csv", **options):
    return read_counts(save(folder / name, text), **options)


def read_frame(folder, frame, name="counts.csv"):
    return read_text(folder, frame.rename(index="G{}".format).to_csv(index_label="gene"), name)


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_table_saved_another_way_reads_as_the_clean_one(form, tmp_path):
    assert_counts(read_text(tmp_path, SAVED_AS[form], genes_in="rows"))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(
    values=arrays(
        int, st.tuples(st.integers(2, 50), st.integers(2, 6)), elements=st.integers(0, 10**9)
    ),
    separator=st.sampled_from(",;\t"),
    genes_in=st.sampled_from(["rows", "columns"]),
)
def test_any_counts_survive_a_round_trip(tmp_path_factory, values, separator, genes_in):
    expected = pd.DataFrame(values).rename(index="S {}".format, columns="G-{}".format)
    text = (expected.T if genes_in == "rows" else expected).to_csv(sep=separator)
    found = read_text(tmp_path_factory.mktemp("table"), text, genes_in=genes_in)
    pd.testing.assert_frame_equal(found.to_df().astype(int), expected)


def test_a_table_longer_than_one_block_is_read_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(table_reader, "CELLS_A_BLOCK", 50)
    assert np.array_equal(read_frame(tmp_path, DEEP).X.toarray(), DEEP.T)


@pytest.mark.parametrize("text", [COUNTS.to_csv(), COUNTS.T.to_csv()])
def test_orientation_is_never_guessed(text, tmp_path):
    with pytest.raises(InputError, match=r"cannot tell whether the genes are.*`genes_in`"):
        read_text(tmp_path, text)
    assert_counts(read_text(tmp_path, text, sample_names={"007", "S2"}))


def test_gene_names_or_the_corner_settle_orientation_and_the_record_says_so(tmp_path):
    known = COUNTS.rename(columns={"Adh": "Actb"})
    assert_counts(read_text(tmp_path, known.to_csv()), known)
    counts = read_text(tmp_path, COUNTS.to_csv(index_label="Sample ID"))
    assert_counts(counts)
    assert changed(counts, "read with genes in columns") == ["counts.csv"]


def test_a_table_with_genes_in_columns_may_be_wide_and_hold_their_lengths(tmp_path):
    genes = [f"ENSG{number:011d}" for number in range(10_000)]
    wide = pd.DataFrame(np.arange(30_000).reshape(3, -1), ["A", "Length", "B"], genes)
    assert_counts(read_text(tmp_path, wide.to_csv()), wide.drop("Length"))


def test_a_sample_in_the_sheet_is_never_taken_for_an_annotation(tmp_path):
    counts = read_text(tmp_path, CLEAN.replace("S3", "End"), sample_names={"S2", "End"})
    assert_counts(counts, COUNTS.rename({"S3": "End"}))


def test_genes_and_samples_that_resemble_annotations_are_kept(tmp_path):
    alike = COUNTS.set_axis(["TPM1", "CPM", "Tpm2", "X"], axis="columns").rename({"S2": "X"})
    assert_counts(read_text(tmp_path, alike.to_csv(index_label="sample")), alike)
    assert_counts(read_text(tmp_path, alike.T.to_csv(index_label="gene")), alike)


def test_a_gdc_file_is_one_sample_of_unstranded_counts(tmp_path):
    text = (
        "# gene-model: GENCODE v36\n"
        "gene_id,gene_name,unstranded,stranded_first,stranded_second,tpm_unstranded\n"
        "N_unmapped,,20,20,20,\nE1,Adh,50,24,26,1.5\nE2,Xrp1,9,4,5,0.25\n"
    )
    found = read_text(tmp_path, text.replace(",", "\t"), "case1.tsv")
    assert_counts(found, pd.DataFrame({"Adh": 50, "Xrp1": 9}, index=["case1"]))


def test_samples_may_be_named_by_numbers(tmp_path):
    numbered = COUNTS.set_axis(["007", "2", "3.0"])
    assert_counts(read_text(tmp_path, numbered.T.to_csv(index_label="gene")), numbered)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("41", "4l"), "line 4, column 'S2': '4l' is not a count"),
        (CLEAN.replace("10", "NA"), "line 2, column '007': 'NA' is not a count"),
        (CLEAN.removesuffix(",90\n"), "line 5, column 'S3': the count is missing"),
        (CLEAN.replace("41", "NaN"), "gene 'nan' of sample 'S2' is NaN"),
        (CLEAN.replace("41", "-41"), "gene 'nan' of sample 'S2' is -41; negative"),
        (CLEAN.replace("41", "4,1"), "line 4: 5 cells under a header of 4"),
        (CLEAN.replace("S3", "S2"), "'S2' occurs more than once"),
        (CLEAN.replace("Adh", ""), "gene number 1 has no name"),
        (CLEAN.split("\n", 1)[1], "line 1: expected a header"),
        (CLEAN.split("\n", 1)[0], "no rows of counts"),
        ("Length,A,B\n900,1,2\n800,3,4\n", "no column names the rows"),
        (CLEAN.replace("nan", '"nan'), "line 4: a quoted cell is not closed"),
        (CLEAN.replace("10,0,5", "10,0,"), "line 2, column 'S3': the count is missing"),
        ("", "found no table"),
        ("gene,A,B\nG1,#REF!,2\nG2,#REF!,4\n", "column 'A': '#REF!' is not a count"),
        ("gene,A_FPKM,B_FPKM\nG1,80.5,2\nG2,3,4\n", "no column holds counts.*'A_FPKM'"),
        ("N_unmapped\t5\t5\t5\nACTB\t50\t1\t49\n", "STAR counts each gene three ways"),
    ],
)
def test_a_bad_table_is_refused_with_the_place(text, message, tmp_path):
    with pytest.raises(InputError, match=rf"counts\.csv.*{message}"):
        read_text(tmp_path, text)


def test_text_that_is_not_utf8_is_refused_with_the_remedy(tmp_path):
    (tmp_path / "a.txt").write_text(CLEAN, encoding="utf-16")
    with pytest.raises(InputError, match=r"a\.txt: not UTF-8"):
        read_counts(tmp_path / "a.txt")


def test_a_number_that_reads_two_ways_needs_the_decimal_key(tmp_path):
    text = CLEAN.replace(",", ";").replace("2500", "2.500")
    with pytest.raises(InputError, match=r"line 5: '2\.500' could be.*`decimal"):
        read_text(tmp_path, text)
    assert_counts(read_text(tmp_path, text, decimal=","))
    assert read_text(tmp_path, text, decimal=".").X[0, 3] == 2.5
    with pytest.raises(InputError, match="`decimal` is 'comma'"):
        read_text(tmp_path, text, decimal="comma")


@pytest.mark.parametrize(
    ("values", "name", "cause"),
    [
        (np.log2(DEEP + 1), "a.csv", "like logarithms"),
        (np.log2(DEEP % 4 + 1), "a.csv", "like logarithms"),
        (1e6 * DEEP / DEEP.sum(), "a.csv", "TPM and CPM"),
        ((1e6 * DEEP / DEEP.sum()).round(), "a.csv", "TPM and CPM"),
        ((1e6 * DEEP / DEEP.sum())[DEEP.min(axis=1) > 1], "a.csv", "TPM and CPM"),
        (1e4 * DEEP / DEEP.sum(), "a.csv", "sums to 10000"),
        (DEEP / 7.3, "liver_FPKM.csv", "name says FPKM"),
    ],
)
def test_transformed_values_are_refused_with_the_cause(values, name, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_frame(tmp_path, values, name)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_fractional_counts_are_read_and_gibbs_names_the_models_that_take_them(tmp_path):
    counts = read_frame(tmp_path, DEEP * 0.37)
    np.testing.assert_allclose(counts.X.toarray(), DEEP.T * 0.37)
    for model in (biotopics.CollapsedVariationalLDA, biotopics.PLSA, biotopics.CTM):
        assert np.isfinite(model(n_components=2, max_iter=3).fit(counts).doc_topic_).all()
    with pytest.raises(InputError, match=r"CollapsedVariationalLDA.*PLSA.*CTM"):
        biotopics.GibbsLDA(n_components=2).fit(counts)


def test_a_repeated_symbol_is_summed_and_reported(tmp_path):
    with pytest.warns(UserWarning, match="Adh: summed"):
        counts = read_text(tmp_path, CLEAN + "Adh,1,2,3\n")
    assert_counts(counts, COUNTS.assign(Adh=[11, 2, 8]))


def test_genes_without_a_symbol_keep_their_identifiers(tmp_path):
    text = "gene_id,symbol,A,B\nE1,NA,1,2\nE2,NA,3,4\nE3,,5,6\nE4,Adh,7,8\n"
    assert list(read_text(tmp_path, text).var_names) == ["E1", "E2", "E3", "Adh"]


def test_dates_among_genes_are_reported_and_never_merged_or_guessed(tmp_path):
    text = CLEAN + "1-Mar,1,1,1\n2-Sep,2,2,2\n1-Mar,3,3,3\nMARCH1,4,4,4\n"
    with pytest.warns(UserWarning, match="1-Mar, 2-Sep.*spreadsheet damage"):
        counts = read_text(tmp_path, text)
    found = counts.to_df().loc["S2"].iloc[4:].to_dict()
    assert found == {"1-Mar #1": 1, "2-Sep": 2, "1-Mar #2": 3, "MARCH1": 4}


def test_a_date_cell_in_a_workbook_is_reported(tmp_path):
    damaged = COUNTS.rename(columns={"Adh": datetime(2024, 9, 2)})
    damaged.T.to_excel(tmp_path / "a.xlsx", index_label="gene")
    with pytest.warns(UserWarning, match="2024-09-02.*spreadsheet damage"):
        read_counts(tmp_path / "a.xlsx")
