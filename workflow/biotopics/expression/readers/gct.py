"""GCT 1.2 and 1.3: a table under a version line and a line of sizes."""

from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from anndata import AnnData

from biotopics.errors import InputError
from biotopics.expression.changes import Changes
from biotopics.expression.readers.limits import check_size
from biotopics.expression.readers.options import ReadOptions
from biotopics.expression.readers.table import read_table_rows
from biotopics.reading.rows import read_rows


def read_gct(path: Path, options: ReadOptions, changes: Changes) -> AnnData:
    rows = read_rows(path)
    top = list(islice(rows, 3))
    if len(top) < 3 or top[0].cells[0].strip() not in ("#1.2", "#1.3"):
        raise InputError(f"{path}, line 1: a GCT file starts with #1.2 or #1.3. Export it again.")
    _, sizes, header = top
    # Version 1.2 states two sizes: it has one gene annotation and none for the samples.
    n_genes, n_samples, n_gene_fields, n_sample_fields = [*map(int, sizes.cells), 1, 0][:4]
    check_size(path, n_samples, n_genes)
    sample_fields = list(islice(rows, n_sample_fields))

    first_sample = 1 + n_gene_fields
    options = replace(options, genes_in="rows", annotation_columns=header.cells[:first_sample])
    counts = read_table_rows(path, chain([header], rows), options, changes)
    if counts.shape != (n_samples, n_genes):
        raise InputError(
            f"{path}, line {sizes.line}: promises {n_genes} genes and {n_samples} samples, but "
            f"the table has {counts.n_vars} and {counts.n_obs}. Check that it is not cut off."
        )
    for _, cells in sample_fields:
        counts.obs[cells[0]] = (cells[first_sample:] + [""] * n_samples)[:n_samples]
    return counts
