import pandas as pd
from matplotlib.image import imread

from biotopics.plots import style
from biotopics.plots.render import save_figure

# Were this read as maths, drawing it would raise.
TABLE = pd.DataFrame({"dataset": "d", "gene": ["$a_b$", r"$\nothing{$"], "count": [3, 2000]})


def draw(table):
    figure = style.new_figure(style.SINGLE_COLUMN, 1.5)
    axes = figure.subplots()
    axes.bar(table["gene"], table["count"], log=True)
    draw.axes = axes
    return figure


def test_labels_are_plain_text_and_log_ticks_are_numbers(tmp_path):
    save_figure(draw, TABLE, tmp_path / "figure")
    assert [label.get_text() for label in draw.axes.get_xticklabels()] == list(TABLE["gene"])
    assert "100" in [label.get_text() for label in draw.axes.get_yticklabels()]


def test_the_same_table_gives_the_same_bytes_with_editable_text(tmp_path):
    save_figure(draw, TABLE, tmp_path / "a")
    save_figure(draw, TABLE, tmp_path / "b")
    for suffix in ("png", "pdf"):
        assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()
    assert b"/CIDFontType2" in (tmp_path / "a.pdf").read_bytes()


def test_a_data_note_is_printed_below_the_figure_at_the_same_width(tmp_path):
    save_figure(draw, TABLE.assign(data_note="simulated"), tmp_path / "noted")
    pixels = imread(tmp_path / "noted.png")
    assert pixels.shape[1] == 700
    assert pixels[300:].min() < 0.5


def test_thirty_five_topics_get_thirty_five_colours():
    assert len(set(style.category_colours(35))) == 35
