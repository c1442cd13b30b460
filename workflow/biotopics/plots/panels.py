"""A panel for each data set of a table, and a statement in place of one that has no result."""

import math
import textwrap

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biotopics.plots import style


def split_remarks(table: pd.DataFrame) -> tuple[list[pd.DataFrame], list[str]]:
    """The rows of each data set that has results, and why each of the others has none."""
    has_remark = table["remark"].notna() if "remark" in table else pd.Series(False, table.index)
    results = [rows for _, rows in table[~has_remark].groupby("dataset", sort=False)]
    return results, [f"{row.dataset}: {row.remark}" for row in table[has_remark].itertuples()]


def figure_with_remarks(remarks: list[str], width: float, height: float) -> Figure:
    """An empty figure, made taller by the remarks along its foot."""
    lines = [line for remark in remarks for line in textwrap.wrap(remark, int(width * 17))]
    figure = style.new_figure(width, height + 0.13 * len(lines) + 0.1)
    if lines:
        figure.supxlabel("\n".join(lines), x=0.01, ha="left")
    return figure


def dataset_panels(
    table: pd.DataFrame, height: float
) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    """A figure with titled panels, two abreast, and each panel's rows."""
    results, remarks = split_remarks(table)
    n_columns = 2 if len(results) > 1 else 1
    n_rows = math.ceil(len(results) / n_columns)
    width = style.DOUBLE_COLUMN if n_columns == 2 else style.SINGLE_COLUMN
    figure = figure_with_remarks(remarks, width, height * n_rows)
    panels = []
    for number, rows in enumerate(results, start=1):
        axes = figure.add_subplot(n_rows, n_columns, number)
        axes.set_title(style.shorten(rows["dataset"].iloc[0]))
        panels.append((axes, rows))
    return figure, panels
