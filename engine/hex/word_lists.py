"""Hexwords' dictionary and everyday words."""

from itertools import chain

from puzzlemill.wordlists.builtin.editions import Edition
from puzzlemill.wordlists.builtin.filters import (
    PLAIN_LETTERS,
    FilteredList,
    every_source,
    real_words,
    scowl_and_additions,
    short_only_if,
)
from puzzlemill.wordlists.builtin.game_lists import GameLists


def _dictionary(edition: Edition) -> FilteredList:
    return FilteredList(
        "ENABLE1, the words that grid starts from, a and i",
        lambda: chain(every_source(edition), "ai"),
        (real_words(edition),),
    )


def _everyday(edition: Edition) -> FilteredList:
    short = edition.reviewed("short-everyday")
    return FilteredList(
        "SCOWL up to size 35, and reviewed additions",
        lambda: chain(scowl_and_additions(edition, 35), short),
        (PLAIN_LETTERS, short_only_if("short and uncommon", short)),
    )


LISTS = GameLists(_dictionary, _everyday, screen="strict")
