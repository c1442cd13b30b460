"""The claims of Aso and Eguchi's paper, from its sections 5 and 6."""

import math
from dataclasses import replace
from functools import partial

import pandas as pd
from scipy import special

from biotopics.names import method_name
from biotopics.report.verdicts import Claim, Difference

MEASURES = {"accuracy": "accuracy", "average_precision": "AP"}


def likelihood_lead(curves: pd.DataFrame, first: str, second: str, iteration: int) -> Difference:
    """One curve of Figure 2 less another, with Welch's interval over the restarts."""
    rows = curves[curves["iteration"] == iteration].set_index("model").loc[[first, second]]
    value = rows["log_likelihood"][first] - rows["log_likelihood"][second]
    # Eq. 11 pools all restarts into one number, which has no spread of its own.
    variances = (rows["sd"] ** 2 / rows["restarts"]).dropna()
    margin = math.nan
    if variances.sum() > 0:
        freedom = variances.sum() ** 2 / (variances**2 / (rows["restarts"] - 1)).sum()
        margin = special.stdtrit(freedom, 0.975) * math.sqrt(variances.sum())
    return Difference(f"iteration {iteration}", value, value - margin, value + margin)


def early_lead_of_cvb(curves: pd.DataFrame) -> list[Difference]:
    measured = set(curves["iteration"])
    return [likelihood_lead(curves, "cvb", "gibbs", at) for at in (10, 20) if at in measured]


def final_lead_over_cvb(curves: pd.DataFrame, model: str) -> list[Difference]:
    return [likelihood_lead(curves, model, "cvb", int(curves["iteration"].max()))]


def link_lead(tests: pd.DataFrame, first: str, second: str) -> list[Difference]:
    """One model less another in each measure, both at their best K."""
    return [
        Difference.of(MEASURES[row["measure"]], row, "difference")
        for _, row in _between(tests, first, second).iterrows()
    ]


def cvb_against_gibbs(tests: pd.DataFrame) -> list[Difference]:
    name = method_name("gibbs_averaged")
    averaged = [
        replace(lead, name=f"{lead.name} against {name}", is_aside=True)
        for lead in link_lead(tests, "cvb", "gibbs_averaged")
    ]
    return link_lead(tests, "cvb", "gibbs") + averaged


def sim2_lead(tests: pd.DataFrame) -> list[Difference]:
    return [
        Difference.of(f"{MEASURES[row['measure']]}, K = {row['first_k']:.0f}", row, "difference")
        for _, row in _between(tests, "sim2", "sim1").iterrows()
    ]


def _between(tests: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    # A corpus that could not be evaluated has a remark in place of these columns.
    if "first" not in tests:
        return tests.head(0)
    return tests[(tests["first"] == first) & (tests["second"] == second)]


_BEST_K = "at each model's best K, in both accuracy and AP; bootstrap over proteins."
CLAIMS = (
    Claim(
        "CVB's held-out likelihood is above Gibbs's from 10 to 20 iterations.",
        "CVB − Gibbs at iterations 10 and 20, both; Welch's interval over restarts.",
        "fig2_loglik",
        early_lead_of_cvb,
    ),
    Claim(
        "With enough iterations, a Gibbs run's held-out likelihood is above a CVB run's.",
        "Gibbs (last sample) − CVB at the last iteration; Welch's interval over restarts.",
        "fig2_loglik",
        partial(final_lead_over_cvb, model="gibbs"),
    ),
    Claim(
        "With enough iterations, Gibbs's likelihood by eq. 11 is above CVB's.",
        "Gibbs (all restarts pooled) − CVB at the last iteration; interval over CVB's restarts.",
        "fig2_loglik",
        partial(final_lead_over_cvb, model="gibbs_pooled"),
    ),
    Claim(
        "CVB predicts protein links better than Gibbs.",
        f"CVB − Gibbs (last sample) {_BEST_K}",
        "wilcoxon",
        cvb_against_gibbs,
    ),
    Claim(
        "CVB predicts protein links better than pLSA.",
        f"CVB − pLSA {_BEST_K}",
        "wilcoxon",
        partial(link_lead, first="cvb", second="plsa"),
    ),
    Claim(
        "Gibbs predicts protein links better than pLSA.",
        f"Gibbs (last sample) − pLSA {_BEST_K}",
        "wilcoxon",
        partial(link_lead, first="gibbs", second="plsa"),
    ),
    Claim(
        "Sim2 predicts protein links better than Sim1 in almost every test.",
        "Sim2 − Sim1 for CVB, in three quarters of the tests, as in the paper's Table 4 (6 of 8); "
        "bootstrap over proteins.",
        "wilcoxon",
        sim2_lead,
        share_needed=0.75,
    ),
)
