"""The path tracer: every path on a board that spells a word.

A depth-first search spends its time on branches that the CPU cannot predict. This one keeps its
unfinished paths in a queue, and moves sixteen of them at once, in two loops with no branch inside.
The first takes one step along each path. The second reads the trie nodes that the steps reached.

A set of cells is a bit mask. A trie node is two halves: its letters and its first child.
"""

import threading

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.grid.solve.tables import Tiles
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    Lanes,
    aligned,
    as_int,
    bit_counts,
    count_bits,
    gather_halves,
    lane_numbers,
    load,
    one_of_eight,
    store,
    store_chosen,
    where,
    which,
)
from puzzlemill.engine.kernels.trie import FIRST_CHILD_SHIFT, WORD_BIT

MAX_STEPS = 1_000_000
"""Only a board that repeats letters far past the rules can need so many."""
TOO_MANY_PATHS = -1

_WORTH_TAKING = WIDTH // 2
"""Fewer paths than this wait in the queue for others to fill the lanes."""
_TRIOS = 9
"""The alphabet, taken three letters at a time."""
_DE_BRUIJN, _TOP_FIVE = 0x077CB531, 27
"""Each single bit, times that number, has its own top five bits: they are a cell's slot."""

# Everything lies at a fixed place in one array, as the CPU has too few registers for many arrays.
# For each of the eight subsets of each trio: the cells that show one of its letters.
# For each cell's slot: the cells that it touches, and in the top five bits its letter.
_SHOWING, _TILES, _LISTS = 0, _TRIOS * WIDTH, _TRIOS * WIDTH + 32
# For each path in the queue: its node's halves, its unused cells, and those yet to step to.
# For each step: the index of its node, its unused cells, and those of them that its tile touches.
# A hit is a step that ended a word.
(
    _LETTERS,
    _FIRST_CHILD,
    _UNUSED,
    _CHOICES,
    _STEP_NODE,
    _STEP_UNUSED,
    _STEP_REACH,
    HIT_NODE,
    HIT_UNUSED,
    _END,
) = (_LISTS + number * (MAX_STEPS + WIDTH) for number in range(10))


class _ThreadScratch(threading.local):
    def __init__(self) -> None:
        # Memory is only committed as it is written, so the generous room costs next to nothing.
        self.scratch = aligned(_END)


_this_thread = _ThreadScratch()


def scratch() -> Ints:
    """The calling thread's own working space."""
    return _this_thread.scratch


@kernel(allocates=False, inner=True)
def trace(tiles: Tiles, touching: NDArray[np.uint32], nodes: NDArray[np.uint64], work: Ints) -> int:
    """List a hit for every path that spells a word, and give their number.

    Gives `TOO_MANY_PATHS`, never a part of them, if they might not fit.
    """
    head, tail, hits = 0, _start(tiles, touching, as_int(nodes[0]), work), 0
    while head < tail:
        # A path steps to the lowest of its choices, and joins the queue again if it has others.
        steps = 0
        while steps == 0 or (steps % WIDTH == 0 and tail - head >= _WORTH_TAKING):
            if tail + steps + 2 * WIDTH > MAX_STEPS:
                return TOO_MANY_PATHS
            taken = min(tail - head, WIDTH)
            is_path = lane_numbers() < taken
            letters, first = load(work, _LETTERS + head), load(work, _FIRST_CHILD + head)
            unused, choices = load(work, _UNUSED + head), load(work, _CHOICES + head) & is_path
            cell = choices & 0 - choices
            tail = _queue(work, tail, letters, first, unused, choices ^ cell)
            tile = _tile_at(work, cell)
            earlier_children = bit_counts(letters & (1 << (tile >> _TOP_FIVE)) - 1)
            store(work, _STEP_NODE + steps, first + earlier_children & is_path)
            store(work, _STEP_UNUSED + steps, unused ^ cell)
            store(work, _STEP_REACH + steps, (unused ^ cell) & tile & is_path)
            head, steps = head + taken, steps + taken
        # A spare lane is at the root with nothing in reach, so it is neither a path nor a hit.
        for at in range(0, steps, WIDTH):
            node, unused = load(work, _STEP_NODE + at), load(work, _STEP_UNUSED + at)
            letters, first = gather_halves(nodes, node)
            choices = load(work, _STEP_REACH + at) & _cells_showing(work, letters)
            tail = _queue(work, tail, letters, first, unused, choices)
            is_word = letters >> WORD_BIT
            store_chosen(work, HIT_NODE + hits, node, is_word)
            store_chosen(work, HIT_UNUSED + hits, unused, is_word)
            hits += count_bits(which(is_word))
    return hits


@kernel(allocates=False, inner=True, inline=True)
def _start(tiles: Tiles, touching: NDArray[np.uint32], root: int, work: Ints) -> int:
    """Fill in the board's tables, queue an empty path for each first cell, and count those."""
    for trio in range(_TRIOS):
        store(work, _SHOWING + trio * WIDTH, 0)
    paths = 0
    for cell in range(len(tiles)):
        letter = as_int(tiles[cell])
        subsets = _SHOWING + letter // 3 * WIDTH
        store(work, subsets, load(work, subsets) | (lane_numbers() >> letter % 3 & 1) << cell)
        work[_TILES + (_DE_BRUIJN << cell >> _TOP_FIVE & 31)] = touching[cell] | letter << _TOP_FIVE
        work[_CHOICES + paths] = 1 << cell
        paths += root >> letter & 1
    for at in range(0, paths, WIDTH):
        store(work, _LETTERS + at, root)
        store(work, _FIRST_CHILD + at, root >> FIRST_CHILD_SHIFT)
        store(work, _UNUSED + at, (1 << len(tiles)) - 1)
    return paths


@kernel(allocates=False, inner=True, inline=True)
def _queue(
    work: Ints, tail: int, letters: Lanes, first_child: Lanes, unused: Lanes, choices: Lanes
) -> int:
    """Add the paths that have a choice left, and give the new tail."""
    store_chosen(work, _LETTERS + tail, letters, choices)
    store_chosen(work, _FIRST_CHILD + tail, first_child, choices)
    store_chosen(work, _UNUSED + tail, unused, choices)
    store_chosen(work, _CHOICES + tail, choices, choices)
    return tail + count_bits(which(choices))


@kernel(allocates=False, inner=True, inline=True)
def _tile_at(work: Ints, cell: Lanes) -> Lanes:
    slot = cell * _DE_BRUIJN >> _TOP_FIVE
    low = where(slot < 8, one_of_eight(work, _TILES, slot), one_of_eight(work, _TILES + 8, slot))
    high = one_of_eight(work, _TILES + 16, slot)
    return where(slot < 16, low, where(slot < 24, high, one_of_eight(work, _TILES + 24, slot)))


@kernel(allocates=False, inner=True, inline=True)
def _cells_showing(work: Ints, letters: Lanes) -> Lanes:
    cells = one_of_eight(work, _SHOWING, letters)
    for trio in range(1, _TRIOS):
        cells |= one_of_eight(work, _SHOWING + trio * WIDTH, letters >> 3 * trio)
    return cells
