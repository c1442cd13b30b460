"""Random numbers that depend only on a seed and a position, never on which thread asks."""

import numpy as np

from biotopics.models.kernels.jit import inline

_GOLDEN, _MIX_1, _MIX_2 = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


@inline
def uniform(seed: int, position: int) -> np.float32:
    """Number `position` of the SplitMix64 stream `seed`, as a float32 strictly inside (0, 1)."""
    bits = np.uint64(seed) + np.uint64(position) * _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    odd = np.int32(bits >> np.uint64(40)) | np.int32(1)
    return np.float32(np.int32(odd)) * np.float32(2.0**-24)
