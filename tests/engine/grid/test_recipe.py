import copy
from dataclasses import replace

import pytest

from puzzlemill.engine.grid.game import GAME
from puzzlemill.wordlists.errors import InputError
from tests.engine.grid.support import OWN_LIST

CUBE = "6 small letters, with q alone for Qu"


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("4x4.cubes", ["abcdef"], "` must be a list of 16, not ['abcdef']."),
        ("5x5.cubes", [], "` must be a list of 25, not []."),
        ("4x4.cubes", ["abcde!"] * 16, f"[0]` must be {CUBE}, not 'abcde!'."),
        ("4x4.cubes", ["abcdef\n"] * 16, f"[0]` must be {CUBE}, not 'abcdef\\n'."),
        ("5x5.max_repeats", 0, "` must be a whole number from 1 to 25, not 0."),
        ("4x4.min_longest", 18, "` must be a whole number from 0 to 17, not 18."),
        ("4x4.easy_from", 10, "` must be a whole number from 50 to 1,000,000, not 10."),
        ("4x4.seconds", 1.5, "` must be a whole number from 1 to 3,600, not 1.5."),
        ("computer.hard.knows", [100], "` must be a list of 4, not [100]."),
        ("computer.hard.knows", [101] * 4, "[0]` must be a whole number from 0 to 100, not 101."),
        ("computer.hard.spots", -1, "` must be a whole number from 0 to 100, not -1."),
        ("computer.hard.pace_ms", 0, "` must be a whole number from 100 to 3,600,000, not 0."),
    ],
)
def test_a_bad_value_is_refused_at_once_with_its_key_and_what_is_allowed(key, value, message):
    table = recipe = copy.deepcopy(GAME.recipe)
    *tables, name = key.split(".")
    for step in tables:
        table = table[step]
    table[name] = value
    with pytest.raises(InputError) as refusal:
        GAME.generator.plan(replace(GAME.order(4), recipe=recipe), OWN_LIST)
    assert str(refusal.value) == f"`{key}{message}"
