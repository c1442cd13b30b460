"""Held-out likelihood, on tokens held out from within each row."""

from typing import Any

import numpy as np
from scipy import sparse

from biotopics.models.inputs import as_counts
from biotopics.models.kernels.predict import predict_non_zeros


def split_tokens(
    X: Any, fraction: float = 0.1, seed: int = 0
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """`(train, test)`, with each token of `X` in `test` with probability `fraction`.

    A fractional count's remainder stays in `train`.
    """
    counts = as_counts(X)
    test = counts.copy()
    test.data[:] = np.random.default_rng(seed).binomial(counts.data.astype(np.int64), fraction)
    return as_counts(counts - test), as_counts(test)


def token_probabilities(
    doc_topic: np.ndarray, components: np.ndarray, test: sparse.csr_array
) -> np.ndarray:
    """Σₖ θ_jk φ_kw for each stored entry (j, w) of the CSR matrix `test`, in its order."""
    if test.format != "csr" or test.shape != (len(doc_topic), components.shape[1]):
        raise ValueError("`test` must be a CSR matrix with the model's rows and features.")
    probabilities = np.empty(test.nnz)
    predict_non_zeros(
        np.ascontiguousarray(doc_topic, np.float64),
        np.ascontiguousarray(components.T, np.float64),
        test.indptr.astype(np.int64, copy=False),
        test.indices.astype(np.int32, copy=False),
        probabilities,
    )
    return probabilities


def log_likelihood(doc_topic: np.ndarray, components: np.ndarray, test: Any) -> float:
    """The mean log-probability of a token of `test`, in nats (the paper's eq. 13)."""
    test = sparse.csr_array(test)
    logs = np.log(token_probabilities(doc_topic, components, test))
    return float(np.average(logs, weights=test.data))
