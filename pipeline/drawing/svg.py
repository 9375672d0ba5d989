"""A board as an SVG file."""

from collections.abc import Sequence
from html import escape

from puzzlemill.engine.records import Solved
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.drawing.picture import picture_drawing
from puzzlemill.pipeline.drawing.shapes import PAPER, Label, Point, Polygon, Ring, Shape, Stroke

_SHARED = (
    'font-family="Helvetica, Arial, sans-serif" text-anchor="middle" '
    'fill="none" stroke-linejoin="round"'
)


def board_svg(game: str, solved: Solved, answer: bool = False) -> str:
    """Without `answer`, the file holds no trace of it."""
    width, height, shapes = picture_drawing(game).picture(solved, answer)
    name = f"{game_named(game).title} {'answer' if answer else 'board'}: {solved.board}"
    size = f'width="{_number(width)}" height="{_number(height)}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_number(width)} {_number(height)}" '
        f'{size} role="img" {_SHARED}>',
        f"<title>{escape(name)}</title>",
        f'<rect {size} fill="{PAPER}"/>',
        *map(_element, shapes),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _element(shape: Shape) -> str:
    match shape:
        case Polygon(points, fill, stroke, width):
            return f'<polygon points="{_points(points)}" fill="{fill}" {_pen(stroke, width)}/>'
        case Stroke(points, colour, width, dash):
            ends = f'stroke-dasharray="{dash:g}"' if dash else 'stroke-linecap="round"'
            return f'<polyline points="{_points(points)}" {_pen(colour, width)} {ends}/>'
        case Ring((x, y), radius, colour, width):
            place = f'cx="{_number(x)}" cy="{_number(y)}" r="{_number(radius)}"'
            return f"<circle {place} {_pen(colour, width)}/>"
        case Label((x, _), text, size, colour, bold):
            place = f'x="{_number(x)}" y="{_number(shape.baseline)}"'
            font = f'font-size="{size:g}" fill="{colour}"' + ' font-weight="bold"' * bold
            return f"<text {place} {font}>{escape(text)}</text>"


def _pen(colour: str, width: float) -> str:
    return f'stroke="{colour}" stroke-width="{width:g}"'


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{round(value, 1):g}"
