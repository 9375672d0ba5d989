"""What turns the operations in lanes.py into LLVM instructions."""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from puzzlemill.engine.kernels.internals import check_bounds, target_has

Function = TypeVar("Function", bound=Callable[..., Any])

WIDTH = 16

I32, I64 = ir.IntType(32), ir.IntType(64)
VECTOR = ir.VectorType(I32, WIDTH)
HALF, WIDE = ir.VectorType(I32, WIDTH // 2), ir.VectorType(I64, WIDTH)
FLAGS = ir.VectorType(ir.IntType(1), WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


LANES = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))


class Emitter:
    """Writes the LLVM instructions of one operation."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.ir = context, builder

    def operand(self, kind: Any, value: Any) -> Any:
        """An array's structure, an integer in 64 bits, or lanes as they are."""
        if isinstance(kind, types.Array):
            return self.context.make_array(kind)(self.context, self.ir, value)
        return value if kind == LANES else self.context.cast(self.ir, value, kind, types.int64)

    def lanes(self, value: Any) -> Any:
        return value if value.type == VECTOR else self.repeated(value, VECTOR)

    def repeated(self, number: Any, vector: Any) -> Any:
        first = self.ir.insert_element(vector(None), self.ir.trunc(number, I32), I32(0))
        return self.ir.shuffle_vector(first, first, vector(None))

    def flags(self, value: Any) -> Any:
        return self.ir.icmp_unsigned("!=", value, value.type(None))

    def lane_set(self, value: Any) -> Any:
        return self.ir.zext(self.ir.bitcast(self.flags(value), ir.IntType(value.type.count)), I64)

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        signature = ir.FunctionType(result, [argument.type for argument in arguments])
        function = self.ir.module.declare_intrinsic(f"llvm.{name}", fnty=signature)
        return self.ir.call(function, arguments)

    def reduce(self, how: str, value: Any) -> Any:
        return self.ir.zext(self.call(f"vector.reduce.{how}.v16i32", I32, value), I64)

    def check(self, array: Any, index: Any) -> None:
        check_bounds(self.context, self.ir, index, array.nitems)

    def address(self, array: Any, start: Any, vector: Any = VECTOR) -> Any:
        self.check(array, start)
        self.check(array, self.ir.add(start, I64(vector.count - 1)))
        return self.ir.bitcast(self.ir.gep(array.data, [start]), vector.as_pointer())

    def store_chosen(self, array: Any, start: Any, value: Any, chosen: Any) -> Any:
        target, flags = self.address(array, start), self.flags(chosen)
        if target_has(self.context, "avx512f"):
            packed = self.call("x86.avx512.mask.compress.v16i32", VECTOR, value, value, flags)
            self.ir.store(packed, target, align=4)
        elif target_has(self.context, "avx2"):
            return self.ir.sub(self._store_chosen_by_halves(array, start, value, chosen), start)
        else:
            for i in map(I32, range(WIDTH)):
                self.ir.store(self.ir.extract_element(value, i), self.ir.gep(array.data, [start]))
                start = self.ir.add(start, self.ir.zext(self.ir.extract_element(flags, i), I64))
        return self.ir.ctpop(self.lane_set(chosen))

    def _store_chosen_by_halves(self, array: Any, start: Any, value: Any, chosen: Any) -> Any:
        """AVX2 cannot pack lanes, but it can permute eight in an order looked up by their flags."""
        for first in 0, 8:
            signs = self.ir.sext(self.flags(self.half(chosen, first)), HALF)
            signs = self.ir.bitcast(signs, ir.VectorType(ir.FloatType(), 8))
            lane_set = self.ir.zext(self.call("x86.avx.movmsk.ps.256", I32, signs), I64)
            order = self.ir.load(self.ir.gep(self._packing_orders(), [I64(0), lane_set]))
            packed = self.call("x86.avx2.permd", HALF, self.half(value, first), order)
            target = self.ir.bitcast(self.ir.gep(array.data, [start]), HALF.as_pointer())
            self.ir.store(packed, target, align=4)
            start = self.ir.add(start, self.ir.ctpop(lane_set))
        return start

    def _packing_orders(self) -> Any:
        """For each set of eight lanes, an order that puts its members first."""
        module, name = self.ir.module, "packing_orders"
        if name not in module.globals:
            orders = [sorted(range(8), key=lambda i: ~lanes >> i & 1) for lanes in range(256)]
            entries = ir.ArrayType(HALF, 256)(list(map(HALF, orders)))
            table = ir.GlobalVariable(module, entries.type, name)
            table.linkage, table.global_constant, table.initializer = "internal", True, entries
        return module.globals[name]

    def gather(self, array: Any, indices: Any, vector: Any = VECTOR) -> Any:
        self.check(array, self.reduce("umax", indices))
        found = vector(None)
        for i in map(I32, range(WIDTH)):
            index = self.ir.zext(self.ir.extract_element(indices, i), I64)
            found = self.ir.insert_element(found, self.ir.load(self.ir.gep(array.data, [index])), i)
        return found

    def gather_halves(self, array: Any, indices: Any) -> Any:
        low = self.gather(array, indices, WIDE)
        halves = [self.ir.trunc(half, VECTOR) for half in (low, self.ir.lshr(low, WIDE(32)))]
        return self.context.make_tuple(self.ir, types.UniTuple(LANES, 2), halves)

    def one_of_eight(self, array: Any, start: Any, indices: Any) -> Any:
        if not target_has(self.context, "avx2"):
            places = self.ir.add(self.lanes(start), self.ir.and_(indices, VECTOR(7)))
            return self.gather(array, places)
        eight = self.ir.load(self.address(array, start, HALF), align=4)
        if target_has(self.context, "avx512f"):
            return self.call("x86.avx512.permvar.si.512", VECTOR, self.join(eight, eight), indices)
        halves = (self.half(indices, first) for first in (0, 8))
        return self.join(*(self.call("x86.avx2.permd", HALF, eight, half) for half in halves))

    def half(self, value: Any, first: int) -> Any:
        return self.ir.shuffle_vector(value, value, HALF(list(range(first, first + 8))))

    def join(self, low: Any, high: Any) -> Any:
        return self.ir.shuffle_vector(low, high, VECTOR(list(range(WIDTH))))

    def scaled(self, fraction: Any, limit: Any) -> Any:
        product = self.ir.mul(self.ir.zext(fraction, WIDE), self.ir.zext(self.lanes(limit), WIDE))
        return self.ir.trunc(self.ir.lshr(product, WIDE([32] * WIDTH)), VECTOR)


def compiled(result: Any, emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """In a kernel, replace the decorated function by `emit(emitter, *operands)`."""

    def define(plain: Function) -> Function:
        typers = (
            lambda: result,
            lambda a: result,
            lambda a, b: result,
            lambda a, b, c: result,
            lambda a, b, c, d: result,
        )
        arity = plain.__code__.co_argcount
        type_callable(plain)(lambda _context: typers[arity])
        lower_builtin(plain, *[types.Any] * arity)(_lowering(emit))
        return plain

    return define


def compile_operator(symbol: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    """In a kernel, replace an operator on lanes by `emit(builder, left, right)`."""

    def typer(left: Any, right: Any) -> Any:
        return LANES if LANES in (left, right) else None

    type_callable(symbol)(lambda _context: typer)
    lower = _lowering(lambda e, left, right: emit(e.ir, e.lanes(left), e.lanes(right)))
    for kinds in (LANES, LANES), (LANES, types.Integer), (types.Integer, LANES):
        lower_builtin(symbol, *kinds)(lower)


def _lowering(emit: Callable[..., Any]) -> Callable[..., Any]:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        emitter = Emitter(context, builder)
        value = emit(emitter, *map(emitter.operand, signature.args, arguments))
        return context.get_dummy_value() if signature.return_type == types.none else value

    return lower
