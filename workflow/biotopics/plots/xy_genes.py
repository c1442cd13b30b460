"""Experiment 1: each topic's weight on X and Y genes, and CTM's topic correlations."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biotopics.names import method_name
from biotopics.plots import style

BLOCKS = ["X", "Y", "other"]


def draw(table: pd.DataFrame) -> Figure:
    weights = table[table["quantity"] == "weight"].astype({"other": str})
    weights["block"] = weights["chromosome"].where(weights["chromosome"].isin(BLOCKS), "other")
    genes = _ordered_genes(weights)
    n_topics = weights.groupby("model")["topic"].nunique().max()

    figure = style.new_figure(style.DOUBLE_COLUMN, 1.9 + 0.32 * n_topics)
    panels = figure.subplot_mosaic([["lda", "pairs"], ["ctm", "pairs"]], width_ratios=[3.4, 1])
    for model in ("lda", "ctm"):
        rows = weights[weights["model"] == model]
        matrix = rows.pivot(index="topic", columns="other", values="value")[genes.index]
        axes = panels[model]
        image = axes.imshow(matrix, vmin=0, vmax=weights["value"].max(), aspect="auto")
        axes.set_yticks(range(len(matrix)), matrix.index)
        axes.set(xticks=[], ylabel=f"{method_name(model)} topic")
        for edge in np.flatnonzero(genes.to_numpy()[1:] != genes.to_numpy()[:-1]):
            axes.axvline(edge + 0.5, color="black", lw=0.6)
    panels["ctm"].set_xticks(range(len(genes)), map(style.shorten, genes.index), rotation=90)
    _name_blocks(panels["lda"], genes)
    heat_maps = [panels["lda"], panels["ctm"]]
    figure.colorbar(image, ax=heat_maps, label="Weight in the topic", aspect=30, pad=0.01)
    _draw_correlations(panels["pairs"], table[table["quantity"] == "correlation"], n_topics)
    return figure


def _ordered_genes(weights: pd.DataFrame) -> pd.Series:
    """Each gene's block: X, Y, then the rest; within one, by the CTM topic that favours it."""
    ctm = weights[weights["model"] == "ctm"]
    leading = ctm.loc[ctm.groupby("other")["value"].idxmax()]
    ordered = leading.sort_values(["block", "topic", "value"], ascending=[True, True, False])
    return ordered.set_index("other")["block"]


def _name_blocks(axes: Axes, genes: pd.Series) -> None:
    centres = pd.Series(range(len(genes)), index=genes.to_numpy()).groupby(level=0).mean()
    names = [name if name == "other" else f"Chromosome {name}" for name in centres.index]
    axes.set_xticks(centres, names)
    axes.tick_params(axis="x", length=0, labeltop=True, labelbottom=False)


def _draw_correlations(axes: Axes, pairs: pd.DataFrame, n_topics: int) -> None:
    colours = np.where(pairs["value"] > 0, style.POSITIVE, style.NEGATIVE)
    axes.barh(pairs["topic"] + " and " + pairs["other"], pairs["value"], color=colours)
    axes.axvline(0, color="black", lw=0.6)
    axes.axvline(-1 / (n_topics - 1), color="black", lw=0.8, linestyle=":")
    axes.set(xlim=(-1, 1), xlabel="CTM correlation\n(dotted: unrelated topics)")
    axes.invert_yaxis()
