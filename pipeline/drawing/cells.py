"""What the desk's board editor needs to know about a game's cells.

A pattern is board text with `?` for each empty cell or clue, as `fill` takes it.
"""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, cast

from msgspec import Struct

from puzzlemill.engine.records import Solved
from puzzlemill.engine.ruleset import Ruleset

EMPTY = "?"


class WordGroup(Struct, frozen=True):
    title: str
    words: Sequence[str]


class Mark(Struct, frozen=True):
    """Some cells to point out. `look` is a class of the page's, and `meaning` goes in its key,
    above any `lines` that say more."""

    look: str
    meaning: str
    cells: Sequence[int]
    lines: Sequence[str] = ()


class Cells(Protocol):
    """What `drawing/GAME/cells.py` offers, for that game's own kind of `Solved`."""

    def blank(self, size: int) -> str:
        """The pattern of an empty board."""

    def marks(self, solved: Solved) -> list[Mark]: ...

    def words_so_far(self, pattern: str, ruleset: Ruleset) -> list[WordGroup]:
        """What can be read in an unfinished board."""


@cache
def is_editable(game: str) -> bool:
    return all(find_spec(f"{__package__}.{name}") for name in (game, f"{game}.cells"))


def cells_of(game: str) -> Cells:
    return cast(Cells, import_module(f"{__package__}.{game}.cells"))


def by_familiarity(found: Sequence[str], ruleset: Ruleset) -> list[WordGroup]:
    lexicon, words = ruleset.lexicon, sorted(found, key=len, reverse=True)
    everyday, unshown = lexicon.everyday_set, lexicon.unshown_set
    return [
        WordGroup("Everyday words", [word for word in words if word in everyday]),
        WordGroup("Rarer words", [w for w in words if w not in everyday and w not in unshown]),
        WordGroup("Never shown", [word for word in words if word in unshown]),
    ]
