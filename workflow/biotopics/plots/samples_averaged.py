"""Held-out likelihood and link prediction against the number of Gibbs samples averaged."""

import pandas as pd
from matplotlib.figure import Figure

from biotopics.names import method_name
from biotopics.plots import style
from biotopics.plots.panels import figure_with_remarks, split_remarks

PANELS = {
    "log_likelihood": ("Held-out words", "Log-likelihood a word (nats)"),
    "average_precision": ("All pairs", "Average precision"),
    "average_precision_rare": ("Pairs with a rare protein", "Average precision"),
    "average_precision_common": ("Other pairs", "Average precision"),
}


def draw(table: pd.DataFrame) -> Figure:
    results, remarks = split_remarks(table)
    figure = figure_with_remarks(remarks, style.DOUBLE_COLUMN, 2.3 if results else 0)
    if not results:
        return figure
    gibbs, cvb = table[table["model"] == "gibbs"], table[table["model"] == "cvb"]
    panels = figure.subplots(1, len(PANELS))
    for axes, (column, (title, label)) in zip(panels, PANELS.items(), strict=True):
        colour = style.method_colour("gibbs")
        axes.plot(gibbs["samples"], gibbs[column], "o-", color=colour, label=method_name("gibbs"))
        colour = style.method_colour("cvb")
        axes.axhline(cvb[column].iloc[0], color=colour, label=method_name("cvb"))
        axes.set_xscale("log", base=2)
        axes.set_xticks(gibbs["samples"].iloc[::2])
        axes.set(xlabel="Samples averaged", ylabel=label)
        axes.set_title(title)
    figure.legend(*panels[0].get_legend_handles_labels(), ncols=2, loc="outside upper right")
    return figure
