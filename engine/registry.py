"""The one list of games. Everything else about a game is found from its name."""

from importlib import import_module

from puzzlemill.engine.game import Game
from puzzlemill.wordlists.errors import InputError

GAME_NAMES = ("grid", "sieve", "hex")


def game_named(name: str) -> Game:
    if name not in GAME_NAMES:
        raise InputError(f"There is no game called {name!r}. Choose from {', '.join(GAME_NAMES)}.")
    game: Game = import_module(f"puzzlemill.engine.{name}.game").GAME
    return game


def all_games() -> list[Game]:
    return [game_named(name) for name in GAME_NAMES]
