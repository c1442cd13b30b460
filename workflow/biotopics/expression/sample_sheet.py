"""Read a sample sheet, and match its rows to the samples by name."""

from pathlib import Path

import pandas as pd

from biotopics.errors import InputError, some
from biotopics.expression.changes import Changes
from biotopics.expression.readers import headings
from biotopics.expression.readers.failures import reading
from biotopics.expression.readers.r_data import R_SUFFIXES, read_r_table
from biotopics.reading.rows import Row, read_rows, usual_width


def read_sample_sheet(path: Path, table: str | None = None) -> pd.DataFrame:
    """Every cell as text, so that sample 007 and label NA stay as they are spelt.

    `table` names the workbook's sheet or the R data frame, where the file has several.
    """
    with reading(path):
        if path.suffix.lower() in R_SUFFIXES:
            return read_r_table(path, table)
        rows = [row for row in read_rows(path, table) if not _is_comment(row)]
    rows = _from_the_header(rows)
    if len(rows) < 2:
        raise InputError(f"{path}: a sample sheet needs a header and a row for each sample.")

    header = [name.strip() or f"column {i + 1}" for i, name in enumerate(rows[0].cells)]
    if repeated := sorted({name for name in header if header.count(name) > 1}):
        raise InputError(f"{path}: two columns are headed {some(repeated)}. Rename one.")
    body = []
    for line, cells in rows[1:]:
        if len(cells) > len(header):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells under a header of {len(header)}. "
                "Give every column a heading, and quote text that holds the separator."
            )
        body.append([cell.strip() for cell in cells] + [""] * (len(header) - len(cells)))
    return pd.DataFrame(body, columns=header)


def _from_the_header(rows: list[Row]) -> list[Row]:
    """Skip titles: the header starts with a word such as "sample", or is the first full row."""
    width = usual_width(row.cells for row in rows)
    full = [i for i, row in enumerate(rows) if len(row.cells) >= width]
    for start in full[:2]:
        if headings.plain(rows[start].cells[0]) in headings.SAMPLE:
            return rows[start:]
    start = full[0] if full else 0
    if start > 0 and len(rows[start - 1].cells) == width - 1 > 1:
        line, cells = rows[start - 1]  # R writes no heading above its row names
        return [Row(line, ["row name", *cells]), *rows[start:]]
    return rows[start:]


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("# ")


def match_by_name(
    path: Path, sheet: pd.DataFrame, samples: pd.DataFrame, column: str | None, changes: Changes
) -> pd.DataFrame:
    """The sheet's row for each sample; a sample without one gets missing values.

    A sheet may name samples as the count files do, or by their count or alignment files.
    """
    columns = [column_named(path, sheet, column, "sample_column")] if column else sheet.columns
    aliases = [samples.index.to_series()]
    aliases += [samples[name] for name in ("alignment", "count_file") if name in samples]
    pairs = [(names, column) for names in aliases for column in columns]
    matches = [names.isin(sheet[column]).sum() for names, column in pairs]
    names, column = pairs[matches.index(max(matches))]
    if not max(matches):
        raise InputError(
            f"{path}: no column names any of the samples ({some(samples.index, 3)}). Spell them "
            "as the count files do, or set `match_by: order` if the counts carry no names."
        )
    for (other_names, other), count in zip(pairs, matches, strict=True):
        is_rival = other_names is names and count == max(matches)
        if is_rival and not sheet[other].equals(sheet[column]):
            raise InputError(
                f"{path}: the columns {column!r} and {other!r} both hold sample names, and they "
                "differ. Name the right one with `sample_column`."
            )

    sheet = sheet.drop_duplicates()
    names = _as_the_sheet_spells(names, sheet[column], changes)
    is_used = sheet[column].isin(names)
    used = sheet[is_used].set_index(column, drop=False)
    if used.index.has_duplicates:
        raise InputError(
            f"{path}: {some(used.index[used.index.duplicated()])} in column {column!r} has rows "
            "that differ. Keep one row a sample."
        )
    changes.add("sheet row", sheet.loc[~is_used, column], "ignored", "no counts have this name")
    unmatched = samples.index[~names.isin(used.index)]
    changes.add("sample", unmatched, "kept without annotations", "not in the sample sheet")
    return used.reindex(names).set_axis(samples.index)


def _as_the_sheet_spells(names: pd.Series, in_sheet: pd.Series, changes: Changes) -> pd.Series:
    """Pair left-over names that differ only in case or punctuation: R turns WT-1 into WT.1."""

    def by_loose_name(these: pd.Series, others: pd.Series) -> pd.Series:
        left_over = these[~these.isin(others)].drop_duplicates()
        loose = left_over.str.casefold().str.replace(r"[\W_]", ".", regex=True)
        return left_over.set_axis(loose)[~loose.duplicated(keep=False).to_numpy()]

    ours, theirs = by_loose_name(names, in_sheet).align(by_loose_name(in_sheet, names), "inner")
    changes.add("sample", ours, "matched", "the sample sheet differs only in case or punctuation")
    return names.map(dict(zip(ours, theirs, strict=True))).fillna(names) if len(ours) else names


def match_by_order(path: Path, sheet: pd.DataFrame, samples: pd.DataFrame) -> pd.DataFrame:
    """For counts without sample names, which then take those in the sheet's first column."""
    if len(sheet) != len(samples):
        raise InputError(
            f"{path}: has {len(sheet)} rows for {len(samples)} samples, so `match_by: order` "
            "cannot hold. Give one row a sample, in the order of the counts."
        )
    names = sheet.iloc[:, 0]
    return sheet.set_axis(list(names) if names.is_unique else samples.index)


def column_named(source: object, table: pd.DataFrame, name: str, key: str) -> str:
    """The heading that the config's `key` asks for, whatever its case."""
    column = headings.find(table.columns, [name])
    if column is None:
        raise InputError(
            f"{source}: `{key}` asks for a column {name!r}, but the samples have "
            f"{some(table.columns, 20)}. Correct the name, or add the column to a `sample_sheet`."
        )
    return column
