"""Confusion matrices of LDA's and CTM's features."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from biotopics.names import method_name
from biotopics.plots import style
from biotopics.topics.ordering import natural_order

MOST_CLASSES_SIDE_BY_SIDE = 18
MOST_CLASSES_WITH_NUMBERS = 30


def draw(table: pd.DataFrame) -> Figure:
    table = table.astype({"label": str, "predicted": str})
    dataset, k = style.shorten(table["dataset"].iloc[0], 20), table["k"].iloc[0]
    classes = sorted(table["label"].unique(), key=natural_order)
    if len(classes) <= MOST_CLASSES_SIDE_BY_SIDE:
        figure = style.new_figure(style.DOUBLE_COLUMN, min(3.9, 1.6 + 0.2 * len(classes)))
        panels = figure.subplots(1, 2, sharey=True)
    else:
        figure = style.new_figure(style.DOUBLE_COLUMN, 12)
        panels = figure.subplots(2, 1, sharex=True)
    for method, axes in zip(["lda", "ctm"], panels, strict=True):
        image = _draw_matrix(axes, table[table["method"] == method], classes)
        axes.set(xlabel="Predicted class", ylabel="True class")
        axes.set_title(f"{dataset}: {method_name(method)}, K = {k}")
        axes.label_outer()
    figure.colorbar(image, ax=panels, label="Share of the true class", shrink=0.8, aspect=30)
    return figure


def _draw_matrix(axes: Axes, cells: pd.DataFrame, classes: list[str]) -> AxesImage:
    rows, columns = (pd.Index(classes).get_indexer(cells[side]) for side in ("label", "predicted"))
    shares = np.zeros((len(classes), len(classes)))
    shares[rows, columns] = cells["share"]
    image = axes.imshow(shares, vmin=0, vmax=1, aspect="auto")

    names = [style.shorten(name, 24) for name in classes]
    size: float = 7 if len(classes) <= MOST_CLASSES_WITH_NUMBERS else 5
    axes.set_xticks(range(len(classes)), names, rotation=90, fontsize=size)
    axes.set_yticks(range(len(classes)), names, fontsize=size)
    if len(classes) <= MOST_CLASSES_WITH_NUMBERS:
        size = 6 if len(classes) <= 12 else 4.5
        for row, column, number in zip(rows, columns, cells["samples"], strict=True):
            colour = "white" if shares[row, column] > 0.55 else "black"
            axes.text(column, row, str(number), ha="center", va="center", color=colour, size=size)
    return image
