"""Counts drawn from a correlated topic model, so that a fit can be checked against the truth."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse, special

CELLS_IN_A_PIECE = 20_000_000


class Planted(NamedTuple):
    """Simulated counts, and the topics and proportions that they were drawn from."""

    counts: sparse.csr_array
    components: np.ndarray
    doc_topic: np.ndarray


def random_topics(
    n_components: int, n_features: int, concentration: float = 0.1, seed: int = 0
) -> np.ndarray:
    """Draw topics × features from a Dirichlet; a lower concentration makes them more distinct."""
    rng = np.random.default_rng(seed)
    return rng.dirichlet(np.full(n_features, concentration), size=n_components)


def simulate_counts(
    components: np.ndarray,
    n_rows: int,
    length: float,
    *,
    mean: np.ndarray | list[float] | float = 0.0,
    covariance: ArrayLike = 4.0,
    overdispersion: float = 0.0,
    seed: int = 0,
) -> Planted:
    """Draw rows whose topic proportions are softmax(η), with η ~ Normal(mean, covariance).

    Parameters
    ----------
    components : topics × features, each row summing to 1.
    length : the expected number of tokens in a row. Counts are Poisson, so lengths vary.
    mean : a number, one value a topic, or rows × topics (to plant classes).
    covariance : topics × topics, or one variance for independent topics.
    overdispersion : d > 0 gives negative binomial counts, with variance m + d·m² at mean m.
    """
    rng = np.random.default_rng(seed)
    n_components = len(components)
    covariance = np.asarray(covariance, dtype=float)
    if covariance.ndim == 0:
        covariance = covariance * np.eye(n_components)
    eta = rng.multivariate_normal(np.zeros(n_components), covariance, size=n_rows) + mean
    doc_topic = special.softmax(eta, axis=1)
    pieces = _draw_pieces(length * doc_topic, components, overdispersion, rng)
    return Planted(sparse.vstack(list(pieces), format="csr"), components, doc_topic)


def _draw_pieces(
    topic_rates: np.ndarray, components: np.ndarray, overdispersion: float, rng: np.random.Generator
) -> Iterator[sparse.csr_array]:
    """Draw a few thousand rows at a time, so that the whole matrix is never dense."""
    n_features = components.shape[1]
    step = max(1, CELLS_IN_A_PIECE // n_features)
    for start in range(0, len(topic_rates), step):
        rates = topic_rates[start : start + step]
        fewer_tokens_than_cells = rates.sum() < len(rates) * n_features
        if fewer_tokens_than_cells and not overdispersion:
            yield _draw_tokens(rates, components, rng)
        else:
            yield _draw_cells(rates @ components, overdispersion, rng)


def _draw_tokens(
    topic_rates: np.ndarray, components: np.ndarray, rng: np.random.Generator
) -> sparse.csr_array:
    """Draw how many tokens each topic gives each row, then each token's feature."""
    n_rows, n_features = len(topic_rates), components.shape[1]
    rows, columns = [], []
    for topic, sizes in zip(components, rng.poisson(topic_rates).T, strict=True):
        rows.append(np.repeat(np.arange(n_rows, dtype=np.int32), sizes))
        features = np.repeat(
            np.arange(n_features, dtype=np.int32), rng.multinomial(sizes.sum(), topic)
        )
        columns.append(rng.permutation(features))
    places = np.concatenate(rows), np.concatenate(columns)
    ones = np.ones(len(places[0]), dtype=np.int32)
    return sparse.csr_array((ones, places), shape=(n_rows, n_features))


def _draw_cells(
    means: np.ndarray, overdispersion: float, rng: np.random.Generator
) -> sparse.csr_array:
    """Draw every count from a Poisson, whose mean is scattered by a gamma if overdispersed."""
    if overdispersion:
        means = means * rng.gamma(1 / overdispersion, overdispersion, size=means.shape)
    return sparse.csr_array(rng.poisson(means))
