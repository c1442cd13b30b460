"""The heat map of topics against their most distinctive genes."""

import pandas as pd
from matplotlib.figure import Figure

from biotopics.plots import style
from biotopics.plots.topic_panels import LINE_INCHES, model_panels, topic_labels


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = model_panels(table, lambda rows: 1.5 + LINE_INCHES * rows["topic"].nunique())
    for axes, rows in panels:
        labels, genes = topic_labels(rows), rows["gene"].unique()
        weights = rows.pivot(index="topic", columns="gene", values="relative_weight")
        image = axes.imshow(weights[genes].fillna(0), vmin=0, vmax=1, aspect="auto")
        names = [style.shorten(gene, 20) for gene in genes]
        axes.set_xticks(range(len(genes)), names, rotation=90, fontsize="x-small")
        axes.set_yticks(range(len(labels)), labels.values(), fontsize="small")
        axes.tick_params(length=1.5, pad=1.5)
        axes.figure.colorbar(image, label="Relative weight", pad=0.01, fraction=0.02)
    return figure
