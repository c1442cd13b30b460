"""Estimate each row's topic weights from its own counts, in the same way for any model's topics."""

import numpy as np
from scipy import sparse

STEPS = 60
PSEUDO_COUNT = 0.5
CELLS_PER_BLOCK = 100_000


def own_weights(components: np.ndarray, counts: sparse.csr_array) -> np.ndarray:
    """Rows × topics: each row's tokens from each topic, by EM under a prior that favours none.

    A model's `transform` will not do for checks on that model. It brings in the model's prior, and
    it reads absent columns as zeros. Here `components` and `counts` may hold only some of the
    features.
    """
    topics = np.maximum(components, 1e-20).astype(np.float32)
    step = max(1, CELLS_PER_BLOCK // counts.shape[1])
    blocks = (counts[start : start + step] for start in range(0, counts.shape[0], step))
    weights = [_fit_block(topics, block.toarray().astype(np.float32)) for block in blocks]
    return np.vstack(weights).astype(np.float64)


def _fit_block(topics: np.ndarray, counts: np.ndarray) -> np.ndarray:
    masses = topics.sum(axis=1)
    # The prior's mean is an equal share of the row, so a topic with no mass here stays at that.
    equal_share = (counts.sum(axis=1, keepdims=True) + 1) / masses.sum()
    weights = np.repeat(equal_share, len(topics), axis=1)
    for _ in range(STEPS):
        tokens = weights * ((counts / (weights @ topics)) @ topics.T)
        weights = (tokens + PSEUDO_COUNT) / (masses + PSEUDO_COUNT / equal_share)
    return weights
