"""A board with all that is printed about it."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from puzzlemill.engine.records import Row, Solved
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.recheck import theme_on
from puzzlemill.pipeline.printing.fonts import unprintable
from puzzlemill.wordlists.errors import InputError

Warn = Callable[[str], None]
"""Tells the user of something that does not stop the work."""


class Puzzle(NamedTuple):
    """A board that has passed its recheck. Only one from the calendar has a date and a slot."""

    row: Row
    solved: Solved
    name: str
    """Its slot's title, or its game's."""
    theme: Sequence[str] = ()
    date: "date | None" = None
    slot: str = ""
    headline: str = ""
    blurb: str = ""
    mode: str = ""
    """The title of its slot's mode, unless that is the usual one."""

    @property
    def game(self) -> str:
        return self.row.game

    @property
    def title(self) -> str:
        return f"{self.name}: {self.headline}" if self.headline else self.name

    @property
    def level(self) -> str:
        return (self.mode or self.row.difficulty or "").capitalize()

    @property
    def details(self) -> str:
        day = f"{day_name(self.date)} {self.date.year}" if self.date else ""
        return " · ".join(filter(None, [day, f"{self.row.size}×{self.row.size}", self.level]))


def day_name(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def puzzle_of(row: Row, ruleset: Ruleset) -> Puzzle:
    letters = ruleset.alphabet.letters
    if lacking := unprintable(letters + ruleset.alphabet.upper(letters)):
        raise InputError(f"The print font has no {lacking[0]!r}, a letter of the board's alphabet.")
    return Puzzle(row, ruleset.solve(row.board), ruleset.game.title, theme_on(row.board, ruleset))
