"""CTM's prior on a row's topic proportions, and its M-step."""

from typing import Self

import numpy as np

from biotopics.models.kernels.mixture import FLOOR
from biotopics.models.kernels.proportions import Gaussian
from biotopics.models.kernels.vector import padded, padded_zeros


def moments(mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """Σ_d E[(1, η)(1, η)ᵀ] over some rows. These add up, and are all that the M-step needs."""
    augmented = np.empty((len(mean), 1 + mean.shape[1]))
    augmented[:, 0], augmented[:, 1:] = 1, mean
    sums = augmented.T @ augmented
    diagonal = np.einsum("kk->k", sums)
    diagonal[1:] += np.einsum("dk->k", variance, dtype=np.float64)
    return sums


def centred(covariance: np.ndarray) -> np.ndarray:
    """The covariance of η less its mean over topics, which is all that the data can show."""
    rows_centred = covariance - covariance.mean(axis=0)
    return rows_centred - rows_centred.mean(axis=1, keepdims=True)


class LogisticNormal:
    """η ~ Normal(μ, Σ).

    A constant added to η changes no proportion, so μ sums to zero, and Σ has variance 1 along that
    direction and no covariance with it.
    """

    def __init__(self, mean: np.ndarray, covariance: np.ndarray) -> None:
        n_topics = len(mean)
        self.mean, self.covariance = mean, covariance
        precision = np.linalg.inv(covariance)
        self._log_determinant = -np.linalg.slogdet(covariance).logabsdet
        self._trace = np.trace(precision)
        width = padded(n_topics)
        # With these ones the padding rests at λ = 0 and ν² = 1, where it adds nothing.
        self.padded = Gaussian(
            mean=padded_zeros(width),
            precision=padded_zeros(width, width),
            diagonal=np.ones(width, np.float32),
            curvature=np.ones(width, np.float32),
            topics=np.arange(width, dtype=np.int32),
        )
        self.padded.mean[:n_topics] = mean
        self.padded.diagonal[:n_topics] = precision.diagonal()
        precision -= 1 / n_topics
        self.padded.precision[:n_topics, :n_topics] = precision
        self.padded.curvature[:n_topics] = np.abs(precision).sum(axis=1) + FLOOR

    @classmethod
    def from_moments(cls, sums: np.ndarray) -> Self:
        """The poster's M-step, with one more row of unit variance to keep Σ invertible."""
        n_rows, n_topics = sums[0, 0], len(sums) - 1
        mean = sums[0, 1:] / n_rows
        scatter = sums[1:, 1:] - n_rows * np.outer(mean, mean) + np.eye(n_topics)
        return cls(mean - mean.mean(), centred(scatter) / (n_rows + 1) + 1 / n_topics)

    def shared_terms(self, n_rows: int) -> float:
        """The part of the bound that depends on no row, the added row's included."""
        added_row = self._log_determinant - self._trace + len(self.mean)
        return float(n_rows * self._log_determinant + added_row) / 2
