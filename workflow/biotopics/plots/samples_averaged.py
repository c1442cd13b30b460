"""Held-out likelihood and link prediction against the number of Gibbs samples averaged."""

import pandas as pd
from matplotlib.figure import Figure

from biotopics.names import method_name
from biotopics.plots import style
from biotopics.plots.panels import figure_with_remarks, split_remarks

PANELS = {
    "log_likelihood": ("Held-out words", "Log-likelihood a word (nats)"),
    "average_precision": ("All pairs", "Average precision"),
    "average_precision_rare": ("With a rare protein", "Average precision"),
    "average_precision_common": ("The other pairs", "Average precision"),
}


def draw(table: pd.DataFrame) -> Figure:
    results, remarks = split_remarks(table)
    figure = figure_with_remarks(remarks, style.DOUBLE_COLUMN, 2.3 if results else 0)
    if not results:
        return figure
    gibbs = table[table["model"] == "gibbs"]
    # CVB has no samples, so it is a level line under all of Gibbs's.
    cvb = table[table["model"] == "cvb"].drop(columns="samples").merge(gibbs["samples"], "cross")
    panels = figure.subplots(1, len(PANELS))
    for axes, (column, (title, label)) in zip(panels, PANELS.items(), strict=True):
        for model, rows, line in (("gibbs", gibbs, "o-"), ("cvb", cvb, "-")):
            colour = style.method_colour(model)
            x, y, sd = rows["samples"], rows[column], rows[f"{column}_sd"].fillna(0)
            axes.plot(x, y, line, color=colour, label=method_name(model))
            axes.fill_between(x, y - sd, y + sd, color=colour, alpha=0.25, linewidth=0)
        axes.set_xscale("log", base=2)
        axes.set_xticks(gibbs["samples"].iloc[::2])
        axes.set(xlabel="Samples averaged", ylabel=label)
        axes.set_title(title)
    figure.legend(*panels[0].get_legend_handles_labels(), ncols=2, loc="outside upper right")
    return figure
