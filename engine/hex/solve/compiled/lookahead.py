"""The bots' search: alpha-beta over a shortlist of moves at each ply."""

from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.recipe import MAX_DEPTH, MAX_WIDTH
from puzzlemill.engine.hex.solve.compiled.evaluation import (
    MAX_STAGES,
    STAGE_FIELDS,
    Stages,
    add_merit,
    find_stages,
    standing,
    take_best,
)
from puzzlemill.engine.hex.solve.compiled.moves import ALL, PLAYABLE, Lists, move_at, narrow
from puzzlemill.engine.hex.solve.compiled.tiles import Side, claim, union
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.streams import Stream

WIN = 100_000
MAX_PLIES = MAX_DEPTH + 4

# A row of `plies`: the window, the best value so far, how far the shortlist has been tried, the
# tiles that the mover has gained in this search, and then the shortlist itself.
_ALPHA, _BETA, _BEST, _TRIED, _LISTED, _GAINED_LOW, _GAINED_HIGH, _SHORTLIST = range(8)
_BLOCKS_TRIED = 2
"""A threat to win is always answered, up to `MAX_PLIES` deep."""
# Plain constants would compile the kernels that take them a second time.
_ROOT, _YES, _NO = cast(int, np.int64(0)), cast(bool, np.True_), cast(bool, np.False_)


class Scratch(NamedTuple):
    plies: NDArray[np.int64]
    my_stages: Stages
    foe_stages: Stages
    merit: NDArray[np.int64]


def new_scratch(moves: int) -> Scratch:
    plies = np.empty((MAX_PLIES + 2, _SHORTLIST + MAX_WIDTH), np.int64)
    mine, foe = np.empty((2, MAX_STAGES, STAGE_FIELDS), np.int64)
    return Scratch(plies, mine, foe, np.empty(moves, np.int64))


@kernel(allocates=False)
def weigh_moves(
    lists: Lists,
    sides: tuple[Side, Side],
    widths: NDArray[np.int64],
    slack: int,
    stream: Stream,
    scratch: Scratch,
    weighed: NDArray[np.int64],
) -> int:
    """Put (move, value) in `weighed` for the first side's shortlist, and return its length.

    `widths[ply]` moves are tried at each ply. A value is exact if it is within `slack` of the best,
    and otherwise an upper bound. No move may win at once.
    """
    plies = scratch.plies
    narrow(lists, ALL, union(sides[0].own, sides[1].own))
    for ply in range(2):
        plies[ply, _GAINED_LOW] = plies[ply, _GAINED_HIGH] = 0
    plies[0, _ALPHA], plies[0, _BETA] = -2 * WIN, 2 * WIN
    ply, arrived = _ROOT, True
    while True:
        row = PLAYABLE + ply
        if arrived:
            _arrive(lists, sides, widths, ply, stream, scratch)
        tried, best = plies[ply, _TRIED], plies[ply, _BEST]
        arrived = tried < plies[ply, _LISTED] and best < plies[ply, _BETA]
        if arrived:
            move = move_at(lists, row, plies[ply, _SHORTLIST + tried])
            narrow(lists, row, move)
            plies[ply + 2, _GAINED_LOW] = plies[ply, _GAINED_LOW] | move[0]
            plies[ply + 2, _GAINED_HIGH] = plies[ply, _GAINED_HIGH] | move[1]
            plies[ply + 1, _ALPHA] = -plies[ply, _BETA]
            plies[ply + 1, _BETA] = -max(plies[ply, _ALPHA], best - slack * (ply == 0))
            ply += 1
        elif ply == 0:
            return int(tried)
        else:
            ply -= 1
            tried = plies[ply, _TRIED]
            if ply == 0:
                weighed[tried, 0] = lists.number[PLAYABLE, plies[0, _SHORTLIST + tried]]
                weighed[tried, 1] = -best
            plies[ply, _TRIED], plies[ply, _BEST] = tried + 1, max(plies[ply, _BEST], -best)


@kernel(allocates=False, inner=True)
def _arrive(
    lists: Lists,
    sides: tuple[Side, Side],
    widths: NDArray[np.int64],
    ply: int,
    stream: Stream,
    scratch: Scratch,
) -> None:
    """Give a new position its value if the search ends there, and otherwise its shortlist."""
    plies, my_stages, foe_stages, merit = scratch
    row = PLAYABLE + ply
    me = claim(sides[ply % 2], (plies[ply, _GAINED_LOW], plies[ply, _GAINED_HIGH]))
    foe = claim(sides[1 - ply % 2], (plies[ply + 1, _GAINED_LOW], plies[ply + 1, _GAINED_HIGH]))
    mine, theirs = find_stages(lists, row, me, my_stages), find_stages(lists, row, foe, foe_stages)
    width = widths[ply] if ply < len(widths) else _BLOCKS_TRIED * (theirs == 1)
    width = 0 if mine == 1 or ply == MAX_PLIES else min(width, lists.length[row])
    plies[ply, _TRIED], plies[ply, _LISTED], plies[ply, _BEST] = 0, width, -2 * WIN
    if mine == 1:
        plies[ply, _BEST] = WIN - ply
    elif width == 0:
        plies[ply, _BEST] = standing(my_stages, mine, _YES) - standing(foe_stages, theirs, _NO)
    else:
        for index in range(lists.length[row]):
            merit[index] = 0
        add_merit(lists, row, my_stages, mine, _YES, stream, merit)
        add_merit(lists, row, foe_stages, theirs, _NO, stream, merit)
        for place in range(width):
            plies[ply, _SHORTLIST + place] = take_best(lists, row, merit)
