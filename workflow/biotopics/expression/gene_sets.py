"""Read gene sets from GMT files and from tables of marker genes."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from biotopics.errors import InputError, some
from biotopics.reading.columns import read_columns
from biotopics.reading.sources import Source, open_source, text_lines

MARKER_COLUMNS = {
    "genes": (
        "official gene symbol",
        "gene symbol",
        "symbol",
        "gene",
        "genes",
        "marker",
        "markers",
    ),
    "term": ("cell type", "celltype", "cell name", "term", "gene set", "pathway", "cluster"),
}
ACCESSION = re.compile(r"[A-Za-z-]+[:_]?\d{3,}")
NO_DESCRIPTION = re.compile(r"|na|null|https?://.*", re.IGNORECASE)


def read_gene_sets(paths: Iterable[str | Path], genes: Iterable[str]) -> pd.DataFrame:
    """One row for each set (`source`, `term`) and each of `genes` in it (`gene`).

    Letter case is ignored, so that the human GAD1 of a marker table matches the mouse Gad1.
    """
    spellings = pd.DataFrame({"gene": list(genes)})
    spellings["folded"] = spellings["gene"].str.casefold()
    tables = []
    for path in map(Path, paths):
        is_gmt = path.name.lower().removesuffix(".gz").endswith(".gmt")
        with open_source(path) as source:
            pairs = list(_gmt_pairs(source) if is_gmt else _marker_pairs(source))
        members = pd.DataFrame(pairs, columns=["term", "member"])
        members["folded"] = members["member"].str.casefold()
        modelled = members.merge(spellings).assign(source=path.name)
        if modelled.empty:
            raise InputError(
                f"{path}: none of its genes ({some(members['member'], 3) or 'it lists none'}) is "
                f"among the modelled ones ({some(spellings['gene'], 3)}). Use gene sets with the "
                "same kind of names as the counts, or take this file out of `gene_sets`."
            )
        tables.append(modelled[["source", "term", "gene"]])
    return pd.concat(tables).drop_duplicates(ignore_index=True)


def _gmt_pairs(source: Source) -> Iterator[tuple[str, str]]:
    """A line is a name, a description and the genes. An accession gives way to its description."""
    for number, line in enumerate(text_lines(source), start=1):
        if line.startswith("#") or not line.strip():
            continue
        if "\t" not in line:
            raise InputError(
                f"{source.name}, line {number}: a GMT line is a name, a description and genes, "
                "with tabs between them, but this one has no tab. Save the file tab-separated."
            )
        name, description, *genes = (cell.strip().strip('"') for cell in line.split("\t"))
        described = ACCESSION.fullmatch(name) and not NO_DESCRIPTION.fullmatch(description)
        yield from ((description if described else name, gene) for gene in genes if gene)


def _marker_pairs(source: Source) -> Iterator[tuple[str, str]]:
    """A row is a term and a gene, or a term and a list of genes in one cell."""
    for line, row in read_columns(source, MARKER_COLUMNS, required="genes"):
        if row["genes"] and not row.get("term"):
            raise InputError(
                f"{source.name}, line {line}: these genes have no cell type. Give one in every "
                "row, in a column headed `cell type` or `term`."
            )
        yield from ((row["term"], gene) for gene in re.findall(r"[^\s,;|]+", row["genes"]))
