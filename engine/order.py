"""What a search is asked for, and the options that a game offers to ask with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

Json = dict[str, Any]

DIFFICULTIES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class Option:
    """One of a game's own settings. `min_words` is `--min-words` on the command line.

    Kinds: a `flag` is true or absent, a `number` is a whole number from 0, a `choice` is one of
    `choices` (the first is the default), and `words` is a sorted list of a-z words.

    `tag` goes into the name of a bank made with the option. A tag that holds `{}` takes the value,
    as `win{}` gives `hex-9x9-win2`; any other is followed by a digest of the settings.
    """

    name: str
    kind: Literal["flag", "number", "choice", "words"]
    help: str
    choices: tuple[str, ...] = ()
    tag: str = "filtered"


@dataclass(frozen=True)
class Order:
    """With a lexicon and a seed, everything that decides a bank's rows. It survives JSON.

    `options` holds only those that differ from their default. `recipe` is the whole recipe.
    """

    game: str
    size: int
    difficulty: str | None
    options: Mapping[str, Any]
    recipe: Mapping[str, Any]
