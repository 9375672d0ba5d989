"""The few shapes that boards are made of. SVG and PDF both draw them, with y running down."""

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]

INK = "#000000"
PAPER = "#ffffff"
GREY = "#696969"
SHADE = "#e3e3e3"
CAPITAL_HEIGHT = 0.72
"""As a share of the font size, for centring letters."""


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str
    stroke: str = INK
    width: float = 1


class Stroke(NamedTuple):
    points: Sequence[Point]
    colour: str = INK
    width: float = 1
    dash: float = 0


class Ring(NamedTuple):
    centre: Point
    radius: float
    colour: str = INK
    width: float = 1


class Label(NamedTuple):
    centre: Point
    text: str
    size: float
    colour: str = INK
    bold: bool = True

    @property
    def baseline(self) -> float:
        return self.centre[1] + self.size * CAPITAL_HEIGHT / 2


class Run(NamedTuple):
    text: str
    bold: bool = False


class Line(NamedTuple):
    """A line of prose, from the left end of its baseline."""

    start: Point
    runs: Sequence[Run]
    size: float
    colour: str = INK


Shape = Polygon | Stroke | Ring | Label | Line


class Picture(NamedTuple):
    """Nothing in a picture may rest on hue alone: most are printed in black and white."""

    width: float
    height: float
    shapes: Sequence[Shape]
    letter_room: float = 1
    """How many times larger a board's letters could be, and still fit in their tiles."""


def square(centre: Point, side: float) -> list[Point]:
    x, y = centre
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
    return [(x + across * side / 2, y + down * side / 2) for across, down in corners]
