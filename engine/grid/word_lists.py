"""Word Grid's dictionary and everyday words."""

from puzzlemill.wordlists.builtin.editions import Edition
from puzzlemill.wordlists.builtin.filters import (
    PLAIN_LETTERS,
    THREE_OR_MORE,
    FilteredList,
    real_words,
    scowl_and_additions,
)
from puzzlemill.wordlists.builtin.game_lists import GameLists


def _dictionary(edition: Edition) -> FilteredList:
    return FilteredList(
        "SCOWL up to size 60, and reviewed additions",
        lambda: scowl_and_additions(edition, 60),
        (PLAIN_LETTERS, THREE_OR_MORE, real_words(edition)),
    )


def _everyday(edition: Edition) -> FilteredList:
    return FilteredList(
        "SCOWL up to size 35, and reviewed additions",
        lambda: scowl_and_additions(edition, 35),
        (PLAIN_LETTERS, THREE_OR_MORE),
    )


LISTS = GameLists(_dictionary, _everyday)
