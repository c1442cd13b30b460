"""Cross-validated accuracy against K: a column a classifier, a row a data set."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from biotopics.names import method_name
from biotopics.plots import style

CLASSIFIERS = {"logistic": "logistic regression", "svm": "SVM"}
# Each curve's colour key, marker and line. The poster's own features are dotted.
CURVES = {
    "pca": ("pca", "s", "-"),
    "lda": ("lda", "^", "-"),
    "ctm": ("ctm", "o", "-"),
    "lda_theta": ("lda", "+", ":"),
    "ctm_lambda": ("ctm", "+", ":"),
}


def draw(table: pd.DataFrame) -> Figure:
    datasets = table["dataset"].unique()
    figure = style.new_figure(style.DOUBLE_COLUMN, 0.7 + 1.9 * len(datasets))
    grid = figure.subplots(len(datasets), len(CLASSIFIERS), sharey="row", squeeze=False)
    for dataset, row in zip(datasets, grid, strict=True):
        for (classifier, title), axes in zip(CLASSIFIERS.items(), row, strict=True):
            rows = table[(table["dataset"] == dataset) & (table["classifier"] == classifier)]
            _draw_panel(axes, rows)
            axes.set_title(f"{style.shorten(dataset)}: {title}")
        chance = rows["largest_class_share"].iloc[0]
        row[0].set_ylabel(f"Accuracy (largest class: {chance:.2f})")
    for axes in grid[-1]:
        axes.set_xlabel("K (topics or principal components)")

    handles, labels = grid[0, 0].get_legend_handles_labels()
    if "poster_accuracy" in table:
        handles.append(Line2D([], [], marker="<", linestyle="", color=style.NEUTRAL))
        labels.append("Poster")
    figure.legend(handles, labels, loc="outside upper center", ncols=len(handles))
    return figure


def _draw_panel(axes: Axes, rows: pd.DataFrame) -> None:
    original = rows[rows["method"] == "original"].iloc[0]
    colour = style.method_colour("original")
    axes.axhspan(
        original["accuracy_low"], original["accuracy_high"], color=colour, alpha=0.08, lw=0
    )
    axes.axhline(original["accuracy"], color=colour, lw=0.8, label=method_name("original"))

    ks = sorted(rows["k"].dropna().unique())
    step = 0.015 * max(ks[-1] - ks[0], 1)  # keeps the intervals at one K apart
    for position, (method, (key, marker, line)) in enumerate(CURVES.items()):
        curve, colour = rows[rows["method"] == method], style.method_colour(key)
        x = curve["k"] + step * (position % 3 - 1 + (position > 2))
        label = method_name(method)
        axes.plot(x, curve["accuracy"], marker=marker, linestyle=line, color=colour, label=label)
        if line == "-":
            axes.vlines(x, curve["accuracy_low"], curve["accuracy_high"], color=colour, lw=0.7)
    axes.set_xticks(ks)
    axes.set_xlim(ks[0] - 4 * step, ks[-1] + 6 * step)
    if "poster_accuracy" in rows:
        _mark_poster(axes, rows, ks[-1] + 3.5 * step, step)


def _mark_poster(axes: Axes, rows: pd.DataFrame, x: float, step: float) -> None:
    """The poster names no K, so its numbers stand at the edge."""
    numbers = rows.groupby("method", observed=True)["poster_accuracy"].first()
    for position, method in enumerate(["original", "pca", "lda", "ctm"]):
        colour = style.method_colour(method)
        axes.plot(x + step * (position % 2), numbers[method], marker="<", color=colour)
