"""Which way round a matrix lies. A wrong guess would pass every later check, so none is made."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from biotopics.errors import InputError, some
from biotopics.expression.changes import Changes
from biotopics.expression.readers import headings
from biotopics.expression.readers.options import ReadOptions

# Database identifiers, and genes that nearly every vertebrate data set holds.
GENE_NAME = re.compile(
    r"ENS[A-Z]*[GT]\d{11}(\.\d+)?|FBgn\d{7}|WBGene\d{8}|AT[1-5CM]G\d{5}"
    r"|ACTB|GAPDH|B2M|EEF1A1|MALAT1|TP53|XIST|RP[LS]\d{1,2}",
    re.IGNORECASE,
)


def genes_are_rows(
    path: Path,
    rows: pd.Index,
    columns: pd.Index,
    declared: str | None,
    options: ReadOptions,
    changes: Changes,
) -> bool:
    """Settle the orientation by the first evidence that points one way, and record it.

    `declared` is "rows" or "columns" where the file's own headings say where the genes are.
    """
    samples = list(options.sample_names)
    by_sheet = _larger(columns.isin(samples).mean(), rows.isin(samples).mean())
    by_names = _larger(_count_gene_names(rows), _count_gene_names(columns))
    evidence = [
        (options.genes_in, "set by genes_in"),
        (by_sheet, "the sample sheet names the other side"),
        (by_names, "they include known gene names"),
        (declared, "the file's headings say so"),
    ]
    for side, reason in evidence:
        if side is not None:
            changes.add("file", [path.name], f"read with genes in {side}", reason)
            return side == "rows"
    raise InputError(
        f"{path}: cannot tell whether the genes are the rows ({some(rows, 3)}) or the columns "
        f"({some(columns, 3)}). Set `genes_in` to rows or columns, or give a `sample_sheet`."
    )


def _count_gene_names(names: pd.Index) -> int:
    return sum(GENE_NAME.fullmatch(name) is not None for name in names)


def _larger(for_rows: float, for_columns: float) -> str | None:
    """The side that the evidence clearly favours. Numbered genes and samples match on both."""
    if for_rows > 1.5 * for_columns:
        return "rows"
    return "columns" if for_columns > 1.5 * for_rows else None


def side_by_headings(row_headings: Iterable[str]) -> str | None:
    """Where the genes are, by the headings of the columns that name and describe the rows."""
    row_headings = list(row_headings)
    if headings.find(row_headings, (*headings.GENE, "length")):
        return "rows"
    return "columns" if headings.find(row_headings, headings.SAMPLE) else None
