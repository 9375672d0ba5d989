"""The solving rules, applied to all sixteen lines at once.

Marks have a lane for each line, holding the claims that are still possible: bit i if the line's
i-th cell may stay, bit 8 + i if it may go. An open cell has both. A reading fits the marks when
all its claims are possible.
"""

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    Lanes,
    bit_counts,
    everywhere,
    exchange_1,
    exchange_2,
    exchange_4,
    exchange_8,
    lane,
    lane_numbers,
    load,
    lowest_bit,
    most,
    store,
    total,
    where,
    which,
)
from puzzlemill.engine.sieve.solve.readings import Grid
from puzzlemill.engine.sieve.solve.tables import SIDE

BOTH_CLAIMS = 1 | 1 << SIDE
ONLY_WORD, BOTH_RULES = 1, 1 << SIDE
"""The line rules, each as the most readings that a line may have for the rule to use it."""
GAVE_UP = -1
MAX_GUESSES = 3_000_000


@kernel(allocates=False, inner=True, inline=True)
def blank_marks(size: int) -> Lanes:
    return where((lane_numbers() & (SIDE - 1)) < size, ((1 << size) - 1) * BOTH_CLAIMS, 0)


@kernel(allocates=False, inner=True, inline=True)
def open_cells(marks: Lanes) -> Lanes:
    return marks & marks >> SIDE


@kernel(allocates=False, inner=True, inline=True)
def count_open(marks: Lanes) -> int:
    cells: int = total(bit_counts(open_cells(marks))) >> 1
    return cells


@kernel(allocates=False, inner=True, inline=True)
def shared(marks: Lanes) -> Lanes:
    """Give each line's marks to the lines that cross it.

    The other lines' view is the transpose, made by exchanging 1x1, 2x2 and then 4x4 blocks.
    """
    lines, seen = lane_numbers(), exchange_8(marks)
    other = exchange_1(seen)
    seen = where(
        lines & 1, seen & 0xAAAA | other >> 1 & 0x5555, seen & 0x5555 | other << 1 & 0xAAAA
    )
    other = exchange_2(seen)
    seen = where(
        lines & 2, seen & 0xCCCC | other >> 2 & 0x3333, seen & 0x3333 | other << 2 & 0xCCCC
    )
    other = exchange_4(seen)
    seen = where(
        lines & 4, seen & 0xF0F0 | other >> 4 & 0x0F0F, seen & 0x0F0F | other << 4 & 0xF0F0
    )
    return marks & seen


@kernel(allocates=False, inner=True, inline=True)
def fitting_readings(readings: Ints, marks: Lanes) -> tuple[Lanes, Lanes]:
    """For each line, how many readings fit the marks, and the claims that any of them makes."""
    counts, ruled_out = load(readings, 0), marks ^ -1
    fitting = claimed = everywhere(0)
    for slot in range(most(counts)):
        claims = load(readings, WIDTH * (slot + 1))
        fits = (slot < counts) & (claims & ruled_out == 0)
        fitting -= fits
        claimed |= claims & fits
    return fitting, claimed


@kernel(allocates=False, inner=True)
def deduce(readings: Ints, marks: Lanes, rules: int) -> tuple[bool, Lanes]:
    """Apply the line rules until they stall. The flag is false if a line has no reading left."""
    while True:
        fitting, claimed = fitting_readings(readings, marks)
        if which(fitting == 0):
            return False, marks
        narrowed = where(fitting <= rules, claimed, marks)
        if not which(narrowed ^ marks):
            return True, marks
        marks = shared(narrowed)


@kernel(allocates=False, inner=True, inline=True)
def finishes(readings: Ints, size: int, rules: int) -> bool:
    """Whether the line rules alone solve the blank board."""
    alive, marks = deduce(readings, blank_marks(size), rules)
    return alive and not which(open_cells(marks))


@kernel(allocates=False, inner=True)
def with_mark(marks: Lanes, row: int, column: int, keep: bool) -> Lanes:
    """The marks with one open cell kept or crossed out."""
    ruled_out = 1 << (column + SIDE if keep else column)
    return shared(marks ^ where(lane_numbers() == row, ruled_out, 0))


@kernel(allocates=False, inner=True)
def count_solutions(grid: Grid, readings: Ints, size: int) -> int:
    """0, 1, 2 for two or more, or GAVE_UP. Leaves those that it found in `grid.solutions`."""
    store(grid.stack, 0, blank_marks(size))
    waiting, found = 1, 0
    for _ in range(MAX_GUESSES):
        if not waiting or found == 2:
            return found
        waiting -= 1
        alive, marks = deduce(readings, load(grid.stack, WIDTH * waiting), BOTH_RULES)
        unfinished = which(open_cells(marks))
        if alive and unfinished:
            row = lowest_bit(unfinished)
            column = lowest_bit(lane(open_cells(marks), row))
            for choice in range(2):
                store(grid.stack, WIDTH * waiting, with_mark(marks, row, column, choice == 1))
                waiting += 1
        elif alive:
            store(grid.solutions, WIDTH * found, marks)
            found += 1
    return GAVE_UP
