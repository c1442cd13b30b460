import os
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from lxml import html

from biotopics.plots.render import render
from biotopics.report.contents import list_items
from biotopics.report.display import arrange
from biotopics.report.latex import to_latex
from biotopics.report.page import build_page
from biotopics.report.provenance import checksums
from biotopics.tables import write_table

LABELS = ["<b>x</b>", "$a_b$", "[1] 50% & #2 {α}|", r"\input{x}"]
TABLE = pd.DataFrame(
    {
        "dataset": "mine",
        "label": LABELS,
        "accuracy": [0.5, 0.61234, 1, 0],
        "accuracy_low": 0.4,
        "accuracy_high": 0.7,
        "poster_accuracy": 0.93,
        "converged": [True, False, True, True],
        "data_note": "<i>simulated</i>",
    }
)


def page_of(results, claims=None):
    table, figure = results / "expression/accuracy.tsv", results / "expression/mine/confusion.png"
    write_table(TABLE, table)
    write_table(TABLE.head(0), figure.with_suffix(".tsv"))
    render(figure.with_suffix(".tsv"))
    (results / "counts.tsv").write_bytes(b"abc")
    entry = {"name": "mine", "counts": ["counts.tsv"], "note": "<i>simulated</i>"}
    config = {"datasets": [entry], "seed": 7, "mirrors": ["/private/mirror"]}
    items = list_items({"Classes": [table, figure, results / "expression/model.npz"]}, results)
    return build_page(items, results, config, checksums(config, [results / "counts.tsv"]), claims)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return page_of(tmp_path_factory.mktemp("results"))


def test_a_users_text_stays_text(page):
    tree = html.fromstring(page)
    assert set(LABELS) <= {cell.text for cell in tree.iter("td")}
    assert tree.xpath("//i | //td/b | //script") == []


def test_the_page_refers_to_no_other_file(page):
    addresses = [address for _, _, address, _ in html.fromstring(page).iterlinks()]
    assert any(address.startswith("data:image/png") for address in addresses)
    assert all(address.startswith(("#", "data:")) for address in addresses)


def test_the_page_shows_notes_unconverged_fits_and_checksums_but_no_mirror(page):
    text = html.fromstring(page).text_content()
    assert "mine: <i>simulated</i>" in text
    assert "1 of 4 rows rest on a fit that did not converge" in text
    assert "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" in text  # of "abc"
    assert "/private" not in text


def test_the_page_opens_with_claims_only_if_there_are_any(page, tmp_path):
    claim = dict.fromkeys(["study", "claim", "dataset", "evidence", "rule", "data_note"], "a")
    write_table(pd.DataFrame([claim | {"verdict": "not reproduced"}]), tmp_path / "claims.tsv")
    tree = html.fromstring(page_of(tmp_path, tmp_path / "claims.tsv"))
    assert "not reproduced" in next(tree.iter("table")).text_content()
    assert "reproduced" not in html.fromstring(page).find(".//main").text_content()


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_a_browser_shows_the_page_without_a_console_message(page, tmp_path):
    (tmp_path / "report.html").write_text(page, encoding="utf-8")
    command = [
        *["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run"],
        *["--disable-sync", "--disable-background-networking", "--disable-component-update"],
        *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0),
        "--host-resolver-rules=MAP * ~NOTFOUND",
        f"--user-data-dir={tmp_path / 'profile'}",
        *["--enable-logging=stderr", "--dump-dom", (tmp_path / "report.html").as_uri()],
    ]
    browser = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    assert "&lt;b&gt;x&lt;/b&gt;" in browser.stdout
    assert "CONSOLE" not in browser.stderr


def test_an_interval_shares_its_values_cell_and_the_studys_column_is_marked():
    columns = {column.heading: column for column in arrange(TABLE).columns}
    assert list(columns) == ["data set", "label", "accuracy", "poster: accuracy", "converged"]
    assert columns["accuracy"].values == ["0.500", "0.612", "1.000", "0.000"]
    assert columns["accuracy"].spreads[0] == "[0.400, 0.700]"
    assert columns["poster: accuracy"].is_study


def test_a_long_table_keeps_the_first_rows_of_every_topic():
    table = pd.DataFrame({"topic": sorted(list("abc") * 100), "rank": list(range(100)) * 3})
    topics, ranks = arrange(table, max_rows=6).columns
    assert (topics.values, ranks.values) == (list("aabbcc"), list("010101"))


def test_latex_escapes_a_users_text():
    source = to_latex(TABLE, "Table 2. 100% of A_B")
    assert r"\caption{100\% of A\_B." in source
    assert r"\$a\_b\$" in source
    assert r"\input" not in source


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_for_awkward_long_and_empty_tables(tmp_path):
    long = pd.concat([TABLE.drop(columns=["dataset", "data_note"])] * 100, ignore_index=True)
    body = "".join(to_latex(table, "Title") for table in (TABLE, long, TABLE.head(0)))
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    Path(tmp_path, "paper.tex").write_text(preamble + body + r"\end{document}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
