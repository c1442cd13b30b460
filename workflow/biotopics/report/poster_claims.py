"""The claims of Gupta's poster, from its three experiments and its takeaways.

They are judged on the poster's own features, CTM's λ and LDA's θ, by logistic regression at the
headline K. Our headline features, √θ, are shown as an aside.
"""

import math
from dataclasses import replace
from functools import partial

import pandas as pd

from biotopics.report.verdicts import Claim, Difference


def x_and_y_topics(topics: pd.DataFrame, model: str, at_least: int) -> list[Difference]:
    kinds = topics.loc[topics["model"] == model, "kind"]
    differences = []
    for kind in "XY":
        count = int((kinds == kind).sum())
        margin = count - (at_least - 1)  # a count is exact, so its interval is one point
        text = f"{count} of {len(kinds)}"
        differences.append(Difference(f"{kind} topics", margin, margin, margin, text))
    return differences


def x_against_y(pairs: pd.DataFrame) -> list[Difference]:
    """Unrelated topics already correlate negatively, so a claim must get below their level."""
    pairs = pairs[pairs["pair"] == "X-Y"]
    if pairs.empty:
        return [_untested("X-Y pairs", "none")]
    mean, unrelated = pairs["correlation"].mean(), pairs["unrelated"].iloc[0]
    text = f"{mean:.2f}, against {unrelated:.2f} for unrelated topics".replace("-", "−")
    return [Difference("mean correlation", -mean, unrelated - mean, -mean, text)]


def ctm_reaches_poster(table: pd.DataFrame) -> list[Difference]:
    rows = _headline(table)
    if not _poster_has_ctm_ahead(rows):
        return []
    target = rows["poster_accuracy"]["ctm"]

    def lead(name: str, method: str) -> Difference:
        value, low, high = rows.loc[method, ["accuracy", "accuracy_low", "accuracy_high"]] - target
        return Difference(f"{name} − {target:g}", value, low, high)

    return [lead("λ", "ctm_lambda"), replace(lead("√θ", "ctm"), is_aside=True)]


def ctm_above_lda(table: pd.DataFrame) -> list[Difference]:
    rows = _headline(table)
    return _lead_over_lda(rows) if _poster_has_ctm_ahead(rows) else []


def ctm_above_pca(table: pd.DataFrame) -> list[Difference]:
    rows = _headline(table)
    if not _poster_has_ctm_ahead(rows):
        return []
    aside = replace(accuracy_lead("√θ − PCA", rows.loc["ctm"], rows.loc["pca"]), is_aside=True)
    return [accuracy_lead("λ − PCA", rows.loc["ctm_lambda"], rows.loc["pca"]), aside]


def ctm_below_lda(table: pd.DataFrame) -> list[Difference]:
    rows = _headline(table)
    if _poster_has_ctm_ahead(rows):
        return []
    own, ours = _lead_over_lda(rows)
    return [own.reversed("θ − λ"), ours.reversed(ours.name)]


def original_above_reduced(table: pd.DataFrame) -> list[Difference]:
    rows = _headline(table)
    reduced = {"pca": "PCA", "lda_theta": "LDA's θ", "ctm_lambda": "CTM's λ"}
    return [
        accuracy_lead(f"over {name}", rows.loc["original"], rows.loc[method])
        for method, name in reduced.items()
    ]


def accuracy_lead(name: str, first: pd.Series, second: pd.Series) -> Difference:
    """One accuracy less another, with Newcombe's interval from the intervals of the two."""
    one, other = Difference.of("", first, "accuracy"), Difference.of("", second, "accuracy")
    value = one.value - other.value
    below = math.hypot(one.value - one.low, other.high - other.value)
    above = math.hypot(one.high - one.value, other.value - other.low)
    return Difference(name, value, value - below, value + above)


def not_tested(table: pd.DataFrame, reason: str) -> list[Difference]:
    """For a takeaway of the whole poster. It is listed once, with the second experiment."""
    return [_untested("not tested", reason)] if _poster_has_ctm_ahead(_headline(table)) else []


def _untested(name: str, text: str) -> Difference:
    return Difference(name, math.nan, math.nan, math.nan, text)


def _headline(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["headline"]].set_index("method")


def _poster_has_ctm_ahead(rows: pd.DataFrame) -> bool:
    """True of its experiment on varied classes, and false of the one on similar classes."""
    return bool(rows["poster_accuracy"]["ctm"] > rows["poster_accuracy"]["lda"])


def _lead_over_lda(rows: pd.DataFrame) -> list[Difference]:
    ours = Difference.of("both √θ", rows.loc["ctm"], "lead_over_lda")
    own = Difference.of("λ − θ", rows.loc["ctm_lambda"], "lead_over_lda")
    return [own, replace(ours, is_aside=True)]


_KIND = "with over half its weight on that chromosome's genes."
CLAIMS = (
    Claim(
        "LDA finds an X-chromosome topic and a Y-chromosome topic.",
        f"At least one topic of each kind, {_KIND}",
        "xy_topics",
        partial(x_and_y_topics, model="lda", at_least=1),
    ),
    Claim(
        "CTM finds several X-chromosome topics and several Y-chromosome topics.",
        f"At least two topics of each kind, {_KIND}",
        "xy_topics",
        partial(x_and_y_topics, model="ctm", at_least=2),
    ),
    Claim(
        "CTM's X and Y topics are negatively correlated.",
        "Their mean correlation is below −1/(K−1), that of unrelated topics. From there to zero "
        "is inconclusive.",
        "xy_correlations",
        x_against_y,
    ),
    Claim(
        "CTM features classify well where the classes vary widely.",
        "Accuracy of CTM's λ − the poster's accuracy.",
        "accuracy",
        ctm_reaches_poster,
    ),
    Claim(
        "Where the classes vary widely, CTM features beat LDA's.",
        "Accuracy of CTM's λ − LDA's θ; paired interval.",
        "accuracy",
        ctm_above_lda,
    ),
    Claim(
        "Where the classes vary widely, CTM features beat PCA's.",
        "Accuracy of CTM's λ − PCA; Newcombe's unpaired interval.",
        "accuracy",
        ctm_above_pca,
    ),
    Claim(
        "Where the classes are similar, CTM features do worse than LDA's.",
        "Accuracy of LDA's θ − CTM's λ; paired interval.",
        "accuracy",
        ctm_below_lda,
    ),
    Claim(
        "The original features beat every reduction.",
        "Accuracy of the original features − each of the three; Newcombe's unpaired intervals.",
        "accuracy",
        original_above_reduced,
    ),
    Claim(
        "CTM's topics and correlations appear to match biology.",
        "None: the poster judged by eye.",
        "accuracy",
        partial(not_tested, reason="see the topics' names and correlations below"),
    ),
    Claim(
        "CTM is slow beside LDA.",
        "None: speed belongs to an implementation.",
        "accuracy",
        partial(not_tested, reason="docs/performance.md has the times of ours"),
    ),
)
