"""The bots' search: alpha-beta over a shortlist of moves at each ply."""

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.judging import Stages, add_merit, promise, survey, take_best
from puzzlemill.engine.hex.moves import ALL, PLAYABLE, Lists, move_at, narrow
from puzzlemill.engine.hex.recipe import MAX_DEPTH, MAX_WIDTH
from puzzlemill.engine.hex.tiles import Side, claim, union
from puzzlemill.engine.jit import kernel
from puzzlemill.engine.streams import Stream

WIN = 100_000
MAX_PLIES = MAX_DEPTH + 4

# A row of `plies`: the window, the best value so far, how far the shortlist has been tried, the
# tiles that the mover has gained in this search, and then the shortlist itself.
_ALPHA, _BETA, _BEST, _TRIED, _LISTED, _GAINED_LOW, _GAINED_HIGH, _SHORTLIST = range(8)
PLY_FIELDS = _SHORTLIST + MAX_WIDTH
_BLOCKS_TRIED = 2
"""A threat to win is always answered, however deep the search already is."""


@kernel(allocates=False)
def weigh_moves(
    lists: Lists,
    sides: tuple[Side, Side],
    widths: NDArray[np.int64],
    slack: int,
    stream: Stream,
    scratch: tuple[NDArray[np.int64], Stages, Stages, NDArray[np.int64]],
    weighed: NDArray[np.int64],
) -> int:
    """Put (move, value) in `weighed` for the first side's shortlist, and return its length.

    `widths[ply]` moves are tried at each ply. A value is exact if it is within `slack` of the best,
    and otherwise an upper bound. No move may win at once.
    """
    plies, my_stages, foe_stages, merit = scratch
    narrow(lists, ALL, union(sides[0].own, sides[1].own))
    for ply in range(2):
        plies[ply, _GAINED_LOW] = plies[ply, _GAINED_HIGH] = 0
    plies[0, _ALPHA], plies[0, _BETA] = -2 * WIN, 2 * WIN
    ply, arrived = 0, True
    while True:
        row = PLAYABLE + ply
        if arrived:
            me = claim(sides[ply & 1], (plies[ply, _GAINED_LOW], plies[ply, _GAINED_HIGH]))
            gained = plies[ply + 1, _GAINED_LOW], plies[ply + 1, _GAINED_HIGH]
            mine = survey(lists, row, me, my_stages)
            theirs = survey(lists, row, claim(sides[1 - ply & 1], gained), foe_stages)
            width = widths[ply] if ply < len(widths) else _BLOCKS_TRIED * (theirs == 1)
            width = 0 if mine == 1 or ply == MAX_PLIES else min(width, lists.count[row])
            plies[ply, _TRIED], plies[ply, _LISTED], plies[ply, _BEST] = 0, width, -2 * WIN
            if mine == 1:
                plies[ply, _BEST] = WIN - ply
            elif width == 0:
                plies[ply, _BEST] = promise(my_stages, mine, np.bool_(True))  # type: ignore[arg-type]
                plies[ply, _BEST] -= promise(foe_stages, theirs, np.bool_(False))  # type: ignore[arg-type]
            else:
                for index in range(lists.count[row]):
                    merit[index] = 0
                add_merit(lists, row, my_stages, mine, np.bool_(True), stream, merit)  # type: ignore[arg-type]
                add_merit(lists, row, foe_stages, theirs, np.bool_(False), stream, merit)  # type: ignore[arg-type]
                for place in range(width):
                    plies[ply, _SHORTLIST + place] = take_best(lists, row, merit)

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
