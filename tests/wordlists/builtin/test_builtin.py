import pickle
from collections import Counter

import pytest

from puzzlemill.engine.registry import GAME_NAMES
from puzzlemill.pipeline.standard.lists import list_named
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.builtin.sources import notices, scowl_sizes
from puzzlemill.wordlists.reading.text import is_word
from tests.lexicons import LIST_NAMES, builtin_lexicon

WORKED_BOARD_READINGS = """
    used sled has was eel elm use she low owl era ram say ray more same dyes oil odd tap pod ado
    bio boo moo did lid mad mid aid tad ail
"""


@pytest.mark.parametrize(
    ("name", "published", "tolerance"),
    [("grid", 78_000, 0.03), ("sieve", 28_693, 0.002), ("sieve-everyday", 6_458, 0.03)],
)
def test_sizes_are_close_to_the_published_ones(name, published, tolerance):
    assert len(list_named(name).words()) == pytest.approx(published, rel=tolerance)


@pytest.mark.parametrize("name", LIST_NAMES)
def test_a_list_is_sorted_plain_and_just_what_its_recipe_gives(name):
    words = list_named(name).words()
    assert list(words) == sorted(set(list_named(name).filtered().words()))
    assert all(map(is_word, words))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_parts_of_a_lexicon_agree(game):
    lexicon = builtin_lexicon(game)
    assert lexicon.everyday_set < lexicon.word_set > lexicon.unshown_set
    assert lexicon.everyday_set.isdisjoint(lexicon.unshown)
    assert lexicon.word_set.isdisjoint(lexicon.forbidden)
    assert pickle.loads(pickle.dumps(lexicon)) == lexicon


def test_word_lengths():
    assert min(map(len, list_named("grid").words())) == 3
    assert set(map(len, list_named("sieve").words())) == {3, 4, 5, 6}
    assert [word for word in list_named("hex").words() if len(word) == 1] == ["a", "i"]


def test_accents_are_stripped_and_both_spellings_count():
    assert {"cafe", "fiance", "pinata", "color", "colour"} <= builtin_lexicon("grid").word_set


def test_hex_holds_enable_and_the_grid_words():
    lexicon = builtin_lexicon("hex")
    assert {"aa", "email", "blog", *list_named("grid").words()} <= lexicon.word_set
    assert {"a", "i", "of", "we", *list_named("grid-everyday").words()} <= lexicon.everyday_set
    assert "aa" not in lexicon.everyday_set


def test_sieve_everyday_has_plain_words_of_every_length():
    everyday = builtin_lexicon("sieve").everyday_set
    assert {"attic", "cherry", "pirate", "kite", *WORKED_BOARD_READINGS.split()} <= everyday
    lengths = Counter(map(len, everyday))
    assert lengths == pytest.approx({3: 480, 4: 1366, 5: 2042, 6: 2570}, rel=0.03)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_junk_is_not_everyday_and_non_words_are_not_words(game):
    lexicon = builtin_lexicon(game)
    assert lexicon.everyday_set.isdisjoint(["pis", "mas", "hes", "wot", "vicing", "qua"])
    assert lexicon.word_set.isdisjoint(["mkay", "ssh", "mys", "hims"])


def test_no_word_is_both_added_and_removed():
    added, *removed = (
        edition_numbered().reviewed(name) for name in ("everyday", "not-everyday", "not-words")
    )
    assert all(added.keys().isdisjoint(words) for words in removed)
    assert added.keys() <= builtin_lexicon("grid").everyday_set


def test_commoner_words_have_smaller_scowl_sizes():
    assert scowl_sizes()["house"] < scowl_sizes()["attic"] < scowl_sizes()["adze"]


def test_the_notices_credit_both_sources():
    assert all(name in notices() for name in ("Kevin Atkinson", "ENABLE1", "Permission to use"))
