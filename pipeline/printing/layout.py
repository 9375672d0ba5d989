"""Putting pictures together. Everything on paper is a picture, measured in points."""

from collections.abc import Iterable, Sequence
from functools import cache

from puzzlemill.pipeline.drawing.shapes import (
    INK,
    Label,
    Line,
    Picture,
    Point,
    Polygon,
    Ring,
    Shape,
    Stroke,
)

THINNEST = 0.3
"""A press may lose a line of under a quarter of a point."""


def space(height: float) -> Picture:
    return Picture(0, height, ())


def rule(width: float, weight: float = 0.5, colour: str = INK) -> Picture:
    middle = weight / 2
    ends = [(middle, middle), (width - middle, middle)]
    return Picture(width, weight, [Stroke(ends, colour, weight)])


def arranged(width: float, height: float, parts: Iterable[tuple[Picture, Point]]) -> Picture:
    """Each part with its top left corner at its point."""
    shapes: list[Shape] = []
    for part, at in parts:
        shapes += (_moved(shape, at, 1) for shape in part.shapes) if any(at) else part.shapes
    return Picture(width, height, shapes)


def stacked(parts: Iterable[Picture]) -> Picture:
    placed, width, height = [], 0.0, 0.0
    for part in parts:
        placed.append((part, (0.0, height)))
        width, height = max(width, part.width), height + part.height
    return arranged(width, height, placed)


def side_by_side(parts: Iterable[Picture], gap: float) -> Picture:
    placed, left, height = [], 0.0, 0.0
    for part in parts:
        placed.append((part, (left, 0.0)))
        left, height = left + part.width + gap, max(height, part.height)
    return arranged(left - gap, height, placed)


def centred(part: Picture, width: float) -> Picture:
    return arranged(width, part.height, [(part, ((width - part.width) / 2, 0))])


def height_of(parts: Iterable[Picture]) -> float:
    return sum(part.height for part in parts)


def scaled(picture: Picture, scale: float, smallest_type: float = 0) -> Picture:
    shapes = [_moved(shape, (0, 0), scale, smallest_type) for shape in picture.shapes]
    return Picture(picture.width * scale, picture.height * scale, shapes)


def in_black(picture: Picture) -> Picture:
    """For a press with one ink: dark colours become black, and pale ones tints of it."""

    def inked(shape: Shape) -> Shape:
        if isinstance(shape, Polygon):
            return shape._replace(fill=_tint(shape.fill), stroke=_tint(shape.stroke))
        return shape._replace(colour=_tint(shape.colour))

    return picture._replace(shapes=[inked(shape) for shape in picture.shapes])


def in_columns(
    groups: Iterable[Sequence[Picture]], height: float, gap: float
) -> tuple[list[Picture], list[int]]:
    """The groups set one after another in columns, and the column in which each one starts.

    A group stays whole, unless it is over half a column long. Its first two parts are never parted.
    """
    columns: list[list[Picture]] = [[]]
    starts = []
    for group in groups:
        whole = height_of(group)
        opening = whole if whole <= height / 2 else height_of(group[:2])
        if columns[-1] and height_of(columns[-1]) + gap + opening > height:
            columns.append([])
        elif columns[-1]:
            columns[-1].append(space(gap))
        starts.append(len(columns) - 1)
        for part in group:
            if columns[-1] and height_of(columns[-1]) + part.height > height:
                columns.append([])
            columns[-1].append(part)
    return [stacked(column) for column in columns if column], starts


@cache
def _tint(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    lightness = round(0.3 * red + 0.59 * green + 0.11 * blue)
    return INK if lightness < 128 else "#" + f"{lightness:02x}" * 3


def _moved(shape: Shape, by: Point, scale: float, smallest_type: float = 0) -> Shape:
    def point(at: Point) -> Point:
        return by[0] + at[0] * scale, by[1] + at[1] * scale

    def weight(width: float) -> float:
        return max(width * scale, THINNEST)

    match shape:
        case Polygon(points, fill, stroke, width):
            return Polygon([*map(point, points)], fill, stroke, weight(width))
        case Stroke(points, colour, width, dash):
            return Stroke([*map(point, points)], colour, weight(width), dash * scale)
        case Ring(centre, radius, colour, width):
            return Ring(point(centre), radius * scale, colour, weight(width))
        case Label(centre, text, size, colour, bold):
            return Label(point(centre), text, max(size * scale, smallest_type), colour, bold)
        case Line(start, runs, size, colour):
            return Line(point(start), runs, size * scale, colour)
