"""Kernels know no alphabet: with its letters renamed, a lexicon gives the same boards."""

from dataclasses import replace
from functools import cache
from string import ascii_lowercase

import msgspec
import pytest

from puzzlemill.engine.letters import numbers_of
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.columns import spelled
from puzzlemill.pipeline.banks.search import run_candidates
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet, alphabet_of_language
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon
from tests.lexicons import builtin_lexicon

# A common letter is last, so that the sign bit of a set of letters is in constant use.
FEW = Alphabet(letters=ascii_lowercase[:20])
FULL = alphabet_of_language("ru")
RENAMING = str.maketrans(FEW.letters, FULL.letters[0] + FULL.letters[-19:])


@cache
def lexicon_in(alphabet, game):
    english, table = builtin_lexicon(game), RENAMING if alphabet is FULL else {}
    parts = english.words, english.everyday, english.unshown, english.forbidden
    kept = ([w.translate(table) for w in part if len(w) < 8 and FEW.is_word(w)] for part in parts)
    return Lexicon.of(*kept, alphabet)


def order_in(alphabet, order):
    def renamed(text):
        text = "".join(letter if letter in FEW.letters else "t" for letter in text)
        return text.translate(RENAMING) if alphabet is FULL else text

    recipe, options = dict(order.recipe), dict(order.options)
    if order.game == "grid":
        recipe["4x4"] = recipe["4x4"] | {"cubes": list(map(renamed, recipe["4x4"]["cubes"]))}
    if order.game == "hex":
        recipe["letters"] = {renamed(letter): recipe["letters"][letter] for letter in FEW.letters}
    if "include" in options:
        options["include"] = list(map(renamed, options["include"]))
    return replace(order, recipe=recipe, options=options)


def rows_in(alphabet, order, candidates):
    game, lexicon = game_named(order.game), lexicon_in(alphabet, order.game)
    version = game.generator.version_for(order)
    found = run_candidates(order, lexicon, 1, version, range(candidates), None)
    return [msgspec.convert(r, game.row_type) for r in spelled(found.table, lexicon).to_pylist()]


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("name", "size", "difficulty", "options", "candidates"),
    [
        ("grid", 4, None, {}, 50),
        ("sieve", 5, "easy", {"include": ["area"]}, 10),
        ("sieve", 7, "medium", {}, 10),
        ("sieve", 6, "hard", {"search": "directed"}, 5),
        ("hex", 5, None, {"win_in": 1}, 2),
    ],
)
def test_all_32_letters_act_alike(name, size, difficulty, options, candidates):
    game = game_named(name)
    order = game.order(size, difficulty, **options)
    few, full = (rows_in(each, order_in(each, order), candidates) for each in (FEW, FULL))
    back = {new: old for old, new in RENAMING.items()}
    assert [row.board.translate(back) for row in full] == [row.board for row in few]
    assert any(FULL.letters[-1] in row.board for row in full)
    order, lexicon = order_in(FULL, order), lexicon_in(FULL, name)
    for row in full:
        assert game.checker.check(row, order, lexicon) == []
        assert game.solver.grade(row.board, lexicon, order.recipe)[1].id == row.id


def test_a_letter_from_another_alphabet_never_reaches_a_kernel():
    assert numbers_of("az", ENGLISH).tolist() == [0, 25]
    for stray in "ñ", "A", "\U0001f600":
        with pytest.raises(InputError, match="not one of the letters A to Z"):
            numbers_of(f"a{stray}", ENGLISH)
