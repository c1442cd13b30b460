"""A table as LaTeX floats. It needs the packages booktabs and graphicx."""

import re
from collections.abc import Iterable

import pandas as pd
from pylatexenc.latexencode import unicode_to_latex

from biotopics.report.display import Column, arrange
from biotopics.tables import data_notes

ROWS_ON_A_PAGE = 45
CONTINUED = r"\addtocounter{table}{-1}\caption{Continued.}"
FLOAT = r"""\begin{table*}
\centering
%(caption)s
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
\begin{tabular}{%(alignment)s}
\toprule
%(header)s
\midrule
%(rows)s
\bottomrule
\end{tabular}}
\end{table*}
"""


def to_latex(table: pd.DataFrame, title: str) -> str:
    """The table as the report shows it: one float a page, with its data notes in the caption."""
    display = arrange(table)
    sentences = [re.sub(r"^Table \d+\. ", "", title), *data_notes(table)]  # LaTeX numbers it
    if display.n_shown < display.n_rows:
        sentences.append(f"{display.n_shown} of {display.n_rows:,} rows")
    caption = _escape(" ".join(sentence.rstrip(".") + "." for sentence in sentences))
    rows = [_row(cells) for cells in zip(*map(_cells, display.columns), strict=True)]
    wraps = any(column.is_long for column in display.columns)
    per_page = ROWS_ON_A_PAGE // 3 if wraps else ROWS_ON_A_PAGE
    floats = [
        FLOAT
        % {
            "caption": CONTINUED if start else rf"\caption{{{caption}}}",
            "alignment": "".join(map(_alignment, display.columns)) or "l",
            "header": _row([column.heading for column in display.columns] or ["No rows"]),
            "rows": "\n".join(rows[start : start + per_page]),
        }
        for start in range(0, max(len(rows), 1), per_page)
    ]
    return "% Needs \\usepackage{booktabs,graphicx}\n" + "".join(floats)


def _cells(column: Column) -> list[str]:
    pairs = zip(column.values, column.spreads, strict=True)
    return [f"{value} {spread}".strip() for value, spread in pairs]


def _alignment(column: Column) -> str:
    if column.is_number:
        return "r"
    return "p{18em}" if column.is_long else "l"


def _row(cells: Iterable[str]) -> str:
    # The empty group keeps a first cell such as "[x]" from being read as the last row's option.
    return "{}" + " & ".join(map(_escape, cells)) + r" \\"


def _escape(text: str) -> str:
    latex = unicode_to_latex(text, unknown_char_policy="keep", unknown_char_warning=False)
    return latex.replace("|", r"\textbar{}")
