"""Sheets of paper: their sizes, margins and running heads."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reportlab.lib import pagesizes
from reportlab.lib.units import mm

from puzzlemill.pipeline.drawing.shapes import Picture
from puzzlemill.pipeline.printing.fonts import require_printable
from puzzlemill.pipeline.printing.layout import (
    arranged,
    in_columns,
    rule,
    side_by_side,
    space,
    stacked,
)
from puzzlemill.pipeline.printing.prose import Style, line, shortened, spread
from puzzlemill.wordlists.errors import InputError

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}


class Sheet(NamedTuple):
    """A page's size and margins. With a `gutter` the pages are bound, so even ones are mirrored."""

    size: tuple[float, float]
    style: Style
    margin: float = 15 * mm
    gutter: float | None = None

    @property
    def width(self) -> float:
        """Between the margins."""
        return self.size[0] - self.margin - (self.gutter or self.margin)

    @property
    def height(self) -> float:
        """Under the running head."""
        return self.size[1] - 2 * self.margin - self._head("", 1).height

    @property
    def _head_room(self) -> float:
        """The width that the page number leaves for a running head."""
        return self.width - 4 * self.style.text

    @property
    def column_gap(self) -> float:
        return 2.5 * self.style.gap

    def under(self, top: Picture) -> "Sheet":
        """The room that is left on a page which starts with that."""
        return self._replace(size=(self.size[0], self.size[1] - top.height))

    def column_width(self, columns: int) -> float:
        return (self.width - self.column_gap * (columns - 1)) / columns

    def checked_title(self, typed: str) -> str:
        """A `--title` on one line. It is refused if a running head cannot show all of it."""
        title = " ".join(typed.split())
        require_printable(title, "--title")
        if line(title, self.style.text, bold=True).width > self._head_room:
            raise InputError("The --title does not fit across the page. Shorten it.")
        return title

    def page(self, body: Picture, number: int, head: str | None) -> Picture:
        """With no `head`, the page shows no number either."""
        left = self.gutter if self.gutter and number % 2 else self.margin
        whole = body if head is None else stacked([self._head(head, number), body])
        return arranged(*self.size, [(whole, (left, self.margin))])

    def flowed(
        self, groups: Iterable[Sequence[Picture]], columns: int = 1, gap: float | None = None
    ) -> tuple[list[Picture], list[int]]:
        """Pages that hold the groups in order, and the page, from 0, on which each one starts."""
        gap = 1.5 * self.style.gap if gap is None else gap
        filled, starts = in_columns(groups, self.height, gap)
        even = [column._replace(width=self.column_width(columns)) for column in filled]
        pages = [even[at : at + columns] for at in range(0, len(even), columns)]
        bodies = [side_by_side(page, self.column_gap) for page in pages]
        return bodies, [start // columns for start in starts]

    def _head(self, text: str, number: int) -> Picture:
        size = self.style.text
        ends = [line(shortened(text, size, self._head_room), size, True), line(str(number), size)]
        left, right = reversed(ends) if self.gutter and number % 2 == 0 else ends
        under = [space(2), rule(self.width, 0.75), space(1.5 * self.style.gap)]
        return stacked([spread(left, right, self.width), *under])
