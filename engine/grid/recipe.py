"""The recipe as checked values. recipe.toml explains them, and an analyst may change any."""

import pickle
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, field

from puzzlemill.engine.order import RecipeTable
from puzzlemill.engine.records import about
from puzzlemill.engine.schema import Schema, SchemaError, between, checked
from puzzlemill.wordlists.errors import InputError

PLAYED_SIZES = (4, 5)
FACES = 6
MAX_WORDS = 1_000_000

Cube = Annotated[
    str,
    Meta(pattern=rf"^[^\W\d_A-Z]{{{FACES}}}\Z"),
    about(f"{FACES} small letters, with q alone for Qu"),
]
WordCount = Annotated[int, between(0, MAX_WORDS)]
Percent = Annotated[int, between(0, 100)]


class Rules(Schema, frozen=True):
    """How boards of one size are shaken, validated, graded and timed."""

    cubes: tuple[str, ...]
    seconds: Annotated[int, between(1, 3_600)]
    min_everyday: WordCount
    min_longest: int
    max_repeats: int
    medium_from: WordCount
    easy_from: WordCount

    def __post_init__(self) -> None:
        if self.easy_from < self.medium_from:
            allowed = f"a whole number from {self.medium_from:,} to {MAX_WORDS:,}"
            raise SchemaError(("easy_from",), f"must be {allowed}, not {self.easy_from}.")

    def band(self, difficulty: str | None) -> tuple[int, int]:
        """The fewest and the most everyday words that a difficulty has."""
        return {
            None: (0, MAX_WORDS),
            "hard": (0, self.medium_from - 1),
            "medium": (self.medium_from, self.easy_from - 1),
            "easy": (self.easy_from, MAX_WORDS),
        }[difficulty]

    def difficulty(self, everyday: int) -> str:
        if everyday >= self.easy_from:
            return "easy"
        return "medium" if everyday >= self.medium_from else "hard"


# The limits that follow from the number of tiles. With Qu, a word has one letter more than that.
class Rules4x4(Rules, frozen=True):
    cubes: Annotated[tuple[Cube, ...], Meta(min_length=16, max_length=16)]
    min_longest: Annotated[int, between(0, 17)]
    max_repeats: Annotated[int, between(1, 16)]


class Rules5x5(Rules, frozen=True):
    cubes: Annotated[tuple[Cube, ...], Meta(min_length=25, max_length=25)]
    min_longest: Annotated[int, between(0, 26)]
    max_repeats: Annotated[int, between(1, 25)]


class Level(Schema, frozen=True):
    """One computer opponent."""

    knows: tuple[Percent, Percent, Percent, Percent]
    spots: Percent
    length_weight: Annotated[int, between(10, 1_000)]
    pace_ms: Annotated[int, between(100, 3_600_000)]


class Levels(Schema, frozen=True):
    easy: Level
    medium: Level
    hard: Level
    expert: Level


LEVELS = Levels.__struct_fields__


class Recipe(Schema, frozen=True):
    small: Rules4x4 = field(name="4x4")
    large: Rules5x5 = field(name="5x5")
    computer: Levels

    def rules(self, size: int) -> Rules:
        if size not in PLAYED_SIZES:
            raise InputError(f"Word Grid is played at 4x4 and 5x5, not {size}x{size}.")
        return self.small if size == 4 else self.large


def read_recipe(table: RecipeTable) -> Recipe:
    """Remembers the last few, since a check of a bank reads the same one for every row."""
    return _read_pickled(pickle.dumps(table))


@lru_cache(maxsize=8)
def _read_pickled(table: bytes) -> Recipe:
    return checked(pickle.loads(table), Recipe)
