"""Solve a grid step by step as a person would, and take the measures that a bank stores."""

from typing import NamedTuple

import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    Lanes,
    count_bits,
    lane,
    lane_numbers,
    lowest_bit,
    total,
    where,
    which,
)
from puzzlemill.engine.sieve.recipe import Weights
from puzzlemill.engine.sieve.records import Measures
from puzzlemill.engine.sieve.solve.deduce import (
    BOTH_RULES,
    blank_marks,
    count_open,
    deduce,
    fitting_readings,
    open_cells,
    shared,
    with_mark,
)
from puzzlemill.engine.sieve.solve.readings import Grid, spell
from puzzlemill.engine.sieve.solve.tables import SIDE, Longs

MEASURE_COUNT = len(Measures.__struct_fields__)
EFFORT_MEASURE = MEASURE_COUNT - 1


class Walk(NamedTuple):
    finished: bool
    cells_before_stuck: int
    cells_before_what_if: int
    agreed_steps: int
    what_ifs: int
    forced_steps: int
    effort: int
    """In thousandths. docs/sieve-explanations.md gives the formula."""


@kernel(allocates=False, inner=True)
def _follow(everyday: Ints, known: Ints, marks: Lanes) -> tuple[int, bool]:
    """Follow a doomed supposition, always in the first line that has anything to say.

    Returns the steps before a line dies, and whether all of it holds under the known readings.
    """
    steps, holds = 0, True
    while True:
        fitting, claimed = fitting_readings(everyday, marks)
        line = lowest_bit(which(claimed ^ marks))
        holds &= lane(fitting_readings(known, marks)[1] ^ claimed, line) == 0
        if lane(fitting, line) == 0:
            return steps, holds
        marks = shared(where(lane_numbers() == line, claimed, marks))
        steps += 1


@kernel(allocates=False, inner=True)
def _what_if(everyday: Ints, known: Ints, marks: Lanes, answer: Lanes) -> tuple[int, Lanes]:
    """Settle the first cell whose wrong mark kills a line, preferring a proof that holds.

    Returns the forced steps, or -1 if no cell can be settled, and the new marks.
    """
    forced, settled = -1, marks
    for row in range(SIDE):
        columns = lane(open_cells(marks), row)
        while columns:
            column = lowest_bit(columns)
            columns &= columns - 1
            stays = lane(answer, row) >> column & 1 == 1
            supposed = with_mark(marks, row, column, not stays)
            if not deduce(everyday, supposed, BOTH_RULES)[0]:
                steps, holds = _follow(everyday, known, supposed)
                if holds or forced < 0:
                    forced, settled = steps, with_mark(marks, row, column, stays)
                if holds:
                    return forced, settled
    return forced, settled


@kernel(allocates=False, inner=True)
def walk(everyday: Ints, known: Ints, size: int, answer: Lanes, weights: Weights) -> Walk:
    """Solve by everyday readings, always with the cheapest technique that marks something.

    Among its steps, take the first that also holds for a solver who knows the `known` readings.
    With the everyday ones there, that is simply the first. The answer must be an everyday one.
    """
    marks, cells = blank_marks(size), size * size
    before_stuck = before_what_if = cells
    agreed_steps = what_ifs = first_forced = effort = 0
    while which(open_cells(marks)):
        fitting, claimed = fitting_readings(everyday, marks)
        known_fitting, known_claimed = fitting_readings(known, marks)
        search = weights.reading * total(where(open_cells(marks), known_fitting, 0))
        offers = which(claimed ^ marks)
        if offers & which(fitting == 1):
            offers &= which(fitting == 1)
        else:
            before_stuck = min(before_stuck, cells - count_open(marks))
            agreed_steps += offers != 0
            effort += weights.agreed_step if offers else weights.what_if
        if offers:
            holding = offers & which(known_claimed == claimed)
            line = lowest_bit(holding if holding else offers)
            effort += weights.open_cell * count_bits(lane(open_cells(marks), line))
            effort += search // count_bits(offers)
            marks = shared(where(lane_numbers() == line, claimed, marks))
        else:
            before_what_if = min(before_what_if, cells - count_open(marks))
            forced, marks = _what_if(everyday, known, marks, answer)
            if forced < 0:
                break
            first_forced = first_forced if what_ifs else forced
            what_ifs += 1
            effort += search + weights.forced_step * forced
    finished = not which(open_cells(marks))
    return Walk(
        finished, before_stuck, before_what_if, agreed_steps, what_ifs, first_forced, effort
    )


@kernel(allocates=False, inner=True)
def measure(grid: Grid, size: int, answer: Lanes, weights: Weights, out: Longs) -> bool:
    """Write the counts behind `Measures`, in its order. False if what-ifs do not finish it."""
    kept = readings = only_word = different = two_ways = 0
    for line in range(WIDTH):
        if grid.clues[line]:
            count, hidden = grid.everyday[line], spell(grid.letters, line, lane(answer, line))
            same = 0
            for slot in range(1, count + 1):
                same += spell(grid.letters, line, grid.everyday[WIDTH * slot + line]) == hidden
            kept += grid.clues[line]
            readings += count
            only_word += count == 1
            different += same < count
            two_ways += same > 1
    out[0], out[1], out[2] = size * size - kept // 2, readings, only_word
    out[3], out[4] = different, two_ways
    steps = walk(grid.everyday, grid.everyday, size, answer, weights)
    out[5], out[6] = steps.cells_before_stuck, steps.cells_before_what_if
    out[7], out[8], out[9] = steps.agreed_steps, steps.what_ifs, steps.forced_steps
    out[EFFORT_MEASURE] = walk(grid.everyday, grid.dictionary, size, answer, weights).effort
    return steps.finished


def measure_columns(counts: Longs, size: int) -> dict[str, list[int | float | None]]:
    """The bank's columns from what `measure` wrote, one row a board."""
    lines = 2 * size
    divisors = {
        "filler": size * size,
        "readings_per_line": lines,
        "different_word": lines,
        "own_word_two_ways": lines,
        "effort": 1000,
    }
    columns = {
        name: (values / divisors[name] if name in divisors else values).tolist()
        for name, values in zip(Measures.__struct_fields__, np.transpose(counts), strict=True)
    }
    pairs = zip(columns["what_ifs"], columns["forced_steps"], strict=True)
    return columns | {"forced_steps": [steps if what_ifs else None for what_ifs, steps in pairs]}
