"""Sets of moves as bits, with which the bots' search asks about 512 moves at once.

Moves are numbered by their place in the `PLAYABLE` list. A set is cut into *blocks* of one `Lanes`,
where move m of a block is bit m % 32 of lane m // 32. A *table* holds a set in each of its rows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.solve.compiled.moves import PLAYABLE, Lists, move_at
from puzzlemill.engine.hex.solve.compiled.tiles import HALF, NOTHING, Tiles, grow, only, union
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    Lanes,
    as_int,
    bit_counts,
    everywhere,
    load,
    lowest_bit,
    store,
    total,
    which,
)

LANE_BITS = 32
BLOCK = WIDTH * LANE_BITS
ROWS = 2 * HALF

Table = Ints


class Index(NamedTuple):
    """The moves' tiles, and the tables that lead back from a tile to its moves."""

    low: NDArray[np.int64]
    high: NDArray[np.int64]
    through: Table
    """Row t is the moves that use tile t."""
    beside: Table
    """Row t is the moves that use tile t or a neighbour."""
    blocks: int
    tiles: Tiles
    """All that any move uses."""


@kernel(allocates=False, inner=True)
def index_moves(lists: Lists, through: Table, beside: Table) -> Index:
    count, tiles = lists.length[PLAYABLE], NOTHING
    blocks = (count + BLOCK - 1) // BLOCK
    for row in range(blocks * ROWS):
        store(through, row * WIDTH, everywhere(0))
    for move in range(count):
        word = move_at(lists, PLAYABLE, move)
        tiles = union(tiles, word)
        start, place = move // BLOCK * ROWS * WIDTH + move % BLOCK // LANE_BITS, move % LANE_BITS
        bit = -(1 << place) if place == LANE_BITS - 1 else 1 << place  # a lane is signed
        for half in range(2):
            bits = word[half]
            while bits:
                through[start + (half * HALF + lowest_bit(bits)) * WIDTH] |= bit
                bits &= bits - 1
    for block in range(blocks):
        for tile in range(ROWS):
            if tiles[tile // HALF] >> tile % HALF & 1:
                write(beside, tile, block, using(through, grow(only(tile)), block))
    return Index(lists.low[PLAYABLE], lists.high[PLAYABLE], through, beside, blocks, tiles)


@kernel(allocates=False, inner=True, inline=True)
def read(table: Table, row: int, block: int) -> Lanes:
    return load(table, (block * ROWS + row) * WIDTH)


@kernel(allocates=False, inner=True, inline=True)
def write(table: Table, row: int, block: int, moves: Lanes) -> None:
    store(table, (block * ROWS + row) * WIDTH, moves)


@kernel(allocates=False, inner=True, inline=True)
def using(table: Table, tiles: Tiles, block: int) -> Lanes:
    """The union of these tiles' rows."""
    moves, (low, high) = everywhere(0), tiles
    while low:
        moves |= read(table, lowest_bit(low), block)
        low &= low - 1
    while high:
        moves |= read(table, HALF + lowest_bit(high), block)
        high &= high - 1
    return moves


@kernel(allocates=False, inner=True, inline=True)
def unused(through: Table, tiles: Tiles, block: int, moves: Lanes) -> Tiles:
    """Those of the tiles that none of these moves use."""
    low = _unused_half(through, tiles[0], 0, block, moves)
    return low, _unused_half(through, tiles[1], HALF, block, moves)


@kernel(allocates=False, inner=True, inline=True)
def _unused_half(through: Table, half: int, first_row: int, block: int, moves: Lanes) -> int:
    waiting = half
    while waiting:
        is_used = which(moves & read(through, first_row + lowest_bit(waiting), block)) != 0
        half ^= waiting & -waiting if is_used else 0
        waiting &= waiting - 1
    return half


@kernel(allocates=False, inner=True, inline=True)
def size_of(table: Table, row: int, blocks: int) -> int:
    counts = everywhere(0)
    for block in range(blocks):
        counts += bit_counts(read(table, row, block))
    return total(counts)


@kernel(allocates=False, inner=True, inline=True)
def sample(
    table: Table, row: int, size: int, start: int, count: int, chosen: NDArray[np.int64]
) -> None:
    """Choose `count` of a row's `size` moves, evenly spaced from a `start` below `size`.

    `chosen` needs one place to spare: each move is written before it is known to be due.
    """
    place, due, found = 0, start, 0
    while found < count:
        lane = np.uint64((place // WIDTH * ROWS + row) * WIDTH + place % WIDTH)
        bits = as_int(table[lane]) & 0xFFFFFFFF
        while bits:
            chosen[np.uint64(found)] = place * LANE_BITS + lowest_bit(bits)
            due += count
            found, due = (found + 1, due - size) if due >= size else (found, due)
            bits &= bits - 1
        place += 1
