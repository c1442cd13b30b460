"""The vector operations agree with NumPy."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numba import njit

from biotopics.models.kernels import vector as v


@njit
def evaluate(x, whole, out):
    a = v.load(x, 0)
    v.prefetch(out, 0, 0)
    v.store(v.exp(a), out, 0, 0)
    v.store(v.log(v.load(out, 0, 0)), out, 1, 0)
    v.store(a < 1, out, 2, 0)
    v.store(max(min(a, 3), v.splat(-2.0)) * 2 - 1 / v.sqrt(v.load(whole, 0)), out, 3, 0)
    v.accumulate(a, out, 4, 0)
    return v.total(a), v.lane(a, 5)


@settings(derandomize=True, deadline=None)
@given(arrays(np.float32, v.LANES, elements=st.floats(-80, 80, width=32)))
def test_every_operation_equals_numpy(x):
    whole = np.arange(1, v.LANES + 1, dtype=np.int32)
    out = np.ones((5, v.LANES), np.float32)
    total, fifth = evaluate(x, whole, out)
    np.testing.assert_allclose(out[0], np.exp(x.astype(float)), rtol=5e-6)
    np.testing.assert_allclose(out[1], np.log(out[0].astype(float)), rtol=3e-7, atol=1e-7)
    np.testing.assert_array_equal(out[2], x < 1)
    np.testing.assert_allclose(total, x.sum(), atol=1e-3)
    np.testing.assert_allclose(out[3], np.clip(x, -2, 3) * 2 - whole**-0.5, atol=1e-6)
    np.testing.assert_array_equal(out[4], x + 1)
    assert fifth == x[5]


def test_padded_rows_start_on_cache_lines():
    array = v.padded_zeros(3, 17)
    assert array.shape == (3, 32)
    assert array.ctypes.data % 64 == 0
