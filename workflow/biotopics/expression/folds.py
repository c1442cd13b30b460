"""Cut labelled samples into the folds that every method shares."""

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from biotopics.errors import InputError, some


def assign_folds(
    dataset: str, samples: pd.DataFrame, folds: int, max_samples: int, seed: int
) -> pd.DataFrame:
    """Each validated sample's row in the counts, name, label, group and fold.

    Folds are stratified by label, and a group is never split. Samples without a label are left
    out, and so is a random part of a data set that has more than `max_samples`.
    """
    names = samples.index.to_numpy()
    table = pd.DataFrame(
        {
            "row": np.arange(len(samples)),
            "sample": names,
            "label": samples["label"].to_numpy(dtype=object),
            "group": samples["group"].to_numpy(dtype=object) if "group" in samples else names,
        }
    ).dropna(subset="label")
    _check_classes(dataset, table, folds)
    table = _subsample(table, max_samples, folds, seed).reset_index(drop=True)
    _check_groups(dataset, table, folds)

    is_grouped = not table["group"].is_unique
    kind = StratifiedGroupKFold if is_grouped else StratifiedKFold
    splitter = kind(folds, shuffle=True, random_state=seed)
    splits = splitter.split(table, table["label"], table["group"] if is_grouped else None)
    table["fold"] = 0
    for fold, (_, test) in enumerate(splits, start=1):
        table.loc[test, "fold"] = fold
    _check_folds(dataset, table)
    return table


def _check_classes(dataset: str, table: pd.DataFrame, folds: int) -> None:
    sizes = table["label"].value_counts()
    if len(sizes) < 2:
        raise InputError(
            f"Data set {dataset!r}: classification needs two classes, and `label` gives "
            f"{some(sizes.index) or 'none'}. Choose another column, or set `classify: false`."
        )
    small = sizes[sizes < folds]
    if len(small):
        raise InputError(
            f"Data set {dataset!r}: {folds} folds need {folds} samples a class, but "
            f"{some(f'{label} ({size})' for label, size in small.items())} have fewer. Lower "
            "`classification: folds`, merge classes with `label_names`, leave them out with "
            "`subset`, or set `classify: false`."
        )


def _subsample(table: pd.DataFrame, max_samples: int, folds: int, seed: int) -> pd.DataFrame:
    """The same share of every class, but never too few of one for the folds."""
    if len(table) <= max_samples:
        return table
    by_label = table.sample(frac=1, random_state=seed).groupby("label")
    quota = by_label["row"].transform("size") * max_samples // len(table)
    is_kept = by_label.cumcount() < quota.clip(lower=folds)
    return table[is_kept.sort_index()]


def _check_groups(dataset: str, table: pd.DataFrame, folds: int) -> None:
    if table["group"].nunique() < folds:
        raise InputError(
            f"Data set {dataset!r}: {folds} folds need {folds} groups, and `group` gives only "
            f"{some(table['group'].unique())}. Lower `classification: folds`."
        )


def _check_folds(dataset: str, table: pd.DataFrame) -> None:
    spread = table.groupby("label")["fold"].nunique()
    if (spread < 2).any():
        raise InputError(
            f"Data set {dataset!r}: keeping each group together puts all of "
            f"{some(spread.index[spread < 2])} in one fold, so it could never be predicted. A "
            "class needs several groups: leave it out with `subset`, or set `classify: false`."
        )
