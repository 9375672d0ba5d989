"""The path tracer: every path on a board that spells a word."""

import threading
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from puzzlemill.engine.bits import count_bits, lowest_bit
from puzzlemill.engine.grid.tables import Tables, Tiles
from puzzlemill.engine.jit import kernel
from puzzlemill.engine.trie import FIRST_CHILD_SHIFT, WORD_BIT

MAX_PATHS = 1 << 19
TOO_MANY_PATHS = -1
U = np.uint64


class Scratch(NamedTuple):
    queue: NDArray[np.uint64]
    hits: NDArray[np.uint64]
    letter_bits: NDArray[np.uint32]


_own = threading.local()


def scratch() -> Scratch:
    if not hasattr(_own, "scratch"):
        _own.scratch = Scratch(
            np.empty(2 * MAX_PATHS + 8, np.uint64),
            np.empty(MAX_PATHS, np.uint64),
            np.zeros(32, np.uint32),
        )
    return _own.scratch


@intrinsic
def cells_with(_typing: Any, letter_bits: Any, letters: Any) -> Any:
    def codegen(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.IntType(32), 32)
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        bits = builder.load(builder.bitcast(data, vector.as_pointer()), align=4)
        zero = ir.Constant(vector, None)
        first = builder.insert_element(
            zero, builder.trunc(arguments[1], ir.IntType(32)), ir.IntType(32)(0)
        )
        spread = builder.shuffle_vector(first, zero, zero)
        found = builder.icmp_unsigned("!=", builder.and_(bits, spread), zero)
        return builder.zext(builder.bitcast(found, ir.IntType(32)), ir.IntType(64))

    return types.uint64(letter_bits, types.uint64), codegen


@kernel(allocates=False, inner=True)
def trace(tiles: Tiles, touching: NDArray[np.uint32], tables: Tables, work: Scratch) -> int:
    nodes, queue, hits, letter_bits = tables.nodes, work.queue, work.hits, work.letter_bits
    for cell in range(32):
        letter_bits[cell] = 1 << tiles[cell] if cell < len(tiles) else 0
    queue[0] = nodes[0]
    queue[1] = cells_with(letter_bits, nodes[0])
    read, write, found = U(0), U(2) * U(queue[1] != 0), U(0)
    while read < write:
        if write >= U(2 * MAX_PATHS):
            return TOO_MANY_PATHS
        node, state = queue[read], queue[read + U(1)]
        read += U(2)
        at = U(lowest_bit(state))
        rest = state & (state - U(1))
        queue[write], queue[write + U(1)] = node, rest
        write += U(2) * U(np.uint32(rest) != 0)
        index = (node >> U(FIRST_CHILD_SHIFT)) + U(count_bits(node & (U(letter_bits[at]) - U(1))))
        child = nodes[index]
        used = (state >> U(32)) | U(1) << at
        onward = cells_with(letter_bits, child) & U(touching[at]) & ~used
        queue[write], queue[write + U(1)] = child, used << U(32) | onward
        write += U(2) * U(onward != 0)
        hits[found] = used << U(32) | index
        found += child >> U(WORD_BIT) & U(1)
    return np.int64(found)
