import pytest

from puzzlemill.engine.schema import SchemaError
from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.recipe import read_recipe

HARD = GAME.recipe["hard"]
RANGE = "must be [shortest, longest], each from 3 to 4"


def with_clues(size, pair):
    return HARD | {"clues": HARD["clues"] | {size: pair}}


@pytest.mark.parametrize(
    ("hard", "message"),
    [
        (1, "`hard` must be a table, not 1."),
        (HARD | {"filler": "x"}, "`hard.filler` must be one of frequency, decoy, not 'x'."),
        (
            HARD | {"fills_per_layout": 0},
            "`hard.fills_per_layout` must be a whole number from 1 to 1,000, not 0.",
        ),
        (
            HARD | {"word_tries": True},
            "`hard.word_tries` must be a whole number from 1 to 1,000, not True.",
        ),
        (HARD | {"tries": 1}, "`hard.tries` is not a known key. Did you mean `word_tries`?"),
        (HARD | {"clues": {"5x5": [3, 4]}}, "`hard.clues.6x6` is missing."),
        (
            with_clues("4x4", [3, 3]),
            "`hard.clues.4x4` is not a known key. Choose from 5x5, 6x6, 7x7, 8x8.",
        ),
        (with_clues("5x5", 3), "`hard.clues.5x5` must be [shortest, longest], not 3."),
        (with_clues("5x5", [3, 5]), f"`hard.clues.5x5` {RANGE}, not [3, 5]."),
        (with_clues("5x5", [2, 4]), f"`hard.clues.5x5` {RANGE}, not [2, 4]."),
        (with_clues("5x5", [4, 3]), f"`hard.clues.5x5` {RANGE}, not [4, 3]."),
    ],
)
def test_a_bad_recipe_is_refused_with_the_key_the_value_and_what_is_allowed(hard, message):
    with pytest.raises(SchemaError) as refusal:
        read_recipe(GAME.recipe | {"hard": hard})
    assert str(refusal.value) == message
