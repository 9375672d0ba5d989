"""Forced wins: the moves that join a side's edges within a few words, whatever the defence.

The winner plays only moves numbered below `known`. The defender may play any, and must play one.
"""

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.solve.compiled.moves import (
    ALL,
    OVER_BUDGET,
    PLAYABLE,
    Lists,
    move_at,
    narrow,
    one_word_on,
    sweep,
)
from puzzlemill.engine.hex.solve.compiled.tiles import (
    Packed,
    Side,
    Tiles,
    claim,
    finishes,
    meets,
    union,
    unpack,
)
from puzzlemill.engine.kernels.jit import kernel

_NONE = -1


@kernel(allocates=False)
def find_wins(lists: Lists, sides: Packed, within: int, known: int, wins: NDArray[np.int64]) -> int:
    """Put winning moves in `wins` until it is full. Returns their number, or `OVER_BUDGET`."""
    me, foe = unpack(sides)
    narrow(lists, ALL, union(me.own, foe.own))
    row, can_finish = PLAYABLE, sweep(lists, PLAYABLE, me.near, me.far)[0] > 0
    if within == 1 and not can_finish:
        return 0
    if within == 2:
        _list_pairs(lists, PLAYABLE, me)
        row += not can_finish  # if a word is waiting to finish, any move may do
    found, refuter = 0, _NONE
    for index in range(lists.length[row]):
        move = move_at(lists, row, index)
        if found == len(wins) or lists.number[row, index] >= known:
            break
        won = finishes(me, move)
        if not won and within == 2:
            won = _wins_in_two(lists, PLAYABLE, PLAYABLE + 1, me, foe, move, known)
        elif not won and within == 3:
            won, refuter = _wins_in_three(lists, me, foe, move, known, refuter)
        if lists.budget[0] <= 0:
            return OVER_BUDGET
        if won:
            wins[found] = lists.number[row, index]
            found += 1
    return found


@kernel(allocates=False, inner=True)
def _list_pairs(lists: Lists, row: int, me: Side) -> None:
    """Fill the next row with the few moves that could be one of two that join the edges.

    Such a word touches one edge, and comes within a word of the other.
    """
    near, far = one_word_on(lists, row, me.near, me.own), one_word_on(lists, row, me.far, me.own)
    kept = 0
    for index in range(lists.length[row]):
        move = move_at(lists, row, index)
        if meets(move, near) & meets(move, far) and meets(move, union(me.near, me.far)):
            lists.low[row + 1, kept], lists.high[row + 1, kept] = move
            lists.number[row + 1, kept] = lists.number[row, index]
            kept += 1
    lists.length[row + 1] = kept
    lists.budget[0] -= lists.length[row]


@kernel(allocates=False, inner=True)
def _wins_in_two(
    lists: Lists, row: int, pairs: int, me: Side, foe: Side, move: Tiles, known: int
) -> bool:
    """After this move, does each reply both fail to win and leave some finishing word free?

    Row `pairs` must hold every word that might finish.
    """
    me, threats, count = claim(me, move), row + 2, 0
    for index in range(lists.length[pairs]):
        word = move_at(lists, pairs, index)
        if finishes(me, word) & (not meets(word, move)) and lists.number[pairs, index] < known:
            lists.low[threats, count], lists.high[threats, count] = word
            count += 1
    lists.length[threats] = count
    lists.budget[0] -= lists.length[pairs]
    if count == 0:
        return False
    for replies in threats, row:  # to take one of the threats is usually defence enough
        lists.budget[0] -= lists.length[replies]
        for index in range(lists.length[replies]):
            reply = move_at(lists, replies, index)
            if meets(reply, move):
                continue
            spoilt = 0
            while spoilt < count and meets(reply, move_at(lists, threats, spoilt)):
                spoilt += 1
            lists.budget[0] -= spoilt
            if spoilt == count or finishes(foe, reply) or lists.budget[0] <= 0:
                return False
    return True


@kernel(allocates=False, inner=True)
def _win_within_two(lists: Lists, row: int, me: Side, foe: Side, known: int, guess: int) -> int:
    """The number of a move that wins in one word or two, or `_NONE`. The guess is tried first."""
    if guess != _NONE:
        move = move_at(lists, ALL, guess)
        if not meets(move, foe.own) and (
            finishes(me, move) or _wins_in_two(lists, row, row, me, foe, move, known)
        ):
            return guess
    _list_pairs(lists, row, me)
    for index in range(lists.length[row + 1]):
        move, number = move_at(lists, row + 1, index), int(lists.number[row + 1, index])
        if number >= known or lists.budget[0] <= 0:
            break
        if finishes(me, move) or _wins_in_two(lists, row, row + 1, me, foe, move, known):
            return number
    return _NONE


@kernel(allocates=False, inner=True)
def _wins_in_three(
    lists: Lists, me: Side, foe: Side, move: Tiles, known: int, refuter: int
) -> tuple[bool, int]:
    """Whether every reply to this move loses within two more words, and the `refuter` to pass on.

    The refuter is the reply that last held against a move. It holds against most others too, so it
    is tried first. A first lap of the replies then tries only those that overlap the winner's last
    answer, as they are the likeliest to hold. A second lap tries them all.
    """
    row = PLAYABLE + 1
    narrow(lists, PLAYABLE, move)
    me, answer = claim(me, move), _NONE
    if lists.length[row] == 0 or sweep(lists, row, foe.near, foe.far)[0] > 0:
        return False, refuter
    count = lists.length[row]
    for step in range(-1, 2 * count):
        number = refuter if step < 0 else lists.number[row, step - count * (step >= count)]
        if number == _NONE:
            continue
        reply = move_at(lists, ALL, number)
        unlikely = (
            step < count and answer != _NONE and not meets(reply, move_at(lists, ALL, answer))
        )
        if unlikely or meets(reply, move):
            continue
        narrow(lists, row, reply)
        answer = _win_within_two(lists, row + 1, me, claim(foe, reply), known, answer)
        if answer == _NONE or lists.budget[0] <= 0:
            return False, number
    return True, refuter
