"""Sixteen float32 lanes as one value, for the loops that numba does not vectorise by itself.

Inside a kernel, vectors take `+ - * /`, `min`, `max` and `<` (which gives 1 or 0), with each other
and with numbers. LLVM maps them to AVX-512, AVX2 or NEON. Nothing here checks bounds or wraps a
negative index: rows are padded to whole vectors (`padded_zeros`), and kernels step by `LANES`.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import DTypeLike

from biotopics.models.kernels.jit import inline, intrinsic

LANES = 16
_BYTES = 4 * LANES
_INT = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTS = ir.VectorType(_INT, LANES)

Vector = Any  # exists only in compiled code
Emitter = Callable[..., ir.Value]


def padded(length: int) -> int:
    """`length`, rounded up to whole vectors."""
    return -(-length // LANES) * LANES


def padded_zeros(*shape: int, dtype: DTypeLike = np.float32) -> np.ndarray:
    """Zeros whose last axis is padded to whole vectors, each on a cache line of its own."""
    shape = (*shape[:-1], padded(shape[-1]))
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _BYTES, np.uint8)
    start = -memory.ctypes.data % _BYTES
    return memory[start : start + size].view(dtype).reshape(shape)


class VectorType(types.Type):
    """numba's type for a vector."""


_vector = VectorType("Vector")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: VectorType) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _call(builder: ir.IRBuilder, name: str, result: ir.Type, *args: ir.Value) -> ir.Value:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def _shuffle(builder: ir.IRBuilder, vector: ir.Value, lanes: list[int]) -> ir.Value:
    """The given lanes of `vector`, where lane `LANES` is zero."""
    return builder.shuffle_vector(vector, _FLOATS(0.0), _INTS(lanes))


def _as_vectors(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> list[ir.Value]:
    """The arguments, with each number copied to all lanes."""
    vectors = []
    for value, kind in zip(args, signature.args, strict=True):
        if kind != _vector:
            number = context.cast(builder, value, kind, types.float32)
            first = builder.insert_element(_FLOATS(None), number, _INT(0))
            value = _shuffle(builder, first, [0] * LANES)
        vectors.append(value)
    return vectors


def _lower(emit: Emitter) -> Emitter:
    return lambda context, builder, signature, args: emit(
        builder, *_as_vectors(context, builder, signature, args)
    )


def _operation(result: types.Type) -> Callable[[Emitter], Any]:
    """Turns `emit(builder, x)` into a function of one vector that kernels can call."""
    return lambda emit: intrinsic(lambda _, x: (result(x), _lower(emit)))


def _overload(function: Callable[..., Any], emit: Emitter) -> None:
    """Gives a binary operator its meaning for vectors."""
    type_callable(function)(lambda _: lambda x, y: _vector if _vector in (x, y) else None)
    for pair in (VectorType, VectorType), (VectorType, types.Number), (types.Number, VectorType):
        lower_builtin(function, *pair)(_lower(emit))


def _arithmetic(name: str) -> Emitter:
    return lambda builder, x, y: getattr(builder, name)(x, y, flags=["contract"])


def _choice(test: str) -> Emitter:
    return lambda builder, x, y: builder.select(builder.fcmp_ordered(test, x, y), x, y)


for _name, _instruction in ("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv"):
    _overload(getattr(operator, _name), _arithmetic(_instruction))
    _overload(getattr(operator, f"i{_name}"), _arithmetic(_instruction))
_overload(min, _choice("<"))
_overload(max, _choice(">"))
_overload(operator.lt, lambda b, x, y: b.uitofp(b.fcmp_ordered("<", x, y), _FLOATS))


def _address(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
    """The address named by the last two arguments: a C-ordered array, and an index into it."""
    array_type, index_types = signature.args[-2:]
    array = context.make_array(array_type)(context, builder, args[-2])
    index = [
        context.cast(builder, value, kind, types.intp)
        for value, kind in zip(cgutils.unpack_tuple(builder, args[-1]), index_types, strict=True)
    ]
    return cgutils.get_item_pointer(context, builder, array_type, array, index)


def _is_element(array: Any, index: tuple[Any, ...], *dtypes: types.Type) -> bool:
    return array.layout == "C" and array.ndim == len(index) and array.dtype in dtypes


@intrinsic
def load(_: Any, array: Any, *index: Any) -> Any:
    """`load(array, i, k)` is `array[i, k : k + LANES]`, of float32 or whole numbers."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        address = _address(context, builder, signature, args)
        if array.dtype == types.float32:
            return builder.load(builder.bitcast(address, _FLOATS.as_pointer()), align=4)
        wholes = ir.VectorType(ir.IntType(array.dtype.bitwidth), LANES)
        counts = builder.load(builder.bitcast(address, wholes.as_pointer()), align=2)
        return (builder.sitofp if array.dtype.signed else builder.uitofp)(counts, _FLOATS)

    if not _is_element(array, index, types.float32, types.int32, types.uint16):
        return None
    return _vector(array, types.StarArgTuple.from_types(index)), emit


@intrinsic
def store(_: Any, vector: Any, array: Any, *index: Any) -> Any:
    """`store(x, array, i, k)` is `array[i, k : k + LANES] = x`."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args)
        builder.store(args[0], builder.bitcast(address, _FLOATS.as_pointer()), align=4)

    if not _is_element(array, index, types.float32):
        return None
    return types.none(_vector, array, types.StarArgTuple.from_types(index)), emit


@intrinsic
def accumulate(_: Any, vector: Any, array: Any, *index: Any) -> Any:
    """`accumulate(x, array, i, k)` is `array[i, k : k + LANES] += x`."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, args), _FLOATS.as_pointer())
        added = _arithmetic("fadd")(builder, builder.load(address, align=4), args[0])
        builder.store(added, address, align=4)

    if not _is_element(array, index, types.float32):
        return None
    return types.none(_vector, array, types.StarArgTuple.from_types(index)), emit


@intrinsic
def prefetch(_: Any, array: Any, *index: Any) -> Any:
    """Starts to bring `array[index]` into the cache."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, args), cgutils.voidptr_t)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))

    return types.none(array, types.StarArgTuple.from_types(index)), emit


@intrinsic
def transpose(_: Any, square: Any) -> Any:
    """Transposes a `LANES` × `LANES` array in place, by four perfect shuffles of its rows."""
    half = LANES // 2
    zips = [_INTS([low + i // 2 + i % 2 * LANES for i in range(LANES)]) for low in (0, half)]

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        data = context.make_array(square)(context, builder, args[0]).data
        first = builder.bitcast(data, _FLOATS.as_pointer())
        addresses = [builder.gep(first, [_INT(i)]) for i in range(LANES)]
        rows = [builder.load(address, align=4) for address in addresses]
        for _ in range(4):
            pairs = zip(rows[:half], rows[half:], strict=True)
            rows = [builder.shuffle_vector(*pair, lanes) for pair in pairs for lanes in zips]
        for row, address in zip(rows, addresses, strict=True):
            builder.store(row, address, align=4)

    return types.none(square), emit


@intrinsic
def lane(_: Any, vector: Any, index: Any) -> Any:
    """`vector[index]`."""
    return types.float32(_vector, index), lambda _c, builder, _s, a: builder.extract_element(*a)


@intrinsic
def uniforms(_: Any, seed: Any, position: Any) -> Any:
    """Sixteen numbers of the SplitMix64 stream `seed`, from `position`, strictly inside (0, 1).

    They depend on nothing else, so it does not matter which thread asks, or when.
    """
    longs = ir.VectorType(ir.IntType(64), LANES)

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        step = 0x9E3779B97F4A7C15
        first = builder.add(args[0], builder.mul(args[1], args[1].type(step)))
        bits = builder.insert_element(longs(None), first, _INT(0))
        bits = builder.shuffle_vector(bits, bits, _INTS(0))
        bits = builder.add(bits, longs([i * step % 2**64 for i in range(LANES)]))
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
            bits = builder.mul(builder.xor(bits, builder.lshr(bits, longs(shift))), longs(factor))
        odd = builder.or_(builder.trunc(builder.lshr(bits, longs(40)), _INTS), _INTS(1))
        return builder.fmul(builder.sitofp(odd, _FLOATS), _FLOATS(2.0**-24))

    return _vector(types.int64, types.int64), emit


@intrinsic
def pair_totals(_: Any, x: Any, y: Any) -> Any:
    """The sums of neighbouring lanes: those of `x`, then those of `y`."""

    def emit(builder: ir.IRBuilder, x: ir.Value, y: ir.Value) -> ir.Value:
        even = builder.shuffle_vector(x, y, _INTS(list(range(0, 2 * LANES, 2))))
        odd = builder.shuffle_vector(x, y, _INTS(list(range(1, 2 * LANES, 2))))
        return builder.fadd(even, odd)

    return _vector(x, y), _lower(emit)


@_operation(_vector)
def splat(_: ir.IRBuilder, x: ir.Value) -> ir.Value:
    """A number in every lane."""
    return x


@_operation(types.float32)
def total(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
    """The sum of the lanes, in a fixed order."""
    for step in 8, 4, 2, 1:
        x = builder.fadd(x, _shuffle(builder, x, [i ^ step for i in range(LANES)]))
    return builder.extract_element(x, _INT(0))


@_operation(_vector)
def sqrt(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
    return _call(builder, f"llvm.sqrt.v{LANES}f32", _FLOATS, x)


@_operation(_vector)
def _nearest_whole(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
    return _call(builder, f"llvm.rint.v{LANES}f32", _FLOATS, x)


@_operation(_vector)
def _power_of_two(builder: ir.IRBuilder, n: ir.Value) -> ir.Value:
    """2ⁿ for whole n, written straight into a float's exponent bits."""
    biased = builder.add(builder.fptosi(n, _INTS), _INTS(127))
    return builder.bitcast(builder.shl(biased, _INTS(23)), _FLOATS)


@_operation(_vector)
def _exponent(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
    """⌊log₂ x⌋, read from a float's exponent bits."""
    biased = builder.lshr(builder.bitcast(x, _INTS), _INTS(23))
    return builder.sitofp(builder.sub(biased, _INTS(127)), _FLOATS)


_LN2 = math.log(2)


@inline
def exp(x: Vector) -> Vector:
    """eˣ = 2ⁿ·eʳ with |r| ≤ ln 2 / 2, by Taylor's series. x is clipped to ±87."""
    x = min(max(x, -87.0), 87.0)
    n = _nearest_whole(x * (1 / _LN2))
    r = x - n * _LN2
    series = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720))))))
    return series * _power_of_two(n)


@inline
def log(x: Vector) -> Vector:
    """ln x = n·ln 2 + 2·artanh((m − 1)/(m + 1)), where x = 2ⁿ·m > 0 and m is near 1."""
    n = _exponent(x * math.sqrt(2))
    m = x * _power_of_two(0 - n)
    s = (m - 1) / (m + 1)
    z = s * s
    return n * _LN2 + s * (2 + z * (2 / 3 + z * (2 / 5 + z * (2 / 7 + z * (2 / 9)))))
