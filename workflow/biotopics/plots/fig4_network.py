"""Figure 4: the best predicted pairs as a network, with tighter pairs drawn closer."""

from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.textpath import TextPath

from biotopics.names import method_name
from biotopics.plots import style
from biotopics.plots.network_layout import Positions, lay_out
from biotopics.plots.panels import figure_with_remarks, split_remarks

SHORTEST, LONGEST = 0.5, 0.9  # inches, for the first pair and the last
LABEL_POINTS = 7
HEADING = 0.6  # inches for a panel's title and legend
EDGE_STYLES: dict[bool, dict[str, Any]] = {
    True: {"color": style.POSITIVE, "linestyle": "-", "label": "Mentioned together later"},
    False: {"color": style.NEUTRAL, "linestyle": "--", "label": "Not mentioned together"},
}


def draw(table: pd.DataFrame) -> Figure:
    results, remarks = split_remarks(table)
    graphs = [_graph(rows) for rows in results]
    layouts = [lay_out(graph, style.DOUBLE_COLUMN - 0.2) for graph in graphs]
    extents = [_extent(graph, layout) for graph, layout in zip(graphs, layouts, strict=True)]
    width = max([style.DOUBLE_COLUMN, *(extent[0] + 0.2 for extent in extents)])
    heights = [extent[1] + HEADING for extent in extents]
    figure = figure_with_remarks(remarks, width, sum(heights))
    if results:
        panels = figure.subplots(len(results), height_ratios=heights, squeeze=False)[:, 0]
        for axes, rows, graph, layout, extent in zip(
            panels, results, graphs, layouts, extents, strict=True
        ):
            _draw_network(axes, graph, layout)
            axes.set(xlim=(0, extent[0]), ylim=(-extent[1], 0), aspect="equal", anchor="NW")
            axes.set_title(_title(rows))
        handles = [Line2D([], [], **look) for look in EDGE_STYLES.values()]
        panels[-1].legend(handles=handles, ncols=2, loc="upper left", bbox_to_anchor=(0, 0))
    return figure


def _graph(rows: pd.DataFrame) -> nx.Graph:
    graph = nx.Graph()
    lengths = np.linspace(SHORTEST, LONGEST, len(rows))
    for row, length in zip(rows.itertuples(), lengths, strict=True):
        graph.add_edge(row.protein_a, row.protein_b, length=length, came_true=row.came_true)
    for name, node in graph.nodes(data=True):
        node["label"] = style.shorten(name)
        text = TextPath((0, 0), node["label"].replace("$", r"\$"), size=LABEL_POINTS)
        node["size"] = (text.get_extents().width / 72 + 0.18, 0.24)
    return graph


def _extent(graph: nx.Graph, layout: Positions) -> np.ndarray:
    """Width and height of a layout, which starts at the origin and runs right and down."""
    corners = [np.abs(layout[name]) + np.divide(size, 2) for name, size in graph.nodes(data="size")]
    return np.max(corners, axis=0)


def _draw_network(axes: Axes, graph: nx.Graph, layout: Positions) -> None:
    for first, second, edge in graph.edges(data=True):
        x, y = np.transpose([layout[first], layout[second]])
        thickness = np.interp(edge["length"], (SHORTEST, LONGEST), (1.8, 0.6))
        axes.plot(x, y, linewidth=thickness, **EDGE_STYLES[edge["came_true"]])
    box = {"boxstyle": "round,pad=0.2", "facecolor": "white", "edgecolor": "0.4", "linewidth": 0.5}
    for name, label in graph.nodes(data="label"):
        x, y = layout[name]
        axes.text(x, y, label, ha="center", va="center", size=LABEL_POINTS, bbox=box)
    axes.set_axis_off()


def _title(rows: pd.DataFrame) -> str:
    first = rows.iloc[0]
    return (
        f"{style.shorten(first['dataset'])}: top {len(rows)} new pairs by "
        f"{method_name(first['model'])}, K = {first['k']:.0f}, {first['similarity'].title()}"
    )
