"""Put filler round a layout's words: sixteen different grids at once, one in each lane.

The sixteen visit the filler cells in the same random order, and draw their letters apart.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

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
    gather,
    load,
    scaled,
    store,
    where,
    which,
)
from puzzlemill.engine.kernels.streams import Stream, random_below
from puzzlemill.engine.sieve.board import HIDDEN_LENGTHS
from puzzlemill.engine.sieve.generate.layout import FREE, Layout
from puzzlemill.engine.sieve.generate.masks import random_lanes
from puzzlemill.engine.sieve.generate.orders import Target
from puzzlemill.engine.sieve.solve.readings import MOST_READINGS
from puzzlemill.engine.sieve.solve.tables import LONGEST, SIDE, FillerTables, blank_root

LINE_SETS = 1 << SIDE
WAY = 8
"""A way is one choice of cells to keep in a line. It takes this many numbers: the set of cells, its
root in `FillerTables.blanks`, and the positions of the cells other than the one being filled."""


class Ways(NamedTuple):
    """The ways to keep a clue's worth of a line's usable cells, one given cell among them."""

    starts: Ints
    """By `(clue * 8 + position) * 256 + usable cells`. Each run ends where the next starts."""
    ways: Ints


class Fills(NamedTuple):
    letters: Ints
    """Lanes, by `line * 8 + position`."""
    rivals: Ints
    """By `line * 70 + i`: a set of cells that is a reading in some grids, and is not the answer.
    The low 16 bits say in which grids, and the rest where it differs from the answer."""
    rival_counts: Ints
    read_in: Ints
    """By `line * 256 + cells`: the grids in which those cells are a reading."""
    usable: Ints
    order: Ints
    """The filler cells, as `row * 8 + column`."""
    options: Ints
    """Scratch: lanes of letter sets, one for each way through the cell being filled."""


@cache
def all_ways() -> Ways:
    runs: list[list[list[int]]] = [[] for _ in range((LONGEST + 1) * SIDE * LINE_SETS)]
    for clue in HIDDEN_LENGTHS:
        for positions in combinations(range(SIDE), clue):
            cells = sum(1 << position for position in positions)
            within = [usable for usable in range(LINE_SETS) if usable & cells == cells]
            for rank, position in enumerate(positions):
                way = [cells, blank_root(clue, rank), *positions[:rank], *positions[rank + 1 :]]
                way += [0] * (WAY - len(way))
                for usable in within:
                    runs[(clue * SIDE + position) * LINE_SETS + usable].append(way)
    starts = WAY * np.cumsum([0, *map(len, runs)])
    ways = np.array([way for run in runs for way in run], np.int32)
    return Ways(starts.astype(np.int32), ways.ravel())


def new_fills() -> Fills:
    return Fills(
        letters=aligned(WIDTH * WIDTH * SIDE),
        rivals=aligned(WIDTH * MOST_READINGS),
        rival_counts=aligned(WIDTH),
        read_in=aligned(WIDTH * LINE_SETS),
        usable=aligned(WIDTH),
        order=aligned(SIDE * SIDE),
        options=aligned(WIDTH * MOST_READINGS),
    )


@kernel(allocates=False, inner=True, inline=True)
def ways_through(ways: Ways, clue: int, position: int, usable: int) -> tuple[int, int]:
    run = np.uint64((clue * SIDE + position) * LINE_SETS + usable)
    return as_int(ways.starts[run]), as_int(ways.starts[run + np.uint64(1)])


@kernel(allocates=False, inner=True, inline=True)
def _letters_at(fills: Fills, line: int, ways: Ways, entry: int) -> Lanes:
    return load(fills.letters, WIDTH * (line * SIDE + ways.ways[np.uint64(entry)]))


@kernel(allocates=False, inner=True, inline=True)
def _nth_bit(bits: Lanes, n: Lanes) -> Lanes:
    """The position of each lane's n-th set bit, by halving."""
    position = everywhere(0)
    for width in (16, 8, 4, 2, 1):
        below = bit_counts(bits >> position & ((1 << width) - 1))
        beyond = below <= n
        n -= below & beyond
        position += width & beyond
    return position


@kernel(allocates=False, inner=True, inline=True)
def _decoys(
    blanks: Ints, ways: Ways, fills: Fills, layout: Layout, row: int, column: int, stream: Stream
) -> Lanes:
    """Draw a cell's letter in proportion to the everyday readings that it makes, and note them.

    There is always one: the cell can stand in for a neighbouring letter of the hidden word.
    A fixed letter is not drawn, but its readings are noted.
    """
    kept, fixed = layout.kept, layout.fixed[row * SIDE + column]
    options, listed, weight = fills.options, 0, everywhere(0)
    crossing = (row, column), (SIDE + column, row)
    for line, position in crossing:
        clue = count_bits(kept[line])
        fills.usable[line] |= 1 << position
        start, stop = ways_through(ways, clue, position, fills.usable[line])
        for way in range(start, stop, WAY):
            slots = _letters_at(fills, line, ways, way + 2) + ways.ways[np.uint64(way + 1)]
            slots += _letters_at(fills, line, ways, way + 3) << 5
            if clue > 3:
                slots += _letters_at(fills, line, ways, way + 4) << 10
            fitting = gather(blanks, slots)
            for further in range(way + 5, way + clue + 1):
                fitting = gather(blanks, fitting + _letters_at(fills, line, ways, further))
            store(options, listed, fitting)
            weight += bit_counts(fitting)
            listed += WIDTH

    # Spend the draw on each way's letters in turn: the last way reached holds the one drawn.
    left = rank = scaled(random_lanes(stream), weight)
    chosen = everywhere(0)
    for option in range(0, listed, WIDTH):
        fitting, reached = load(options, option), left >= 0
        chosen, rank = where(reached, fitting, chosen), where(reached, left, rank)
        left -= bit_counts(fitting)
    letters = _nth_bit(chosen, rank) if fixed == FREE else everywhere(fixed)

    listed = 0
    for line, position in crossing:
        start, stop = ways_through(ways, count_bits(kept[line]), position, fills.usable[line])
        rivals, answer = line * MOST_READINGS + fills.rival_counts[line], kept[line]
        for way in range(start, stop, WAY):
            cells, grids = ways.ways[np.uint64(way)], which(load(options, listed) & 1 << letters)
            fills.read_in[np.uint64(line * LINE_SETS + cells)] = grids
            fills.rivals[np.uint64(rivals)] = (cells ^ answer) << WIDTH | grids
            rivals += grids != 0
            listed += WIDTH
        fills.rival_counts[line] = rivals - line * MOST_READINGS
    return letters


@kernel(allocates=False, inner=True)
def fill(
    tables: FillerTables,
    ways: Ways,
    fills: Fills,
    layout: Layout,
    target: Target,
    stream: Stream,
) -> None:
    """Fill sixteen grids round the laid words. Only decoys leave a record of the readings."""
    kept, size = layout.kept, target.size
    letters, order, filler = fills.letters, fills.order, 0
    for row in range(size):
        word = layout.words[row]
        for column in range(size):
            # Treating every cell as both kept and filler is cheaper than a branch.
            store(letters, WIDTH * (row * SIDE + column), word & 31)
            store(letters, WIDTH * ((SIDE + column) * SIDE + row), word & 31)
            order[filler] = row * SIDE + column
            stays = kept[row] >> column & 1
            word >>= 5 * stays
            filler += 1 - stays
    store(fills.usable, 0, load(kept, 0))
    store(fills.rival_counts, 0, 0)
    for left in range(filler, 0, -1):
        pick = random_below(stream, left)
        row, column = order[pick] >> 3, order[pick] & 7
        order[pick], order[left - 1] = order[left - 1], order[pick]
        if target.decoys:
            drawn = _decoys(tables.blanks, ways, fills, layout, row, column, stream)
        elif layout.fixed[row * SIDE + column] != FREE:
            drawn = everywhere(layout.fixed[row * SIDE + column])
        else:
            drawn = gather(tables.pool, scaled(random_lanes(stream), len(tables.pool)))
        store(letters, WIDTH * (row * SIDE + column), drawn)
        store(letters, WIDTH * ((SIDE + column) * SIDE + row), drawn)
