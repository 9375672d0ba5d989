"""Lay crossing everyday words on a mask, by backtracking with allowed letters propagated.

Each depth of the search has a frame: every cell's set of allowed letters, then each line's list
of candidate words, as a count and a start in the arena. The arena begins with the lexicon's own
lists, which are never changed. Shorter lists are stacked above them as the search goes down.
"""

from typing import NamedTuple

import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    aligned,
    among,
    as_int,
    bit_at,
    bit_counts,
    count_bits,
    everywhere,
    lane_numbers,
    least,
    load,
    lowest_bit,
    store,
    store_chosen,
    union,
    where,
    which,
)
from puzzlemill.engine.kernels.streams import Stream, random_below
from puzzlemill.engine.sieve.generate.masks import draw_mask, random_lanes, row_patterns
from puzzlemill.engine.sieve.generate.orders import Target
from puzzlemill.engine.sieve.solve.tables import LETTERS, LONGEST, SIDE, WordLists

# Offsets in a frame.
_COUNTS = SIDE * SIDE
_STARTS = _COUNTS + WIDTH
_NO_CELL = _STARTS + WIDTH
"""Stands for the positions past a word's end, and allows only their letter 0."""
_TOP, _LINE, _UNTRIED = _NO_CELL + 1, _NO_CELL + 2, _NO_CELL + 3
_FRAME = _NO_CELL + WIDTH

_FEW_LETTERS = 6
"""A line that still has every word is not worth filtering until a cell allows this few."""
_PLACINGS = 25
"""Most placings of several included words fail at once, so one attempt tries this many."""


class Layout(NamedTuple):
    kept: Ints
    """By line: the cells that stay."""
    words: Ints
    """By line: the packed word laid there."""
    included: Ints
    """Packed words that every layout must hold."""
    patterns: Ints
    shortest: Ints
    longest: Ints
    cells: Ints
    """By `line * 8 + i`: where in a frame the i-th letter of the line's word is."""
    frames: Ints
    arena: Ints


def new_layout(lists: WordLists, size: int, included: Ints) -> Layout:
    # At each depth, each line adds one list at most.
    arena = aligned(len(lists.words) + WIDTH * (WIDTH + 1) * (int(lists.counts.max()) + 2 * WIDTH))
    arena[: len(lists.words)] = lists.words
    return Layout(
        kept=aligned(WIDTH),
        words=aligned(WIDTH),
        included=included,
        patterns=row_patterns(size),
        shortest=aligned(WIDTH),
        longest=aligned(WIDTH),
        cells=aligned(WIDTH * SIDE),
        frames=aligned(_FRAME * (WIDTH + 1)),
        arena=arena,
    )


@kernel(allocates=False, inner=True, inline=True)
def _allow(layout: Layout, frame: int, line: int, position: int, letters: int) -> int:
    """Set the letters allowed at a word's position. Returns its cell's lines if they changed."""
    cell = layout.cells[np.uint64(line * SIDE + position)]
    changed = layout.frames[np.uint64(frame + cell)] != letters
    layout.frames[np.uint64(frame + cell)] = letters
    lines: int = (1 << (cell >> 3) | 1 << SIDE << (cell & 7)) * changed
    return lines


@kernel(allocates=False, inner=True, inline=True)
def _allowed(layout: Layout, frame: int, line: int, position: int) -> int:
    cell = layout.cells[np.uint64(line * SIDE + position)]
    letters: int = layout.frames[np.uint64(frame + cell)]
    return letters


@kernel(allocates=False, inner=True, inline=True)
def _filter(lists: WordLists, layout: Layout, frame: int, line: int, floor: int) -> int:
    """Cut a line's words down to its cells' letters, and its cells' letters down to its words.

    Returns the lines to look at again, or -1 if no word is left. Lists from `floor` up belong to
    this frame, and are filtered in place.
    """
    frames, arena = layout.frames, layout.arena
    start, count = frames[frame + _STARTS + line], frames[frame + _COUNTS + line]
    sources, first_list = 0, 0
    if start < len(lists.words):
        # Read only the lexicon's lists for the letters of the tightest cell.
        length, fewest = count_bits(layout.kept[line]), _FEW_LETTERS + 1
        for position in range(length):
            letters = _allowed(layout, frame, line, position)
            if count_bits(letters) < fewest:
                fewest, sources = count_bits(letters), letters
                first_list = (length * SIDE + position) * LETTERS
        if fewest > _FEW_LETTERS:
            return 0
        count = 0
    target = end = start if start >= floor else frames[frame + _TOP]
    may0, may1 = _allowed(layout, frame, line, 0), _allowed(layout, frame, line, 1)
    may2, may3 = _allowed(layout, frame, line, 2), _allowed(layout, frame, line, 3)
    may4, may5 = _allowed(layout, frame, line, 4), _allowed(layout, frame, line, 5)
    use0 = use1 = use2 = use3 = use4 = use5 = everywhere(0)
    while count > 0 or sources:
        if count <= 0:
            listed = np.uint64(first_list + lowest_bit(sources))
            start, count = lists.starts[listed], lists.counts[listed]
            sources &= sources - 1
        words = load(arena, start)
        has0, has1, has2 = bit_at(words), bit_at(words >> 5), bit_at(words >> 10)
        has3, has4, has5 = bit_at(words >> 15), bit_at(words >> 20), bit_at(words >> 25)
        clash = has0 & ~may0 | has1 & ~may1 | has2 & ~may2
        clash |= has3 & ~may3 | has4 & ~may4 | has5 & ~may5
        fits = (clash == 0) & (lane_numbers() < count)
        use0, use1, use2 = use0 | has0 & fits, use1 | has1 & fits, use2 | has2 & fits
        use3, use4, use5 = use3 | has3 & fits, use4 | has4 & fits, use5 | has5 & fits
        store_chosen(arena, end, words, fits)
        end += count_bits(which(fits))
        start += WIDTH
        count -= WIDTH
    if end == target:
        return -1
    frames[frame + _STARTS + line], frames[frame + _COUNTS + line] = target, end - target
    frames[frame + _TOP] = max(frames[frame + _TOP], (end + WIDTH - 1) & -WIDTH)
    changed = _allow(layout, frame, line, 0, union(use0))
    changed |= _allow(layout, frame, line, 1, union(use1))
    changed |= _allow(layout, frame, line, 2, union(use2))
    changed |= _allow(layout, frame, line, 3, union(use3))
    changed |= _allow(layout, frame, line, 4, union(use4))
    return changed | _allow(layout, frame, line, 5, union(use5))


@kernel(allocates=False, inner=True)
def _narrow(lists: WordLists, layout: Layout, frame: int, waiting: int) -> bool:
    """Filter the waiting lines, fewest words first, until all settle. False if one runs out."""
    floor = layout.frames[frame + _TOP]
    while waiting:
        counts = load(layout.frames, frame + _COUNTS)
        line = least(where(among(waiting), counts << 4 | lane_numbers(), -1)) & (WIDTH - 1)
        changed = _filter(lists, layout, frame, line, floor)
        if changed < 0:
            return False
        waiting = (waiting | changed) & ~(1 << line)
    return True


@kernel(allocates=False, inner=True)
def _new_mask(layout: Layout, target: Target, stream: Stream) -> bool:
    """Give each included word a random line, in `layout.words`, and draw a mask that fits them."""
    size = target.size
    store(layout.words, 0, 0)
    store(layout.shortest, 0, target.shortest)
    store(layout.longest, 0, target.longest)
    for word in layout.included:
        line = random_below(stream, WIDTH)
        while line % SIDE >= size or layout.words[line]:
            line = random_below(stream, WIDTH)
        length = 1
        while word >> 5 * length:
            length += 1
        layout.words[line], layout.shortest[line], layout.longest[line] = word, length, length
    return draw_mask(
        layout.patterns, size, layout.shortest, layout.longest, stream, layout.frames, layout.kept
    )


@kernel(allocates=False, inner=True)
def _first_frame(lists: WordLists, layout: Layout) -> bool:
    """Offer each line its included word, or else every word of its length."""
    frames, top = layout.frames, len(lists.words)
    for cell in range(0, _COUNTS, WIDTH):
        store(frames, cell, -1)
    frames[_NO_CELL] = 1
    for line in range(WIDTH):
        rest = layout.kept[line]
        length = count_bits(rest)
        for position in range(LONGEST):
            at = lowest_bit(rest)
            cell = line * SIDE + at if line < SIDE else at * SIDE + line - SIDE
            layout.cells[line * SIDE + position] = cell if rest else _NO_CELL
            if rest:
                frames[cell] &= lists.letters[length * SIDE + position]
            rest &= rest - 1
        every_word = length * SIDE * LETTERS
        frames[_STARTS + line] = lists.starts[every_word]
        frames[_COUNTS + line] = lists.counts[every_word]
        if layout.words[line]:
            layout.arena[top] = layout.words[line]
            frames[_STARTS + line], frames[_COUNTS + line] = top, 1
            top += WIDTH
    frames[_TOP] = top
    return _narrow(lists, layout, as_int(0), which(load(layout.words, 0)))


@kernel(allocates=False, inner=True, inline=True)
def _start(lists: WordLists, layout: Layout, target: Target, stream: Stream) -> bool:
    """Find a mask on which the included words leave every line some word."""
    for _ in range(_PLACINGS if len(layout.included) else 1):
        if not _new_mask(layout, target, stream):
            return False
        if _first_frame(lists, layout):
            return True
    return False


@kernel(allocates=False, inner=True, inline=True)
def _choose_line(layout: Layout, frame: int, empty: int, stream: Stream) -> None:
    """A longest line first, and after that one with the fewest words; ties fall at random."""
    ranks = load(layout.frames, frame + _COUNTS)
    if frame == 0 and len(layout.included) == 0:
        ranks = SIDE - bit_counts(load(layout.kept, 0))
    ranks = ranks << 10 | random_lanes(stream) & 0x3F0 | lane_numbers()
    line = least(where(among(empty), ranks, -1)) & (WIDTH - 1)
    layout.frames[frame + _LINE] = line
    layout.frames[frame + _UNTRIED] = layout.frames[frame + _COUNTS + line]


@kernel(allocates=False, inner=True, inline=True)
def _draw_word(lists: WordLists, layout: Layout, frame: int, line: int, stream: Stream) -> int:
    """One of the line's untried words. The lexicon's own lists are drawn from with replacement."""
    arena, start = layout.arena, layout.frames[frame + _STARTS + line]
    untried = layout.frames[frame + _UNTRIED]
    pick, last = start + random_below(stream, untried), start + untried - 1
    word: int = arena[pick]
    if start >= len(lists.words):
        arena[pick], arena[last] = arena[last], word
        layout.frames[frame + _UNTRIED] = untried - 1
    return word


@kernel(allocates=False, inner=True)
def lay_words(lists: WordLists, layout: Layout, target: Target, stream: Stream) -> bool:
    """Draw a mask and lay different words on all its lines. False if the tries run out."""
    if not _start(lists, layout, target, stream):
        return False
    # A mask that suits the included words is a rare find, and worth more tries.
    tries = target.word_tries * (1 + min(len(layout.included), 4))
    frames, frame = layout.frames, as_int(0)
    lines = empty = which(load(layout.kept, 0))
    _choose_line(layout, frame, empty, stream)
    while tries:
        if frames[frame + _UNTRIED] == 0:
            if frame == 0:
                return False
            frame -= _FRAME
            empty |= 1 << frames[frame + _LINE]
            continue
        tries -= 1
        line = as_int(frames[frame + _LINE])
        word = _draw_word(lists, layout, frame, line, stream)
        if which(load(layout.words, 0) == word) & lines & ~empty:
            continue
        layout.words[line] = word
        deeper, changed = frame + _FRAME, 0
        for offset in range(0, _FRAME, WIDTH):
            store(frames, deeper + offset, load(frames, frame + offset))
        for position in range(LONGEST):
            changed |= _allow(layout, deeper, line, position, 1 << (word >> 5 * position & 31))
        if _narrow(lists, layout, deeper, changed & ~(1 << line)):
            frame, empty = deeper, empty & ~(1 << line)
            if not empty:
                return True
            _choose_line(layout, frame, empty, stream)
    return False
