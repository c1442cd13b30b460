"""Read gene sets from GMT files and from tables of marker genes."""

import gzip
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from biotopics.errors import InputError
from biotopics.expression.changes import some
from biotopics.expression.readers import headings
from biotopics.expression.readers.failures import reading
from biotopics.expression.readers.rows import read_rows

GENE_HEADINGS = ("official gene symbol", *headings.SYMBOL, "gene", "genes", "marker", "markers")
TERM_HEADINGS = ("cell type", "cell name", "term", "gene set", "pathway", "cluster", "label")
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
        with reading(path):
            pairs = list(_gmt_pairs(path) if is_gmt else _marker_pairs(path))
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


def _gmt_pairs(path: Path) -> Iterator[tuple[str, str]]:
    """A line is a name, a description and the genes. An accession gives way to its description."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig") as file:
        for number, line in enumerate(file, start=1):
            if line.startswith("#") or not line.strip():
                continue
            if "\t" not in line:
                raise InputError(
                    f"{path}, line {number}: a GMT line is a name, a description and genes, with "
                    "tabs between them, but this one has no tab. Save the file tab-separated."
                )
            name, description, *genes = (cell.strip().strip('"') for cell in line.split("\t"))
            described = ACCESSION.fullmatch(name) and not NO_DESCRIPTION.fullmatch(description)
            yield from ((description if described else name, gene) for gene in genes if gene)


def _marker_pairs(path: Path) -> Iterator[tuple[str, str]]:
    """The header is the first row with both columns. A cell may list several genes."""
    rows = read_rows(path)
    for _, header in rows:
        term, gene = headings.find(header, TERM_HEADINGS), headings.find(header, GENE_HEADINGS)
        if term and gene:
            break
    else:
        raise InputError(
            f"{path}: no row has both a gene heading and a cell type or term heading. Head the two "
            "columns `gene` and `cell type`, or give a GMT file the suffix .gmt."
        )
    for _, cells in rows:
        row = dict(zip(header, cells, strict=False))
        if name := row.get(term, "").strip():
            yield from ((name, member) for member in re.findall(r"[^\s,;|]+", row.get(gene, "")))
