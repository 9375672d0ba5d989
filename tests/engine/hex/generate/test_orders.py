import pytest

from puzzlemill.engine.hex.game import GAME
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.wordlists.errors import InputError
from tests.engine.hex.boards import order


@pytest.mark.parametrize(
    ("target", "message"),
    [
        (order(4), "sizes 5 to 11"),
        (order(12), "sizes 5 to 11"),
        (order(9, 4), "2 or 3 words"),
        (GAME.order(9, win_in=0), "2 or 3 words"),
        (GAME.order(9, win_in=2, min_letters=9), "min_letters can be up to 8, not 9"),
        (GAME.order(6, win_in=3, min_letters=3), "no room"),
        (GAME.order(9, "hard"), "no difficulties"),
        (order(9, letters__e=-1), "`letters.e` must be a whole number from 0 to 10,000, not -1"),
        (order(9, letters=dict.fromkeys(GAME.recipe["letters"], 0)), "weight above 0"),
        (order(9, letters={"a": 1}), "`letters.b` is missing"),
        (order(9, letters__th=1), "`letters.th` is not a known key"),
        (order(9, fair={}), "`fair.games` is missing"),
        (order(9, fair__games=15), "`fair.games` must be a whole number from 16"),
        (order(9, fair__max_draws=0.3), "fair.max_draws"),
        (order(9, deal__redraws=True), "deal.redraws"),
        (order(9, puzzles__bot="expert"), "one of easy, medium, hard"),
        (order(9, bots__hard__widths=[]), "bots.hard.widths"),
        (order(9, bots__hard__widths=[33]), "bots.hard.widths"),
        (order(9, bots__hard__widths=[20, 20, 20]), "`bots.hard.widths` must have a product"),
        (order(9, bots__easy__noise=0), "bots.easy.noise"),
        (order(9, bots__easy__everyday_only=1), "true or false"),
    ],
)
def test_bad_orders_are_refused_in_planning(target, message, made_up):
    with pytest.raises(InputError, match=message):
        GAME.generator.plan(target, made_up)


def test_min_letters_without_a_puzzle_is_said_to_do_nothing(made_up):
    (note,) = GAME.generator.plan(GAME.order(9, min_letters=3), made_up).notes
    assert "--win-in" in note
    assert GAME.generator.plan(GAME.order(9, win_in=2, min_letters=3), made_up).notes == ()


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({"sizes": (7, 7, 7)}, {"win_in": 3, "min_letters": 3}),
        ({"sizes": (5, 5, 5)}, {"win_in": 3}),
        ({"options": {"win_in": 2}}, {"win_in": 2, "min_letters": 3}),
        ({"options": {"win_in": 0}}, {"min_letters": 3}),
    ],
)
def test_a_slot_may_set_its_own_size_or_goal(settings, options):
    assert Slot("hex", "hex", **settings).order("hard", Ruleset.standard("hex")).options == options
