"""The Dirichlet priors of Aso and Eguchi's LDA fits."""

from typing import Any


def paper_priors(k: int, alpha: float | None = None) -> dict[str, Any]:
    """An LDA estimator's parameters for β = 0.1, and α = 50/K unless another is given."""
    return {"doc_topic_prior": alpha or 50 / k, "topic_word_prior": 0.1}
