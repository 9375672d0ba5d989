"""A sketch is a partly laid board: some lines have a word and its kept cells, and the rest none.

A line's weight estimates how many ways there are to finish it. It counts the everyday words that
fit, less for each letter that a crossing word has still to agree with. Weights are compared as
base-2 logarithms in 256ths, so that those of several lines add up.
"""

from typing import NamedTuple

import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH, as_int, count_bits, load, lowest_bit, which
from puzzlemill.engine.sieve.generate.layout import FREE, Layout
from puzzlemill.engine.sieve.solve.tables import (
    EVERY_WORD,
    LETTERS,
    LONGEST,
    SIDE,
    Longs,
    WordLists,
)

LINE_LENGTHS = SIDE + 1
DROPPED = LETTERS
"""What becomes of a cell that takes no letter."""
NO_WORD = -6 << 8
"""The logarithm for a line that no word fits. It is finite, so that a search can pass through."""


class Sketch(NamedTuple):
    """The words themselves are in the layout."""

    size: int
    in_order: bool
    """Whether the included words go in rows, from the top down."""
    breaks_up: bool
    """Whether each theme word must have filler between its letters."""
    included: int
    theme: Longs
    """Packed words: the included ones, and then those chosen from the pool."""
    theme_lines: Longs
    """By theme word: its line, or `FREE`."""
    pool: Longs
    clue_weights: Longs
    """By `line * 9 + length`: how much a word of that length is favoured. 0 rules it out."""
    letters: Longs
    """By `line * 8 + position`: a letter, or `FREE`."""
    kept: Longs
    dropped: Longs
    """Both by line: a set of cells."""
    outcomes: Longs
    """Scratch, by `position * 33 + letter`: the crossing line's weight, were the cell so."""


def new_sketch(
    size: int,
    included: Longs,
    pool: Longs,
    from_pool: int,
    clue_weights: Longs,
    *,
    in_order: bool,
    breaks_up: bool,
) -> Sketch:
    theme = np.append(included, np.zeros(from_pool, np.int64))
    return Sketch(
        size=size,
        in_order=in_order,
        breaks_up=breaks_up,
        included=len(included),
        theme=theme,
        theme_lines=np.zeros_like(theme),
        pool=pool,
        clue_weights=clue_weights,
        letters=np.zeros(WIDTH * SIDE, np.int64),
        kept=np.zeros(WIDTH, np.int64),
        dropped=np.zeros(WIDTH, np.int64),
        outcomes=np.zeros(SIDE * (DROPPED + 1), np.int64),
    )


@kernel(allocates=False, inner=True, inline=True)
def crossing(line: int, position: int) -> tuple[int, int]:
    """The other line through a cell, and the cell's position there."""
    return position + (SIDE if line < SIDE else 0), line % SIDE


@kernel(allocates=False, inner=True, inline=True)
def open_cells(sketch: Sketch, line: int) -> int:
    return as_int((1 << sketch.size) - 1 & ~sketch.kept[line] & ~sketch.dropped[line])


@kernel(allocates=False, inner=True)
def redraw(layout: Layout, sketch: Sketch) -> None:
    """Mark the editor's fixed letters, and what the layout's words make of each cell."""
    for slot in range(WIDTH * SIDE):
        sketch.letters[slot] = layout.fixed[slot]
    for line in range(WIDTH):
        sketch.kept[line] = sketch.dropped[line] = 0
    for line in range(WIDTH):
        word = as_int(layout.words[line])
        for position in range(sketch.size if word else 0):
            other, there = crossing(line, position)
            marks = sketch.dropped
            if layout.kept[line] >> position & 1:
                sketch.letters[line * SIDE + position] = word & 31
                sketch.letters[other * SIDE + there] = word & 31
                marks, word = sketch.kept, word >> 5
            marks[line] |= 1 << position
            marks[other] |= 1 << there


@kernel(allocates=False, inner=True)
def logarithm(weight: int) -> int:
    if weight == 0:
        return NO_WORD
    mantissa, exponent = weight << 8, 0
    for shift in (32, 16, 8, 4, 2, 1):
        if mantissa >> shift >= 256:
            mantissa, exponent = mantissa >> shift, exponent + shift
    return (exponent << 8) + mantissa - 256


@kernel(allocates=False, inner=True, inline=True)
def constraints(lists: WordLists, sketch: Sketch, line: int, cells: int) -> tuple[int, int, int]:
    """For a packed word on some cells: its known bits, their values, and a list to find it in."""
    length = count_bits(cells)
    shortest = length * SIDE * LETTERS + EVERY_WORD
    known = wanted = 1 << 5 * length
    known |= -known
    for place in range(length):
        letter, cells = sketch.letters[line * SIDE + lowest_bit(cells)], cells & cells - 1
        if letter != FREE:
            known, wanted = known | 31 << 5 * place, wanted | letter << 5 * place
            listed = (length * SIDE + place) * LETTERS + letter
            shortest = listed if lists.counts[listed] <= lists.counts[shortest] else shortest
    return known, wanted, shortest


@kernel(allocates=False, inner=True)
def line_weight(lists: WordLists, layout: Layout, sketch: Sketch, line: int) -> int:
    """The logarithm of a line's weight, summed over every choice of its open cells."""
    undecided = open_cells(sketch, line)
    total, chosen = 0, undecided + 1
    while chosen:
        chosen = chosen - 1 & undecided
        cells = as_int(sketch.kept[line]) | chosen
        length = count_bits(cells)
        clue_weight = sketch.clue_weights[line * LINE_LENGTHS + length]
        if clue_weight == 0:
            continue
        known, wanted, listed = constraints(lists, sketch, line, cells)
        blanks, words = count_bits(~known) // 5, as_int(lists.counts[listed])
        if length - blanks > 1:
            start, stop, words = lists.starts[listed], lists.starts[listed] + words, 0
            for at in range(start, stop, WIDTH):
                words += count_bits(which(load(layout.arena, at) & known == wanted))
        # Two words agree on a letter about one time in sixteen, and each line bears half of that.
        total += clue_weight * words << 2 * (LONGEST - blanks)
    return logarithm(total)


@kernel(allocates=False, inner=True)
def weight_if(
    lists: WordLists, layout: Layout, sketch: Sketch, line: int, position: int, letter: int
) -> int:
    """A line's weight if one of its open cells were kept with a letter, or `DROPPED`."""
    marks, slot = sketch.dropped if letter == DROPPED else sketch.kept, line * SIDE + position
    before, sketch.letters[slot] = sketch.letters[slot], letter
    marks[line] ^= 1 << position
    weight = line_weight(lists, layout, sketch, line)
    marks[line] ^= 1 << position
    sketch.letters[slot] = before
    return weight
