"""The recipe as checked values. recipe.toml explains each key."""

from math import prod
from typing import Annotated, Literal, get_args

from msgspec import Meta

from puzzlemill.engine.order import RecipeTable
from puzzlemill.engine.schema import Schema, SchemaError, between, checked

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
MAX_FORESIGHT = 3
MAX_WIDTH = 32
MAX_DEPTH = 6
MAX_LINES = 2_000
MIN_GAMES = 16

_UpTo100 = Annotated[int, between(0, 100)]
_Width = Annotated[int, between(1, MAX_WIDTH)]


class Deal(Schema, frozen=True):
    redraws: _UpTo100
    thin: _UpTo100
    thin_redraws: _UpTo100


class Fairness(Schema, frozen=True):
    games: Annotated[int, between(MIN_GAMES, 1_000)]
    max_margin: _UpTo100
    max_draws: _UpTo100
    doubt: Annotated[int, between(10, 1_000)]
    max_lead: Annotated[int, between(0, 1_000_000)]
    deep_from: _UpTo100


class Puzzles(Schema, frozen=True):
    bot: Level
    from_word: Annotated[int, between(1, 100)]
    min_letters: Annotated[int, between(1, 20)]


class Bot(Schema, frozen=True):
    everyday_only: bool
    foresight: Annotated[int, between(1, MAX_FORESIGHT)]
    widths: Annotated[tuple[_Width, ...], Meta(min_length=1, max_length=MAX_DEPTH)]
    noise: Annotated[int, between(1, 10_000)]

    def __post_init__(self) -> None:
        if prod(self.widths) > MAX_LINES:
            problem = f"must have a product of up to {MAX_LINES:,}, not {list(self.widths)}."
            raise SchemaError(("widths",), problem)


class Bots(Schema, frozen=True):
    easy: Bot
    medium: Bot
    hard: Bot

    def __getitem__(self, level: Level) -> Bot:
        bot: Bot = getattr(self, level)
        return bot


class Recipe(Schema, frozen=True):
    letters: dict[str, Annotated[int, between(0, 10_000)]]
    deal: Deal
    fair: Fairness
    puzzles: Puzzles
    bots: Bots

    def __post_init__(self) -> None:
        for key in self.letters:
            if len(key) != 1 or not key.isalpha() or key != key.lower():
                raise SchemaError(("letters", key), "is not a known key. Use one small letter.")
        if not any(self.letters.values()):
            raise SchemaError(("letters",), "must give some letter a weight above 0.")

    @property
    def bag(self) -> str:
        """Each letter, as many times as its weight."""
        return "".join([letter * weight for letter, weight in sorted(self.letters.items())])


def read_recipe(table: RecipeTable) -> Recipe:
    return checked(table, Recipe)
