import msgspec
import pytest

from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.hex.solve.compiled.tracing import TooRichError
from puzzlemill.engine.hex.solve.traced_board import TracedBoard
from puzzlemill.engine.records import Outcome, Standing
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.wordlists.alphabet import chosen_alphabet
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

BOARD = "axxxx/ñxxxx/oxxxx/yxxxx/axxxx"


@pytest.fixture
def judge():
    lexicon = Lexicon.of(["año", "ya"], [], alphabet=chosen_alphabet("es", None))
    play = Ruleset("hex", ListChoice(), lexicon, GAME.recipe).play(BOARD)
    return GAME.referee.judge(msgspec.json.encode(play))


def test_a_game_in_another_alphabet(judge):
    assert judge([[0, 5, 10]]) == Standing(("blue",))
    assert judge([[0, 5, 10], [15, 20]]) == Standing((), Outcome(None, "blocked"))
    with pytest.raises(InputError, match="ÑO is not on the word list"):
        judge([[5, 10]])


def test_a_draw_test_that_hits_its_bound_draws_nothing(judge, monkeypatch):
    def give_up(*_):
        raise TooRichError("Too many words.")

    monkeypatch.setattr(TracedBoard, "route", give_up)
    assert judge([[0, 5, 10], [15, 20]]) == Standing(("blue", "red"))
