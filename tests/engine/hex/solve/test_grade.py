import pytest

from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.solve.grade import has_quick_win
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.hex.boards import kernels_on


def test_a_quick_win_for_either_side_is_seen():
    lexicon = Lexicon.of(["stone"], [])
    assert has_quick_win(kernels_on("sxxxx/txxxx/oxxxx/nxxxx/exxxx", lexicon)[0])
    assert has_quick_win(kernels_on("stone/xxxxx/stone/xxxxx/xxxxx", lexicon)[0])
    assert not has_quick_win(kernels_on("stone/xxxxx/xxxxx/xxxxx/xxxxx", lexicon)[0])


def test_grading_an_opening_gives_no_record(fair_rows, made_up):
    graded_order, row = GAME.solver.grade(fair_rows[0].board, made_up, GAME.recipe)
    assert graded_order == GAME.order(9)
    assert row.games is row.record is None
    assert row.moves == fair_rows[0].moves
    assert GAME.checker.check(row, graded_order, made_up) == []
    assert GAME.presenter.play(row.board, made_up, GAME.recipe).puzzle is None


A = "/".join(["aaaaa"] * 5)
TWO_WAYS = "..B../..B../...../...../....."


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (A.replace("a", "x", 1), "No word can be traced through a1"),
        (A.replace("aaa", "cat", 1), "forbidden word can be traced on"),
        (A.replace("a", "o"), "win within two words"),
        (f"{A}:{TWO_WAYS}", "must say who moves"),
        (f"{A}:B..../B..../B..../B..../B....:r", "already over"),
        (f"{A}:.B.../.B.../.B.../.B.../.....:b", "win-in-1 puzzle: more than one first move"),
        (f"{A}:..B../..B../..B../...../.....:b", "more than one first move"),
        (f"{A}:R..../...../...../...../.....:b", "nothing forces a win in 3"),
        (f"{A[:18]}aiiaa/aiiia:..B../..B../..B../.R.R./.....:b", "everyday words do not"),
    ],
)
def test_unfit_boards_are_refused_with_the_reason(board, message):
    lexicon = Lexicon.of(["a", "i", "ooo"], ["a", "ooo"], forbidden=["cat"])
    with pytest.raises(UnfitBoardError, match=message):
        GAME.solver.grade(board, lexicon, GAME.recipe)
