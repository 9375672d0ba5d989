"""Bit counting for kernels, as single machine instructions where the CPU has them."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic


def _bit_counter(emit: Callable[[Any, Any, Any], Any]) -> Callable[[Any], int]:
    def count(_typing_context: Any, value: Any) -> Any:
        def codegen(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(context, builder, arguments[0])

        return (types.int64(types.uint64), codegen) if isinstance(value, types.Integer) else None

    return cast(Callable[[Any], int], intrinsic(count))


count_bits = _bit_counter(lambda _context, builder, value: builder.ctpop(value))
"""The number of set bits in an integer, widened to 64 bits."""

lowest_bit = _bit_counter(
    lambda context, builder, value: builder.cttz(value, context.get_constant(types.boolean, False))
)
"""The index of the lowest set bit, or 64 if there is none."""
