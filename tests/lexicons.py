"""The built-in lexicons, by game."""

from puzzlemill.engine.registry import game_named


def builtin_lexicon(game, edition=None):
    return game_named(game).lists.lexicon(edition)
