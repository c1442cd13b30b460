"""What threads need to share work inside a kernel, where Python's locks are out of reach."""

import sys
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from biotopics.models.kernels.jit import intrinsic


def _address(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
    array = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.gep(array.data, [args[1]])


@intrinsic
def read(_: Any, counters: Any, index: Any) -> Any:
    """`counters[index]`, and with it all that was written before it last changed."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        address = _address(context, builder, signature, args)
        return builder.load_atomic(address, "acquire", align=8)

    return types.int64(counters, types.int64), emit


@intrinsic
def advance(_: Any, counters: Any, index: Any, expected: Any) -> Any:
    """Adds one to `counters[index]` if it still equals `expected`, and says whether it did."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        address = _address(context, builder, signature, args)
        raised = builder.add(args[2], args[2].type(1))
        outcome = builder.cmpxchg(address, args[2], raised, "acq_rel", "acquire")
        return builder.extract_value(outcome, 1)

    return types.boolean(counters, types.int64, types.int64), emit


@intrinsic
def let_others_run(_: Any) -> Any:
    """Offers this CPU to any thread that is waiting for one."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        name = "SwitchToThread" if sys.platform == "win32" else "sched_yield"
        function = ir.FunctionType(ir.IntType(32), [])
        builder.call(cgutils.get_or_insert_function(builder.module, function, name), [])

    return types.none(), emit
