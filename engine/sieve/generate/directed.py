"""Directed search: climb from an easy grid to a Hard one, redrawing one filler cell at a time.

A new letter must make a reading in both of the cell's lines, and stays if the line rules take no
less work than before. When they stall, the grid is judged like any other.
"""

import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    as_int,
    bit_counts,
    count_bits,
    everywhere,
    lane,
    load,
    lowest_bit,
    most,
    store,
    total,
    which,
)
from puzzlemill.engine.kernels.streams import Stream, random_below
from puzzlemill.engine.sieve.generate.fill import WAY, Ways, ways_through
from puzzlemill.engine.sieve.generate.judge import judge, take_grid
from puzzlemill.engine.sieve.generate.layout import FREE
from puzzlemill.engine.sieve.generate.orders import (
    ACCEPTED,
    SECOND_SOLUTION,
    TOO_EASY,
    UNFINISHED,
    Target,
)
from puzzlemill.engine.sieve.generate.scratch import Scratch
from puzzlemill.engine.sieve.solve.deduce import (
    blank_marks,
    count_solutions,
    fitting_readings,
    open_cells,
    shared,
)
from puzzlemill.engine.sieve.solve.readings import MOST_READINGS, Grid, read_grid
from puzzlemill.engine.sieve.solve.tables import ALL_LETTERS, SIDE, Longs

_STALLS = -1
_PATIENCE = 40
"""Cells tried without a gain before a climb is abandoned."""
_MAX_JUDGED = 6


@kernel(allocates=False, inner=True)
def _work(readings: Ints, size: int) -> int:
    """Each round of the line rules adds the cells that are still open. _STALLS if they stop."""
    marks, work = blank_marks(size), everywhere(0)
    while True:
        claimed = fitting_readings(readings, marks)[1]
        work += bit_counts(open_cells(marks))
        if not which(claimed ^ marks):
            return _STALLS if which(open_cells(marks)) else total(work)
        marks = shared(claimed)


@kernel(allocates=False, inner=True, inline=True)
def _letters_that_read(
    blanks: Ints, ways: Ways, grid: Grid, size: int, line: int, position: int, options: Ints
) -> int:
    """The letters that make a reading through a cell. Lists each way's own in `options`."""
    clue, letters, anywhere = grid.clues[line], grid.letters[line * SIDE :], 0
    start, stop = ways_through(ways, clue, position, (1 << size) - 1)
    for number in range((stop - start) // WAY):
        way = ways.ways[start + WAY * number :]
        slot = way[1] + letters[np.uint64(way[2])] + (letters[np.uint64(way[3])] << 5)
        if clue > 3:
            slot += letters[np.uint64(way[4])] << 10
        fitting = blanks[np.uint64(slot)]
        for further in range(5, clue + 1):
            fitting = blanks[fitting + letters[way[further]]]
        options[number] = fitting
        anywhere |= fitting
    return anywhere & ALL_LETTERS


@kernel(allocates=False, inner=True, inline=True)
def _rewrite(
    ways: Ways, grid: Grid, size: int, line: int, position: int, options: Ints, letter: int
) -> None:
    """Change a letter in one line, and with it the everyday readings that keep that cell."""
    readings, whole, end = grid.everyday, (1 << size) - 1, np.uint64(WIDTH + line)
    grid.letters[line * SIDE + position] = letter
    for slot in range(readings[line]):
        claims = readings[end] = readings[np.uint64(WIDTH * (slot + 1) + line)]
        end += np.uint64(WIDTH * (~claims >> position & 1))
    start, stop = ways_through(ways, grid.clues[line], position, whole)
    for number in range((stop - start) // WAY):
        cells = ways.ways[np.uint64(start + WAY * number)]
        readings[end] = cells | (whole ^ cells) << SIDE
        end += np.uint64(WIDTH * (options[number] >> letter & 1))
    readings[line] = as_int(end) // WIDTH - 1


@kernel(allocates=False, inner=True, inline=True)
def _copy_readings(source: Ints, target: Ints) -> None:
    for start in range(0, WIDTH * (most(load(source, 0)) + 1), WIDTH):
        store(target, start, load(source, start))


@kernel(allocates=False, inner=True, inline=True)
def _random_bit(bits: int, stream: Stream) -> int:
    for _ in range(random_below(stream, count_bits(bits))):
        bits &= bits - 1
    return lowest_bit(bits)


@kernel(allocates=False, inner=True)
def _rival_cell(grid: Grid, kept: Ints, size: int) -> int:
    """A filler cell that a second solution keeps, as `row * 8 + column`."""
    count_solutions(grid, grid.dictionary, size)
    either = load(grid.solutions, 0) | load(grid.solutions, WIDTH)
    filler = either & (load(kept, 0) ^ ((1 << SIDE) - 1)) & ((1 << SIDE) - 1)
    row = lowest_bit(which(filler))
    return row * SIDE + lowest_bit(lane(filler, row))


@kernel(allocates=False, inner=True, inline=True)
def climb(scratch: Scratch, target: Target, tally: Longs, measures: Longs) -> int:
    """Climb from the first of the grids just filled. Tallies each grid, and returns how many."""
    grid, kept, size, blanks = scratch.grid, scratch.layout.kept, target.size, scratch.filler.blanks
    broken = as_int(scratch.layout.broken_lines[0])
    across, down = scratch.fills.options, scratch.fills.options[MOST_READINGS:]
    # The dictionary's readings are found afresh by the judge, so their table is free in between.
    before = grid.dictionary
    take_grid(scratch.fills.letters, 0, kept, grid)
    read_grid(scratch.kinds, grid, size)
    best = _work(grid.everyday, size)
    tally[UNFINISHED if best == _STALLS else TOO_EASY] += 1
    filler = scratch.fills.order[: size * size - total(load(grid.clues, 0)) // 2]
    grids, judged, patience, bad_cell = 1, 0, _PATIENCE, -1
    while best != _STALLS and patience and judged < _MAX_JUDGED:
        patience -= 1
        cell = filler[random_below(scratch.stream, len(filler))] if bad_cell < 0 else bad_cell
        if scratch.layout.fixed[cell] != FREE:
            bad_cell = -1
            continue
        row, column, old = cell >> 3, cell & 7, grid.letters[cell]
        in_row = _letters_that_read(blanks, scratch.ways, grid, size, row, column, across)
        in_column = _letters_that_read(blanks, scratch.ways, grid, size, SIDE + column, row, down)
        letters = in_row & in_column & ~(1 << old)
        if not letters and bad_cell >= 0:
            letters = (in_row | in_column) & ~(1 << old)
        if not letters:
            continue
        letter = _random_bit(letters, scratch.stream)
        _copy_readings(grid.everyday, before)
        _rewrite(scratch.ways, grid, size, row, column, across, letter)
        _rewrite(scratch.ways, grid, size, SIDE + column, row, down, letter)
        grids += 1
        work = _work(grid.everyday, size)
        if work == _STALLS and count_solutions(grid, grid.everyday, size) == 1:
            verdict = judge(scratch.kinds, grid, kept, broken, target, measures)
            tally[verdict] += 1
            if verdict == ACCEPTED:
                break
            # Go on from here, first redrawing a cell that spoilt it if there is one.
            bad_cell = _rival_cell(grid, kept, size) if verdict == SECOND_SOLUTION else -1
            best, judged, patience = 0, judged + 1, _PATIENCE
            continue
        tally[UNFINISHED if work == _STALLS else TOO_EASY] += 1
        if work >= best:
            patience = _PATIENCE if work > best else patience
            best, bad_cell = work, -1
        else:
            grid.letters[cell] = grid.letters[(SIDE + column) * SIDE + row] = old
            _copy_readings(before, grid.everyday)
    return grids
