import random
import re
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.grid.game import GAME
from puzzlemill.engine.grid.rectangles import Rectangle
from puzzlemill.engine.grid.solve.solver import _contents_word_by_word
from puzzlemill.pipeline.inputs.board_files import read_boards
from puzzlemill.wordlists.alphabet import alphabet_of_letters
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from puzzlemill.wordlists.reading.word_file import read_word_list
from tests.engine.grid.support import solve

PRINCETON = Path(__file__).parents[4] / "shared/reference/princeton"


@st.composite
def rectangles(draw, most=5):
    rows, columns = draw(st.integers(1, most)), draw(st.integers(1, most))
    tile = st.sampled_from(draw(st.sampled_from([["a", "qu", "u"], ["a", "b", "ab", "q", ""]])))
    cells = st.lists(tile, min_size=rows * columns, max_size=rows * columns).filter(any)
    return Rectangle(rows, columns, tuple(draw(cells)))


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        ("RRER SNON NEEN", "rrer/snon/neen"),
        ("S T A . / E R I N", "sta./erin"),
        ("S Th A\nE R I", "s(th)a/eri"),
        ("s,(TH),a\ne,r,(i)", "s(th)a/eri"),
        ("S Th A R E R I N L", "s(th)a/rer/inl"),
        ("(q)at/(qu)it", "(q)at/qit"),
        ("quit/are", "qit/are"),
        ("C A T S", "cats/"),
        ("2x3 catdog", "cat/dog"),
        ("3 2\ncat\ndog", "cat/dog"),
        ("3\nC A T\nD O G\nE M Qu", "cat/dog/emq"),
        ("1 9\nA B C D E F G H I", "1x9/abcdefghi/"),
        ("abcdef" * 6, "/".join(["abcdef"] * 6)),
    ],
)
def test_a_rectangle_is_read_however_it_is_typed(typed, board):
    assert GAME.parse_any(typed) == board


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("../..", "empty"),
        ("abc/de", r"row 2 \(D E\) has 2"),
        ("abcdefghij", "10 tiles does not show the board's shape"),
        (" ".join("streaqlopindegs"), "15 tiles does not show"),
        ("2x3 cats", "given as 2x3, but the board has 4 tiles"),
        ("0 0\ncat", "given as 0x0"),
        ("s(tha/erin", r"not '\('"),
        ("stre/aq1o/pind/egst", "not '1'"),
        ("ququa/abcd/efgh/ijkl", "Type q alone"),
        ("(abcdefghi)a/bc", "at most 8 letters"),
        ("a" * 401 + "/", "at most 400 tiles"),
        ("a" * 10_001, "at most 10,000 characters"),
    ],
)
def test_a_bad_rectangle_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        GAME.parse_any(typed)


@settings(max_examples=300)
@given(rectangles(most=9))
def test_board_text_reads_back_as_the_same_rectangle(rectangle):
    assert GAME.parse_any(rectangle.text()) == rectangle.text()
    assert Rectangle.of(rectangle.text()) == rectangle


@settings(max_examples=300)
@given(st.text("aqu.()/ \n13x", max_size=14))
def test_any_text_is_a_rectangle_or_a_refusal(typed):
    try:
        board = GAME.parse_any(typed)
    except InputError:
        return
    assert GAME.parse_any(board) == board


def test_a_rectangle_may_be_in_an_alphabet_whose_q_stands_alone():
    alphabet = alphabet_of_letters("qatñoui")
    board = GAME.parse_any("Q A T .\nÑ O Qu I", alphabet)
    assert board == "qat./ño(qu)i"
    lexicon = Lexicon.of(["qat", "año", "quit", "quat", "qit"], [], alphabet=alphabet)
    assert solve(board, lexicon).words == ["año", "qat", "quat", "quit"]


def every_path(rectangle, most_letters):
    places = [divmod(cell, rectangle.columns) for cell in range(len(rectangle.cells))]
    touching = [
        [cell for cell, (r, c) in enumerate(places) if max(abs(r - row), abs(c - column)) == 1]
        for row, column in places
    ]

    def extend(letters, path):
        yield letters, path
        for cell in touching[path[-1]]:
            tile = rectangle.cells[cell]
            if tile and cell not in path and len(letters + tile) <= most_letters:
                yield from extend(letters + tile, [*path, cell])

    for cell, tile in enumerate(rectangle.cells):
        if tile:
            yield from extend(tile, [cell])


SPELLINGS = ["".join(word) for length in (3, 4, 5) for word in product("abqu", repeat=length)]


@given(rectangles(most=4), st.integers(0, 1_000))
def test_the_search_agrees_with_trying_every_path(rectangle, seed):
    words = random.Random(seed).sample(SPELLINGS, 200)
    lexicon = Lexicon.of(words, words[::2])
    paths = [pair for pair in every_path(rectangle, 5) if pair[0] in lexicon.word_set]
    live = {cell for word, path in paths if word in lexicon.everyday_set for cell in path}
    contents = _contents_word_by_word(rectangle.text(), lexicon)
    assert contents.words == sorted({word for word, _ in paths})
    assert contents.dead_tiles == [c for c, t in enumerate(rectangle.cells) if t and c not in live]


def test_the_largest_board_of_one_letter_is_solved():
    words = ["a" * count for count in range(3, 30)]
    solved = solve("/".join(["a" * 20] * 20), Lexicon.of(words, words))
    assert (solved.words, solved.dead_tiles) == (words, [])


def test_a_board_with_a_hole_is_solved_but_not_played():
    board, lexicon = "s(th)a./erin/lode/tpes", Lexicon.of(["than", "hat", "tan", "ten"], ["than"])
    solved = solve(board, lexicon, paths=True)
    assert (solved.paths, solved.valid) == ({"than": [1, 2, 7]}, None)
    with pytest.raises(UnfitBoardError, match="4x4 and 5x5"):
        GAME.solver.grade(board, lexicon, GAME.recipe)
    with pytest.raises(InputError, match="computer plays only"):
        solve(board, lexicon, computer=True)


@pytest.mark.slow
@pytest.mark.skipif(not PRINCETON.is_dir(), reason="needs Princeton's boards")
def test_each_of_princetons_files_is_one_board_with_its_published_score():
    lexicon = Lexicon.of(read_word_list(PRINCETON / "dictionary-yawl.txt").words, [])
    files = sorted(PRINCETON.glob("board*.txt"))
    assert len(files) == 41
    for file in files:
        (entry,) = read_boards(GAME, file.read_text(), file.name)
        solved = solve(entry.board, lexicon, scoring="classic")
        assert [solved.rows, solved.columns] == list(map(int, file.read_text().split()[:2]))
        if published := re.search(r"points(\d+)", file.name):
            assert solved.points == int(published[1]), file.name
