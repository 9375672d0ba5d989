"""A board's moves, and the shrinking lists of them that every search walks down.

A move is a set of tiles that spells a word. Moves are numbered by rarity, then longest first, so
a vocabulary is the moves below some number.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.solve.compiled.tiles import Tiles, meets, spread, union
from puzzlemill.engine.kernels.jit import kernel

ALL, PLAYABLE = 0, 1
"""The first two rows of `Lists`: the board's moves, and those whose tiles are all free."""

OVER_BUDGET = -2


class Lists(NamedTuple):
    """Each row lists `length[row]` moves: the halves of their tile sets, and their numbers.

    Row `ALL` is the whole board's, and a search narrows each row into the next. Passes over a row
    spend `budget[0]`, which is how a search is bounded without a clock.
    """

    low: NDArray[np.int64]
    high: NDArray[np.int64]
    number: NDArray[np.int64]
    length: NDArray[np.int64]
    budget: NDArray[np.int64]


def new_lists(low: NDArray[np.int64], high: NDArray[np.int64], rows: int) -> Lists:
    lows, highs, numbers = (np.empty((rows, len(low)), np.int64) for _ in range(3))
    lows[ALL], highs[ALL], numbers[ALL] = low, high, np.arange(len(low))
    return Lists(lows, highs, numbers, np.zeros(rows, np.int64), np.zeros(1, np.int64))


@kernel(allocates=False, inner=True, inline=True)
def move_at(lists: Lists, row: int, index: int) -> Tiles:
    return lists.low[row, index], lists.high[row, index]


@kernel(allocates=False, inner=True)
def narrow(lists: Lists, row: int, taken: Tiles) -> None:
    """Fill the next row with the moves that use no taken tile, in the same order."""
    kept = 0
    for index in range(lists.length[row]):
        move = move_at(lists, row, index)
        lists.low[row + 1, kept], lists.high[row + 1, kept] = move
        lists.number[row + 1, kept] = lists.number[row, index]
        kept += not meets(move, taken)
    lists.length[row + 1] = kept
    lists.budget[0] -= lists.length[row]


@kernel(allocates=False, inner=True)
def sweep(lists: Lists, row: int, near: Tiles, far: Tiles) -> tuple[int, Tiles]:
    """How many moves meet both sets, and all their tiles. It has no branch, so it vectorises."""
    count, low, high = 0, 0, 0
    for index in range(lists.length[row]):
        move = move_at(lists, row, index)
        chosen = int(meets(move, near) & meets(move, far))
        count += chosen
        low |= move[0] & -chosen
        high |= move[1] & -chosen
    return count, (low, high)


@kernel(allocates=False, inner=True, inline=True)
def one_word_on(lists: Lists, row: int, border: Tiles, own: Tiles) -> Tiles:
    """The tiles that would touch an edge after any one more word. `border` is those that do now."""
    return spread(border, union(own, sweep(lists, row, border, border)[1]))
