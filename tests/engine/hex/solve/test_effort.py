import pytest

from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.solve.effort import rating
from puzzlemill.wordlists.lexicon import Lexicon

STRAIGHT, BENT, BACKWARD = (0, 1, 2), (0, 1, 8), (2, 1, 0)


def test_effort_is_the_documented_sum():
    """ONE runs straight down. ON and E are tempting, as each threatens the other."""
    words = ["e", "on", "one"]
    board = "xxxxx/xxxxx/oxxxx/nxxxx/exxxx:B..../B..../...../...../.....:b"
    _, row = GAME.solver.grade(board, Lexicon.of(words, words), GAME.recipe)
    assert (row.difficulty, row.effort) == ("easy", (2 * 3 * 23 + 2 * 20 + 3) / 100)


@pytest.mark.parametrize(
    "harder",
    [([BENT], 0, 0), ([BACKWARD], 0, 0), ([(0, 1, 2, 3)], 0, 0), ([STRAIGHT], 1, 0)],
    ids=["bent", "backward", "longer", "more tempting"],
)
def test_what_makes_a_puzzle_harder(harder):
    assert rating(*harder)[1] > rating([STRAIGHT], 0, 0)[1]


def test_difficulty_mostly_follows_depth():
    assert [rating([BENT] * n, 10, 150)[0] for n in (1, 2, 3)] == ["easy", "medium", "hard"]
    assert rating([STRAIGHT] * 2, 0, 50)[0] == "easy"
