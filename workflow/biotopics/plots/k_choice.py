"""Held-out likelihood and stability against the number of topics, with the rule's picks."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from biotopics.names import method_name
from biotopics.plots import style


def draw(table: pd.DataFrame) -> Figure:
    figure = style.new_figure(style.DOUBLE_COLUMN, 2.4)
    likelihood, stability = figure.subplots(1, 2, sharex=True)
    for model, rows in table.groupby("model", sort=False):
        pick = rows[rows["chosen"]]
        colour = style.method_colour(model)
        label = f"{method_name(model)}: the rule picks {pick['k'].iloc[0]}"
        for axes, column in ((likelihood, "gain"), (stability, "stability")):
            axes.plot(rows["k"], rows[column], marker="o", color=colour, label=label)
            axes.scatter(pick["k"], pick[column], s=110, facecolor="none", edgecolor=colour)

    likelihood.set_title(str(table["dataset"].iloc[0]))
    likelihood.set_ylabel("Held-out log-likelihood\nabove one topic's (nats a count)")
    likelihood.legend()
    stability.set_ylim(min(0.5, table["stability"].min() - 0.05), 1.03)
    stability.set_ylabel("Stability\n(similarity between restarts)")
    for axes in (likelihood, stability):
        axes.set_xlabel("Number of topics, K")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return figure
