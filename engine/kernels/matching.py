"""Two machine operations that the tracer needs and Numba lacks.

Both are written in generic LLVM, which picks whatever instructions the CPU has.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

_INT = ir.IntType(32)


def _lane_matcher(lanes: int) -> Callable[[NDArray[np.uint32], np.uint64], np.uint64]:
    """A function of an array and a mask, whose bit i says whether `array[i] & mask` is not 0."""
    vector = ir.VectorType(_INT, lanes)
    zeros = ir.Constant(vector, None)

    def codegen(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        values = builder.load(builder.bitcast(array.data, vector.as_pointer()), align=4)
        first_lane = builder.insert_element(zeros, builder.trunc(arguments[1], _INT), _INT(0))
        masks = builder.shuffle_vector(first_lane, zeros, zeros)
        matches = builder.icmp_unsigned("!=", builder.and_(values, masks), zeros)
        return builder.zext(builder.bitcast(matches, ir.IntType(lanes)), ir.IntType(64))

    def match(_typing_context: Any, _array: Any, _mask: Any) -> Any:
        return types.uint64(types.uint32[::1], types.uint64), codegen

    return cast(Callable[[NDArray[np.uint32], np.uint64], np.uint64], intrinsic(match))


match_16_lanes = _lane_matcher(16)
match_32_lanes = _lane_matcher(32)


def _prefetch(_typing_context: Any, array: Any, _index: Any) -> Any:
    def codegen(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
        shape = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], shape)
        to_read, in_every_cache, as_data = _INT(0), _INT(3), _INT(1)
        builder.call(function, [address, to_read, in_every_cache, as_data])

    return types.void(array, types.uint64), codegen


prefetch = cast(Callable[[NDArray[Any], np.uint64], None], intrinsic(_prefetch))
"""Start bringing `array[index]` into the cache, without waiting for it."""
