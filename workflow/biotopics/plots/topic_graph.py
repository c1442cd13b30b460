"""The graph of supported correlations between topics."""

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from biotopics.plots import style
from biotopics.plots.topic_panels import model_panels, topic_labels

POINTS_PER_EXCESS = 2.5


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = model_panels(table, lambda rows: 1.3 + 0.08 * rows["topic"].nunique())
    for axes, rows in panels:
        _draw_graph(axes, rows)
    keys = [
        Line2D([], [], color=colour, lw=0.5 * POINTS_PER_EXCESS)
        for colour in (style.POSITIVE, style.NEGATIVE)
    ]
    meanings = ["Correlation 0.5 above unrelated topics", "0.5 below"]
    figure.axes[0].legend(keys, meanings, loc="lower right", bbox_to_anchor=(1, 0.98), ncols=2)
    return figure


def _draw_graph(axes: Axes, rows: pd.DataFrame) -> None:
    labels = topic_labels(rows)
    edges = rows.dropna(subset="other_topic").sort_values("excess")
    places = dict(zip(_order(list(labels), edges), _ring(len(labels)), strict=True))
    for edge in edges.itertuples():
        start, end = places[edge.topic], places[edge.other_topic]
        # Longer edges bow further toward the centre, so that they clear the shorter ones.
        bend = (start + end) / 2 * max(0.9 - np.linalg.norm(start - end), 0.2)
        curve = Path([start, bend, end], [Path.MOVETO, Path.CURVE3, Path.CURVE3])
        colour, alpha = (style.POSITIVE, 0.85) if edge.excess > 0 else (style.NEGATIVE, 0.45)
        width = POINTS_PER_EXCESS * abs(edge.excess)
        axes.add_patch(PathPatch(curve, fill=False, color=colour, alpha=alpha, lw=width))

    colours = style.category_colours(len(labels))
    for topic, (x, y) in places.items():
        axes.scatter(x, y, s=36, color=colours[topic - 1], edgecolor="black", lw=0.4, zorder=3)
        axes.text(
            x + 0.07 * np.sign(x), y, labels[topic], ha="left" if x > 0 else "right", va="center"
        )
    if edges.empty:
        axes.text(0, 0, "No supported edge", ha="center", va="center", color=style.NEUTRAL)
    axes.set(xlim=(-2.3, 2.3), ylim=(-1.1, 1.1))
    axes.set_axis_off()


def _order(topics: list[int], edges: pd.DataFrame) -> list[int]:
    """Put topics that go together next to each other."""
    graph = nx.empty_graph(topics)
    positive = edges.loc[edges["excess"] > 0, ["topic", "other_topic", "excess"]]
    graph.add_weighted_edges_from(
        (a, int(b), excess) for a, b, excess in positive.itertuples(False)
    )
    communities = nx.community.greedy_modularity_communities(graph, weight="weight")
    return [topic for community in communities for topic in sorted(community)]


def _ring(n: int) -> np.ndarray:
    """Places down the right of a ring and up its left, a line apart so that names never touch."""
    n_right = (n + 1) // 2
    heights = 1 - (2 * np.arange(n_right) + 1) / n_right
    right = np.column_stack([np.sqrt(1 - 0.9 * heights**2), heights])
    return np.vstack([right, -right])[:n]
