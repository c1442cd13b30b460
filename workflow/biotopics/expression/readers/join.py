"""Join the samples of several files, gene by gene name."""

import os
import re
from pathlib import Path

import pandas as pd
from anndata import AnnData
from scipy import sparse

from biotopics.errors import InputError, some
from biotopics.expression.changes import Changes
from biotopics.expression.readers import headings
from biotopics.expression.readers.gene_names import TWIN

BARCODE = re.compile("[ACGT]{8}")
FORMAT_SUFFIXES = re.compile(
    r"([._](gz|txt|tsv|csv|tab|out|sf|xlsx|h5|h5ad|mtx|htseq|counts?|genes|results))+$",
    re.IGNORECASE,
)


def join_files(paths: list[Path], parts: list[AnnData], changes: Changes) -> AnnData:
    """Keep the genes that every file has: a gene that a file leaves out was not counted as 0."""
    samples = _name_samples(paths, [part.obs for part in parts])
    if len(parts) == 1:
        return AnnData(parts[0].X, obs=samples, var=parts[0].var)

    shared = parts[0].var_names
    shared = shared[~shared.str.contains(TWIN)]  # nothing says which of two 1-Mar is which
    for path, part in zip(paths, parts, strict=True):
        shared = shared[shared.isin(part.var_names)]
        if 2 * len(shared) < min(part.n_vars, parts[0].n_vars):
            raise InputError(
                f"{path}: its genes ({some(part.var_names, 3)}) have only {len(shared)} in common "
                f"with the files before it ({some(parts[0].var_names, 3)}). Join files that name "
                "genes the same way."
            )
    for part in parts:
        lost = part.var_names.difference(shared, sort=False)
        changes.add("gene", lost, "dropped", "not found in every file")
    matrices = [part.X[:, part.var_names.get_indexer(shared)] for part in parts]
    return AnnData(sparse.vstack(matrices, format="csr"), samples, parts[0].var.loc[shared])


def _name_samples(paths: list[Path], tables: list[pd.DataFrame]) -> pd.DataFrame:
    """One table of all the samples, each with a name of its own and the file it came from."""
    named = []
    for path, file, table in zip(paths, _distinct_names(paths), tables, strict=True):
        names = table.index
        if names.has_duplicates:
            raise InputError(
                f"{path}: the sample {some(names[names.duplicated()].unique())} occurs more than "
                "once. Give each sample its own name."
            )
        if len(names) == 1 and headings.plain(names[0]) in headings.COUNT:
            names = pd.Index([FORMAT_SUFFIXES.sub("", file)])
        named.append(table.set_axis(names).assign(count_file=file))
    samples = pd.concat(named).rename_axis(None)

    repeated = samples.index[samples.index.duplicated()]
    if not len(repeated):
        return samples
    if all(BARCODE.search(name) for name in repeated):  # runs draw on one stock of barcodes
        runs = samples["count_file"].str.replace(FORMAT_SUFFIXES, "", regex=True)
        return samples.set_axis(list(runs + ":" + samples.index))
    raise InputError(
        f"{some(samples.loc[repeated[0], 'count_file'])}: each has a sample {repeated[0]!r}. "
        "Rename it in one of the files, or leave the copy out."
    )


def _distinct_names(paths: list[Path]) -> list[str]:
    """The files' names or, where those repeat (a/quant.sf, b/quant.sf), the parts that differ."""
    if len({path.name for path in paths}) == len(paths):
        return [path.name for path in paths]
    root = os.path.commonpath([path.absolute() for path in paths])
    parts = [path.absolute().relative_to(root).parts for path in paths]
    while len({each[-1] for each in parts}) == 1 and min(map(len, parts)) > 1:
        parts = [each[:-1] for each in parts]
    return ["/".join(each) for each in parts]
