"""The bots' search: alpha-beta over a shortlist of moves at each ply."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.recipe import MAX_DEPTH
from puzzlemill.engine.hex.solve.compiled.evaluation import MAX_STAGES, Legal, find_stages, standing
from puzzlemill.engine.hex.solve.compiled.moves import ALL, PLAYABLE, Lists, move_at, narrow
from puzzlemill.engine.hex.solve.compiled.movesets import (
    BLOCK,
    ROWS,
    Index,
    Table,
    index_moves,
    read,
    size_of,
    using,
    write,
)
from puzzlemill.engine.hex.solve.compiled.shortlist import (
    MAX_SAMPLES,
    add_merit,
    clear_merit,
    take_best,
)
from puzzlemill.engine.hex.solve.compiled.tiles import (
    NOTHING,
    Packed,
    Side,
    claim,
    union,
    unpack,
    without,
)
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH, Ints, aligned
from puzzlemill.engine.kernels.streams import Stream

WIN = 100_000
MAX_PLIES = MAX_DEPTH + 4

# A row of `plies`: the window, the best value so far, how many moves have been tried and may be,
# the last of them, and the tiles that the mover has gained in this search.
_ALPHA, _BETA, _BEST, _TRIED, _WIDTH, _MOVE, _GAINED_LOW, _GAINED_HIGH = _COLUMNS = range(8)
_BLOCKS_TRIED = 2
"""Past a bot's usual depth, a threat to win still gets this many replies, up to `MAX_PLIES`."""


class Scratch(NamedTuple):
    """The search's working space. Kernels cannot recurse, so `plies` is its stack."""

    plies: NDArray[np.int64]
    borders: NDArray[np.int64]
    chosen: NDArray[np.int64]
    through: Table
    beside: Table
    legal: Table
    my_stages: Table
    foe_stages: Table
    merits: Ints
    """A row for each ply."""


def new_scratch(moves: int) -> Scratch:
    blocks = moves // BLOCK + 1
    plies = np.zeros((MAX_PLIES + 2, len(_COLUMNS)), np.int64)
    through, beside, legal, mine, foe = aligned(5 * blocks * ROWS * WIDTH).reshape(5, -1)
    merits = aligned(MAX_PLIES * blocks * BLOCK).reshape(MAX_PLIES, -1)
    borders, chosen = np.empty((MAX_STAGES + 1, 2), np.int64), np.empty(MAX_SAMPLES + 1, np.int64)
    return Scratch(plies, borders, chosen, through, beside, legal, mine, foe, merits)


@kernel(allocates=False)
def weigh_moves(
    lists: Lists,
    packed: Packed,
    widths: NDArray[np.int64],
    slack: int,
    stream: Stream,
    scratch: Scratch,
    weighed: NDArray[np.int64],
) -> int:
    """Put (move, value) in `weighed` for the mover's shortlist, and return its length.

    `widths[ply]` moves are tried at each ply. A value is exact if it is within `slack` of the best,
    and otherwise an upper bound. No move may win at once.
    """
    sides = unpack(packed)
    narrow(lists, ALL, union(sides[0].own, sides[1].own))
    index = index_moves(lists, scratch.through, scratch.beside)
    plies, legal = scratch.plies, scratch.legal
    for block in range(index.blocks):
        write(legal, 0, block, using(index.through, index.tiles, block))
    plies[0, _ALPHA], plies[0, _BETA] = -2 * WIN, 2 * WIN
    ply, arrived = 0, True
    while True:
        if arrived:
            plies[ply, _TRIED] = 0
            plies[ply, _WIDTH], plies[ply, _BEST] = _arrive(
                index, sides, widths, ply, stream, scratch
            )
        tried, best = plies[ply, _TRIED], plies[ply, _BEST]
        arrived = tried < plies[ply, _WIDTH] and best < plies[ply, _BETA]
        if arrived:
            last = move_at(lists, PLAYABLE, plies[ply, _MOVE]) if tried else NOTHING
            plies[ply, _MOVE] = take_best(index, last, scratch.merits[ply])
            move = move_at(lists, PLAYABLE, plies[ply, _MOVE])
            for block in range(index.blocks):
                before, overlapping = read(legal, ply, block), using(index.through, move, block)
                write(legal, ply + 1, block, before ^ (before & overlapping))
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
                weighed[tried, 0] = lists.number[PLAYABLE, plies[0, _MOVE]]
                weighed[tried, 1] = -best
            plies[ply, _TRIED], plies[ply, _BEST] = tried + 1, max(plies[ply, _BEST], -best)


@kernel(allocates=False, inner=True, inline=True)
def _arrive(
    index: Index,
    sides: tuple[Side, Side],
    widths: NDArray[np.int64],
    ply: int,
    stream: Stream,
    scratch: Scratch,
) -> tuple[int, int]:
    """Look at a new position. Returns how many moves to try there, and its value if that is 0.

    If there are moves to try, it also works out their merits, by which they are picked.
    """
    plies, my_stages, foe_stages = scratch.plies, scratch.my_stages, scratch.foe_stages
    me = claim(sides[ply % 2], (plies[ply, _GAINED_LOW], plies[ply, _GAINED_HIGH]))
    foe = claim(sides[1 - ply % 2], (plies[ply + 1, _GAINED_LOW], plies[ply + 1, _GAINED_HIGH]))
    legal = Legal(scratch.legal, ply, without(index.tiles, union(me.own, foe.own)))
    mine = find_stages(index, legal, me, my_stages, scratch.borders)
    if mine == 1:
        return 0, WIN - ply
    theirs, blocks = find_stages(index, legal, foe, foe_stages, scratch.borders), index.blocks
    width = widths[ply] if ply < len(widths) else _BLOCKS_TRIED * (theirs == 1)
    width = min(width, size_of(legal.table, ply, blocks)) if width and ply < MAX_PLIES else 0
    if width == 0:
        my_standing = standing(my_stages, mine, blocks, True)
        return 0, my_standing - standing(foe_stages, theirs, blocks, False)
    merit = scratch.merits[ply]
    clear_merit(legal, blocks, merit)
    add_merit(index, legal, my_stages, mine, True, stream, scratch.chosen, merit)
    add_merit(index, legal, foe_stages, theirs, False, stream, scratch.chosen, merit)
    return width, -2 * WIN
