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

from puzzlemill.engine.bits import count_bits, lowest_bit
from puzzlemill.engine.grid.lanes import match_16_lanes, match_32_lanes, prefetch
from puzzlemill.engine.grid.tables import Tiles
from puzzlemill.engine.jit import kernel
from puzzlemill.engine.trie import FIRST_CHILD_SHIFT, WORD_BIT

ROOM = 1 << 20
"""Paths of one length. The densest known boards need under 1% of it."""
TOO_MANY_PATHS = -1

_LANES = 32
_MOST_NEIGHBOURS = 8
_ONE, _HALF, _HIGH = uint64(1), uint64(32), uint64(0xFFFFFFFF00000000)


class Scratch(NamedTuple):
    """The tracer's working space."""

    letter_bits: NDArray[np.uint32]
    """For each cell, its letter's bit in a trie node."""
    path_nodes: NDArray[uint64]
    """For each path that can go on: the trie node that it has reached..."""
    path_cells: NDArray[uint64]
    """...and (the cells that it has not used, those that it has yet to step to)."""
    steps: NDArray[uint64]
    """For each step taken: (the cells not used after it, the index of its trie node)..."""
    step_reach: NDArray[uint64]
    """...and the unused cells that touch the new tile."""
    hits: NDArray[uint64]
    """The steps that ended a word."""


class _ThreadScratch(threading.local):
    def __init__(self) -> None:
        # Memory is only committed as it is written, so the generous room costs next to nothing.
        lists = (np.empty(ROOM, uint64) for _ in Scratch._fields[1:])
        self.scratch = Scratch(np.zeros(_LANES, np.uint32), *lists)


_this_thread = _ThreadScratch()


def scratch() -> Scratch:
    """The calling thread's own working space."""
    return _this_thread.scratch


@kernel(allocates=False, inner=True)
def trace(tiles: Tiles, touching: NDArray[np.uint32], nodes: NDArray[uint64], work: Scratch) -> int:
    """Fill `work.hits` with a step for every path that spells a word, and give their number.

    Gives `TOO_MANY_PATHS`, never a part of them, if they might not fit.
    """
    for cell in range(_LANES):
        work.letter_bits[cell] = 1 << tiles[cell] if cell < len(tiles) else 0
    first_cells = match_32_lanes(work.letter_bits, nodes[0])
    work.path_nodes[0], work.path_cells[0] = nodes[0], _HIGH | first_cells
    paths, hits = uint64(first_cells != 0), uint64(0)
    while paths:
        # Each list is written one place beyond what it keeps; the empty path has up to 25 steps.
        if hits + paths * uint64(_MOST_NEIGHBOURS) + uint64(_LANES) >= uint64(len(work.hits)):
            return TOO_MANY_PATHS
        steps = _take_steps(paths, touching, nodes, work)
        paths, hits = _keep_paths(steps, hits, len(tiles), nodes, work)
    return np.int64(hits)  # type: ignore[return-value]


@kernel(allocates=False, inner=True, inline=True)
def _take_steps(
    paths: uint64, touching: NDArray[np.uint32], nodes: NDArray[uint64], work: Scratch
) -> uint64:
    """List every step that the paths can take, and give their number.

    A path takes its lowest cell, and goes to the back of the queue if it has others.
    """
    step = uint64(0)
    while step < paths:
        node, cells = work.path_nodes[step], work.path_cells[step]
        cell, others = uint64(lowest_bit(cells)), cells & (cells - _ONE)
        work.path_nodes[paths], work.path_cells[paths] = node, others
        paths += uint64(np.uint32(others) != 0)

        earlier_children = count_bits(node & (uint64(work.letter_bits[cell]) - _ONE))
        child = (node >> uint64(FIRST_CHILD_SHIFT)) + uint64(earlier_children)
        prefetch(nodes, child)
        unused = (cells >> _HALF) ^ (_ONE << cell)
        work.steps[step] = unused << _HALF | child
        work.step_reach[step] = unused & uint64(touching[cell])
        step += _ONE
    return step


@kernel(allocates=False, inner=True, inline=True)
def _keep_paths(
    steps: uint64, hits: uint64, cells: int, nodes: NDArray[uint64], work: Scratch
) -> tuple[uint64, uint64]:
    """Keep the steps that can go on as paths, and those that end a word as hits. Count both."""
    paths = uint64(0)
    for place in range(steps):
        step = work.steps[place]
        node = nodes[np.uint32(step)]
        if cells <= 16:  # the compiler lifts this choice out of the loop
            onward = work.step_reach[place] & match_16_lanes(work.letter_bits, node)
        else:
            onward = work.step_reach[place] & match_32_lanes(work.letter_bits, node)
        work.path_nodes[paths], work.path_cells[paths] = node, step & _HIGH | onward
        paths += uint64(onward != 0)
        work.hits[hits] = step
        hits += node >> uint64(WORD_BIT) & _ONE
    return paths, hits
