"""Cut each line's words down to its cells' letters, and those letters down to its words."""

import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    Lanes,
    as_int,
    count_bits,
    everywhere,
    lane_numbers,
    least,
    load,
    lowest_bit,
    store_chosen,
    union,
    where,
    which,
)
from puzzlemill.engine.sieve.generate.layout import COUNTS, EXPECTED, STALE, STARTS, TOP, Layout
from puzzlemill.engine.sieve.solve.tables import ALL_LETTERS, LETTERS, LONGEST, SIDE, WordLists

_FEW_LETTERS = 6
"""A line that still has every word is not worth filtering until a cell allows this few."""
_TOO_SOON = -1
_OVERHEAD = 8
"""Added to a line's expected words, so that the shortest lists do not all round down to none."""
_PLENTY = 70
"""A hasty pass stops when every stale line is expected to have more words than this."""
_ONE_OVER = (1 << 32) // np.arange(LETTERS + 1).clip(1) + 1
"""2**32 / n, so that a multiplication and a shift can stand for a division."""


@kernel(allocates=False, inner=True, inline=True)
def allow(layout: Layout, frame: Ints, slot: int, letters: int) -> None:
    """Set the letters that a slot's cell allows, and tell the crossing line."""
    partner, before = layout.partners[slot], frame[slot] & ALL_LETTERS
    frame[slot] = frame[partner] = letters
    crossing, share = as_int(partner) >> 3, count_bits(letters) * _ONE_OVER[count_bits(before)]
    frame[STALE + crossing] |= (letters != before) << (partner & 7)
    frame[EXPECTED + crossing] = frame[EXPECTED + crossing] * share >> 32


@kernel(allocates=False, inner=True, inline=True)
def _suiting(words: Lanes, position: int, letters: int) -> Lanes:
    """Negative for the words that have one of the letters at a position."""
    return letters << (words >> 5 * position & 31 ^ 31)


@kernel(allocates=False, inner=True, inline=True)
def _look_up(lists: WordLists, layout: Layout, frame: Ints, line: int, target: int) -> int:
    """List a line's words from the lexicon's lists for its tightest cell, and count them."""
    length, fewest, tightest = count_bits(layout.kept[line]), _FEW_LETTERS + 1, 0
    for position in range(LONGEST):
        choices = count_bits(frame[line * SIDE + position] & ALL_LETTERS)
        if (position < length) & (choices < fewest):
            fewest, tightest = choices, position
    if fewest > _FEW_LETTERS:
        return _TOO_SOON
    letters, end = frame[line * SIDE + tightest] & ALL_LETTERS, target
    while letters:
        listed = (length * SIDE + tightest) * LETTERS + lowest_bit(letters)
        letters &= letters - 1
        start, stop = as_int(lists.starts[listed]), lists.starts[listed] + lists.counts[listed]
        while start < stop:
            # The padding after a list is zeros, and drops out: only a word's negative is below 0.
            words = load(layout.arena, start)
            chosen = 0 - words
            for position in range(LONGEST):
                chosen &= _suiting(words, position, frame[line * SIDE + position])
            end += store_chosen(layout.arena, end, words, chosen < 0)
            start += WIDTH
    return end - target


@kernel(allocates=False, inner=True, inline=True)
def _sift(arena: Ints, frame: Ints, line: int, stale: int, target: int) -> int:
    """Copy the words of a line's list that suit its stale positions, and count them."""
    start, count = as_int(frame[STARTS + line]), as_int(frame[COUNTS + line])
    while stale:
        # Two positions to a pass. A word's last makes up an odd number.
        one, stale = lowest_bit(stale), stale & stale - 1
        other, stale = lowest_bit(stale | 1 << LONGEST - 1), stale & stale - 1
        at_one, at_other = frame[line * SIDE + one], frame[line * SIDE + other]
        end, stop, in_list = target, start + count, lane_numbers() - count
        while start < stop:
            words = load(arena, start)
            chosen = _suiting(words, one, at_one) & _suiting(words, other, at_other) & in_list
            end += store_chosen(arena, end, words, chosen < 0)
            start, in_list = start + WIDTH, in_list + WIDTH
        start, count = target, end - target
    return count


@kernel(allocates=False, inner=True, inline=True)
def _letters_used(arena: Ints, start: int, count: int) -> tuple[int, ...]:
    """For each position, the letters that the words of a list have there."""
    at0 = at1 = at2 = at3 = at4 = at5 = everywhere(0)
    stop, in_list = start + count, lane_numbers() - count
    while start < stop:
        words, one = load(arena, start), in_list >> 31
        at0, at1 = at0 | one << (words & 31), at1 | one << (words >> 5 & 31)
        at2, at3 = at2 | one << (words >> 10 & 31), at3 | one << (words >> 15 & 31)
        at4, at5 = at4 | one << (words >> 20 & 31), at5 | one << (words >> 25 & 31)
        start, in_list = start + WIDTH, in_list + WIDTH
    return union(at0), union(at1), union(at2), union(at3), union(at4), union(at5)


@kernel(allocates=False, inner=True)
def narrow(lists: WordLists, layout: Layout, frame: Ints, hasty: bool) -> bool:
    """Filter the stale lines, fewest words first, until all settle. False if one runs out.

    A hasty pass only looks for a dead end, and finds most with half the work. It goes by the words
    that lines are expected to have left, and stops when all have plenty. A seed's boards depend on
    the order of the lists, so the search never goes on from a hasty pass.
    """
    arena, ranking = layout.arena, EXPECTED if hasty else COUNTS
    floor = top = as_int(frame[TOP])
    while which(load(frame, STALE)):
        ranks = load(frame, ranking) << 4 | lane_numbers()
        line = least(where(load(frame, STALE), ranks, -1)) & (WIDTH - 1)
        if hasty and frame[EXPECTED + line] > _PLENTY:
            break
        start, stale = as_int(frame[STARTS + line]), frame[STALE + line]
        frame[STALE + line] = 0
        # Lists from the floor up belong to this frame, and are filtered in place.
        target = start if start >= floor else top
        if start < len(lists.words):
            count = _look_up(lists, layout, frame, line, target)
        else:
            count = _sift(arena, frame, line, stale, target)
        if count == _TOO_SOON:
            continue
        if count == 0:
            return False
        frame[STARTS + line], frame[COUNTS + line] = target, count
        frame[EXPECTED + line] = count + _OVERHEAD
        top = max(top, (target + count + WIDTH - 1) & -WIDTH)
        used = _letters_used(arena, target, count)
        for position in range(LONGEST):
            allow(layout, frame, line * SIDE + position, used[position])
    frame[TOP] = top
    return True
