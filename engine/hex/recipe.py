"""The recipe as checked values. An analyst may have changed any of them."""

from collections.abc import Mapping
from math import prod
from string import ascii_lowercase
from typing import Any, NamedTuple

from puzzlemill.wordlists.errors import InputError

LEVELS = ("easy", "medium", "hard")
MAX_FORESIGHT = 3
MAX_WIDTH = 32
MAX_DEPTH = 6
MAX_LINES = 2_000
MIN_GAMES = 16


class Bot(NamedTuple):
    """recipe.toml explains the fields here and below."""

    everyday_only: bool
    foresight: int
    widths: tuple[int, ...]
    noise: int


class Fairness(NamedTuple):
    games: int
    max_margin: int
    max_draws: int
    doubt: int
    max_lead: int
    deep_from: int


class Deal(NamedTuple):
    bag: str
    """Each letter, as many times as its weight."""
    redraws: int
    thin: int
    thin_redraws: int


class Recipe(NamedTuple):
    deal: Deal
    fair: Fairness
    bots: Mapping[str, Bot]
    puzzle_bot: Bot
    from_word: int
    min_letters: int


def read_recipe(recipe: Mapping[str, Any]) -> Recipe:
    bag = "".join(
        letter * _number(recipe, f"letters.{letter}", 0, 10_000) for letter in ascii_lowercase
    )
    if not bag:
        raise InputError("In the recipe, some letter must have a weight above 0.")
    bots = {level: read_bot(recipe, level) for level in LEVELS}
    if (puzzle_bot := _value(recipe, "puzzles.bot")) not in LEVELS:
        raise _wrong("puzzles.bot", f"one of {', '.join(LEVELS)}", puzzle_bot)
    fair = Fairness(
        games=_number(recipe, "fair.games", MIN_GAMES, 1_000),
        max_margin=_number(recipe, "fair.max_margin", 0, 100),
        max_draws=_number(recipe, "fair.max_draws", 0, 100),
        doubt=_number(recipe, "fair.doubt", 10, 1_000),
        max_lead=_number(recipe, "fair.max_lead", 0, 1_000_000),
        deep_from=_number(recipe, "fair.deep_from", 0, 100),
    )
    deal = Deal(bag, *(_number(recipe, f"deal.{key}", 0, 100) for key in Deal._fields[1:]))
    from_word = _number(recipe, "puzzles.from_word", 1, 100)
    min_letters = _number(recipe, "puzzles.min_letters", 1, 20)
    return Recipe(deal, fair, bots, bots[puzzle_bot], from_word, min_letters)


def read_bot(recipe: Mapping[str, Any], level: str) -> Bot:
    name = f"bots.{level}"
    everyday_only, widths = (_value(recipe, f"{name}.{key}") for key in ("everyday_only", "widths"))
    if not isinstance(everyday_only, bool):
        raise _wrong(f"{name}.everyday_only", "true or false", everyday_only)
    if not (
        isinstance(widths, list | tuple)
        and 1 <= len(widths) <= MAX_DEPTH
        and all(type(width) is int and 1 <= width <= MAX_WIDTH for width in widths)
        and prod(widths) <= MAX_LINES
    ):
        wanted = f"1 to {MAX_DEPTH} numbers from 1 to {MAX_WIDTH}"
        raise _wrong(f"{name}.widths", f"{wanted}, with a product up to {MAX_LINES:,}", widths)
    foresight = _number(recipe, f"{name}.foresight", 1, MAX_FORESIGHT)
    return Bot(everyday_only, foresight, tuple(widths), _number(recipe, f"{name}.noise", 1, 10_000))


def _number(recipe: Mapping[str, Any], key: str, least: int, most: int) -> int:
    value = _value(recipe, key)
    if type(value) is not int or not least <= value <= most:
        raise _wrong(key, f"a whole number from {least:,} to {most:,}", value)
    return value


def _value(recipe: Mapping[str, Any], key: str) -> object:
    value: Any = recipe
    for name in key.split("."):
        if not isinstance(value, Mapping) or name not in value:
            raise InputError(f"The Hexwords recipe has no {key}.")
        value = value[name]
    return value


def _wrong(key: str, wanted: str, value: object) -> InputError:
    return InputError(f"In the recipe, {key} must be {wanted}, not {value!r}.")
