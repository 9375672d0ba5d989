"""Decide whether one grid is a board of the level asked for."""

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH, Ints, as_int, bit_counts, load, lowest_bit, store
from puzzlemill.engine.sieve.board import EASY, MEDIUM
from puzzlemill.engine.sieve.generate.orders import (
    ACCEPTED,
    EFFORT,
    FORBIDDEN_WORD,
    SECOND_SOLUTION,
    TOO_EASY,
    UNBROKEN,
    UNFINISHED,
    Target,
)
from puzzlemill.engine.sieve.solve.deduce import BOTH_RULES, ONLY_WORD, count_solutions, finishes
from puzzlemill.engine.sieve.solve.measures import EFFORT_MEASURE, measure
from puzzlemill.engine.sieve.solve.readings import Grid, read_grid, shows_forbidden, spell
from puzzlemill.engine.sieve.solve.tables import SIDE, Longs, WordKinds


@kernel(allocates=False, inner=True)
def take_grid(filled: Ints, number: int, kept: Ints, grid: Grid) -> None:
    """Copy one of sixteen filled grids."""
    store(grid.clues, 0, bit_counts(load(kept, 0)))
    for place in range(WIDTH * SIDE):
        grid.letters[place] = filled[WIDTH * place + number]


@kernel(allocates=False, inner=True)
def _shows_its_word(grid: Grid, kept: Ints, size: int, lines: int) -> bool:
    """Whether any of the lines has its hidden word in neighbouring cells, filler included."""
    while lines:
        line, lines = lowest_bit(lines), lines & lines - 1
        hidden, clue = spell(grid.letters, line, as_int(kept[line])), as_int(grid.clues[line])
        for start in range(size - clue + 1):
            if spell(grid.letters, line, (1 << clue) - 1 << start) == hidden:
                return True
    return False


@kernel(allocates=False, inner=True)
def judge(
    kinds: WordKinds, grid: Grid, kept: Ints, broken_lines: int, target: Target, measures: Longs
) -> int:
    """ACCEPTED, with the board's measures written, or the first reason to reject it."""
    size = target.size
    reads_forbidden = read_grid(kinds, grid, size)
    if target.level == EASY:
        # Deduction under the whole dictionary is also a proof that the solution is the only one.
        if not finishes(grid.dictionary, size, ONLY_WORD):
            return UNFINISHED
    else:
        if finishes(grid.everyday, size, ONLY_WORD if target.level == MEDIUM else BOTH_RULES):
            return TOO_EASY
        if target.level == MEDIUM and not finishes(grid.everyday, size, BOTH_RULES):
            return UNFINISHED
        solutions = count_solutions(grid, grid.dictionary, size)
        if solutions != 1:
            by_a_rare_word = solutions == 2 and count_solutions(grid, grid.everyday, size) == 1
            return SECOND_SOLUTION if by_a_rare_word else UNFINISHED
    if not measure(grid, size, load(kept, 0), target.weights, measures):
        return UNFINISHED
    if reads_forbidden or shows_forbidden(kinds, grid.letters, size):
        return FORBIDDEN_WORD
    if not target.min_effort <= measures[EFFORT_MEASURE] <= target.max_effort:
        return EFFORT
    return UNBROKEN if _shows_its_word(grid, kept, size, broken_lines) else ACCEPTED
