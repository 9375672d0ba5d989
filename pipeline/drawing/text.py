"""Solved boards as text, for the terminal and the desk."""

import re
import textwrap
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from puzzlemill.engine.records import Solved


class Section(NamedTuple):
    """Plain lines under a title. A line may be long: it is wrapped where it is shown."""

    title: str
    lines: Sequence[str]


class TextDrawing(Protocol):
    """What `drawing/GAME/text.py` offers, for that game's own kind of `Solved`."""

    def board(self, solved: Solved) -> Text:
        """The board and its answer, readable without colour."""

    def summary(self, solved: Solved) -> str:
        """The verdict in one line, such as `Medium, effort 41.5`."""

    def sections(self, solved: Solved) -> list[Section]:
        """Everything else worth reading: words, steps, reasons."""


class _Hanging:
    """An indented line that wraps to just past its own number or label."""

    def __init__(self, line: str) -> None:
        self._line = line

    def __rich_console__(self, _console: Console, options: ConsoleOptions) -> RenderResult:
        lead = re.match(r" *(\d+\. |\w+: )?", self._line)
        hang = " " * min(2 + (lead.end() if lead else 0), options.max_width // 2)
        wrapper = textwrap.TextWrapper(options.max_width, "  ", hang, break_on_hyphens=False)
        yield Text(wrapper.fill(self._line))


def text_drawing(game: str) -> TextDrawing:
    return cast(TextDrawing, import_module(f"puzzlemill.pipeline.drawing.{game}.text"))


def draw(game: str, solved: Solved) -> RenderableType:
    """The board, its verdict and its sections, for a console."""
    drawing = text_drawing(game)
    board = drawing.board(solved)
    board.no_wrap, board.overflow = False, "fold"  # a narrow terminal must not lose tiles
    parts: list[RenderableType] = [board, "", Text(drawing.summary(solved), "bold")]
    for title, lines in drawing.sections(solved):
        parts += ["", Text(title, "bold"), *map(_Hanging, lines)]
    return Group(*parts)
