"""Choose a mask and its words together, where a random mask would hardly ever suit the order.

A line takes the word and the cells that leave the crossing lines most weight, with some noise.
The theme's words go first: each in turn is lifted and put back, perhaps on another line. Then the
line with least weight is always laid next, and a dead end lifts some of the other words again.
"""

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH, as_int, count_bits, load, store, which
from puzzlemill.engine.kernels.streams import Stream, random_below, random_halvings
from puzzlemill.engine.sieve.generate.layout import FREE, Layout
from puzzlemill.engine.sieve.generate.sketch import (
    DROPPED,
    LINE_LENGTHS,
    NO_WORD,
    Sketch,
    constraints,
    crossing,
    line_weight,
    logarithm,
    open_cells,
    redraw,
    weight_if,
)
from puzzlemill.engine.sieve.solve.tables import SIDE, WordLists

_IMPOSSIBLE = -1 << 40
_FEWEST_SWEEPS, _MOST_SWEEPS = 6, 24
"""Each theme word is placed at least so often, and then again while some line has no word."""
_PLACES = 4
"""The lines that a lifted word tries."""
_MOST_WORDS = 24
"""Tried for each way to keep a line's cells."""
_STRIDE = 1_000_003
"""A prime longer than any list, so steps of it visit each word once, out of order."""
_DEAD_ENDS = 64


@kernel(allocates=False, inner=True)
def _score(
    lists: WordLists, layout: Layout, sketch: Sketch, line: int, cells: int, word: int
) -> int:
    """The weights that a word would leave the lines which cross this one's open cells."""
    undecided, score = open_cells(sketch, line), 0
    for position in range(sketch.size):
        letter = DROPPED
        if cells >> position & 1:
            letter, word = word & 31, word >> 5
        if undecided >> position & 1:
            slot = position * (DROPPED + 1) + letter
            if sketch.outcomes[slot] == _IMPOSSIBLE:
                other, there = crossing(line, position)
                sketch.outcomes[slot] = weight_if(lists, layout, sketch, other, there, letter)
            score += sketch.outcomes[slot]
    return score


@kernel(allocates=False, inner=True, inline=True)
def _is_one_run(cells: int) -> bool:
    """Adding the lowest bit clears the lowest run of bits."""
    return cells & cells + (cells & -cells) == 0


@kernel(allocates=False, inner=True)
def _best_word(
    lists: WordLists, layout: Layout, sketch: Sketch, line: int, given: int, stream: Stream
) -> tuple[int, int, int]:
    """A score, a line's word and the cells that it keeps. The word is `given`, or with 0 any."""
    for slot in range(len(sketch.outcomes)):
        sketch.outcomes[slot] = _IMPOSSIBLE
    best, best_word, best_cells = _IMPOSSIBLE, 0, 0
    undecided = open_cells(sketch, line)
    chosen = undecided + 1
    while chosen:
        chosen = chosen - 1 & undecided
        cells = as_int(sketch.kept[line]) | chosen
        clue_weight = sketch.clue_weights[line * LINE_LENGTHS + count_bits(cells)]
        if clue_weight == 0 or (given != 0 and sketch.breaks_up and _is_one_run(cells)):
            continue
        known, wanted, listed = constraints(lists, sketch, line, cells)
        count, left = 1 if given else as_int(lists.counts[listed]), _MOST_WORDS
        at, bonus = random_below(stream, count), 0 if given else logarithm(clue_weight)
        stride = _STRIDE % max(count, 1)
        for _ in range(count):
            at += stride - (count if at + stride >= count else 0)
            word = given if given else as_int(layout.arena[lists.starts[listed] + at])
            if word & known != wanted or which(load(layout.words, 0) == word):
                continue
            score = _score(lists, layout, sketch, line, cells, word) + bonus
            score += random_halvings(stream) >> (1 if given else 0)
            if score > best:
                best, best_word, best_cells = score, word, cells
            left -= 1
            if left == 0:
                break
    return best, best_word, best_cells


@kernel(allocates=False, inner=True, inline=True)
def _random_line(sketch: Sketch, number: int, stream: Stream) -> int:
    """A line for a theme word. In a message, a row that leaves room for the words round it."""
    if not sketch.in_order or number >= sketch.included:
        return random_below(stream, sketch.size) + SIDE * random_below(stream, 2)
    first, last = number, sketch.size - sketch.included + number
    for other in range(sketch.included):
        row = sketch.theme_lines[other]
        if row != FREE and other < number:
            first = max(first, row + number - other)
        elif row != FREE:
            last = min(last, row + number - other)
    return first + random_below(stream, last + 1 - first)


@kernel(allocates=False, inner=True, inline=True)
def _weight_at_stake(lists: WordLists, layout: Layout, sketch: Sketch, line: int) -> int:
    """The weights that a word on a line would replace: its own, and those of the crossing lines."""
    total = line_weight(lists, layout, sketch, line)
    for position in range(sketch.size):
        if open_cells(sketch, line) >> position & 1:
            total += line_weight(lists, layout, sketch, crossing(line, position)[0])
    return total


@kernel(allocates=False, inner=True)
def _place_again(
    lists: WordLists, layout: Layout, sketch: Sketch, number: int, stream: Stream
) -> None:
    """Lift a theme word, and choose between its line and others. A pool word may also change."""
    line, word = as_int(sketch.theme_lines[number]), as_int(sketch.theme[number])
    if line != FREE:
        layout.words[line], sketch.theme_lines[number] = 0, FREE
    redraw(layout, sketch)
    best, best_cells = _IMPOSSIBLE, 0
    for turn in range(_PLACES if number < sketch.included else 2 * _PLACES):
        if turn:
            line = _random_line(sketch, number, stream)
        if number >= sketch.included and (word == 0 or turn >= _PLACES):
            word = sketch.pool[random_below(stream, len(sketch.pool))]
        if line == FREE or layout.words[line]:
            continue
        score, fitting, cells = _best_word(lists, layout, sketch, line, word, stream)
        score -= _weight_at_stake(lists, layout, sketch, line)
        if fitting and score > best:
            best, best_cells = score, cells
            sketch.theme[number], sketch.theme_lines[number] = word, line
    line = sketch.theme_lines[number]
    if line != FREE:
        layout.words[line], layout.kept[line] = sketch.theme[number], best_cells


@kernel(allocates=False, inner=True)
def _lightest_line(lists: WordLists, layout: Layout, sketch: Sketch) -> tuple[int, int]:
    """The least weight of a line that has no word, and that line, or `FREE`."""
    redraw(layout, sketch)
    least, lightest = -_IMPOSSIBLE, FREE
    for line in range(WIDTH):
        if line % SIDE < sketch.size and not layout.words[line]:
            weight = line_weight(lists, layout, sketch, line)
            if weight < least:
                least, lightest = weight, line
    return least, lightest


@kernel(allocates=False, inner=True, inline=True)
def _place_theme(lists: WordLists, layout: Layout, sketch: Sketch, stream: Stream) -> bool:
    for number in range(len(sketch.theme)):
        sketch.theme_lines[number] = FREE
        sketch.theme[number] *= number < sketch.included
    for sweep in range(1, _MOST_SWEEPS + 1):
        for number in range(len(sketch.theme)):
            _place_again(lists, layout, sketch, number, stream)
        if (
            sweep >= _FEWEST_SWEEPS
            and count_bits(which(load(layout.words, 0))) == len(sketch.theme)
            and _lightest_line(lists, layout, sketch)[0] != NO_WORD
        ):
            return True
    return False


@kernel(allocates=False, inner=True)
def fit_words(lists: WordLists, layout: Layout, sketch: Sketch, stream: Stream) -> bool:
    """As `lay_words`: set the layout's words and kept cells. False if the tries run out."""
    store(layout.words, 0, 0)
    store(layout.kept, 0, 0)
    if len(sketch.theme) and not _place_theme(lists, layout, sketch, stream):
        return False
    theme_lines, dead_ends = which(load(layout.words, 0)), 0
    layout.broken_lines[0] = theme_lines if sketch.breaks_up else 0
    while dead_ends < _DEAD_ENDS:
        weight, line = _lightest_line(lists, layout, sketch)
        if line == FREE:
            return True
        if weight != NO_WORD:
            _, word, cells = _best_word(lists, layout, sketch, line, 0, stream)
            layout.words[line], layout.kept[line] = word, cells
        if not layout.words[line]:
            dead_ends += 1
            lifted = random_below(stream, 1 << WIDTH) & ~theme_lines
            for other in range(WIDTH):
                layout.words[other] *= ~lifted >> other & 1
    return False
