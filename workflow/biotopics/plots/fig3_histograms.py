"""Figure 3: how the final held-out log-likelihood varies with the random start."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from biotopics.names import method_name
from biotopics.plots import style
from biotopics.plots.panels import dataset_panels

N_BINS = 30


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = dataset_panels(table, height=2.3)
    for axes, rows in panels:
        bins = np.histogram_bin_edges(rows["log_likelihood"], N_BINS)
        for model, runs in rows.groupby("model", sort=False):
            colour = style.method_colour(model)
            label = method_name(model)
            axes.hist(runs["log_likelihood"], bins.tolist(), color=colour, alpha=0.7, label=label)
        axes.set(xlabel="Final held-out log-likelihood a word (nats)", ylabel="Runs")
        axes.xaxis.set_major_locator(MaxNLocator(5))
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.margins(y=0.25)  # room for the legend
        axes.legend(loc="upper center", ncols=2)
    return figure
