"""The tables behind Figures 2 and 3, from the runs of `likelihood.compare_inference`."""

import numpy as np
import pandas as pd


def learning_curves(runs: pd.DataFrame) -> pd.DataFrame:
    """Figure 2: the mean of each model's runs, and eq. 11 for Gibbs as a curve of its own."""
    by_iteration = runs.groupby(["dataset", "model", "iteration"], sort=False, as_index=False)
    curves = by_iteration.agg(
        log_likelihood=("log_likelihood", "mean"),
        sd=("log_likelihood", "std"),
        restarts=("restart", "size"),
        pooled=("pooled", "first"),
    )
    gibbs = curves[curves["model"] == "gibbs"]
    pooled = gibbs.assign(model="gibbs_pooled", log_likelihood=gibbs["pooled"], sd=np.nan)
    return pd.concat([curves, pooled]).drop(columns="pooled")


def final_likelihoods(runs: pd.DataFrame) -> pd.DataFrame:
    """Figure 3: every run at the last iteration."""
    last = runs[runs["iteration"] == runs["iteration"].max()]
    return last[["dataset", "model", "restart", "log_likelihood", "converged"]]
