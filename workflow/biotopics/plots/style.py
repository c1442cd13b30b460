"""The look that all figures share: sizes, fonts and colour-blind-safe colours."""

from typing import Any

import numpy as np
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Journal column widths in inches: 89 mm and 183 mm.
SINGLE_COLUMN = 3.5
DOUBLE_COLUMN = 7.2

# Okabe and Ito's colours. Expression LDA is fitted by CVB, so the two share one.
METHOD_COLOURS = {
    "gibbs": "#E69F00",
    "gibbs_averaged": "#8C5A00",
    "cvb": "#0072B2",
    "lda": "#0072B2",
    "plsa": "#009E73",
    "ctm": "#D55E00",
    "pca": "#CC79A7",
    "original": "#000000",
    "combined": "#56B4E9",
}
NEUTRAL = "#7F7F7F"
POSITIVE = "#B2182B"
NEGATIVE = "#2166AC"
SEQUENTIAL = "Blues"
DIVERGING = "RdBu_r"

# Paul Tol's muted colours, ordered so that neighbours differ in lightness as well as hue.
CATEGORY_COLOURS = (
    "#332288", "#DDCC77", "#117733", "#88CCEE", "#882255",
    "#44AA99", "#CC6677", "#999933", "#AA4499",
)  # fmt: skip
# Each further round of those colours is mixed with (grey level, share).
SHADES = ((1.0, 0.0), (1.0, 0.45), (0.0, 0.4), (1.0, 0.72))

RC_PARAMS: dict[Any, Any] = {
    "font.family": "DejaVu Sans",  # ships with matplotlib, so every machine draws the same
    "font.size": 7,
    "axes.titlesize": 8,
    "axes.titlelocation": "left",
    "figure.titlesize": 8,
    "figure.labelsize": 7,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.prop_cycle": cycler(color=CATEGORY_COLOURS),
    "axes.formatter.useoffset": False,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "lines.linewidth": 1.2,
    "lines.markersize": 3.5,
    "legend.frameon": False,
    "image.cmap": SEQUENTIAL,
    "image.interpolation": "nearest",
    "text.parse_math": False,  # a gene called $a_b$ is shown as it is spelt
    "pdf.fonttype": 42,  # TrueType, which drawing programs can edit
    "savefig.dpi": 200,
}


def new_figure(width: float = DOUBLE_COLUMN, height: float = 3.0) -> Figure:
    """An empty figure, sized in inches, whose layout keeps labels clear of each other."""
    return Figure(figsize=(width, height), layout="constrained")


def method_colour(method: str) -> str:
    """A method's colour in every figure; baselines are grey."""
    return METHOD_COLOURS.get(method, NEUTRAL)


def category_colours(n: int) -> list[str]:
    """Colours for `n` topics or labels. The first 36 all differ; after that they repeat."""
    palette = [
        to_hex((1 - share) * np.array(to_rgb(colour)) + share * grey)
        for grey, share in SHADES
        for colour in CATEGORY_COLOURS
    ]
    return [palette[index % len(palette)] for index in range(n)]


def shorten(label: object, width: int = 30) -> str:
    """Cut a label that would crowd out the plot."""
    text = str(label)
    return text if len(text) <= width else text[: width - 1] + "…"
