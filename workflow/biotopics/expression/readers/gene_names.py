"""From a file's features to genes: drop what is no gene, and give each gene one name."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from biotopics.errors import InputError, some
from biotopics.expression.changes import Changes
from biotopics.expression.readers import headings

# HTSeq's tallies of unassigned reads (without the underscores before version 0.5.4), and STAR's.
TALLY = re.compile(
    r"__\w+|no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique"
    r"|N_(unmapped|multimapping|noFeature|ambiguous)"
)
MONTH = "(jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sept?|o[ck]t|nov|de[cz])"
DATE = re.compile(
    rf"\d\d?[-/. ]+{MONTH}\.?([-/ ]\d{{2,4}})?|{MONTH}[-/ ]\d\d"
    r"|\d{4}-\d\d-\d\d([ T][\d:]+)?|\d\d?[/.]\d\d?[/.]\d{2,4}|\d[.,]\d+E\+\d\d",
    re.IGNORECASE,
)
DAY_NUMBER = re.compile(r"(3[6-9]|4\d)\d{3}")  # a date in a cell formatted as a number
DAMAGE = "spreadsheet damage: a gene name such as MARCH1 or SEPT2 became a date or a number"
TWIN = " #"  # stands between a damaged name that occurs twice and its running number


def keep_genes(counts: AnnData, changes: Changes) -> AnnData:
    """Drop tallies of unassigned reads, totals, antibodies and the like."""
    names = counts.var_names
    is_tally = np.array([TALLY.fullmatch(name) is not None for name in names], dtype=bool)
    is_tally |= names.str.casefold().isin(headings.TOTAL | {"grand total"})
    changes.add("feature", names[is_tally], "dropped", "a tally of reads, not a gene")

    is_other = np.zeros(len(names), dtype=bool)
    column = headings.find(counts.var.columns, ["feature_type", "feature_types"])
    if column and "Gene Expression" in set(counts.var[column]):
        is_other = (counts.var[column] != "Gene Expression").to_numpy()
        changes.add("feature", names[is_other], "dropped", "its type is not Gene Expression")
    dropped = is_tally | is_other
    return counts[:, ~dropped].copy() if dropped.any() else counts


def name_genes(path: Path, counts: AnnData, gene_column: str | None, changes: Changes) -> AnnData:
    """Name genes by symbol where the file has one. Features that share a name are summed."""
    names = _symbols(path, counts.var, gene_column)
    if (names == "").any():
        position = int((names == "").argmax()) + 1
        raise InputError(f"{path}: gene number {position} has no name. Name it or remove it.")

    damaged = _is_damaged(names)
    changes.add("gene", names[damaged], "kept as it is spelt", DAMAGE)
    # MARC1 and MARCH1 both become 1-Mar, so equal damaged names are different genes.
    twins = damaged & names.duplicated(keep=False)
    names[twins] += TWIN + (names[twins].groupby(names[twins]).cumcount() + 1).astype(str)

    genes = pd.DataFrame({"gene_id": counts.var_names}, index=names.to_numpy())
    if column := headings.find(counts.var.columns, headings.CHROMOSOME):
        genes["chromosome"] = [_chromosome(value) for value in counts.var[column]]
    repeated = genes.index.duplicated()
    matrix = counts.X
    if repeated.any():
        changes.add("gene", genes.index[repeated], "summed", "the name is repeated")
        matrix = _sum_columns(matrix, pd.factorize(names)[0])
    return AnnData(matrix, obs=counts.obs, var=genes[~repeated])


def _symbols(path: Path, genes: pd.DataFrame, gene_column: str | None) -> pd.Series:
    identifiers = pd.Series(genes.index.str.strip())
    column = headings.find(genes.columns, [gene_column] if gene_column else headings.SYMBOL)
    if gene_column == "gene_id" and column is None:
        return identifiers
    if gene_column and column is None:
        raise InputError(
            f"{path}: the genes have no annotation {gene_column!r}. Set `gene_column` to one of "
            f"{some(['gene_id', *genes.columns])}."
        )
    if column is None:
        return identifiers
    symbols = pd.Series(genes[column].to_numpy(dtype=object)).fillna("").astype(str).str.strip()
    # One "NA" may be a gene (the fly has nan and na); several mark genes without a symbol.
    is_placeholder = symbols.isin(["NA", "nan", "-", "N/A"]) & symbols.duplicated(keep=False)
    return symbols.mask((symbols == "") | is_placeholder, identifiers)


def _is_damaged(names: pd.Series) -> pd.Series:
    damaged = names.str.fullmatch(DATE)
    if names.str.isdigit().mean() < 0.1:  # otherwise numbers are Entrez identifiers
        damaged |= names.str.fullmatch(DAY_NUMBER)
    return damaged


def _chromosome(value: object) -> str:
    """featureCounts repeats the chromosome for each exon, as in "chrX;chrX"."""
    return re.sub("^chr", "", str(value).split(";")[0], flags=re.IGNORECASE)


def _sum_columns(matrix: sparse.csr_matrix, targets: np.ndarray) -> sparse.csr_matrix:
    values = matrix.data.astype(np.float64)
    shape = (matrix.shape[0], targets.max() + 1)
    summed = sparse.csr_matrix((values, targets[matrix.indices], matrix.indptr), shape=shape)
    summed.sum_duplicates()
    return summed
