"""The vector and bit operations that kernels use, each in plain Python under its compiled form.

Lanes are sixteen 32-bit integers as one value, so that a kernel can treat sixteen things at once.
Operators work lane by lane, a plain integer stands for itself in every lane, a comparison gives
-1 or 0, and `>>` shifts in zeros. A shift must be by 0 to 31. LLVM turns each operation into the
widest instructions that the CPU has, and the results are the same on all of them.
"""

import operator
from collections.abc import Callable
from typing import Any, SupportsInt, TypeAlias, cast

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from puzzlemill.engine.kernels.llvm import (
    FLAGS,
    I64,
    LANES,
    VECTOR,
    Emitter,
    compile_operator,
    compiled,
)
from puzzlemill.engine.kernels.llvm import WIDTH as WIDTH

Lanes: TypeAlias = Any
Ints: TypeAlias = NDArray[np.int32]

as_int = cast(Callable[[Any], int], np.int64)
"""An int64 in a kernel, from a narrower or an unsigned integer."""

_NUMBERS = np.arange(WIDTH, dtype=np.uint32)


def aligned(length: int) -> Ints:
    """Zeros that start on a cache line, so that no load of whole lanes straddles two."""
    spare = np.zeros(length + WIDTH, np.int32)
    start = -spare.ctypes.data // 4 % WIDTH
    return spare[start : start + length]


class PlainLanes:
    """Lanes outside compiled code."""

    __array_ufunc__ = None  # so that a NumPy integer on the left leaves the operator to this class

    def __init__(self, values: NDArray[Any]) -> None:
        self.values: NDArray[np.uint32] = np.asarray(values).astype(np.uint32)

    def __repr__(self) -> str:
        return f"Lanes({self.values.view(np.int32).tolist()})"


def _values(value: Lanes) -> NDArray[np.uint32]:
    if isinstance(value, PlainLanes):
        return value.values
    return np.full(WIDTH, int(value) % 2**32, np.uint32)


def _define_arithmetic(name: str, instruction: Callable[[Any, Any, Any], Any]) -> None:
    symbol = getattr(operator, f"__{name}__")
    compile_operator(symbol, instruction)
    compile_operator(getattr(operator, f"__i{name}__"), instruction)
    setattr(PlainLanes, f"__{name}__", lambda a, b: PlainLanes(symbol(a.values, _values(b))))
    setattr(PlainLanes, f"__r{name}__", lambda b, a: PlainLanes(symbol(_values(a), b.values)))


def _define_comparison(name: str, sign: str) -> None:
    symbol = getattr(operator, name)
    compile_operator(symbol, lambda to, a, b: to.sext(to.icmp_signed(sign, a, b), VECTOR))

    def compare(a: PlainLanes, b: Lanes) -> PlainLanes:
        return PlainLanes(-1 * symbol(a.values.view(np.int32), _values(b).view(np.int32)))

    setattr(PlainLanes, f"__{name}__", compare)


for _name, _instruction in {
    "add": ir.IRBuilder.add,
    "sub": ir.IRBuilder.sub,
    "mul": ir.IRBuilder.mul,
    "and": ir.IRBuilder.and_,
    "or": ir.IRBuilder.or_,
    "xor": ir.IRBuilder.xor,
    "lshift": ir.IRBuilder.shl,
    "rshift": ir.IRBuilder.lshr,
}.items():
    _define_arithmetic(_name, _instruction)
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define_comparison(_name, _sign)


@compiled(LANES, Emitter.lanes)
def everywhere(number: int) -> Lanes:
    """One number in every lane."""
    return PlainLanes(_values(number))


@compiled(LANES, lambda e: VECTOR(list(range(WIDTH))))
def lane_numbers() -> Lanes:
    """0 to 15."""
    return PlainLanes(_NUMBERS)


def _places(array: Ints, start: int) -> Ints:
    if not 0 <= start <= len(array) - WIDTH:
        raise IndexError(f"{WIDTH} lanes from {start} do not fit an array of {len(array)}")
    return array[start : start + WIDTH]


@compiled(LANES, lambda e, array, start: e.ir.load(e.address(array, start), align=4))
def load(array: Ints, start: int) -> Lanes:
    """Sixteen values from a flat array."""
    return PlainLanes(_places(array, start))


@compiled(types.none, lambda e, to, at, value: e.ir.store(e.lanes(value), e.address(to, at), 4))
def store(array: Ints, start: int, value: Lanes) -> None:
    _places(array, start)[:] = _values(value)


@compiled(types.int64, Emitter.store_chosen)
def store_chosen(array: Ints, start: int, value: Lanes, chosen: Lanes) -> int:
    """Store the chosen lanes side by side, and count them. The other places of sixteen get junk."""
    _places(array, start)[:] = value.values[np.argsort(chosen.values == 0, kind="stable")]
    return int(np.count_nonzero(chosen.values))


@compiled(LANES, Emitter.gather)
def gather(array: Ints, indices: Lanes) -> Lanes:
    """`array[index]` for the index in each lane."""
    return PlainLanes(array[indices.values])


@compiled(types.UniTuple(LANES, 2), Emitter.gather_halves)
def gather_halves(array: NDArray[np.uint64], indices: Lanes) -> tuple[Lanes, Lanes]:
    """The low and the high 32 bits of `array[index]`, for the index in each lane."""
    return PlainLanes(array[indices.values]), PlainLanes(array[indices.values] >> 32)


@compiled(LANES, Emitter.one_of_eight)
def one_of_eight(array: Ints, start: int, indices: Lanes) -> Lanes:
    """`array[start + index % 8]` for the index in each lane: much faster than `gather`."""
    return PlainLanes(array[start + (indices.values & 7)])


@compiled(LANES, lambda e, chosen, a, b: e.ir.select(e.flags(chosen), e.lanes(a), e.lanes(b)))
def where(chosen: Lanes, value: Lanes, otherwise: Lanes) -> Lanes:
    """`value` in the lanes where `chosen` is not zero."""
    return PlainLanes(np.where(chosen.values, _values(value), _values(otherwise)))


def _set_of(values: NDArray[np.uint32]) -> int:
    return sum(1 << place for place, value in enumerate(values.tolist()) if value)


@compiled(types.int64, Emitter.lane_set)
def which(chosen: Lanes) -> int:
    """A set of lanes: bit i says that lane i is not zero."""
    return _set_of(chosen.values)


@compiled(
    LANES,
    lambda e, bits: e.ir.sext(e.ir.bitcast(e.ir.trunc(bits, ir.IntType(WIDTH)), FLAGS), VECTOR),
)
def among(lane_set: int) -> Lanes:
    """The inverse of `which`: -1 in the lanes of the set."""
    return PlainLanes(-(_values(lane_set) >> _NUMBERS & 1))


@compiled(
    types.int64,
    lambda e, value, i: e.ir.zext(e.ir.extract_element(value, e.ir.and_(i, I64(WIDTH - 1))), I64),
)
def lane(value: Lanes, number: int) -> int:
    """One lane's value, unsigned."""
    return int(value.values[number % WIDTH])


@compiled(LANES, lambda e, value: e.call("ctpop.v16i32", VECTOR, value))
def bit_counts(value: Lanes) -> Lanes:
    """The number of set bits in each lane."""
    return PlainLanes(np.bitwise_count(value.values))


@compiled(LANES, Emitter.scaled)
def scaled(fraction: Lanes, limit: Lanes) -> Lanes:
    """`fraction * limit >> 32`, unsigned and without overflow."""
    return PlainLanes(fraction.values.astype(np.uint64) * _values(limit) >> 32)


def _reduction(how: str, combine: np.ufunc) -> Callable[[Lanes], int]:
    define = compiled(types.int64, lambda e, value: e.reduce(how, value))
    return define(lambda value: int(combine.reduce(value.values, dtype=np.uint32)))


union, total = _reduction("or", np.bitwise_or), _reduction("add", np.add)
least, most = _reduction("umin", np.minimum), _reduction("umax", np.maximum)
"""One unsigned number from all the lanes."""


def _exchange(distance: int) -> Callable[[Lanes], Lanes]:
    partners = [i ^ distance for i in range(WIDTH)]
    define = compiled(LANES, lambda e, value: e.ir.shuffle_vector(value, value, VECTOR(partners)))
    return define(lambda value: PlainLanes(value.values[partners]))


exchange_1, exchange_2, exchange_4, exchange_8 = map(_exchange, (1, 2, 4, 8))
"""Lane i takes the value of lane i ^ 1, i ^ 2, i ^ 4 or i ^ 8."""


@compiled(types.int64, lambda e, value: e.ir.ctpop(value))
def count_bits(value: SupportsInt) -> int:
    """The number of set bits in an integer, widened to 64 bits."""
    return (int(value) % 2**64).bit_count()


@compiled(types.int64, lambda e, value: e.ir.cttz(value, ir.IntType(1)(0)))
def lowest_bit(value: SupportsInt) -> int:
    """The index of the lowest set bit, or 64 if there is none."""
    return count_bits(~int(value) & int(value) - 1)


@compiled(types.uint64, lambda e, a, b: e.ir.add(a, b))
def wrapping_sum(a: SupportsInt, b: SupportsInt) -> np.uint64:
    """A sum that is meant to overflow 64 bits."""
    return np.uint64((int(a) + int(b)) % 2**64)


@compiled(types.uint64, lambda e, a, b: e.ir.mul(a, b))
def wrapping_product(a: SupportsInt, b: SupportsInt) -> np.uint64:
    """A product that is meant to overflow 64 bits."""
    return np.uint64(int(a) * int(b) % 2**64)
