import numpy as np
import pandas as pd
import pytest
from scipy import stats

from biotopics.report.claims import judge_claims
from biotopics.report.paper_claims import likelihood_lead
from biotopics.report.poster_claims import accuracy_lead
from biotopics.report.verdicts import Difference, verdict
from biotopics.tables import write_table

ABOVE = Difference("a", 2, 1, 3)
SPANS = Difference("s", 1, -1, 3)
BELOW = Difference("b", -2, -3, -1)


@pytest.mark.parametrize(
    ("differences", "share", "expected"),
    [
        ([ABOVE, ABOVE], 1, "reproduced"),
        ([ABOVE, SPANS], 1, "inconclusive"),
        ([ABOVE, BELOW], 1, "not reproduced"),
        ([ABOVE] * 6 + [BELOW] * 2, 0.75, "reproduced"),
        ([ABOVE] * 5 + [SPANS] + [BELOW] * 2, 0.75, "inconclusive"),
        ([ABOVE] * 5 + [BELOW] * 3, 0.75, "not reproduced"),
        ([Difference("no interval", 1, np.nan, np.nan)], 1, "inconclusive"),
        ([ABOVE, Difference("aside", -2, -3, -1, is_aside=True)], 1, "reproduced"),
    ],
)
def test_the_verdict_follows_the_stated_rule(differences, share, expected):
    assert verdict(differences, share) == expected


def test_the_likelihood_interval_is_welchs():
    rng = np.random.default_rng(0)
    runs = {"cvb": rng.normal(-7, 0.01, 8), "gibbs": rng.normal(-7.1, 0.05, 8)}
    curves = pd.DataFrame(
        [(model, 10, values.mean(), values.std(ddof=1), 8) for model, values in runs.items()],
        columns=["model", "iteration", "log_likelihood", "sd", "restarts"],
    )
    lead = likelihood_lead(curves, "cvb", "gibbs", 10)
    expected = stats.ttest_ind(*runs.values(), equal_var=False).confidence_interval()
    assert (lead.low, lead.high) == pytest.approx(tuple(expected))


def test_the_accuracy_interval_is_newcombes():
    """Newcombe 1998, Statistics in Medicine 17:873, example (a): 56 of 70 against 48 of 80."""

    def row(right, total):
        low, high = stats.binomtest(right, total).proportion_ci(method="wilson")
        return pd.Series({"accuracy": right / total, "accuracy_low": low, "accuracy_high": high})

    lead = accuracy_lead("", row(56, 70), row(48, 80))
    assert (lead.low, lead.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def judged(folder, stem, table, studied=("d",)):
    write_table(table, folder / f"{stem}.tsv")
    claims = judge_claims([folder / f"{stem}.tsv"], studied)
    return dict(zip(claims["claim"], claims["verdict"], strict=True))


def with_interval(table, column, margin):
    ends = {f"{column}_low": table[column] - margin, f"{column}_high": table[column] + margin}
    return table.assign(**ends)


@pytest.mark.parametrize(("lead", "expected"), [(0.05, "reproduced"), (-0.05, "not reproduced")])
def test_a_link_claim_turns_with_the_results(tmp_path, lead, expected):
    tests = pd.DataFrame({"measure": ["accuracy", "average_precision"], "difference": lead})
    tests = with_interval(tests, "difference", 0.01).assign(dataset="d", first="cvb", second="plsa")
    verdicts = judged(tmp_path, "wilcoxon", tests)
    assert verdicts == {"CVB predicts protein links better than pLSA.": expected}
    assert judged(tmp_path, "wilcoxon", tests, studied=["other"]) == {}


def test_a_corpus_that_could_not_be_evaluated_has_no_link_claims(tmp_path):
    assert judged(tmp_path, "wilcoxon", pd.DataFrame({"dataset": ["d"], "remark": "small"})) == {}


@pytest.mark.parametrize(("lead", "expected"), [(-0.1, "reproduced"), (0.1, "not reproduced")])
def test_the_claim_on_similar_classes_is_judged_on_the_posters_features(tmp_path, lead, expected):
    table = pd.DataFrame(
        [
            ("original", 0.99, 0.93, None),
            ("pca", 0.8, 0.89, None),
            ("lda", 0.8, 0.83, None),
            ("ctm", 0.8 - lead, 0.69, -lead),
            ("lda_theta", 0.8, 0.83, None),
            ("ctm_lambda", 0.8 + lead, 0.69, lead),
        ],
        columns=["method", "accuracy", "poster_accuracy", "lead_over_lda"],
    ).assign(dataset="d", headline=True)
    table = with_interval(with_interval(table, "accuracy", 0.01), "lead_over_lda", 0.01)
    assert judged(tmp_path, "accuracy", table) == {
        "Where the classes are similar, CTM features do worse than LDA's.": expected,
        "The original features beat every reduction.": "reproduced",
    }


@pytest.mark.parametrize(
    ("correlation", "expected"),
    [(-0.6, "reproduced"), (-0.2, "inconclusive"), (0.1, "not reproduced")],
)
def test_a_negative_correlation_must_be_below_that_of_unrelated_topics(
    tmp_path, correlation, expected
):
    pairs = pd.DataFrame({"pair": ["X-Y", "X-X"], "correlation": [correlation, 0.9]})
    verdicts = judged(tmp_path, "xy_correlations", pairs.assign(dataset="d", unrelated=-1 / 3))
    assert list(verdicts.values()) == [expected]
