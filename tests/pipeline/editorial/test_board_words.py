"""A themed board is judged under only the words that it has the letters for."""

import pytest

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.recheck import recheck

BANS = "word,tier\nanna,never-shown\nely,not-accepted\nslid,not-accepted\nnate,allowed\n"


@pytest.mark.parametrize(
    ("game", "boards"),
    [
        ("grid", ["anna/teir/slds/pome", "qite/sare/nold/gtes", "elys/tare/nido/psgt"]),
        ("sieve", ["usled/saray/emore/hhwas/eelmu:43433:34334", "ttea/ttan/herk/enud:3333:3333"]),
    ],
)
def test_it_has_the_answers_that_the_whole_dictionary_gives(office, game, boards):
    office.write("editor/bans.csv", BANS)
    decisions, usual, theme = office.decisions, Ruleset.standard(game), ["anna", "ely", "qite"]
    whole = decisions.edited(usual.themed(theme))
    for board in boards:
        cut = decisions.themed(usual, board, theme)
        assert len(cut.lexicon.words) < len(whole.lexicon.words) / 5
        assert recheck(board, cut) == recheck(board, whole)
        assert cut.solve(board, {"explain": True}) == whole.solve(board, {"explain": True})
    assert decisions.themed(usual, boards[0], theme).play(boards[0]) == whole.play(boards[0])
