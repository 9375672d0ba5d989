"""What a kernel may ask of the CPU that it is compiled for, apart from its lanes."""

from typing import Any, SupportsInt

from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from puzzlemill.engine.kernels.internals import cpu_context, target_has
from puzzlemill.engine.kernels.llvm import I32, Emitter, compiled

HAS_AVX2 = target_has(cpu_context(), "avx2")
"""Without it, `store_chosen` and `one_of_eight` take one lane at a time."""


def _emit_prefetch(e: Emitter, array: Any, index: Any) -> None:
    address = e.ir.bitcast(e.ir.gep(array.data, [index]), ir.IntType(8).as_pointer())
    to_read, in_every_cache, as_data = I32(0), I32(3), I32(1)
    name = f"prefetch.{address.type.intrinsic_name}"
    e.call(name, ir.VoidType(), address, to_read, in_every_cache, as_data)


@compiled(types.none, _emit_prefetch)
def prefetch(array: NDArray[Any], index: SupportsInt) -> None:
    """Start bringing `array[index]` into the cache, without waiting for it."""
