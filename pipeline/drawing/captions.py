"""The words that go with a board on paper."""

from importlib import import_module
from typing import NamedTuple, Protocol, cast

from puzzlemill.engine.records import Solved


class Caption(NamedTuple):
    """A paragraph that opens with a label in bold. Either part may be empty."""

    label: str
    text: str


class ForPupils(NamedTuple):
    """A game's worksheets: the rules for a child, and the usual boards."""

    rules: str
    size: int
    difficulty: str | None
    patience: int
    """The candidates that are tried before words are taken not to fit together."""


class Captions(Protocol):
    """What `drawing/GAME/captions.py` offers, for that game's own kind of `Solved`."""

    LISTS_WORDS: bool
    """Whether the answer is a list of words. Such a puzzle needs lines to write on, and its
    answer needs no picture."""
    HOW_TO_PLAY: tuple[str, ...]
    """The whole rules, as paragraphs."""
    FOR_PUPILS: ForPupils
    """Only in a game that can have a worksheet."""
    EXAMPLE: str
    """A small board to learn on."""

    def rules(self, solved: Solved) -> str:
        """The rules in brief, for a reader who has never met the game."""

    def goals(self, solved: Solved) -> list[Caption]:
        """What is asked on this board, for a reader who knows the rules."""

    def mode_goals(self, solved: Solved) -> list[Caption]:
        """The same, in a slot that has a mode. Only in a game that has one."""

    def answers(self, solved: Solved) -> list[Caption]:
        """The answer in brief; nothing for a board that has none."""

    def afterword(self, solved: Solved) -> list[Caption]:
        """What follows the answer, where there is room."""

    def worked(self, solved: Solved) -> list[Caption]:
        """How the example is solved."""


def captions_of(game: str) -> Captions:
    return cast(Captions, import_module(f"puzzlemill.pipeline.drawing.{game}.captions"))
