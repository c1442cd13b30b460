"""What the figures of expression topics share: a panel for each model, and the topics' labels."""

from collections.abc import Callable, Iterator

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biotopics.names import method_name
from biotopics.plots import style

LINE_INCHES = 0.105


def model_panels(
    table: pd.DataFrame, height: Callable[[pd.DataFrame], float], width: float = style.DOUBLE_COLUMN
) -> tuple[Figure, Iterator[tuple[Axes, pd.DataFrame]]]:
    """A figure with one titled panel for each model, and each panel with its model's rows.

    `height` gives a panel's inches from those rows, so that a panel grows with its topics.
    """
    models = [rows for _, rows in table.groupby("model", sort=False)]
    heights = [height(rows) for rows in models]
    figure = style.new_figure(width, sum(heights))
    parts = figure.subfigures(len(models), squeeze=False, height_ratios=heights, hspace=0)
    panels = [part.subplots() for part in parts.flat]
    for axes, rows in zip(panels, models, strict=True):
        axes.set_title(f"{rows['dataset'].iloc[0]}: {method_name(rows['model'].iloc[0])}")
    return figure, zip(panels, models, strict=True)


def topic_labels(rows: pd.DataFrame) -> dict[int, str]:
    """Each topic's number and name, in the order of the numbers."""
    names = dict(zip(rows["topic"], rows["name"], strict=True))
    if "other_name" in rows:
        names.update(zip(rows["other_topic"], rows["other_name"], strict=True))
    return {topic: style.shorten(f"{topic} {names[topic]}", 36) for topic in sorted(names)}
