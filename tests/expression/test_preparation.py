"""Labels, groups, subsets and gene lists reach the right samples."""

import anndata
import pandas as pd
import pytest
from expression import count_files as files
from expression.count_files import COUNTS, assert_counts, save

from biotopics.errors import InputError
from biotopics.expression.changes import Changes
from biotopics.expression.preparation import prepare_counts

SHEET = "sample,organ,donor\nS3,nan,d2\n007,NA,d1\nS2,liver,d1\n"
LABELS = {"007": "NA", "S2": "liver", "S3": "nan"}


@pytest.fixture
def prepare(tmp_path):
    """Prepare a data set, and read it back from its file as the later stages do."""

    def run(sheet=None, paths=None, **entry):
        changes = Changes()
        sheet = save(tmp_path / "sheet.csv", sheet) if isinstance(sheet, str) else sheet
        paths = paths or [files.write_csv(tmp_path)]
        prepare_counts({"name": "a", **entry}, paths, sheet, changes).write_h5ad(
            tmp_path / "o.h5ad"
        )
        return anndata.read_h5ad(tmp_path / "o.h5ad"), changes.table()

    return run


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET,
        "Samples of run 5\n\n" + SHEET.replace(",", " ; ").replace("organ", "Organ"),
        "\ufeff" + SHEET.replace(",", "\t").replace("\n", "\r"),
        SHEET.removeprefix("sample,"),
        "Exported:,2024\n" + SHEET,
        ",Details,Origin\n" + SHEET,
        SHEET + "S2,liver,d1\n",
        "organ,sample,notes\nnan,S3\nNA,007\nliver,S2\n",
    ],
)
def test_a_sheet_in_any_order_or_form_is_matched_by_name_as_text(prepare, sheet):
    counts, _ = prepare(sheet, label="organ")
    assert_counts(counts)
    assert counts.obs["label"].to_dict() == LABELS


def test_a_sheet_may_be_a_workbook(prepare, tmp_path):
    pd.DataFrame({"id": ["S3", "S2", "007"], "dose": [1, 2.5, 3]}).to_excel(tmp_path / "s.xlsx")
    assert list(prepare(tmp_path / "s.xlsx", label="dose")[0].obs["label"]) == ["3", "2.5", "1"]


def test_unmatched_samples_and_rows_are_named_and_no_sample_is_lost(prepare):
    counts, changes = prepare(SHEET.replace("007", "7"), label="organ", group="donor")
    assert_counts(counts)
    assert counts.obs["label"].isna().tolist() == [True, False, False]
    assert counts.obs["group"].nunique() == 3
    assert list(changes.query("reason == 'not in the sample sheet'")["name"]) == ["007"]
    assert list(changes.query("kind == 'sheet row'")["name"]) == ["7"]


def test_names_that_differ_only_in_case_or_punctuation_match_unless_ambiguous(prepare, tmp_path):
    path = save(tmp_path / "t.csv", "gene,KO,WT.1,a.1,A.1\nG1,1,2,3,4\nG2,5,6,7,8\n")
    sheet = "sample,organ\nwt-1,liver\nKO,lung\na-1,skin\n"
    counts, changes = prepare(sheet, [path], label="organ")
    assert counts.obs["label"].dropna().to_dict() == {"KO": "lung", "WT.1": "liver"}
    assert list(changes.query("action == 'matched'")["name"]) == ["WT.1"]


def test_the_sheet_settles_which_side_holds_the_samples(prepare, tmp_path):
    assert_counts(prepare(SHEET, [save(tmp_path / "t.csv", COUNTS.to_csv())])[0])


def test_labels_are_optional_even_where_a_column_is_called_label(prepare):
    counts, _ = prepare(SHEET.replace("organ,donor", "label,group"))
    assert not {"label", "group"} & set(counts.obs)


def test_a_numeric_label_inside_the_table_is_not_also_a_gene(prepare, tmp_path):
    path = save(tmp_path / "t.csv", COUNTS.assign(stage=[1, 2, 1]).to_csv(index_label="sample"))
    counts, _ = prepare(paths=[path], label="stage", label_names={"1": "early"})
    assert_counts(counts)
    assert list(counts.obs["label"]) == ["early", "2", "early"]


def test_letter_case_splits_neither_a_class_nor_a_donor_in_silence(prepare):
    sheet = "sample,type,donor\n007,Aa,D1\nS2,aa,d1\nS3,aa,d2\n"
    with pytest.raises(InputError, match="'Aa', 'aa' differ only in letter case"):
        prepare(sheet, label="type")
    counts, _ = prepare(sheet, label="type", group="donor", label_names={"Aa": "Aa", "aa": "aa"})
    assert list(counts.obs["label"]) == ["Aa", "aa", "aa"]
    assert list(counts.obs["group"]) == ["D1", "D1", "d2"]


def test_labels_come_from_an_obs_column(prepare, tmp_path):
    obs = pd.DataFrame({"type": pd.Categorical([3, None, 4])}, index=COUNTS.index)
    anndata.AnnData(COUNTS, obs).write_h5ad(tmp_path / "a.h5ad")
    counts, _ = prepare(paths=[tmp_path / "a.h5ad"], label="type")
    assert counts.obs["label"].dropna().to_dict() == {"007": "3", "S3": "4"}


def test_labels_and_groups_come_from_file_and_sample_names(prepare, tmp_path):
    paths = files.write_files_in_other_gene_orders(tmp_path)
    patterns = {"file_pattern": r"(?P<batch>\w)\.csv", "sample_pattern": "^(?P<initial>.)"}
    counts, _ = prepare(paths=paths, label="batch", group="initial", **patterns)
    assert list(counts.obs["label"]) == ["a", "a", "b"]
    assert list(counts.obs["group"]) == ["0", "S", "S"]


def test_whatever_a_subset_or_gene_list_drops_is_listed(prepare):
    counts, changes = prepare(SHEET, subset={"donor": ["d1"]}, genes=["NA", "Gone", "nan"])
    assert_counts(counts, COUNTS.loc[["007", "S2"], ["NA", "nan"]])
    assert list(changes.query("action == 'dropped'")["name"]) == ["Adh", "Xrp1", "S3"]
    assert list(changes.query("action == 'not found'")["name"]) == ["Gone"]


def test_a_sample_without_counts_is_dropped_and_listed(prepare, tmp_path):
    path = save(tmp_path / "t.csv", COUNTS.T.assign(S4=0).to_csv(index_label="gene"))
    counts, changes = prepare(paths=[path])
    assert_counts(counts)
    assert list(changes.query("reason == 'it has no counts'")["name"]) == ["S4"]


@pytest.mark.parametrize(
    ("sheet", "entry", "message"),
    [
        (SHEET, {"label": "tissue"}, "`label` asks for a column 'tissue'.*'organ'"),
        ("sample,organ\nA,x\nB,y\n", {}, "no column names any of the samples"),
        (SHEET + "S2,lung,d1\n", {}, "'S2' in column 'sample' has rows that differ"),
        ("a,b\nS2,S3\nS3,S2\n", {}, "both hold sample names.*`sample_column`"),
        (SHEET + "S4,a,b\n", {"match_by": "order"}, "4 rows for 3 samples"),
        (SHEET, {"subset": {"organ": ["Liver"]}}, "asks for 'Liver'.*'liver'"),
        (None, {"sample_pattern": "^(?P<x>S)"}, "does not match '007'"),
        (None, {"sample_pattern": "(S)"}, "names no column"),
        (None, {"sample_pattern": "(?P<x>"}, "not a regular expression"),
        (None, {"genes": ["ADH", "XRP1"]}, "has 0 of the genes"),
    ],
)
def test_an_entry_that_does_not_fit_its_files_is_refused(prepare, sheet, entry, message):
    with pytest.raises(InputError, match=message):
        prepare(sheet, **entry)
