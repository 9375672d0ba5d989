"""The word lists, the laying, the filler and the shortcuts, each against a twin."""

from collections import Counter
from itertools import combinations
from string import ascii_lowercase

import numpy as np
import pytest

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.sieve.board import Board
from puzzlemill.engine.sieve.checker.rules import Puzzle
from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.generate.fill import fill
from puzzlemill.engine.sieve.generate.lay import (
    _draw_word,
    _first_frame,
    _fits,
    _new_mask,
    lay_words,
)
from puzzlemill.engine.sieve.generate.layout import COUNTS, LINE, UNTRIED
from puzzlemill.engine.sieve.generate.orders import read_order
from puzzlemill.engine.sieve.generate.scratch import new_scratch
from puzzlemill.engine.sieve.generate.shortcuts import stalling, with_a_swap
from puzzlemill.engine.sieve.solve.tables import unpack, word_lists
from puzzlemill.wordlists.alphabet import ENGLISH
from tests.engine.sieve.support import english

pytestmark = pytest.mark.kernels


@kernel(allocates=False)
def fill_grids(scratch, target, lay):
    while lay and not lay_words(scratch.lists, scratch.layout, target, scratch.stream):
        pass
    fill(scratch.filler, scratch.ways, scratch.fills, scratch.layout, target, scratch.stream)
    swaps = with_a_swap(scratch.fills, scratch.layout.kept, target.size)
    return swaps, stalling(scratch.fills, target.size, np.int64(0xFFFF))


def filled_boards(scratch, size):
    """The sixteen boards, and their answer."""
    letters = scratch.fills.letters.reshape(16, 8, 16)[:size, :size].transpose(2, 0, 1) + 97
    kept = scratch.layout.kept.reshape(2, 8)[:, :size].ravel().tolist()
    clues = tuple(cells.bit_count() for cells in kept)
    boards = [Board(tuple("".join(map(chr, row)) for row in grid), clues) for grid in letters]
    return boards, sum(cells << row * size for row, cells in enumerate(kept[:size]))


def has_swap(puzzle, answer):
    size = puzzle.size
    for rows in combinations(range(size), 2):
        for columns in combinations(range(size), 2):
            other = answer ^ sum(1 << row * size + column for row in rows for column in columns)
            lines = [*rows, *(size + column for column in columns)]
            if all(other & puzzle.lines[line] in puzzle.everyday[line] for line in lines):
                return True
    return False


@pytest.mark.parametrize(
    "state", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in (2, 3, 4))]
)
@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("size", [5, 6, 7, 8])
def test_the_shortcuts_reject_just_what_a_plain_solve_would(size, level, state):
    scratch = new_scratch(english(), size, [])
    scratch.stream[0] = state
    swaps, stalls = fill_grids(scratch, read_order(GAME.order(size, level)), True)
    boards, answer = filled_boards(scratch, size)
    for number, board in enumerate(boards):
        puzzle = Puzzle(board, english())
        techniques = (s.technique for s in puzzle.steps(puzzle.everyday, puzzle.everyday, answer))
        assert stalls >> number & 1 == any(t in ("what-if", "stuck") for t in techniques)
        assert swaps >> number & 1 == has_swap(puzzle, answer)


def test_a_decoy_is_drawn_in_proportion_to_the_readings_that_it_makes():
    """At 4x4 no two filler cells share a line, so each one's odds can be written down."""
    scratch, target = new_scratch(english(), 4, []), read_order(GAME.order(4, "medium"))
    fill_grids(scratch, target, True)
    boards, answer = filled_boards(scratch, 4)
    column = (~answer & 15).bit_length() - 1
    across, down = boards[0].lines[0], boards[0].lines[4 + column]
    weights = Counter(
        letter
        for letter in ascii_lowercase
        for line, at in ((across, column), (down, 0))
        for cells in combinations(range(4), 3)
        if at in cells
        and "".join(letter if i == at else line[i] for i in cells) in english().everyday_set
    )
    drawn = Counter()
    for _ in range(500):
        fill_grids(scratch, target, False)
        drawn.update(chr(97 + letter) for letter in scratch.fills.letters[16 * column :][:16])
    assert drawn.keys() == weights.keys()
    for letter, weight in weights.items():
        expected = 8000 * weight / weights.total()
        assert abs(drawn[letter] - expected) < 4.5 * expected**0.5


@kernel(allocates=False)
def try_a_second_word(scratch, target):
    """Whether a hasty and a full pass let it in, on a new mask with a word in the top row."""
    lists, layout, stream = scratch.lists, scratch.layout, scratch.stream
    first, second = layout.frames[0], layout.frames[1]
    while True:
        _new_mask(layout, target, stream)
        _first_frame(lists, layout)
        first[LINE], first[UNTRIED] = 0, first[COUNTS]
        if _fits(lists, layout, 0, _draw_word(lists, layout.arena, first, stream), False):
            break
    second[LINE], second[UNTRIED] = 1, second[COUNTS + 1]
    word = _draw_word(lists, layout.arena, second, stream)
    return _fits(lists, layout, 1, word, True), _fits(lists, layout, 1, word, False)


def test_a_hasty_pass_finds_most_dead_ends_and_refuses_no_word_that_fits():
    scratch, target = new_scratch(english(), 7, []), read_order(GAME.order(7, "easy"))
    verdicts = Counter(try_a_second_word(scratch, target) for _ in range(500))
    assert verdicts[False, True] == 0
    assert verdicts[True, True] > 20
    assert verdicts[False, False] > 4 * verdicts[True, False]


@pytest.mark.parametrize("avoided", [(), ("cat", "cart", "strong", "not a word")])
def test_each_word_list_holds_the_words_with_a_letter_in_a_position(avoided):
    lists = word_lists(english(), avoided)
    for length, position, letter in (3, 0, ""), (4, 2, "r"), (6, 5, "g"), (6, 5, "q"):
        number = length * 8 * 32 + (position * 32 + ord(letter) - 97 if letter else 7 * 32)
        words = [w for w in english().everyday if len(w) == length and w not in avoided]
        listed = lists.words[lists.starts[number] :][: lists.counts[number]]
        expected = [word for word in words if word[position:].startswith(letter)]
        assert unpack(listed, ENGLISH).tolist() == expected
        letters = {1 << ord(word[position]) - 97 for word in words}
        assert lists.letters[length * 8 + position] == sum(letters)
