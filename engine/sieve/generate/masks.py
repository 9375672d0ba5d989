"""Draw a mask: the cells that will stay, and so every line's clue."""

from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    Lanes,
    everywhere,
    gather,
    lane_numbers,
    lowest_bit,
    scaled,
    store,
    which,
)
from puzzlemill.engine.kernels.streams import Stream, random_bits
from puzzlemill.engine.sieve.board import HIDDEN_LENGTHS
from puzzlemill.engine.sieve.solve.tables import SIDE

SHORTEST = HIDDEN_LENGTHS[0]
_SHARE = 840
"""Divisible by the number of ways to keep any clue's cells, in a line of any size."""
_MAX_ROUNDS = 2_000


@cache
def row_patterns(size: int) -> Ints:
    """For each clue from 3, `_SHARE` entries that list its ways to keep cells equally often.

    An entry has four bits for each column, so adding rows counts all the columns at once.
    """
    patterns = [
        sum(1 << 4 * column for column in columns)
        for clue in range(SHORTEST, min(size, HIDDEN_LENGTHS.stop))
        for columns in list(combinations(range(size), clue)) * (_SHARE // comb(size, clue))
    ]
    return np.array(patterns, np.int32)


@kernel(allocates=False, inner=True, inline=True)
def random_lanes(stream: Stream) -> Lanes:
    """32 random bits in each lane, from one draw: an odd step across the lanes, then a hash."""
    draw = np.int64(random_bits(stream))
    bits = lane_numbers() * (draw >> 32 | 1) + draw
    bits = (bits ^ bits >> 16) * 0x21F0AAAD
    bits = (bits ^ bits >> 15) * 0x735A2D97
    return bits ^ bits >> 15


@kernel(allocates=False, inner=True)
def draw_mask(
    patterns: Ints, size: int, shortest: Ints, longest: Ints, stream: Stream, rows: Ints, kept: Ints
) -> bool:
    """Set `kept[line]`, with each clue between that line's shortest and longest.

    Each row draws a clue and then its cells. Sixteen masks are drawn at a time, in `rows`, until
    one has all its columns in range too. False if none turns up.
    """
    # Added to a column's count, each of these reaches the top bit of its four exactly at a limit.
    to_enough = to_too_many = top_bits = 0
    for column in range(size):
        to_enough += (8 - shortest[SIDE + column]) << 4 * column
        to_too_many += (7 - longest[SIDE + column]) << 4 * column
        top_bits += 8 << 4 * column
    for _ in range(_MAX_ROUNDS):
        counts = everywhere(0)
        for row in range(size):
            choice = scaled(random_lanes(stream), _SHARE * (longest[row] + 1 - shortest[row]))
            drawn = gather(patterns, choice + _SHARE * (shortest[row] - SHORTEST))
            store(rows, WIDTH * row, drawn)
            counts += drawn
        in_range = which((counts + to_enough ^ counts + to_too_many) & top_bits == top_bits)
        if in_range:
            store(kept, 0, 0)
            for row in range(size):
                pattern = rows[WIDTH * row + lowest_bit(in_range)]
                for column in range(size):
                    stays = pattern >> 4 * column & 1
                    kept[row] |= stays << column
                    kept[SIDE + column] |= stays << row
            return True
    return False
