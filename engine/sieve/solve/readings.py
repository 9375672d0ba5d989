"""One filled grid as kernels hold it, and the readings of its lines.

A reading is stored as its claims: bit i to keep the line's i-th cell, bit 8 + i to cross it out.
A table of readings has a lane for each line. Its first sixteen entries count them, and each next
sixteen hold one more reading of every line. A line off the board has one, which claims nothing.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH, Ints, aligned, as_int, count_bits
from puzzlemill.engine.sieve.solve.tables import (
    EVERYDAY,
    FORBIDDEN,
    IN_DICTIONARY,
    SIDE,
    Longs,
    WordKinds,
    kind_of,
)

MOST_READINGS = comb(SIDE, SIDE // 2)

# Sets of cells by how many they hold, then by value: those within a shorter line come first.
_CELL_SETS = np.array(sorted(range(1 << SIDE), key=int.bit_count), np.uint8)
_FIRST_SET = np.cumsum([0, *(comb(SIDE, clue) for clue in range(SIDE))])
_CHOOSE = np.array([[comb(size, clue) for clue in range(SIDE + 1)] for size in range(SIDE + 1)])


class Grid(NamedTuple):
    letters: Ints
    """By `line * 8 + position`, so that each cell is here twice."""
    clues: Ints
    """By line; 0 off the board."""
    everyday: Ints
    dictionary: Ints
    """The readings under each list."""
    spelled: Longs
    """Scratch: what each set of one line's cells spells."""
    stack: Ints
    """Scratch: the marks that a count of solutions has yet to try."""
    solutions: Ints
    """The marks of the first two solutions that the last count found."""


def new_grid() -> Grid:
    table = WIDTH * (MOST_READINGS + 2)
    return Grid(
        letters=aligned(WIDTH * SIDE),
        clues=aligned(WIDTH),
        everyday=aligned(table),
        dictionary=aligned(table),
        spelled=np.zeros(1 << SIDE, np.int64),
        stack=aligned(WIDTH * (SIDE * SIDE + 2)),
        solutions=aligned(2 * WIDTH),
    )


@kernel(allocates=False, inner=True)
def read_line(kinds: WordKinds, grid: Grid, size: int, line: int) -> int:
    """Find one line's readings under both lists. Returns the flags of all that it can spell."""
    spelled, everyday, dictionary = grid.spelled, grid.everyday, grid.dictionary
    for position in range(size):
        letter, half = as_int(grid.letters[line * SIDE + position]), np.uint64(1 << position)
        for fewer in range(half):
            spelled[half + fewer] = spelled[fewer] | letter << 5 * count_bits(fewer)
    clue, whole = grid.clues[line], (1 << size) - 1
    end_mark = 1 << 5 * clue
    common = known = np.uint64(WIDTH + line)
    seen = 0
    for cells in _CELL_SETS[_FIRST_SET[clue] : _FIRST_SET[clue] + _CHOOSE[size, clue]]:
        kind = kind_of(kinds, spelled[cells] | end_mark)
        seen |= kind
        # Every set is written down, and the next overwrites it unless it was a word.
        everyday[common] = dictionary[known] = as_int(cells) | (whole ^ as_int(cells)) << SIDE
        common += np.uint64(WIDTH if kind & EVERYDAY else 0)
        known += np.uint64(WIDTH if kind & IN_DICTIONARY else 0)
    everyday[line] = as_int(common) // WIDTH - 1
    dictionary[line] = as_int(known) // WIDTH - 1
    return seen


@kernel(allocates=False, inner=True)
def read_grid(kinds: WordKinds, grid: Grid, size: int) -> bool:
    """Find every line's readings. Returns whether any line reads a forbidden word."""
    seen = 0
    for line in range(WIDTH):
        if line % SIDE < size:
            seen |= read_line(kinds, grid, size, line)
        else:
            grid.everyday[line] = grid.dictionary[line] = 1
            grid.everyday[WIDTH + line] = grid.dictionary[WIDTH + line] = 0
    return seen & FORBIDDEN != 0


@kernel(allocates=False, inner=True)
def shows_forbidden(kinds: WordKinds, letters: Ints, size: int) -> bool:
    """Whether a run of neighbouring letters in any line is a forbidden word."""
    seen = 0
    for line in range(WIDTH):
        if line % SIDE < size:
            for start in range(size):
                run = 0
                for length in range(size - start):
                    run |= letters[line * SIDE + start + length] << 5 * length
                    seen |= kind_of(kinds, run | 32 << 5 * length)
    return seen & FORBIDDEN != 0


@kernel(allocates=False, inner=True, inline=True)
def spell(letters: Ints, line: int, claims: int) -> int:
    """The packed word that a reading spells, without its end mark."""
    word = 0
    for position in range(SIDE - 1, -1, -1):
        longer = word << 5 | letters[line * SIDE + position]
        word = longer if claims >> position & 1 else word
    return word
