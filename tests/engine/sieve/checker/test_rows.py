import subprocess
import sys

import pytest
from msgspec.structs import replace

from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.records import Measures
from puzzlemill.wordlists.lexicon import Lexicon
from tests.engine.sieve.support import MEDIUM, changed_order, english, sample

ORDER = GAME.order(6, "hard")


def faults(order=ORDER, lexicon=None, **changes):
    return "; ".join(
        GAME.checker.check(replace(sample(6, "hard")[0], **changes), order, lexicon or english())
    )


@pytest.mark.parametrize("name", Measures.__struct_fields__)
def test_a_tampered_measure_is_caught(name):
    assert faults(**{name: getattr(sample(6, "hard")[0], name) + 1}).startswith(f"{name} is")


def test_other_tampering_is_caught():
    row, other = sample(6, "hard")[:2]
    assert faults() == ""
    assert "solution is" in faults(solution=other.solution)
    assert "words is" in faults(words=row.words[::-1])
    assert "should be 'hard'" in faults(difficulty="medium")
    assert "no solution" in faults(board="zzzzzz" + row.board[6:])
    assert "not valid" in faults(board=row.board[1:])
    assert faults(forced_steps=None).startswith("forced_steps is None")
    assert "not that of a 6x6" in faults(board=MEDIUM)
    assert "not that of a 6x6" in faults(board=row.board.upper())
    assert "cannot come from" in faults(attempts=row.attempts + 16)
    assert "cannot come from" in faults(layouts=0)
    assert "cannot come from" in faults(laid=None)


def test_a_row_is_held_to_its_order():
    assert "in a bank of medium boards" in faults(GAME.order(6, "medium"))
    assert "does not hide ZOO" in faults(GAME.order(6, "hard", include=["zoo"]))
    assert "outside the range" in faults(GAME.order(6, "hard", max_effort=5))
    assert "outside the range" in faults(GAME.order(6, "hard", min_effort=5000))
    assert "no search makes 6x6 expert" in faults(GAME.order(6, "expert"))
    clues = GAME.recipe["hard"]["clues"] | {"6x6": [5, 5]}
    assert "recipe's range" in faults(changed_order(6, "hard", clues=clues))


def test_a_hidden_word_that_is_no_longer_everyday_is_caught():
    hidden = sample(6, "hard")[0].words[0]
    lexicon = Lexicon.of(english().words, english().everyday_set - {hidden})
    assert "the word in row 1 is not an everyday word" in faults(lexicon=lexicon)


@pytest.mark.parametrize(("word", "line"), [("ray", "row 2"), ("hhwa", "row 4"), ("lo", None)])
def test_a_line_may_neither_read_nor_show_a_forbidden_word(word, line):
    lexicon = Lexicon.of(english().words, english().everyday, forbidden=[word])
    if line:
        with pytest.raises(UnfitBoardError, match=f"{line} shows or reads a forbidden word"):
            GAME.solver.grade(MEDIUM, lexicon, GAME.recipe)
    else:  # column 3 holds an L and an O, but apart, and its clue is not 2
        assert GAME.solver.grade(MEDIUM, lexicon, GAME.recipe)[1].difficulty == "medium"


def test_a_board_that_keeps_a_whole_line_is_unfit():
    words = ["abcd", "efg", "ijl", "mop", "aeim", "bfj", "cgo", "dlp"]
    with pytest.raises(UnfitBoardError, match="nothing to cross out"):
        GAME.solver.grade("abcd/efgh/ijkl/mnop:4333:4333", Lexicon.of(words, words), GAME.recipe)


def test_the_game_and_its_checker_load_no_kernel():
    code = "import sys, puzzlemill.engine.sieve.game; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
