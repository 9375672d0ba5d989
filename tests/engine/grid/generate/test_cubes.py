from collections import Counter
from string import ascii_lowercase

import pytest

from puzzlemill.engine.grid.game import GAME
from puzzlemill.engine.grid.generate.cubes import deal, design_cubes

VOWEL_FACES = {4: 36, 5: 56}


@pytest.fixture(
    scope="module",
    params=[(size, source) for size in (4, 5) for source in ("standard", "another list")],
    ids=str,
)
def cubes(request, lexicon):
    size, source = request.param
    if source == "standard":
        return GAME.recipe[f"{size}x{size}"]["cubes"]
    return design_cubes(lexicon.everyday[::40], size * size, VOWEL_FACES[size])


def test_there_is_a_cube_for_each_tile_with_six_different_letters(cubes):
    assert len(cubes) in (16, 25)
    assert all(len(cube) == len(set(cube)) == 6 for cube in cubes)


def test_every_cube_has_two_or_three_vowels(cubes):
    assert {sum(face in "aeiou" for face in cube) for cube in cubes} <= {2, 3}


def test_common_letters_are_spread_over_many_cubes(cubes):
    for letter in "estrn":
        assert sum(letter in cube for cube in cubes) >= len(cubes) / 3


def test_no_cube_has_two_rare_letters(cubes):
    assert max(sum(face in "jkvxz" for face in cube) for cube in cubes) == 1


def test_one_face_is_qu(cubes):
    assert "".join(cubes).count("q") == 1


def test_every_letter_is_on_a_cube(cubes):
    assert set("".join(cubes)) == set(ascii_lowercase)


@pytest.mark.parametrize("size", [4, 5])
def test_the_standard_cubes_come_from_the_documented_method(size, lexicon):
    standard = GAME.recipe[f"{size}x{size}"]["cubes"]
    faces = Counter("".join(standard))
    assert deal(faces) == standard
    # An edit to the word list may tip a face from one letter to another.
    designed = Counter("".join(design_cubes(lexicon.words, size * size, VOWEL_FACES[size])))
    assert (designed - faces).total() <= 1
