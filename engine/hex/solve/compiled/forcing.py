"""Forced wins: the moves that join a side's edges within a few words, whatever the defence.

The winner plays only moves numbered below `known`. The defender may play any, and must play one.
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
    one_word_on,
    sweep,
)
from puzzlemill.engine.hex.solve.compiled.tiles import Side, Tiles, claim, finishes, meets, union
from puzzlemill.engine.kernels.jit import kernel

_NONE = cast(int, np.int64(-1))  # a plain -1 would compile each kernel that takes it twice


@kernel(allocates=False)
def find_wins(
    lists: Lists, me: Side, foe: Side, within: int, known: int, wins: NDArray[np.int64]
) -> int:
    """How many moves it put in `wins`, stopping once that is full; or `OVER_BUDGET`."""
    narrow(lists, ALL, union(me.own, foe.own))
    me, foe = claim(me, me.own), claim(foe, foe.own)
    wider = _one_word_wider(lists, PLAYABLE, me)
    can_wait = sweep(lists, PLAYABLE, me.near, me.far)[0] > 0
    found, refuter = 0, _NONE
    for index in range(lists.length[PLAYABLE]):
        move = move_at(lists, PLAYABLE, index)
        if found == len(wins) or lists.number[PLAYABLE, index] >= known:
            break
        won = finishes(me, move)
        if not won and within == 2 and (can_wait or _may_threaten(me, wider, move)):
            won = _wins_in_two(lists, PLAYABLE, me, foe, move, known)
        elif not won and within == 3:
            won, refuter = _wins_in_three(lists, me, foe, move, known, refuter)
        if lists.budget[0] <= 0:
            return OVER_BUDGET
        if won:
            wins[found] = lists.number[PLAYABLE, index]
            found += 1
    return found


@kernel(allocates=False, inner=True)
def _one_word_wider(lists: Lists, row: int, me: Side) -> Side:
    near, far = one_word_on(lists, row, me.near, me.own), one_word_on(lists, row, me.far, me.own)
    return Side(me.own, near, far)


@kernel(allocates=False, inner=True, inline=True)
def _may_threaten(me: Side, wider: Side, move: Tiles) -> bool:
    """To make a new threat, a word must touch one edge and come within a word of the other."""
    from_near = meets(move, me.near) & meets(move, wider.far)
    return from_near | meets(move, me.far) & meets(move, wider.near)


@kernel(allocates=False, inner=True)
def _wins_in_two(lists: Lists, row: int, me: Side, foe: Side, move: Tiles, known: int) -> bool:
    """After this move, does each reply both fail to win and leave some finishing word free?"""
    me, threats = claim(me, move), 0
    for index in range(lists.length[row]):
        word = move_at(lists, row, index)
        if finishes(me, word) & (not meets(word, move)) and lists.number[row, index] < known:
            lists.low[row + 1, threats], lists.high[row + 1, threats] = word
            threats += 1
    lists.budget[0] -= lists.length[row]
    if threats == 0:
        return False
    for index in range(lists.length[row]):
        reply = move_at(lists, row, index)
        if meets(reply, move):
            continue
        if finishes(foe, reply) or lists.budget[0] <= 0:
            return False
        for threat in range(threats):
            lists.budget[0] -= 1
            if not meets(reply, move_at(lists, row + 1, threat)):
                break
        else:
            return False
    return True


@kernel(allocates=False, inner=True)
def _win_within_two(lists: Lists, row: int, me: Side, foe: Side, known: int, guess: int) -> int:
    """The number of a move that wins in one word or two, or `_NONE`. The guess is tried first."""
    if guess != _NONE:
        move = move_at(lists, ALL, guess)
        if not meets(move, foe.own) and (
            finishes(me, move) or _wins_in_two(lists, row, me, foe, move, known)
        ):
            return guess
    wider = _one_word_wider(lists, row, me)
    for index in range(lists.length[row]):
        move, number = move_at(lists, row, index), int(lists.number[row, index])
        if number >= known or lists.budget[0] <= 0:
            break
        if _may_threaten(me, wider, move) and (
            finishes(me, move) or _wins_in_two(lists, row, me, foe, move, known)
        ):
            return number
    return _NONE


@kernel(allocates=False, inner=True)
def _wins_in_three(
    lists: Lists, me: Side, foe: Side, move: Tiles, known: int, refuter: int
) -> tuple[bool, int]:
    """Whether no reply to this move holds out for two more words; and the last reply that did.

    That reply, the `refuter`, refutes most other moves too, so it is tried first. One lap of the
    replies then tries only those that spoil the last winning answer, and a second tries them all.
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
