"""The heat map of correlations between topics, with its colours centred on unrelated topics."""

import numpy as np
import pandas as pd
from matplotlib.colors import TwoSlopeNorm
from matplotlib.figure import Figure
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from biotopics.plots import style
from biotopics.plots.topic_panels import LINE_INCHES, model_panels, topic_labels


def _side(rows: pd.DataFrame) -> float:
    return 1.4 + 0.9 * LINE_INCHES * rows["other_topic"].max()


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = model_panels(table, _side, width=2.2 + _side(table))
    for axes, rows in panels:
        labels = topic_labels(rows)
        pairs = rows.sort_values(["topic", "other_topic"])
        distances = np.maximum(1 - pairs["correlation"].to_numpy(float), 0)
        order = hierarchy.leaves_list(
            hierarchy.linkage(distances, "average", optimal_ordering=True)
        )
        cells = np.ix_(order, order)
        correlation = squareform(pairs["correlation"].to_numpy(float))[cells]
        np.fill_diagonal(correlation, np.nan)

        unrelated = -1 / (len(labels) - 1)
        norm = TwoSlopeNorm(unrelated, vmin=-1.001, vmax=1)  # with two topics, unrelated is −1
        image = axes.imshow(correlation, cmap=style.DIVERGING, norm=norm)
        x, y = np.nonzero(squareform(pairs["supported"].to_numpy(bool))[cells])
        axes.scatter(x, y, s=5, facecolor="black", edgecolor="white", lw=0.3)
        axes.set_xticks(range(len(order)), order + 1, fontsize="x-small")
        axes.set_yticks(range(len(order)), [labels[index + 1] for index in order], fontsize="small")
        axes.tick_params(length=1.5, pad=1.5)
        label = f"Correlation (unrelated: {unrelated:.2f})\nDot: supported"
        axes.figure.colorbar(image, label=label, pad=0.02, fraction=0.03)
    return figure
