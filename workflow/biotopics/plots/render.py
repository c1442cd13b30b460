"""Turning a tidy table into its PNG and PDF."""

import textwrap
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import matplotlib.style
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatterMathtext, NullFormatter
from matplotlib.transforms import Bbox
from PIL import Image

from biotopics.files import atomic_path
from biotopics.plots import style
from biotopics.tables import data_notes, read_table

NOTE_POINTS = 6
NOTE_CHARACTERS_PER_INCH = 20
# Without a date or a version in them, the same table gives the same bytes.
PDF_METADATA = {"CreationDate": None, "Producer": None}


def render(path: str | Path) -> None:
    """Draw `<stem>.tsv` with `biotopics.plots.<stem>.draw`, as a PNG and a PDF beside it."""
    path = Path(path)
    module = import_module(f"biotopics.plots.{path.stem}")
    save_figure(module.draw, read_table(path), path)


def save_figure(draw: Callable[[pd.DataFrame], Figure], table: pd.DataFrame, path: Path) -> None:
    """Draw `table` in the shared style, and save it under `path` with each format's suffix."""
    with matplotlib.style.context(["default", style.RC_PARAMS]):
        figure = _empty_figure() if table.empty else draw(table)
        _use_plain_log_ticks(figure)
        page = _add_footnote(figure, _lay_out(figure), data_notes(table))
        with atomic_path(path.with_suffix(".pdf")) as partial:
            figure.savefig(partial, bbox_inches=page, metadata=PDF_METADATA)
        with atomic_path(path.with_suffix(".png")) as partial:
            figure.savefig(partial, bbox_inches=page)
            _reduce_colours(partial)


def _reduce_colours(png: Path) -> None:
    """Keep 256 colours, which makes the file, and a report full of them, a third of the size."""
    with Image.open(png) as image:
        reduced = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
        dpi = image.info["dpi"]
    reduced.save(png, dpi=dpi)


def _empty_figure() -> Figure:
    figure = style.new_figure(style.SINGLE_COLUMN, 0.5)
    figure.text(0.5, 0.5, "Nothing to draw: the table has no rows.", ha="center", va="center")
    return figure


def _use_plain_log_ticks(figure: Figure) -> None:
    """Matplotlib writes a log axis's ticks as maths, which the style turns off."""
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            if isinstance(axis.get_major_formatter(), LogFormatterMathtext):
                axis.set_major_formatter("{x:g}")
            if isinstance(axis.get_minor_formatter(), LogFormatterMathtext):
                axis.set_minor_formatter(NullFormatter())


def _lay_out(figure: Figure) -> Bbox:
    """Fix the layout for both formats, and return the page in inches.

    A square plot needs a second pass to settle. If a label still sticks out, the page grows.
    """
    figure.draw_without_rendering()
    if any(axes.get_aspect() != "auto" for axes in figure.axes):
        figure.draw_without_rendering()
    figure.set_layout_engine(None)
    return Bbox.union([figure.bbox_inches, figure.get_tightbbox()])


def _add_footnote(figure: Figure, page: Bbox, notes: list[str]) -> Bbox:
    """Write `notes` under the page, and return the page that holds both."""
    line_length = int(page.width * NOTE_CHARACTERS_PER_INCH)
    lines = [line for note in notes for line in textwrap.wrap(note, line_length)]
    if not lines:
        return page
    x, y = (page.x0 + 0.05, page.y0) / figure.get_size_inches()
    figure.text(x, y, "\n".join(lines), va="top", size=NOTE_POINTS, color="0.3")
    margin = (1.25 * len(lines) + 0.5) * NOTE_POINTS / 72
    return Bbox.from_extents(page.x0, page.y0 - margin, page.x1, page.y1)
