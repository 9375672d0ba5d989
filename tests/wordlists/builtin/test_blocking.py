import re
from collections import Counter

import pytest

from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.pipeline.standard.lists import list_named
from puzzlemill.wordlists.builtin import sources
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.inflections import regular_forms
from puzzlemill.wordlists.lexicon import Tier
from puzzlemill.wordlists.reading.text import is_word
from tests.lexicons import LIST_NAMES, builtin_lexicon

# These are spelt like an inflection of a blocked word, but are ordinary words.
LOOKALIKES = """
    assess assessed assessing bloodied bloodier bloodies bloodiest bloodying bonged bonging brass
    brassed brassing breasted breasting bummed bummer bummest bumming butcher butted butter butting
    chippier chippiest cocker dicker dinged dinger dinging dumbed dumbing fattier fattiest heller
    hoed hoer hoes hoses hunkier hunkiest junkier junkiest luster muffed muffing peer pouffed
    psychoses pudding shatter sheenier sheeniest slaver spooked spooking sypher titter weenier
    weeniest whitier whitiest
"""
ORDINARY = "spit welfare grape class cocktail therapist analysis spice raccoon title gay assume"


@pytest.mark.parametrize("name", ["offensive.1", "offensive.2", "profane.1", "profane.3"])
def test_every_taboo_word_of_scowl_has_a_tier(name):
    words = set(filter(is_word, sources.data_text(f"scowl/taboo/{name}").lower().split()))
    assert words
    assert words - {"dicker", "dickers"} <= edition_numbered().tiers.keys()  # to haggle


def test_a_word_is_plain_and_in_one_tier_only():
    text = "\n".join(sources.data_text(f"blocked/{tier}.txt") for tier in Tier)
    entries = Counter(re.sub(r"(?m)^[#\[].*", "", text).split())
    assert [word for word, times in entries.items() if times > 1 or not is_word(word)] == []


def test_the_inflections_of_a_blocked_word_are_blocked():
    forms = {form for word in edition_numbered().tiers for form in regular_forms(word)}
    unblocked = (forms & builtin_lexicon("hex").word_set) - edition_numbered().tiers.keys()
    assert unblocked == set(LOOKALIKES.split())


@pytest.mark.parametrize("name", LIST_NAMES)
def test_no_list_holds_a_slur_or_its_plural(name):
    assert {"kike", "wop", "abo", "squaw", "gyp", "ofay"} <= edition_numbered().slurs
    assert {word + end for word in edition_numbered().slurs for end in ("", "s")}.isdisjoint(
        list_named(name).words()
    )


def test_no_compound_of_an_obscenity_is_accepted():
    stems = re.compile(r"fuck|cunt|whore|slut|bitch|(?<!mi)shit(?!ake|tah|tim)|nigg[ae]r?s?$")
    assert [
        w for w in list_named("hex").words() if stems.search(w) and not w.startswith("sn")
    ] == []


@pytest.mark.parametrize("game", GAME_NAMES)
def test_each_tier_has_its_effect(game):
    lexicon = builtin_lexicon(game)
    assert "shit" in lexicon.forbidden
    assert "sexy" in lexicon.unshown_set
    # A player may read a rude word in a Sieve line, so the proof of uniqueness counts it.
    assert ("fart" in lexicon.word_set) == ("fart" in lexicon.unshown_set) == (game == "sieve")
    assert lexicon.everyday_set.isdisjoint(edition_numbered().tiers)


def test_ordinary_words_are_kept():
    assert set(ORDINARY.split()) <= builtin_lexicon("grid").everyday_set


def test_a_users_dictionary_is_blocked_only_on_request():
    words = ["cat", "fart", "sexy", "shit", "zorb"]
    whole = game_named("grid").lists.custom_lexicon(words, None, ListChoice(screen="none"))
    assert (list(whole.words), whole.everyday, whole.unshown, whole.forbidden) == (
        words,
        ("cat",),
        (),
        (),
    )
    blocked = game_named("grid").lists.custom_lexicon(words, None, ListChoice())
    assert (blocked.words, blocked.unshown) == (("cat", "sexy", "zorb"), ("sexy",))
    assert "shit" in blocked.forbidden


def test_a_users_everyday_list_is_cut_down_to_the_dictionary():
    lexicon = game_named("sieve").lists.custom_lexicon(
        None, ["adze", "fart", "zorbs"], ListChoice(screen="none")
    )
    assert lexicon.everyday == ("adze",)
    assert lexicon.words == builtin_lexicon("sieve").words
