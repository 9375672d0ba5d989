"""The recipe as checked values. An analyst may have changed any of them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from puzzlemill.wordlists.errors import InputError

PLAYED_SIZES = (4, 5)
LEVELS = ("easy", "medium", "hard", "expert")
FACES = 6
RARITIES = 4
MAX_WORDS = 1_000_000

_CUBE = re.compile(f"[a-z]{{{FACES}}}")


class Rules(NamedTuple):
    """How boards of one size are shaken, validated, graded and timed."""

    cubes: tuple[str, ...]
    seconds: int
    min_everyday: int
    min_longest: int
    max_repeats: int
    medium_from: int
    easy_from: int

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


class Level(NamedTuple):
    """One computer opponent; recipe.toml explains the fields."""

    knows: tuple[int, ...]
    spots: int
    length_weight: int
    pace_ms: int


def rules_for(recipe: Mapping[str, Any], size: int) -> Rules:
    if size not in PLAYED_SIZES:
        raise InputError(f"Word Grid is played at 4x4 and 5x5, not {size}x{size}.")
    name = f"{size}x{size}"
    values = recipe[name]

    def number(key: str, least: int, most: int) -> int:
        return _whole_number(values[key], f"{name}.{key}", least, most)

    medium_from = number("medium_from", 0, MAX_WORDS)
    return Rules(
        cubes=_cubes(values["cubes"], f"{name}.cubes", size * size),
        seconds=number("seconds", 1, 3_600),
        min_everyday=number("min_everyday", 0, MAX_WORDS),
        min_longest=number("min_longest", 0, size * size + 1),
        max_repeats=number("max_repeats", 1, size * size),
        medium_from=medium_from,
        easy_from=number("easy_from", medium_from, MAX_WORDS),
    )


def level_for(recipe: Mapping[str, Any], level: str) -> Level:
    name, values = f"computer.{level}", recipe["computer"][level]
    knows = values["knows"]
    if not isinstance(knows, list | tuple) or len(knows) != RARITIES:
        raise InputError(f"In the recipe, {name}.knows must be a list of {RARITIES} percentages.")
    return Level(
        knows=tuple(_whole_number(share, f"each of {name}.knows", 0, 100) for share in knows),
        spots=_whole_number(values["spots"], f"{name}.spots", 0, 100),
        length_weight=_whole_number(values["length_weight"], f"{name}.length_weight", 10, 1_000),
        pace_ms=_whole_number(values["pace_ms"], f"{name}.pace_ms", 100, 3_600_000),
    )


def _whole_number(value: object, name: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise InputError(
            f"In the recipe, {name} must be a whole number from {least:,} to {most:,}, "
            f"not {value!r}."
        )
    return value


def _cubes(cubes: object, name: str, count: int) -> tuple[str, ...]:
    if not isinstance(cubes, list | tuple) or len(cubes) != count:
        raise InputError(f"In the recipe, {name} must be a list of {count} cubes.")
    for cube in cubes:
        if not isinstance(cube, str) or not _CUBE.fullmatch(cube):
            raise InputError(
                f"In the recipe, each of {name} must be {FACES} letters from a to z, "
                f"with q alone for Qu, not {cube!r}."
            )
    return tuple(cubes)
