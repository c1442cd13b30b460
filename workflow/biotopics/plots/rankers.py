"""Every scorer's average precision against both kinds of false pairs, and its top-100 precision."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biotopics.names import method_name
from biotopics.plots import style
from biotopics.plots.panels import figure_with_remarks, split_remarks

PANELS = (
    ("uniform", "average_precision", "Average precision,\nuniform false pairs"),
    ("matched", "average_precision", "Average precision,\nmatched false pairs"),
    ("uniform", "precision_at_100", "Precision of the top 100\nof all candidate pairs"),
)
ROW_HEIGHT = 0.14
CHANCE = 0.5


def draw(table: pd.DataFrame) -> Figure:
    results, remarks = split_remarks(table)
    height = sum(ROW_HEIGHT * rows["scorer"].nunique() + 0.8 for rows in results)
    figure = figure_with_remarks(remarks, style.DOUBLE_COLUMN, height)
    if not results:
        return figure
    grid = figure.subplots(len(results), len(PANELS), sharey="row", squeeze=False)
    for panels, rows in zip(grid, results, strict=True):
        for axes, (negatives, measure, label) in zip(panels, PANELS, strict=True):
            _draw_panel(axes, rows[rows["negatives"] == negatives], measure)
            axes.set_xlabel(label)
        panels[0].set_title(style.shorten(rows["dataset"].iloc[0]))
        panels[0].invert_yaxis()
    return figure


def _draw_panel(axes: Axes, rows: pd.DataFrame, measure: str) -> None:
    starts_group = rows["kind"].ne(rows["kind"].shift())
    heights = np.arange(len(rows)) + 0.7 * starts_group.cumsum()
    colours = [style.method_colour(scorer.partition("_sim")[0]) for scorer in rows["scorer"]]
    axes.hlines(heights, rows[f"{measure}_low"], rows[f"{measure}_high"], colors=colours)
    axes.scatter(rows[measure], heights, c=colours, zorder=3)
    axes.set_yticks(heights, [_label(row.scorer, row.kind) for row in rows.itertuples()])
    axes.grid(axis="y", color="0.93")
    axes.set_axisbelow(True)
    if measure == "average_precision":
        axes.axvline(CHANCE, color=style.NEUTRAL, linestyle=":", linewidth=0.8)


def _label(scorer: str, kind: str) -> str:
    if kind == "topic model":
        model, similarity = scorer.rsplit("_", 1)
        return f"{method_name(model)}, {similarity.title()}"
    name = method_name(scorer)
    return f"Feature: {name}" if kind == "feature" else name[0].upper() + name[1:]
