"""Sets of tiles as bits, and what it takes for a side to join its edges.

Whatever the board's size, tile (r, c) is bit 11r + c, so every shift is a constant. A set is two
63-bit halves, which keeps the sign bit clear and all arithmetic in int64.
"""

from typing import NamedTuple, cast

import numpy as np

from puzzlemill.engine.kernels.jit import kernel

STRIDE = 11
HALF = 63
HALF_BITS = (1 << HALF) - 1

Tiles = tuple[int, int]
NOTHING = cast(Tiles, (np.int64(0), np.int64(0)))


class Side(NamedTuple):
    """A player's tiles, and where a word must lie to be joined to each of their two edges.

    `near` is the first edge, the owned tiles that are joined to it, and their neighbours. A word
    is joined to that edge if it holds any of those tiles. `far` is the same for the other edge.
    """

    own: Tiles
    near: Tiles
    far: Tiles


Packed = tuple[int, ...]
"""The mover and then the opponent, each as the halves of their tiles and of their bare edges.

Python hands a kernel one flat tuple several times as fast as it does nested ones.
"""


def halves(bits: int) -> Tiles:
    return bits & HALF_BITS, bits >> HALF


def tile_bit(tile: int, size: int) -> int:
    return 1 << (tile // size * STRIDE + tile % size)


def _all_but_column(column: int) -> Tiles:
    return halves(sum(1 << bit for bit in range(STRIDE * STRIDE) if bit % STRIDE != column))


_NOT_LEFTMOST, _NOT_RIGHTMOST = _all_but_column(0), _all_but_column(STRIDE - 1)


@kernel(allocates=False, inner=True, inline=True)
def meets(a: Tiles, b: Tiles) -> bool:
    return (a[0] & b[0]) | (a[1] & b[1]) != 0


@kernel(allocates=False, inner=True, inline=True)
def union(a: Tiles, b: Tiles) -> Tiles:
    return a[0] | b[0], a[1] | b[1]


@kernel(allocates=False, inner=True, inline=True)
def common(a: Tiles, b: Tiles) -> Tiles:
    return a[0] & b[0], a[1] & b[1]


@kernel(allocates=False, inner=True, inline=True)
def without(a: Tiles, b: Tiles) -> Tiles:
    return a[0] & ~b[0], a[1] & ~b[1]


@kernel(allocates=False, inner=True, inline=True)
def only(bit: int) -> Tiles:
    return (1 << bit, 0) if bit < HALF else (0, 1 << (bit - HALF))


@kernel(allocates=False, inner=True, inline=True)
def grow(tiles: Tiles) -> Tiles:
    """The tiles and their neighbours. Bits off a small board may be set; no move holds them."""
    low, high = tiles
    east_low = low | (low << 1) & _NOT_LEFTMOST[0]
    east_high = high | (high << 1 | low >> (HALF - 1)) & _NOT_LEFTMOST[1]
    west_low = low | (low >> 1 | high << (HALF - 1)) & _NOT_RIGHTMOST[0]
    west_high = high | (high >> 1) & _NOT_RIGHTMOST[1]
    # The row above touches a tile's column and the next; the row below, its column and the last.
    low = east_low | west_low | east_low >> STRIDE | east_high << (HALF - STRIDE)
    high = east_high | west_high | east_high >> STRIDE | west_low >> (HALF - STRIDE)
    return (low | west_low << STRIDE) & HALF_BITS, (high | west_high << STRIDE) & HALF_BITS


@kernel(allocates=False, inner=True)
def spread(border: Tiles, through: Tiles) -> Tiles:
    """A border, pushed out past every tile of `through` that is joined to it."""
    while True:
        wider = union(border, grow(common(border, through)))
        if not meets(without(wider, border), through):
            return wider
        border = wider


@kernel(allocates=False, inner=True, inline=True)
def claim(side: Side, tiles: Tiles) -> Side:
    own = union(side.own, tiles)
    return Side(own, spread(side.near, own), spread(side.far, own))


@kernel(allocates=False, inner=True)
def unpack(sides: Packed) -> tuple[Side, Side]:
    me = Side((sides[0], sides[1]), (sides[2], sides[3]), (sides[4], sides[5]))
    foe = Side((sides[6], sides[7]), (sides[8], sides[9]), (sides[10], sides[11]))
    return claim(me, NOTHING), claim(foe, NOTHING)


@kernel(allocates=False, inner=True, inline=True)
def is_joined(side: Side) -> bool:
    return meets(common(side.near, side.far), side.own)


@kernel(allocates=False, inner=True, inline=True)
def finishes(side: Side, move: Tiles) -> bool:
    """A word's tiles are joined to each other, so it wins exactly when it touches both edges."""
    return meets(move, side.near) & meets(move, side.far)
