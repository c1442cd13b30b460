"""A fitted model's probability of given (row, feature) pairs."""

import numpy as np

from biotopics.models.kernels.jit import kernel


@kernel
def predict_non_zeros(
    theta: np.ndarray, phi: np.ndarray, starts: np.ndarray, columns: np.ndarray, out: np.ndarray
) -> None:
    """out[i] = Σₖ θ[j, k]·φ[w, k] for entry i = (j, w) of a CSR matrix."""
    for j in range(len(theta)):
        for entry in range(starts[j], starts[j + 1]):
            w = columns[entry]
            probability = 0.0
            for k in range(theta.shape[1]):
                probability += theta[j, k] * phi[w, k]
            out[entry] = probability
