"""The built-in lexicons, by game."""

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.standard.lists import all_lists
from puzzlemill.wordlists.builtin.choice import ListChoice

LIST_NAMES = [each.name for each in all_lists()]


def builtin_lexicon(game, **choice):
    return game_named(game).lists.lexicon(ListChoice(**choice))


def bank_lexicon(game):
    """What a standard bank is made with."""
    lists = game_named(game).lists
    return lists.lexicon(lists.usual())
