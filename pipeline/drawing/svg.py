"""A picture as an SVG file."""

from collections.abc import Callable, Sequence
from html import escape

from puzzlemill.engine.records import Solved
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.drawing.picture import picture_drawing
from puzzlemill.pipeline.drawing.shapes import (
    PAPER,
    Label,
    Line,
    Picture,
    Point,
    Polygon,
    Ring,
    Shape,
    Stroke,
)

Outliner = Callable[[Label | Line], str]
"""Gives the path data of some letters, for a file that needs no font."""

_SHARED = 'font-family="Helvetica, Arial, sans-serif" fill="none" stroke-linejoin="round"'
_BOLD = ' font-weight="bold"'


def board_svg(
    game: str, solved: Solved, answer: bool = False, outliner: Outliner | None = None
) -> str:
    """Without `answer`, the file holds no trace of it."""
    name = f"{game_named(game).title} {'answer' if answer else 'board'}: {solved.board}"
    return picture_svg(picture_drawing(game).picture(solved, answer), name, outliner=outliner)


def picture_svg(
    picture: Picture, name: str, unit: str = "", outliner: Outliner | None = None
) -> str:
    """With a `unit`, such as `pt`, the file has a size on paper."""
    width, height = number(picture.width), number(picture.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}{unit}" height="{height}{unit}" role="img" {_SHARED}>',
        f"<title>{escape(name)}</title>",
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
        *(_element(shape, outliner) for shape in picture.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines)


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def _element(shape: Shape, outliner: Outliner | None) -> str:
    match shape:
        case Polygon(points, fill, stroke, width):
            return f'<polygon points="{_points(points)}" fill="{fill}" {_pen(stroke, width)}/>'
        case Stroke(points, colour, width, dash):
            ends = f'stroke-dasharray="{number(dash)}"' if dash else 'stroke-linecap="round"'
            return f'<polyline points="{_points(points)}" {_pen(colour, width)} {ends}/>'
        case Ring((x, y), radius, colour, width):
            place = f'cx="{number(x)}" cy="{number(y)}" r="{number(radius)}"'
            return f"<circle {place} {_pen(colour, width)}/>"
        case Label() | Line() if outliner:
            return f'<path d="{outliner(shape)}" fill="{shape.colour}"/>'
        case Label((x, _), text, size, colour, bold):
            setting = f'{_setting(x, shape.baseline, size, colour)} text-anchor="middle"'
            return f"<text {setting}{_BOLD * bold}>{escape(text)}</text>"
        case Line((x, y), runs, size, colour):
            spans = (f"<tspan{_BOLD * bold}>{escape(text)}</tspan>" for text, bold in runs)
            return f"<text {_setting(x, y, size, colour)}>{''.join(spans)}</text>"


def _setting(x: float, y: float, size: float, colour: str) -> str:
    return f'x="{number(x)}" y="{number(y)}" font-size="{number(size)}" fill="{colour}"'


def _pen(colour: str, width: float) -> str:
    return f'stroke="{colour}" stroke-width="{number(width)}"'


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{number(x)},{number(y)}" for x, y in points)
