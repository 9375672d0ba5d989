"""A recipe's effort weights reach the search, the solver and the checker alike."""

from dataclasses import replace

from puzzlemill.engine.order import merged
from puzzlemill.engine.sieve.game import GAME
from tests.lexicons import builtin_lexicon


def test_other_weights_change_the_effort_and_not_the_boards():
    lexicon, standard = builtin_lexicon("sieve"), GAME.order(5, "hard")
    weights = {"open_cell": 7, "reading": 1_001, "agreed_step": 0, "what_if": 3, "forced_step": 90}
    order = replace(standard, recipe=merged(standard.recipe, {"effort": weights}))
    before, after = (
        GAME.generator.search(each, lexicon, 1, range(3)).columns for each in (standard, order)
    )
    assert after["board"] == before["board"]
    assert after["effort"] != before["effort"]
    for board, effort in zip(after["board"], after["effort"], strict=True):
        _, row = GAME.solver.grade(board, lexicon, order.recipe)
        assert row.effort == effort
        assert GAME.checker.check(row, order, lexicon) == []
        assert "effort is" in GAME.checker.check(row, standard, lexicon)[0]
