"""The path tracer: every path on a board that spells a word.

A depth-first search spends its time on branches that the CPU cannot predict and on trie nodes
that are not in the cache. This one grows all paths together, a tile at a time, in two loops with
no branch inside. Each always writes its result, and keeps it by moving the write index on. The
first loop asks for the nodes that the second will read.

A pair of 32-bit values shares one 64-bit value, written (high, low). A set of cells is a bit mask.
Indices are unsigned because Numba tests a signed one for counting from the end.
"""

import threading
from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from puzzlemill.engine.grid.solve.tables import Tiles
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    count_bits,
    lowest_bit,
    match_16_lanes,
    match_32_lanes,
    prefetch,
)
from puzzlemill.engine.kernels.trie import FIRST_CHILD_SHIFT, WORD_BIT

ROOM = 1_000_000
"""The length of each list. Only a board that repeats letters far past the rules can fill one."""
TOO_MANY_PATHS = -1

_LANES = 32
_MOST_NEIGHBOURS = 8
_ONE, _HALF, _HIGH = uint64(1), uint64(32), uint64(0xFFFFFFFF00000000)

# The tracer's lists lie at fixed places in one array, as the CPU has too few registers to point
# at them all. For each cell: the bits of the letters before its own, and the cells that it touches.
_EARLIER_LETTERS, _TOUCHING = uint64(0), uint64(_LANES)
# For each path that can go on: its trie node, and (unused cells, cells yet to step to).
# For each step: (unused cells, index of its trie node), and the unused cells next to its tile.
# The hits are the steps that ended a word.
_PATH_NODE, _PATH_CELLS, _STEP, _STEP_REACH, HITS, _END = (
    uint64(2 * _LANES + number * ROOM) for number in range(6)
)


class Scratch(NamedTuple):
    """The tracer's working space."""

    letter_bits: NDArray[np.uint32]
    """For each cell, its letter's bit in a trie node."""
    lists: NDArray[uint64]


class _ThreadScratch(threading.local):
    def __init__(self) -> None:
        # Memory is only committed as it is written, so the generous room costs next to nothing.
        self.scratch = Scratch(np.zeros(_LANES, np.uint32), np.empty(_END, uint64))


_this_thread = _ThreadScratch()


def scratch() -> Scratch:
    """The calling thread's own working space."""
    return _this_thread.scratch


@kernel(allocates=False, inner=True)
def trace(tiles: Tiles, touching: NDArray[np.uint32], nodes: NDArray[uint64], work: Scratch) -> int:
    """List from `HITS` a step for every path that spells a word, and give their number.

    Gives `TOO_MANY_PATHS`, never a part of them, if they might not fit.
    """
    letter_bits, lists = work
    for cell in range(uint64(len(tiles))):
        letter_bits[cell] = 1 << tiles[cell]
        lists[_EARLIER_LETTERS + cell] = (1 << tiles[cell]) - 1
        lists[_TOUCHING + cell] = touching[cell]
    every_cell = uint64((1 << len(tiles)) - 1)
    first_cells = every_cell & match_32_lanes(letter_bits, nodes[0])
    lists[_PATH_NODE], lists[_PATH_CELLS] = nodes[0], every_cell << _HALF | first_cells
    paths, hits = uint64(first_cells != 0), uint64(0)
    while paths:
        # Each list is written one place beyond what it keeps; the empty path has up to 25 steps.
        if hits + paths * uint64(_MOST_NEIGHBOURS) + uint64(_LANES) >= uint64(ROOM):
            return TOO_MANY_PATHS
        steps = _take_steps(paths, nodes, lists)
        paths, hits = _keep_paths(steps, hits, len(tiles), nodes, work)
    return np.int64(hits)  # type: ignore[return-value]


@kernel(allocates=False, inner=True, inline=True)
def _take_steps(paths: uint64, nodes: NDArray[uint64], lists: NDArray[uint64]) -> uint64:
    """List every step that the paths can take, and give their number.

    A path takes its lowest cell, and goes to the back of the queue if it has others.
    """
    step = uint64(0)
    while step < paths:
        node, cells = lists[_PATH_NODE + step], lists[_PATH_CELLS + step]
        cell, others = uint64(lowest_bit(cells)), cells & (cells - _ONE)
        lists[_PATH_NODE + paths], lists[_PATH_CELLS + paths] = node, others
        paths += uint64(np.uint32(others) != 0)

        earlier_children = count_bits(node & lists[_EARLIER_LETTERS + cell])
        child = (node >> uint64(FIRST_CHILD_SHIFT)) + uint64(earlier_children)
        prefetch(nodes, child)
        unused = (cells >> _HALF) ^ (_ONE << cell)
        lists[_STEP_REACH + step] = unused & lists[_TOUCHING + cell]
        lists[_STEP + step] = unused << _HALF | child
        step += _ONE
    return step


@kernel(allocates=False, inner=True, inline=True)
def _keep_paths(
    steps: uint64, hits: uint64, cells: int, nodes: NDArray[uint64], work: Scratch
) -> tuple[uint64, uint64]:
    """Keep the steps that can go on as paths, and those that end a word as hits. Count both."""
    letter_bits, lists = work
    paths = uint64(0)
    for place in range(steps):
        step = lists[_STEP + place]
        node = nodes[np.uint32(step)]
        if cells <= 16:  # the compiler lifts this choice out of the loop
            onward = lists[_STEP_REACH + place] & match_16_lanes(letter_bits, node)
        else:
            onward = lists[_STEP_REACH + place] & match_32_lanes(letter_bits, node)
        lists[_PATH_NODE + paths], lists[_PATH_CELLS + paths] = node, step & _HIGH | onward
        paths += uint64(onward != 0)
        lists[HITS + hits] = step
        hits += node >> uint64(WORD_BIT) & _ONE
    return paths, hits
