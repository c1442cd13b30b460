"""From cross-validated predictions to accuracies, their intervals, and confusion counts."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import stats

METHODS = ["original", "pca", "lda", "ctm", "lda_theta", "ctm_lambda"]
HEADLINE_CLASSIFIER = "logistic"
# The poster's own features for each topic model: its numbers stand beside those rows too.
POSTER_METHOD = {"lda_theta": "lda", "ctm_lambda": "ctm"}
MAX_CLASSES_SHOWN = 60


def accuracy_table(
    predictions: pd.DataFrame, headline_k: int, poster: Mapping[str, float]
) -> pd.DataFrame:
    """One row for each method, K and classifier, with 95% intervals.

    `lead_over_lda` is paired: it compares the same samples, at the same K and classifier.
    """
    predictions = predictions.assign(correct=predictions["predicted"] == predictions["label"])
    by_run = predictions.groupby(["method", "k", "classifier"], dropna=False)
    runs = {key: run.set_index("sample") for key, run in by_run}
    rows = []
    for (method, k, classifier), run in runs.items():
        low, high = accuracy_interval(run["correct"], run["group"])
        row = {
            "method": method,
            "k": k,
            "classifier": classifier,
            "accuracy": run["correct"].mean(),
            "accuracy_low": low,
            "accuracy_high": high,
            "poster_accuracy": poster.get(POSTER_METHOD.get(method, method), np.nan),
            "balanced_accuracy": run.groupby("label")["correct"].mean().mean(),
            "largest_class_share": run["label"].value_counts(normalize=True).max(),
            "samples": len(run),
            "headline": classifier == HEADLINE_CLASSIFIER and (k == headline_k or pd.isna(k)),
            "converged": run["converged"].all(),
        }
        if rival := {"ctm": "lda", "ctm_lambda": "lda_theta"}.get(method):
            row |= _lead(run, runs[rival, k, classifier])
        rows.append(row)
    table = pd.DataFrame(rows)
    table["method"] = pd.Categorical(table["method"], METHODS)
    return table.sort_values(["classifier", "method", "k"], ignore_index=True)


def headline_table(accuracy: pd.DataFrame) -> pd.DataFrame:
    """The poster's two tables: one row a method, at the K that the config fixed beforehand."""
    columns = ["method", "k", "accuracy", "accuracy_low", "accuracy_high", "poster_accuracy"]
    return accuracy[accuracy["headline"]].filter(["dataset", *columns, "converged"])


def accuracy_interval(correct: pd.Series, groups: pd.Series) -> tuple[float, float]:
    """Wilson's interval, for the number of independent samples that the groups amount to."""
    accuracy, n_groups = correct.mean(), groups.nunique()
    variance = _variance_of_mean(correct, groups)
    n = min(len(correct), accuracy * (1 - accuracy) / variance) if variance > 1e-15 else n_groups
    z = stats.t.ppf(0.975, n_groups - 1)
    centre = accuracy + z**2 / (2 * n)
    reach = z * np.sqrt(accuracy * (1 - accuracy) / n + z**2 / (4 * n**2))
    low, high = np.clip(np.array([centre - reach, centre + reach]) / (1 + z**2 / n), 0, 1)
    return float(low), float(high)


def _lead(run: pd.DataFrame, rival: pd.DataFrame) -> dict[str, float]:
    gain = run["correct"].astype(float) - rival["correct"].loc[run.index]
    error = np.sqrt(_variance_of_mean(gain, run["group"]))
    reach = stats.t.ppf(0.975, run["group"].nunique() - 1) * error
    lead = gain.mean()
    return {
        "lead_over_lda": lead,
        "lead_over_lda_low": lead - reach,
        "lead_over_lda_high": lead + reach,
    }


def _variance_of_mean(values: pd.Series, groups: pd.Series) -> float:
    """The cluster-robust estimate: samples of one group may err together."""
    residuals = (values - values.mean()).groupby(groups).sum()
    n_groups = len(residuals)
    return float((residuals**2).sum() / len(values) ** 2 * n_groups / (n_groups - 1))


def confusion_table(predictions: pd.DataFrame, headline_k: int) -> pd.DataFrame:
    """How often each label was predicted as each other, by the headline's LDA and CTM features."""
    chosen = predictions[
        predictions["method"].isin(["lda", "ctm"])
        & (predictions["k"] == headline_k)
        & (predictions["classifier"] == HEADLINE_CLASSIFIER)
    ].copy()
    sizes = chosen["label"].value_counts()
    if len(sizes) > MAX_CLASSES_SHOWN:
        shown = sizes.index[: MAX_CLASSES_SHOWN - 1]
        rest = f"({len(sizes) - len(shown)} smaller classes)"
        for column in ("label", "predicted"):
            chosen[column] = chosen[column].where(chosen[column].isin(shown), rest)
    cells = chosen.groupby(["method", "k", "label", "predicted"]).size()
    table = cells.rename("samples").reset_index()
    class_sizes = table.groupby(["method", "label"])["samples"].transform("sum")
    return table.assign(share=table["samples"] / class_sizes)
