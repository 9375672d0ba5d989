"""The exact draw test: can words on disjoint free tiles still join a side's edges?

It is not enough that the tiles of all playable words connect, because those words may overlap.
"""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.solve.compiled.moves import (
    ALL,
    OVER_BUDGET,
    PLAYABLE,
    Lists,
    move_at,
    narrow,
    sweep,
)
from puzzlemill.engine.hex.solve.compiled.tiles import (
    HALF,
    HALF_BITS,
    Packed,
    Side,
    Tiles,
    claim,
    common,
    grow,
    is_joined,
    meets,
    only,
    spread,
    union,
    unpack,
    without,
)
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import count_bits, lowest_bit

NO_ROUTE = -1
_EVERYWHERE = cast(Tiles, (np.int64(HALF_BITS), np.int64(HALF_BITS)))
_STEP_COST = 1_000
"""What one step's floods cost, beside its passes over the moves."""


@kernel(allocates=False)
def find_route(
    lists: Lists, sides: Packed, route: NDArray[np.int64], layers: NDArray[np.int64]
) -> int:
    """How many words it put in `route` for the mover, or `NO_ROUTE`, or `OVER_BUDGET`.

    Each step picks a move. Either some route holds it, and the search below finds one, or none
    does, and it is struck off that depth's list. `layers` is scratch: two values for each tile.
    """
    side, other = unpack(sides)
    narrow(lists, ALL, union(side.own, other.own))
    depth = 0
    while lists.budget[0] > 0:
        claimed = side.own
        for step in range(depth):
            claimed = union(claimed, move_at(lists, PLAYABLE + step, route[step]))
        now = claim(side, claimed)
        if is_joined(now):
            for step in range(depth):
                route[step] = lists.number[PLAYABLE + step, route[step]]
            return depth
        row = PLAYABLE + depth
        index = _branching_move(lists, row, now, layers)
        if index != NO_ROUTE:
            route[depth] = index
            narrow(lists, row, move_at(lists, row, index))
            depth += 1
        elif depth == 0:
            return NO_ROUTE
        else:
            depth -= 1
            _strike_off(lists, row - 1, route[depth])
    return OVER_BUDGET


@kernel(allocates=False, inner=True, inline=True)
def _strike_off(lists: Lists, row: int, index: int) -> None:
    last = lists.length[row] - 1
    lists.low[row, index], lists.high[row, index] = move_at(lists, row, last)
    lists.number[row, index], lists.length[row] = lists.number[row, last], last


@kernel(allocates=False, inner=True)
def _branching_move(lists: Lists, row: int, side: Side, layers: NDArray[np.int64]) -> int:
    """The index of the move to branch on, or `NO_ROUTE` if even overlapping words fall short.

    It covers the tightest tile of a cheapest path: a tile that no path avoids, if there is one,
    and then the tile in the fewest words. Failing there first is what keeps the search small.
    """
    usable = sweep(lists, row, _EVERYWHERE, _EVERYWHERE)[1]
    path = _cheapest_path(side, usable, layers)
    tightest, least, waiting = path, HALF_BITS, path
    while meets(waiting, waiting):
        tile = _first_tile(waiting)
        waiting = without(waiting, tile)
        others = without(union(side.own, usable), tile)
        avoidable = meets(common(spread(side.near, others), others), side.far)
        choices = sweep(lists, row, tile, tile)[0] + avoidable * lists.length[row]
        if choices < least:
            tightest, least = tile, choices
        lists.budget[0] -= lists.length[row] // 4

    best, most = NO_ROUTE, 0
    for index in range(lists.length[row]):
        move = move_at(lists, row, index)
        if meets(move, tightest):
            covered = count_bits(move[0] & path[0]) + count_bits(move[1] & path[1])
            if covered > most:
                best, most = index, covered
    lists.budget[0] -= lists.length[row] + _STEP_COST
    return best


@kernel(allocates=False, inner=True)
def _cheapest_path(side: Side, usable: Tiles, layers: NDArray[np.int64]) -> Tiles:
    """The free tiles of a path from edge to edge with the fewest of them; none if there is none."""
    path = seen = without(usable, usable)
    border, length = side.near, 0
    while True:
        layer = without(common(border, usable), seen)
        if not meets(layer, layer):
            return path
        layers[2 * length], layers[2 * length + 1] = layer
        seen, length = union(seen, layer), length + 1
        if meets(layer, side.far):
            break
        border = spread(border, union(side.own, seen))

    border = side.far
    for step in range(length - 1, -1, -1):
        tile = _first_tile(common(border, (layers[2 * step], layers[2 * step + 1])))
        path, border = union(path, tile), spread(grow(tile), side.own)
    return path


@kernel(allocates=False, inner=True, inline=True)
def _first_tile(tiles: Tiles) -> Tiles:
    return only(lowest_bit(tiles[0]) if tiles[0] else HALF + lowest_bit(tiles[1]))
