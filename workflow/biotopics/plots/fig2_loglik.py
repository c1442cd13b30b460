"""Figure 2: held-out log-likelihood against iteration, a panel for each corpus."""

from string import ascii_lowercase

import pandas as pd
from matplotlib.figure import Figure

from biotopics.names import method_name
from biotopics.plots import style
from biotopics.plots.panels import dataset_panels


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = dataset_panels(table, height=2.5)
    for number, (axes, rows) in enumerate(panels):
        for model, curve in rows.groupby("model", sort=False):
            x, y, sd = curve["iteration"], curve["log_likelihood"], curve["sd"].fillna(0)
            if model == "gibbs_pooled":
                colour = style.method_colour("gibbs_averaged")
                axes.plot(x, y, "--", color=colour, label="Gibbs LDA, runs pooled (eq. 11)")
            else:
                colour = style.method_colour(model)
                axes.plot(x, y, color=colour, label=f"{method_name(model)}, mean of runs ± SD")
                axes.fill_between(x, y - sd, y + sd, color=colour, alpha=0.25, linewidth=0)
        letter = ascii_lowercase[number % len(ascii_lowercase)]
        axes.set_title(f"({letter}) {axes.get_title('left')}, {rows['restarts'].max():.0f} runs")
        axes.set(xlabel="Iteration", ylabel="Held-out log-likelihood a word (nats)")
        axes.legend(loc="lower right")
    return figure
