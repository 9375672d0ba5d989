"""Word Sieve's dictionary, which proves a solution unique, and the everyday words that it hides."""

from collections.abc import Iterable
from functools import cache
from itertools import chain, filterfalse

from puzzlemill.wordlists.builtin import sources
from puzzlemill.wordlists.builtin.editions import Edition
from puzzlemill.wordlists.builtin.filters import (
    PLAIN_LETTERS,
    Filter,
    FilteredList,
    real_words,
    scowl_and_additions,
)
from puzzlemill.wordlists.builtin.game_lists import GameLists
from puzzlemill.wordlists.inflections import regular_forms

_THREE_TO_SIX = Filter("not 3-6 letters", lambda words: [w for w in words if 3 <= len(w) <= 6])
_HAS_VOWEL = Filter("no vowel", lambda words: filterfalse(set("aeiouy").isdisjoint, words))


def _dictionary(_edition: Edition) -> FilteredList:
    return FilteredList("ENABLE1", sources.enable, (_THREE_TO_SIX,))


def _everyday(edition: Edition) -> FilteredList:
    in_enable = Filter("not in ENABLE1", lambda words: filter(_short_enable().__contains__, words))
    return FilteredList(
        "SCOWL's commonest American words, their inflections, and reviewed additions",
        lambda: _commonest_words().union(edition.reviewed("everyday")),
        (PLAIN_LETTERS, _THREE_TO_SIX, _HAS_VOWEL, in_enable),
    )


@cache
def _short_enable() -> frozenset[str]:
    return frozenset(_THREE_TO_SIX.keep(sources.enable()))


@cache
def _commonest_words() -> frozenset[str]:
    """Sizes up to 20, the 3-letter words of size 35, and their inflections within size 35."""
    familiar = set(_THREE_TO_SIX.keep(sources.scowl(35, sources.AMERICAN)))
    common = {*sources.scowl(20, sources.AMERICAN), *(w for w in familiar if len(w) == 3)}
    inflected = chain.from_iterable(map(regular_forms, common & familiar))
    return frozenset(common | familiar.intersection(inflected))


def _newer_words(edition: Edition) -> Iterable[str]:
    """ENABLE1 lacks APP and EMO. These are the words that Word Grid's dictionary starts from."""
    words = PLAIN_LETTERS.keep(scowl_and_additions(edition, 60))
    return real_words(edition).keep(_THREE_TO_SIX.keep(words))


LISTS = GameLists(_dictionary, _everyday, only_proves=True, wider_source=_newer_words)
