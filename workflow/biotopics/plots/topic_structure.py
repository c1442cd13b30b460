"""The structure plot: samples' topic proportions as stacked bars, grouped by label."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke

from biotopics.plots import style
from biotopics.plots.topic_panels import LINE_INCHES, model_panels, topic_labels

LEGEND_COLUMNS = 3
# A label needs this share of the width for its name, and is stretched to it if it has fewer bars.
MIN_WIDTH = 0.022
MIN_NUMBERED_WIDTH = 0.018


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = model_panels(table, _height)
    for axes, rows in panels:
        _draw_bars(axes, rows)
    return figure


def _height(rows: pd.DataFrame) -> float:
    longest_label = rows["label"].map(style.shorten).str.len().max()
    legend_lines = math.ceil(rows["topic"].nunique() / LEGEND_COLUMNS)
    return 2.0 + 0.045 * longest_label + 1.2 * LINE_INCHES * legend_lines


def _draw_bars(axes: Axes, rows: pd.DataFrame) -> None:
    labels = topic_labels(rows)
    colours = style.category_colours(max(labels))
    proportions = rows.pivot(index="bar", columns="topic", values="proportion").fillna(0)
    groups = rows.groupby("label", sort=False).agg(bars=("bar", "nunique"), n=("samples", "first"))
    widths = np.maximum(groups["bars"] / len(proportions), MIN_WIDTH).to_numpy()
    edges = np.cumsum([0, *np.repeat(widths / groups["bars"], groups["bars"])])

    top = np.zeros(len(proportions))
    for topic, values in proportions.items():
        bottom, top = top, top + values.to_numpy()
        axes.stairs(top, edges, baseline=bottom, fill=True, color=colours[topic - 1], lw=0)
    _number_patches(axes, rows, proportions, edges)
    ends = np.cumsum(widths)
    axes.vlines(ends[:-1], 0, 1, color="black", lw=0.6)
    names = [f"{style.shorten(label)} ({n:,})" for label, n in groups["n"].items()]
    axes.set_xticks(ends - widths / 2, names, rotation=90, fontsize="small")
    axes.set(xlim=(0, ends[-1]), ylim=(0, 1), ylabel="Topic proportion")
    axes.figure.legend(
        [Patch(color=colours[topic - 1]) for topic in labels],
        labels.values(),
        loc="outside lower center",
        ncols=LEGEND_COLUMNS,
        fontsize="small",
        handlelength=1,
        columnspacing=1,
    )


def _number_patches(
    axes: Axes, rows: pd.DataFrame, proportions: pd.DataFrame, edges: np.ndarray
) -> None:
    """Number each wide run of bars with one main topic, since many colours cannot be told apart."""
    bars = pd.DataFrame({"label": rows.groupby("bar")["label"].first()})
    bars["main"] = proportions.idxmax(axis=1)
    centres = proportions.cumsum(axis=1) - proportions / 2
    starts_run = (bars != bars.shift()).any(axis=1)
    for _, run in bars.groupby(starts_run.cumsum()):
        left, right = edges[run.index[0]], edges[run.index[-1] + 1]
        if right - left >= MIN_NUMBERED_WIDTH:
            topic, middle = run["main"].iloc[0], run.index[len(run) // 2]
            place = (left + right) / 2, centres.loc[middle, topic]
            number = axes.annotate(str(topic), place, ha="center", va="center", fontsize="small")
            number.set_path_effects([withStroke(linewidth=1.5, foreground="white")])
