import pytest

from puzzlemill.engine.registry import game_named
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.builtin.filters import known_words
from puzzlemill.wordlists.inflections import inflections
from puzzlemill.wordlists.lexicon import Lexicon, Tier

LEXICON = Lexicon.of(["cat", "cattle", "dog", "grim"], ["cat", "cattle"], ["grim"], ["bad"])


@pytest.mark.parametrize(
    ("game", "tier", "scores", "forbidden"),
    [
        ("grid", Tier.NEVER_ON_A_BOARD, False, True),
        ("grid", Tier.NOT_ACCEPTED, False, False),
        ("grid", Tier.NEVER_SHOWN, True, False),
        ("sieve", Tier.NEVER_ON_A_BOARD, False, True),
        ("sieve", Tier.NOT_ACCEPTED, True, False),
    ],
)
def test_a_ban_acts_by_its_tier_on_that_word_alone(game, tier, scores, forbidden):
    edited = game_named(game).lists.edited_lexicon(LEXICON, {"cat": tier}, [], edition_numbered())
    assert ("cat" in edited.words) == ("cat" in edited.unshown) == scores
    assert ("cat" in edited.forbidden) == forbidden
    assert edited.everyday == ("cattle",)


def test_an_addition_lifts_a_block_but_is_not_everyday():
    edited = game_named("grid").lists.edited_lexicon(
        LEXICON, {}, ["bad", "grim", "zorb"], edition_numbered()
    )
    assert edited == Lexicon.of([*LEXICON.words, "bad", "zorb"], LEXICON.everyday)


def test_a_ban_beats_an_addition_and_never_softens_a_block():
    bans = {"zorb": Tier.NOT_ACCEPTED, "bad": Tier.NEVER_SHOWN}
    assert (
        game_named("grid").lists.edited_lexicon(LEXICON, bans, ["zorb"], edition_numbered())
        == LEXICON
    )


def test_no_edits_give_the_same_lexicon():
    assert game_named("grid").lists.edited_lexicon(LEXICON, {}, [], edition_numbered()) is LEXICON


@pytest.mark.parametrize(
    ("word", "offered", "left_alone"),
    [
        ("cat", "cats", "cat cattle cater"),
        ("corn", "corns corned", "corner"),
        ("hop", "hops hopped hopping", "hoped hoping"),
        ("hope", "hopes hoped hoping", "hopped"),
        ("happy", "happier happiest", "happen"),
        ("box", "boxes boxed", "boxer"),
        ("knife", "knives knifed", ""),
        ("lie", "lies lied lying", ""),
        ("fireman", "firemen", ""),
    ],
)
def test_inflections(word, offered, left_alone):
    forms = set(inflections(word, known_words(edition_numbered())))
    assert forms.issuperset(offered.split())
    assert forms.isdisjoint(left_alone.split())
