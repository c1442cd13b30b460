"""A table as a LaTeX float. It needs the packages booktabs and graphicx."""

import pandas as pd
from pylatexenc.latexencode import unicode_to_latex

from biotopics.report.display import Column, arrange
from biotopics.tables import data_notes

ROWS_ON_A_PAGE = 45
FLOAT = r"""%% Needs \usepackage{booktabs,graphicx}
\begin{table*}
\centering
\caption{%(caption)s}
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
    """The table's source, cut to one page, with its data notes in the caption."""
    display = arrange(table, ROWS_ON_A_PAGE)
    sentences = [title, *data_notes(table)]
    if display.n_shown < display.n_rows:
        sentences.append(f"{display.n_shown} of {display.n_rows:,} rows")
    cells = [_cells(column) for column in display.columns]
    return FLOAT % {
        "caption": _escape(" ".join(sentence.rstrip(".") + "." for sentence in sentences)),
        "alignment": "".join(map(_alignment, display.columns)) or "l",
        "header": _row([column.heading for column in display.columns] or ["No rows"]),
        "rows": "\n".join(_row(row) for row in zip(*cells, strict=True)),
    }


def _cells(column: Column) -> list[str]:
    pairs = zip(column.values, column.spreads, strict=True)
    cells = [f"{value} {spread}".strip() for value, spread in pairs]
    return [cell.replace("-", "−") for cell in cells] if column.is_number else cells


def _alignment(column: Column) -> str:
    if column.is_number:
        return "r"
    return "p{18em}" if column.is_long else "l"


def _row(cells: list[str] | tuple[str, ...]) -> str:
    # The empty group keeps a first cell such as "[x]" from being read as the last row's option.
    return "{}" + " & ".join(map(_escape, cells)) + r" \\"


def _escape(text: str) -> str:
    latex = unicode_to_latex(text, unknown_char_policy="keep", unknown_char_warning=False)
    return latex.replace("|", r"\textbar{}")
