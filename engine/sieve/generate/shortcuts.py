"""Two quick tests on sixteen decoy-filled grids at once, which spare most of them a full solve.

Both work from the known answer and the rival readings that the filler noted, and return a set of
grids. Both are exact: they reject only what the solver would, for the same reason.
"""

import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    among,
    everywhere,
    lane_numbers,
    load,
    lowest_bit,
    store,
    which,
)
from puzzlemill.engine.sieve.generate.fill import LINE_SETS, Fills
from puzzlemill.engine.sieve.solve.readings import MOST_READINGS
from puzzlemill.engine.sieve.solve.tables import SIDE

_ALL_GRIDS = (1 << WIDTH) - 1


@kernel(allocates=False, inner=True)
def with_a_swap(fills: Fills, kept: Ints, size: int) -> int:
    """The grids with the commonest kind of second solution.

    Two kept cells and two filler cells make a rectangle, and all four lines through its corners
    still read when the kept and the filler change places.
    """
    grids = 0
    for top in range(size):
        for bottom in range(top):
            rows = 1 << top | 1 << bottom
            lefts = kept[top] & ~kept[bottom]
            while lefts:
                left, rights = lowest_bit(lefts), kept[bottom] & ~kept[top]
                lefts &= lefts - 1
                while rights:
                    right = lowest_bit(rights)
                    rights &= rights - 1
                    columns = 1 << left | 1 << right
                    grids |= (
                        _read_in(fills, kept, top, columns)
                        & _read_in(fills, kept, bottom, columns)
                        & _read_in(fills, kept, SIDE + left, rows)
                        & _read_in(fills, kept, SIDE + right, rows)
                    )
    return grids


@kernel(allocates=False, inner=True, inline=True)
def _read_in(fills: Fills, kept: Ints, line: int, changed: int) -> int:
    grids: int = fills.read_in[np.uint64(line * LINE_SETS + (kept[np.uint64(line)] ^ changed))]
    return grids


@kernel(allocates=False, inner=True)
def stalling(fills: Fills, size: int, grids: int) -> int:
    """Those of the grids that the two line rules do not finish.

    A cell stays open just as long as both its lines have a rival that differs from the answer
    there, and only in open cells. So rows and columns take turns to say which cells they doubt.
    """
    doubts = fills.options
    for line in range(size):
        store(doubts, WIDTH * (SIDE + line), among(grids))
    side, rounds = 0, 0
    while True:
        other, changed, doubted = SIDE - side, everywhere(0), everywhere(0)
        for line in range(side, side + size):
            still_open = everywhere(0)
            for position in range(size):
                crossing = load(doubts, WIDTH * (other + position))
                still_open |= (crossing >> (line - side) & 1) << position
            # A rival is out where it differs in a settled cell, or is absent from the lane's grid.
            ruled_out, doubt = (still_open ^ -1) << WIDTH | 1 << lane_numbers(), everywhere(0)
            first = line * MOST_READINGS
            for rival in fills.rivals[first : first + fills.rival_counts[line]]:
                doubt |= rival & ((rival ^ _ALL_GRIDS) & ruled_out == 0)
            doubt >>= WIDTH
            store(doubts, WIDTH * line, doubt)
            changed |= doubt ^ still_open
            doubted |= doubt
        stalled: int = which(doubted)
        if rounds and not stalled & which(changed):
            return stalled
        side, rounds = other, rounds + 1
