import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from biotopics.tables import data_notes, read_table, write_table

AWKWARD = ["007", "NA", "nan", "=1+1", "12345", "1e5", "True", "", "'a", '"', "1.50", " 7", "-inf"]
TEXT = st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufeff"))


def round_trip(table, folder):
    write_table(table, folder / "table.tsv")
    return read_table(folder / "table.tsv")


@pytest.mark.parametrize("text", AWKWARD)
def test_text_that_looks_like_something_else_comes_back_unchanged(text, tmp_path):
    table = pd.DataFrame({text: [text]})
    pd.testing.assert_frame_equal(round_trip(table, tmp_path), table)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(TEXT | st.text("0123456789.eE+-\"' "), min_size=1, max_size=2))
def test_any_text_comes_back_unchanged(tmp_path_factory, cells):
    table = pd.DataFrame({"text": cells, "number": 1})
    pd.testing.assert_frame_equal(round_trip(table, tmp_path_factory.getbasetemp()), table)


@pytest.mark.parametrize("text", ["=1+1", "@SUM(A1)", "-2+3", "007", "SEPT2", "1-Mar", "231E13"])
def test_a_spreadsheet_is_given_nothing_to_run_or_rewrite(text, tmp_path):
    write_table(pd.DataFrame({"gene": [text]}), tmp_path / "table.tsv")
    assert (tmp_path / "table.tsv").read_text() == f"gene\n'{text}\n"


def test_other_programs_read_ordinary_text_as_it_is(tmp_path):
    cells = ["TP53", "12345", 'a "b"', "AAACCTG-1", "MARCO", "5-HT"]
    write_table(pd.DataFrame({"name": cells}), tmp_path / "table.tsv")
    assert pd.read_csv(tmp_path / "table.tsv", sep="\t")["name"].tolist() == cells


def test_fractions_are_rounded_and_counts_are_not(tmp_path):
    table = pd.DataFrame({"x": [1 / 3, 10_700_000_001.0, -0.0, np.nan, 1e-30], "ok": True})
    back = round_trip(table, tmp_path)
    np.testing.assert_array_equal(back["x"], [0.333333, 10_700_000_001, 0, np.nan, 1e-30])
    assert back["ok"].dtype == bool


def test_a_failed_write_keeps_the_earlier_file(tmp_path):
    class Unprintable:
        def __str__(self):
            raise OSError("No space left on device")

    write_table(pd.DataFrame({"x": [1]}), tmp_path / "table.tsv")
    with pytest.raises(OSError, match="No space"):
        write_table(pd.DataFrame({"x": [2, Unprintable()]}), tmp_path / "table.tsv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["x\n1\n"]


def test_data_sets_with_one_note_are_named_together():
    table = pd.DataFrame({"dataset": list("aabc"), "data_note": ["simulated"] * 3 + [None]})
    assert data_notes(table) == ["a, b: simulated"]
