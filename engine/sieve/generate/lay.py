"""Lay crossing everyday words on a mask, by backtracking with allowed letters propagated."""

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    among,
    bit_counts,
    count_bits,
    lane_numbers,
    least,
    load,
    lowest_bit,
    store,
    where,
    which,
)
from puzzlemill.engine.kernels.streams import Stream, random_below
from puzzlemill.engine.sieve.generate.layout import (
    COUNTS,
    EXPECTED,
    FRAME,
    LINE,
    SLOTS,
    STALE,
    STARTS,
    TOP,
    UNTRIED,
    Layout,
)
from puzzlemill.engine.sieve.generate.masks import draw_mask, random_lanes
from puzzlemill.engine.sieve.generate.narrow import allow, narrow
from puzzlemill.engine.sieve.generate.orders import Target
from puzzlemill.engine.sieve.solve.tables import EVERY_WORD, LETTERS, LONGEST, SIDE, WordLists

_PLACINGS = 25
"""Most placings of several included words fail at once, so one attempt tries this many."""
_LONG_WORDS = 4
"""With no shorter words than this, most tries after the first word are dead ends."""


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
        while word >> 5 * length > 1:
            length += 1
        layout.words[line], layout.shortest[line], layout.longest[line] = word, length, length
    rows, kept = layout.frames[0], layout.kept
    return draw_mask(layout.patterns, size, layout.shortest, layout.longest, stream, rows, kept)


@kernel(allocates=False, inner=True)
def _first_frame(lists: WordLists, layout: Layout) -> bool:
    """Offer each line its included word, or else every word of its length."""
    frame, kept, top = layout.frames[0], layout.kept, len(lists.words)
    for slot in range(SLOTS):
        layout.partners[slot], frame[slot] = slot, 1  # past its end mark, a word has only zeros
    store(frame, STALE, 0)
    for line in range(WIDTH):
        rest, length, position = kept[line], count_bits(kept[line]), 0
        while rest:
            crossing = lowest_bit(rest) + (SIDE if line < SIDE else 0)
            there = count_bits(kept[crossing] & ((1 << line % SIDE) - 1))
            layout.partners[line * SIDE + position] = crossing * SIDE + there
            frame[line * SIDE + position] = (
                lists.letters[length * SIDE + position]
                & lists.letters[count_bits(kept[crossing]) * SIDE + there]
            )
            rest, position = rest & rest - 1, position + 1
        frame[line * SIDE + length] = 1 << 1  # the end mark reads as letter 1
        every_word = length * SIDE * LETTERS + EVERY_WORD
        frame[STARTS + line] = lists.starts[every_word]
        frame[COUNTS + line] = lists.counts[every_word]
        if layout.words[line]:
            layout.arena[top] = layout.words[line]
            frame[STARTS + line], frame[COUNTS + line] = top, 1
            frame[STALE + line] = (1 << length) - 1
            top += WIDTH
    store(frame, EXPECTED, load(frame, COUNTS))
    frame[TOP] = top
    return narrow(lists, layout, frame, False)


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
def _choose_line(layout: Layout, depth: int, empty: int, stream: Stream) -> None:
    """A longest line first, and after that one with the fewest words; ties fall at random."""
    frame = layout.frames[depth]
    ranks = load(frame, COUNTS)
    if depth == 0 and len(layout.included) == 0:
        ranks = SIDE - bit_counts(load(layout.kept, 0))
    ranks = ranks << 10 | random_lanes(stream) & 0x3F0 | lane_numbers()
    line = least(where(among(empty), ranks, -1)) & (WIDTH - 1)
    frame[LINE], frame[UNTRIED] = line, frame[COUNTS + line]


@kernel(allocates=False, inner=True, inline=True)
def _draw_word(lists: WordLists, arena: Ints, frame: Ints, stream: Stream) -> int:
    """One of the line's untried words. The lexicon's own lists are drawn from with replacement."""
    start, untried = frame[STARTS + frame[LINE]], frame[UNTRIED]
    pick, last = start + random_below(stream, untried), start + untried - 1
    word: int = arena[pick]
    if start >= len(lists.words):
        arena[pick], arena[last] = arena[last], word
        frame[UNTRIED] = untried - 1
    return word


@kernel(allocates=False, inner=True, inline=True)
def _fits(lists: WordLists, layout: Layout, depth: int, word: int, hasty: bool) -> bool:
    """Make the next frame, with the word laid. False if that leaves some line no word."""
    frame, deeper = layout.frames[depth], layout.frames[depth + 1]
    for offset in range(0, FRAME, WIDTH):
        store(deeper, offset, load(frame, offset))
    for position in range(LONGEST):
        allow(layout, deeper, frame[LINE] * SIDE + position, 1 << (word >> 5 * position & 31))
    return narrow(lists, layout, deeper, hasty)


@kernel(allocates=False, inner=True)
def lay_words(lists: WordLists, layout: Layout, target: Target, stream: Stream) -> bool:
    """Draw a mask and lay different words on all its lines. False if the tries run out."""
    if not _start(lists, layout, target, stream):
        return False
    # A mask that suits the included words is a rare find, and worth more tries.
    tries = target.word_tries * (1 + min(len(layout.included), 4))
    lines = empty = which(load(layout.kept, 0))
    depth = 0
    _choose_line(layout, depth, empty, stream)
    while tries:
        frame = layout.frames[depth]
        if frame[UNTRIED] == 0:
            if depth == 0:
                return False
            depth -= 1
            empty |= 1 << layout.frames[depth, LINE]
            continue
        tries -= 1
        word = _draw_word(lists, layout.arena, frame, stream)
        if which(load(layout.words, 0) == word) & lines & ~empty:
            continue
        if depth and target.shortest >= _LONG_WORDS and not _fits(lists, layout, depth, word, True):
            continue
        if not _fits(lists, layout, depth, word, False):
            continue
        layout.words[frame[LINE]] = word
        depth, empty = depth + 1, empty & ~(1 << frame[LINE])
        if not empty:
            return True
        _choose_line(layout, depth, empty, stream)
    return False
