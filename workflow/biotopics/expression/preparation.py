"""From one data set's entry in the config to its counts, with labels and groups."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from anndata import AnnData

from biotopics.errors import InputError, some
from biotopics.expression import sample_sheet
from biotopics.expression.changes import Changes
from biotopics.expression.readers import read_files
from biotopics.expression.readers.options import ReadOptions
from biotopics.expression.readers.r_data import as_text
from biotopics.reading.rows import cell_text

Entry = Mapping[str, Any]
ROLES = ("label", "group")


def prepare_counts(
    entry: Entry, paths: list[Path], sheet_path: Path | None, changes: Changes
) -> AnnData:
    """Read the files, annotate the samples, and keep the samples and genes that are asked for.

    obs has `label` and `group` only where the entry names them. A sample without a label has a
    missing value there; one without a group is a group of its own.
    """
    sheet = None
    if sheet_path is not None:
        sheet = sample_sheet.read_sample_sheet(sheet_path, entry.get("sample_table"))
    counts = read_files(paths, _read_options(entry, sheet), changes)

    samples = counts.obs
    if sheet_path is not None and sheet is not None:
        if entry.get("match_by") == "order":
            rows = sample_sheet.match_by_order(sheet_path, sheet, samples)
        else:
            column = entry.get("sample_column")
            rows = sample_sheet.match_by_name(sheet_path, sheet, samples, column, changes)
        samples = _with_columns(samples.set_axis(rows.index), rows)
    source = sheet_path or paths[0]
    samples = _with_columns(samples, _extract(entry, "sample_pattern", samples.index.to_series()))
    samples = _with_columns(samples, _extract(entry, "file_pattern", counts.obs["count_file"]))

    genes = _wanted_genes(entry, paths[0], counts.var_names, changes)
    matrix = counts.X if genes.all() else counts.X[:, genes]
    kept = _in_subset(entry, source, samples, changes)
    is_empty = kept & (matrix.getnnz(axis=1) == 0)
    changes.add("sample", samples.index[is_empty], "dropped", "it has no counts")
    kept &= ~is_empty
    if not kept.any():
        raise InputError(f"{paths[0]}: no sample has any counts. Check the file and `genes`.")
    samples = _assign_roles(entry, source, samples[kept], changes)
    return AnnData(matrix if kept.all() else matrix[kept], _storable(samples), counts.var[genes])


def _read_options(entry: Entry, sheet: pd.DataFrame | None) -> ReadOptions:
    asked_for = [entry[role] for role in ROLES if entry.get(role)] + list(entry.get("subset", {}))
    return ReadOptions(
        genes_in=entry.get("genes_in"),
        matrix=entry.get("matrix"),
        gene_column=entry.get("gene_column"),
        decimal=entry.get("decimal"),
        sample_names=() if sheet is None else set(sheet.to_numpy().ravel()) - {""},
        annotation_columns=[*entry.get("annotation_columns", []), *asked_for],
    )


def _with_columns(samples: pd.DataFrame, more: pd.DataFrame) -> pd.DataFrame:
    return samples.assign(**{column: more[column].to_numpy() for column in more})


def _extract(entry: Entry, key: str, names: pd.Series) -> pd.DataFrame:
    """A column for each named group of the entry's regular expression."""
    if not entry.get(key):
        return pd.DataFrame()
    where = f"Data set {entry['name']!r}: `{key}`"
    try:
        pattern = re.compile(entry[key])
    except re.error as error:
        raise InputError(f"{where} is not a regular expression ({error}). Correct it.") from error
    if not pattern.groupindex:
        raise InputError(f"{where} names no column. Write a group such as (?P<organ>[^_]+).")
    if unmatched := [name for name in names.unique() if not pattern.search(name)]:
        raise InputError(f"{where} does not match {some(unmatched)}. Widen it or rename them.")
    return names.str.extract(pattern)[list(pattern.groupindex)]


def _text_column(source: Path, samples: pd.DataFrame, name: str, key: str) -> pd.Series:
    column = sample_sheet.column_named(source, samples, name, key)
    return as_text(samples[[column]])[column]


def _in_subset(entry: Entry, source: Path, samples: pd.DataFrame, changes: Changes) -> np.ndarray:
    kept = np.ones(len(samples), dtype=bool)
    for name, wanted in entry.get("subset", {}).items():
        values = _text_column(source, samples, name, "subset")
        wanted = [cell_text(value) for value in wanted]
        if unknown := sorted(set(wanted) - set(values)):
            raise InputError(
                f"{source}: `subset` asks for {some(unknown)}, but column {name!r} holds "
                f"{some(values.unique(), 20)}. Correct it; quote values such as '007' and 'no'."
            )
        kept &= values.isin(wanted).to_numpy()
    if not kept.any():
        raise InputError(f"{source}: no sample meets every condition of `subset`. Loosen it.")
    changes.add("sample", samples.index[~kept], "dropped", "not in the subset")
    return kept


def _wanted_genes(entry: Entry, path: Path, names: pd.Index, changes: Changes) -> np.ndarray:
    wanted = pd.Index([str(gene) for gene in entry.get("genes", [])])
    if wanted.empty:
        return np.ones(len(names), dtype=bool)
    kept = names.isin(wanted)
    if kept.sum() < 2:
        raise InputError(
            f"{path}: has {kept.sum()} of the genes in `genes` ({some(wanted, 3)}). Spell them as "
            f"the file does ({some(names, 3)})."
        )
    changes.add("gene", wanted.difference(names), "not found", "in `genes`, but not in the counts")
    changes.add("gene", names[~kept], "dropped", "not in `genes`")
    return kept


def _assign_roles(
    entry: Entry, source: Path, samples: pd.DataFrame, changes: Changes
) -> pd.DataFrame:
    """Columns that happen to be called label or group step aside: edgeR's group is a class."""
    roles = {
        role: _text_column(source, samples, entry[role], role) for role in ROLES if entry.get(role)
    }
    samples = samples.rename(columns={role: f"{role}_in_file" for role in ROLES})
    if "label" in roles:
        labels = _renamed(source, roles["label"], entry.get("label_names", {}))
        changes.add("sample", labels.index[labels == ""], "not classified", "it has no label")
        samples["label"] = labels.mask(labels == "")
    if "group" in roles:
        # Donors D1 and d1 are joined: that can cost a little balance, but never a leak.
        groups = roles["group"].groupby(roles["group"].str.casefold()).transform("first")
        changes.add("sample", groups.index[groups == ""], "a group of its own", "it has no group")
        samples["group"] = groups.mask(groups == "", "sample " + groups.index.to_series())
    return samples


def _renamed(source: Path, labels: pd.Series, names: Mapping[str, str]) -> pd.Series:
    """Liver and liver are probably one class, but genotypes Aa and aa are two, so the user says."""
    labels = labels.map(lambda label: names.get(label, label))
    distinct = pd.Index(labels.unique())
    alike = distinct[distinct.str.casefold().duplicated(keep=False)]
    if not alike.isin(list(names.values())).all():
        raise InputError(
            f"{source}: the labels {some(alike)} differ only in letter case. Spell them one way, "
            "or list each under `label_names` with the name that it should have."
        )
    return labels


def _storable(samples: pd.DataFrame) -> pd.DataFrame:
    """HDF5 takes neither text mixed with missing values nor a slash in a column's name."""
    stored = samples.rename(columns=lambda name: str(name).replace("/", "|"))
    for column in stored.select_dtypes(["object", "string"]):
        stored[column] = stored[column].astype(object).map(str, "ignore").astype("category")
    return stored
