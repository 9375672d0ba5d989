"""The path tracer: every path on a board that spells a word.

A depth-first search spends its time on branches that the CPU cannot predict. This one keeps its
unfinished paths in a queue, and moves sixteen of them at once, in two loops with no branch inside.
The first takes one step along each path. The second reads the trie nodes that the steps reached.
A CPU without AVX2 cannot pack lanes quickly, so there the two loops move one path at a time.

A set of cells is a bit mask. A trie node is read as two 32-bit halves. One is the letters that can
come next. The other is the index of its first child, above a bit that says whether it is a word.
"""

import threading

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.grid.solve.tables import Tiles
from puzzlemill.engine.kernels.cpu import HAS_AVX2, prefetch
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    Lanes,
    aligned,
    as_int,
    bit_counts,
    count_bits,
    everywhere,
    gather_halves,
    lane_numbers,
    load,
    lowest_bit,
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

Nodes = NDArray[np.uint64]

_WORTH_TAKING = WIDTH // 2
"""Fewer paths than this wait in the queue for others to fill the lanes."""
_NEARLY_FULL = MAX_STEPS - 2 * WIDTH
"""A round may add two paths a lane: the one that stepped, and the one that it became."""
_MOST_NEIGHBOURS = 8
_TRIOS, _USUAL_TRIOS = 11, 9
"""The alphabet, taken three letters at a time. The last two are read only if a tile needs them."""
_CHILD_SHIFT = FIRST_CHILD_SHIFT - WORD_BIT
_DE_BRUIJN, _TOP_FIVE = 0x077CB531, 27
"""Each single bit, times that number, has its own top five bits: they are a cell's slot."""

# Everything lies at a fixed place in one array, as the CPU has too few registers for many arrays.
# First come three small tables:
# _SHOWING     for each of the eight subsets of each trio, the cells that show one of its letters
# _TILES       for each cell's slot, the cells that it touches, and its letter in the top five bits
# _LETTER_BIT  for each cell, its letter's bit, for when paths move singly
_SHOWING = 0
_TILES, _LETTER_BIT, _LISTS = (_TRIOS * WIDTH + number * 32 for number in range(3))
# Then come three lists, each stored as a column for each field:
# the queue  a path's node (its index, or its halves), its unused cells, and those yet to step to
# _STEP_*    a step's node, its unused cells, and those of them that its tile touches
# HIT_*      the node and the unused cells of each step that ended a word
(
    _NODE,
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
) = (_LISTS + number * (MAX_STEPS + WIDTH) for number in range(11))


class _ThreadScratch(threading.local):
    def __init__(self) -> None:
        # Memory is only committed as it is written, so the generous room costs next to nothing.
        self.scratch = aligned(_END)


_this_thread = _ThreadScratch()


def scratch() -> Ints:
    """The calling thread's own working space."""
    return _this_thread.scratch


@kernel(allocates=False, inner=True)
def _trace_in_lanes(tiles: Tiles, touching: NDArray[np.uint32], nodes: Nodes, work: Ints) -> int:
    head, tail, hits = 0, _start(tiles, touching, as_int(nodes[0]), work), 0
    has_late_letters = which(load(work, _SHOWING + _USUAL_TRIOS * WIDTH)) | which(
        load(work, _SHOWING + (_USUAL_TRIOS + 1) * WIDTH)
    )
    while head < tail:
        # Full rounds have a loop of their own, so that each can start before the one before ends.
        steps = 0
        while tail - head >= WIDTH and tail + steps < _NEARLY_FULL:
            tail = _step(work, nodes, head, tail, steps, everywhere(-1))
            head, steps = head + WIDTH, steps + WIDTH
        if tail + steps >= _NEARLY_FULL:
            return TOO_MANY_PATHS
        if steps == 0 or tail - head >= _WORTH_TAKING:
            taken = tail - head
            tail = _step(work, nodes, head, tail, steps, lane_numbers() < taken)
            head, steps = head + taken, steps + taken
        # A spare lane is at the root with nothing in reach, so it is neither a path nor a hit.
        for at in range(0, steps, WIDTH):
            node, unused = load(work, _STEP_NODE + at), load(work, _STEP_UNUSED + at)
            letters, rest = gather_halves(nodes, node)
            showing = _cells_showing(work, letters, 0, _USUAL_TRIOS)
            if has_late_letters:
                showing |= _cells_showing(work, letters, _USUAL_TRIOS, _TRIOS)
            choices = load(work, _STEP_REACH + at) & showing
            tail = _queue(work, tail, letters, rest >> _CHILD_SHIFT, unused, choices)
            is_word = rest & 1
            store_chosen(work, HIT_NODE + hits, node, is_word)
            hits += store_chosen(work, HIT_UNUSED + hits, unused, is_word)
    return hits


@kernel(allocates=False, inner=True)
def _trace_singly(tiles: Tiles, touching: NDArray[np.uint32], nodes: Nodes, work: Ints) -> int:
    """Each loop always writes its result, and keeps it by moving the write index on.

    Indices are unsigned because Numba tests a signed one for counting from the end.
    """
    for cell in range(len(tiles)):
        work[_LETTER_BIT + cell] = 1 << as_int(tiles[cell])
    work[_STEP_NODE] = 0
    work[_STEP_UNUSED] = work[_STEP_REACH] = (1 << len(tiles)) - 1
    steps, hits = 1, 0
    while steps:
        paths = 0
        for step in range(steps):
            index, unused = np.uint32(work[_STEP_NODE + step]), work[_STEP_UNUSED + step]
            node, tail, hit = as_int(nodes[index]), np.uint32(paths), np.uint32(hits)
            showing = which(load(work, _LETTER_BIT) & node)
            if len(tiles) > WIDTH:  # the compiler lifts this choice out of the loop
                showing |= which(load(work, _LETTER_BIT + WIDTH) & node) << WIDTH
            choices = showing & work[_STEP_REACH + step]
            work[_NODE + tail], work[_UNUSED + tail], work[_CHOICES + tail] = index, unused, choices
            work[HIT_NODE + hit], work[HIT_UNUSED + hit] = index, unused
            paths, hits = paths + (choices != 0), hits + (node >> WORD_BIT & 1)
        if hits + paths * _MOST_NEIGHBOURS > MAX_STEPS:
            return TOO_MANY_PATHS
        steps = 0
        while steps < paths:
            head, tail = np.uint32(steps), np.uint32(paths)
            index, unused = np.uint32(work[_NODE + head]), work[_UNUSED + head]
            node, choices = as_int(nodes[index]), work[_CHOICES + head]
            lowest, others = np.uint32(lowest_bit(choices)), choices & choices - 1
            work[_NODE + tail], work[_UNUSED + tail], work[_CHOICES + tail] = index, unused, others
            earlier = as_int(np.uint32(work[_LETTER_BIT + lowest])) - 1
            child = (node >> FIRST_CHILD_SHIFT) + count_bits(node & earlier)
            prefetch(nodes, child)
            unused ^= choices ^ others
            work[_STEP_NODE + head], work[_STEP_UNUSED + head] = child, unused
            work[_STEP_REACH + head] = unused & touching[lowest]
            steps, paths = steps + 1, paths + (others != 0)
    return hits


trace = _trace_in_lanes if HAS_AVX2 else _trace_singly
"""List a hit for every path that spells a word, and give their number.

Gives `TOO_MANY_PATHS`, never a part of them, if they might not fit.
"""


@kernel(allocates=False, inner=True, inline=True)
def _step(work: Ints, nodes: Nodes, head: int, tail: int, steps: int, is_path: Lanes) -> int:
    """Step each path to its lowest choice, queue it again if it has others, and give the tail."""
    letters, first = load(work, _LETTERS + head), load(work, _FIRST_CHILD + head)
    unused, choices = load(work, _UNUSED + head), load(work, _CHOICES + head) & is_path
    cell = choices & 0 - choices
    tail = _queue(work, tail, letters, first, unused, choices ^ cell)
    tile = _tile_at(work, cell)
    earlier_children = bit_counts(letters & (1 << (tile >> _TOP_FIVE)) - 1)
    store(work, _STEP_NODE + steps, first + earlier_children & is_path)
    store(work, _STEP_UNUSED + steps, unused ^ cell)
    store(work, _STEP_REACH + steps, (unused ^ cell) & tile & is_path)
    for step in range(WIDTH):
        prefetch(nodes, np.uint32(work[np.uint64(_STEP_NODE + steps + step)]))
    return tail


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
    return tail + store_chosen(work, _CHOICES + tail, choices, choices)


@kernel(allocates=False, inner=True, inline=True)
def _tile_at(work: Ints, cell: Lanes) -> Lanes:
    slot = cell * _DE_BRUIJN >> _TOP_FIVE
    low = where(slot < 8, one_of_eight(work, _TILES, slot), one_of_eight(work, _TILES + 8, slot))
    high = one_of_eight(work, _TILES + 16, slot)
    return where(slot < 16, low, where(slot < 24, high, one_of_eight(work, _TILES + 24, slot)))


@kernel(allocates=False, inner=True, inline=True)
def _cells_showing(work: Ints, letters: Lanes, first_trio: int, end_trio: int) -> Lanes:
    cells = everywhere(0)
    for trio in range(first_trio, end_trio):
        cells |= one_of_eight(work, _SHOWING + trio * WIDTH, letters >> 3 * trio)
    return cells
