"""What a search is asked for, and the options that a game offers to ask with."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from msgspec.structs import replace

from puzzlemill.wordlists.alphabet import Alphabet

RecipeTable = Mapping[str, Any]
"""A recipe as TOML gives it and a bank stores it. A game's `recipe.py` checks and types it."""

Options = Mapping[str, Any]
"""The values of those options that differ from their default, by name."""

AVOID = "avoid"
"""The `words` option by which a game that hides words is told which not to hide."""

INCLUDE, POOL = "include", "pool"
"""The `words` options that give a theme: words for every board, and words to choose among."""

PATTERN = "pattern"
"""The option of a fill's order: board text with `BLANK` for each cell that is left to choose."""
BLANK = "?"

DIFFICULTIES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Option:
    """One of a game's own settings. `min_words` is `--min-words` on the command line.

    Kinds: a `flag` is true or absent, a `number` is a whole number from 0, a `choice` is one of
    `choices` (the first is the default), and `words` is a sorted list of folded words. The pipeline
    holds every value to its kind before a game sees it.

    `tag` goes into the name of a bank made with the option. A tag that holds `{}` takes the value,
    as `win{}` gives `hex-9x9-win2`; any other is followed by a digest of the settings.
    """

    name: str
    kind: Literal["flag", "number", "choice", "words"]
    help: str
    choices: tuple[str, ...] = ()
    tag: str = "filtered"
    ordered_by: str = ""
    """For `words`: the flag, if there is one, that keeps them in the order given."""
    in_file: bool = False
    """For `words`: whether the command line names a word list that holds them."""

    def listed(self, words: Iterable[str], given: Options) -> list[str]:
        """The value of a `words` option, among the other options that were given."""
        return list(words) if given.get(self.ordered_by) else sorted(set(words))


@dataclass(frozen=True)
class Order:
    """With a lexicon and a seed, everything that decides a bank's rows. It survives JSON."""

    game: str
    size: int
    difficulty: str | None
    options: Options
    recipe: RecipeTable


def theme_in(options: Options) -> tuple[str, ...]:
    """The theme words that a search is asked to put on its boards."""
    return tuple(dict.fromkeys([*options.get(INCLUDE, ()), *options.get(POOL, ())]))


def with_blank(alphabet: Alphabet) -> Alphabet:
    """The alphabet in which a pattern reads as board text."""
    return replace(alphabet, letters=alphabet.letters + BLANK)


@cache
def standard_recipe(game: str, vocabulary: str = "everyday") -> RecipeTable:
    """`recipe.toml`, with the changes that the game's `vocabularies.toml` has for a vocabulary."""
    folder = files(f"puzzlemill.engine.{game}")
    recipe, fitted = folder / "recipe.toml", folder / "vocabularies.toml"
    changes = tomllib.loads(fitted.read_text(encoding="utf-8")) if fitted.is_file() else {}
    return merged(tomllib.loads(recipe.read_text(encoding="utf-8")), changes.get(vocabulary, {}))


def merged(recipe: RecipeTable, changes: RecipeTable) -> RecipeTable:
    """Tables merge. Any other value replaces the recipe's."""
    result = dict(recipe)
    for key, change in changes.items():
        are_tables = isinstance(change, Mapping) and isinstance(recipe.get(key), Mapping)
        result[key] = merged(recipe[key], change) if are_tables else change
    return result


def standard_order(game: str, size: int, difficulty: str | None = None, **options: Any) -> Order:
    return Order(game, size, difficulty, options, standard_recipe(game))
