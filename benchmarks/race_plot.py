"""Held-out likelihood against time: our fits of growing length as a line, each peer as a point."""

import pandas as pd
from matplotlib.figure import Figure

from biotopics.names import method_name
from biotopics.plots import style

COLUMNS = 4
MARKERS = {"tomotopy": "s", "mallet": "D", "scikit-learn": "^", "gensim": "v", "topicmodels": "P"}


def draw(table: pd.DataFrame) -> Figure:
    finished = table[table.held_out.notna() & (table.threads == 1)]
    cases = finished.groupby(["model", "data", "k"], sort=False)
    races = [(case, rows) for case, rows in cases if rows.library.nunique() > 1]
    n_rows = max(1, -(-len(races) // COLUMNS))
    figure = style.new_figure(style.DOUBLE_COLUMN, 0.5 + 1.6 * n_rows)
    handles = {}
    for place, ((model, data, k), rows) in enumerate(races, start=1):
        axes = figure.add_subplot(n_rows, COLUMNS, place, xscale="log")
        axes.set_title(f"{method_name(model).split(',')[0]}\n{data}, K = {k}")
        for library, fits in rows.sort_values("iterations").groupby("library"):
            look = {"marker": MARKERS.get(library, "o"), "linestyle": "none", "color": "black"}
            if library == "biotopics":
                look |= {"linestyle": "-", "color": style.CATEGORY_COLOURS[5]}
            (handles[library],) = axes.plot(fits.seconds, fits.held_out, **look)
    figure.supxlabel("Seconds on one thread")
    figure.supylabel("Held-out log-likelihood (nats a token)")
    figure.legend(handles.values(), handles, loc="outside upper center", ncols=len(handles) or 1)
    return figure
