"""Sixteen 32-bit integers as one value, so that a kernel can treat sixteen things at once.

A lane is a line of the board in the solver, a word in the layer and a whole grid in the filler.
Operators work lane by lane, a plain integer stands for itself in every lane, a comparison gives
-1 or 0, and `>>` shifts in zeros. LLVM turns each into the widest instructions that the CPU has,
and the results are the same on all of them. Only kernels can call these functions.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

WIDTH = 16

Lanes: TypeAlias = Any
Ints: TypeAlias = NDArray[np.int32]

as_int = cast(Callable[[Any], int], np.int64)
"""A plain int64 in a kernel. Numba compiles a callee anew for each literal or narrower type."""

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_I32, WIDTH)
_FLAGS = ir.VectorType(ir.IntType(1), WIDTH)


def aligned(length: int) -> Ints:
    """Zeros that start on a cache line, so that no load of whole lanes straddles two."""
    spare = np.zeros(length + WIDTH, np.int32)
    start = -spare.ctypes.data // 4 % WIDTH
    return spare[start : start + length]


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


class _Emitter:
    """Writes the LLVM instructions of one operation."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.ir = context, builder

    def operand(self, kind: Any, value: Any) -> Any:
        """An array's structure, an integer in 64 bits, or lanes as they are."""
        if isinstance(kind, types.Array):
            return self.context.make_array(kind)(self.context, self.ir, value)
        return value if kind == _LANES else self.context.cast(self.ir, value, kind, types.int64)

    def lanes(self, value: Any) -> Any:
        if value.type == _VECTOR:
            return value
        first = self.ir.insert_element(_VECTOR(None), self.ir.trunc(value, _I32), _I32(0))
        return self.ir.shuffle_vector(first, first, _VECTOR(None))

    def flags(self, value: Any) -> Any:
        return self.ir.icmp_unsigned("!=", value, _VECTOR(None))

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        signature = ir.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.ir.module, signature, f"llvm.{name}")
        return self.ir.call(function, arguments)

    def reduce(self, how: str, value: Any) -> Any:
        return self.ir.zext(self.call(f"vector.reduce.{how}.v16i32", _I32, value), _I64)

    def check(self, array: Any, index: Any) -> None:
        if self.context.enable_boundscheck:
            cgutils.do_boundscheck(self.context, self.ir, index, array.nitems)

    def address(self, array: Any, start: Any) -> Any:
        self.check(array, start)
        self.check(array, self.ir.add(start, _I64(WIDTH - 1)))
        return self.ir.bitcast(self.ir.gep(array.data, [start]), _VECTOR.as_pointer())

    def cpu_has(self, feature: str) -> bool:
        return f"+{feature}" in self.context.codegen().magic_tuple()[2].split(",")


def _operation(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a kernel function of one that takes an emitter and the operands."""

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def name() -> None: ...

        name.__name__, name.__doc__ = emit.__name__, emit.__doc__
        typers = (
            lambda: result,
            lambda a: result,
            lambda a, b: result,
            lambda a, b, c: result,
            lambda a, b, c, d: result,
        )
        arity = emit.__code__.co_argcount - 1
        type_callable(name)(lambda _context: typers[arity])
        lower_builtin(name, *[types.Any] * arity)(_lowering(emit))
        return name

    return define


def _lowering(emit: Callable[..., Any]) -> Callable[..., Any]:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        emitter = _Emitter(context, builder)
        return emit(emitter, *map(emitter.operand, signature.args, arguments))

    return lower


def _define_operator(symbol: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    def typer(left: Any, right: Any) -> Any:
        return _LANES if _LANES in (left, right) else None

    type_callable(symbol)(lambda _context: typer)
    lower = _lowering(lambda e, left, right: emit(e.ir, e.lanes(left), e.lanes(right)))
    for kinds in (_LANES, _LANES), (_LANES, types.Integer), (types.Integer, _LANES):
        lower_builtin(symbol, *kinds)(lower)


def _comparison(sign: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_signed(sign, a, b), _VECTOR)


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
    _define_operator(getattr(operator, f"__{_name}__"), _instruction)
    _define_operator(getattr(operator, f"__i{_name}__"), _instruction)
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define_operator(getattr(operator, _name), _comparison(_sign))


@_operation(_LANES)
def everywhere(e: _Emitter, number: Any) -> Any:
    """One number in every lane."""
    return e.lanes(number)


@_operation(_LANES)
def lane_numbers(e: _Emitter) -> Any:
    """0 to 15."""
    return _VECTOR(list(range(WIDTH)))


@_operation(_LANES)
def load(e: _Emitter, array: Any, start: Any) -> Any:
    """`array[start:start + 16]`, from a flat array of int32."""
    return e.ir.load(e.address(array, start), align=4)


@_operation(types.none)
def store(e: _Emitter, array: Any, start: Any, value: Any) -> Any:
    """`array[start:start + 16] = value`."""
    e.ir.store(e.lanes(value), e.address(array, start), align=4)
    return e.context.get_dummy_value()


@_operation(types.none)
def store_chosen(e: _Emitter, array: Any, start: Any, value: Any, chosen: Any) -> Any:
    """Store the chosen lanes side by side. The rest of the sixteen places get junk."""
    target, flags = e.address(array, start), e.flags(chosen)
    if e.cpu_has("avx512f"):
        packed = e.call("x86.avx512.mask.compress.v16i32", _VECTOR, value, value, flags)
        e.ir.store(packed, target, align=4)
    elif e.cpu_has("avx2"):
        _store_chosen_by_halves(e, array, start, value, flags)
    else:
        for i in map(_I32, range(WIDTH)):
            e.ir.store(e.ir.extract_element(value, i), e.ir.gep(array.data, [start]))
            start = e.ir.add(start, e.ir.zext(e.ir.extract_element(flags, i), _I64))
    return e.context.get_dummy_value()


def _store_chosen_by_halves(e: _Emitter, array: Any, start: Any, value: Any, flags: Any) -> None:
    """AVX2 cannot pack lanes, but it can permute eight in an order looked up by their flags."""
    half, order_bytes = ir.VectorType(_I32, 8), ir.VectorType(ir.IntType(8), 8)
    orders = [bytes(i for i in range(8) if chosen >> i & 1) for chosen in range(256)]
    entries = ir.ArrayType(_I64, 256)([int.from_bytes(order, "little") for order in orders])
    table = cgutils.global_constant(e.ir, "packing_orders", entries)
    for first in 0, 8:
        lanes = half(list(range(first, first + 8)))
        chosen = e.ir.bitcast(e.ir.shuffle_vector(flags, flags, lanes), ir.IntType(8))
        chosen = e.ir.zext(chosen, _I64)
        order = e.ir.bitcast(e.ir.load(e.ir.gep(table, [_I64(0), chosen])), order_bytes)
        values = e.ir.shuffle_vector(value, value, lanes)
        packed = e.call("x86.avx2.permd", half, values, e.ir.zext(order, half))
        e.ir.store(packed, e.ir.bitcast(e.ir.gep(array.data, [start]), half.as_pointer()), align=4)
        start = e.ir.add(start, e.ir.ctpop(chosen))


@_operation(_LANES)
def gather(e: _Emitter, array: Any, indices: Any) -> Any:
    """`array[index]` for the index in each lane."""
    e.check(array, e.reduce("umax", indices))
    found = _VECTOR(None)
    for i in map(_I32, range(WIDTH)):
        index = e.ir.zext(e.ir.extract_element(indices, i), _I64)
        found = e.ir.insert_element(found, e.ir.load(e.ir.gep(array.data, [index])), i)
    return found


@_operation(_LANES)
def where(e: _Emitter, chosen: Any, value: Any, otherwise: Any) -> Any:
    """`value` in the lanes where `chosen` is not zero."""
    return e.ir.select(e.flags(chosen), e.lanes(value), e.lanes(otherwise))


@_operation(types.int64)
def which(e: _Emitter, chosen: Any) -> Any:
    """A set of lanes: bit i says that lane i is not zero."""
    return e.ir.zext(e.ir.bitcast(e.flags(chosen), ir.IntType(WIDTH)), _I64)


@_operation(_LANES)
def among(e: _Emitter, lane_set: Any) -> Any:
    """The inverse of `which`: -1 in the lanes of the set."""
    return e.ir.sext(e.ir.bitcast(e.ir.trunc(lane_set, ir.IntType(WIDTH)), _FLAGS), _VECTOR)


@_operation(types.int64)
def lane(e: _Emitter, value: Any, number: Any) -> Any:
    """One lane's value, unsigned."""
    return e.ir.zext(e.ir.extract_element(value, e.ir.and_(number, _I64(WIDTH - 1))), _I64)


@_operation(_LANES)
def bit_at(e: _Emitter, position: Any) -> Any:
    """`1 << (position & 31)`."""
    one = _VECTOR([1] * WIDTH)
    if e.cpu_has("avx512f"):  # it has a rotation, which needs no mask
        return e.call("fshl.v16i32", _VECTOR, one, one, position)
    return e.ir.shl(one, e.ir.and_(position, _VECTOR([31] * WIDTH)))


@_operation(_LANES)
def bit_counts(e: _Emitter, value: Any) -> Any:
    """The number of set bits in each lane."""
    return e.call("ctpop.v16i32", _VECTOR, value)


@_operation(_LANES)
def scaled(e: _Emitter, fraction: Any, limit: Any) -> Any:
    """`fraction * limit >> 32`, unsigned and without overflow."""
    wide = ir.VectorType(_I64, WIDTH)
    product = e.ir.mul(e.ir.zext(fraction, wide), e.ir.zext(e.lanes(limit), wide))
    return e.ir.trunc(e.ir.lshr(product, wide([32] * WIDTH)), _VECTOR)


def _reduction(how: str) -> Callable[..., Any]:
    return _operation(types.int64)(lambda e, value: e.reduce(how, value))


union, total, least, most = map(_reduction, ("or", "add", "umin", "umax"))
"""One unsigned number from all the lanes."""


def _exchange(distance: int) -> Callable[..., Any]:
    partners = _VECTOR([i ^ distance for i in range(WIDTH)])
    return _operation(_LANES)(lambda e, value: e.ir.shuffle_vector(value, value, partners))


exchange_1, exchange_2, exchange_4, exchange_8 = map(_exchange, (1, 2, 4, 8))
"""Lane i takes the value of lane i ^ 1, i ^ 2, i ^ 4 or i ^ 8."""
