"""A Hexwords position as a picture. Blue is dark and solid, Red pale and ringed or dashed."""

from collections.abc import Iterator
from math import cos, pi, sin, sqrt

from puzzlemill.engine.hex.board import FREE, Position, read_position
from puzzlemill.engine.hex.records import HexSolved, Step
from puzzlemill.pipeline.drawing.shapes import (
    GREY,
    INK,
    PAPER,
    Label,
    Picture,
    Point,
    Polygon,
    Ring,
    Shape,
    Stroke,
)

_RADIUS, _LEFT_MARGIN, _TOP_MARGIN = 22, 26, 32
_LETTERS, _LARGEST_LETTERS = 18, 28
_ACROSS, _DOWN = sqrt(3) * _RADIUS, 1.5 * _RADIUS
_BLUE, _RED, _PALE_RED = "#1d3f87", "#b3261e", "#f6bdb6"
_FILLS = {"B": _BLUE, "R": _PALE_RED, FREE: PAPER}


def picture(solved: HexSolved, answer: bool) -> Picture:
    position = read_position(solved.board)
    position = position._replace(letters=solved.alphabet.upper(position.letters))
    size = position.size
    line = solved.line if answer else []
    turns = {tile: (turn, word) for turn, word in enumerate(line, 1) for tile in word.tiles}
    shapes: list[Shape] = [*_sides(size), *_coordinates(size)]
    for tile in range(size * size):
        shapes += _tile(position, tile, turns.get(tile))
    x, y = _centre(size - 1, size - 1)
    letter_room = 1 if line else _LARGEST_LETTERS / _LETTERS  # a turn's number takes the room
    return Picture(x + _ACROSS / 2 + 8, y + _RADIUS + 8, shapes, letter_room)


def _tile(position: Position, tile: int, played: tuple[int, Step] | None) -> Iterator[Shape]:
    """A tile of the answer takes its player's look, and the number of its turn."""
    x, y = _centre(*divmod(tile, position.size))
    owner = played[1].side[0].upper() if played else position.owners[tile]
    ink, letter = PAPER if owner == "B" else INK, position.letters[tile]
    yield Polygon([_corner((x, y), corner) for corner in range(6)], _FILLS[owner], GREY)
    if owner == "R":
        yield Ring((x, y), 0.74 * _RADIUS, _RED, 1.4)
    if played:
        yield Label((x - 4.5, y - 1), letter, 16, ink)
        yield Label((x + 7.5, y + 4.5), str(played[0]), 12, ink)
    else:
        yield Label((x, y), letter, _LETTERS, ink, bold=owner == FREE)


def _sides(size: int) -> Iterator[Shape]:
    """Wide strokes along the rim, of which the tiles then cover the inner half."""
    last, along = size - 1, range(size)
    rims = [
        (_BLUE, 0, [(0, column) for column in along], (5, 0, 1)),
        (_BLUE, 0, [(last, column) for column in along], (4, 3, 2)),
        (_RED, 3, [(row, 0) for row in along], (5, 4)),
        (_RED, 3, [(row, last) for row in along], (1, 2)),
    ]
    for colour, dash, tiles, corners in rims:
        points = [_corner(_centre(*tile), corner) for tile in tiles for corner in corners]
        yield Stroke(list(dict.fromkeys(points)), colour, 10, dash)


def _coordinates(size: int) -> Iterator[Shape]:
    for index in range(size):
        x, y = _centre(0, index)
        yield Label((x, y - _RADIUS - 19), chr(ord("a") + index), 13, GREY, bold=False)
        x, y = _centre(index, 0)
        row = str(index + 1)
        yield Label((x - _ACROSS / 2 - 10 - 7 * len(row), y), row, 13, GREY, bold=False)


def _centre(row: int, column: int) -> Point:
    return _LEFT_MARGIN + (column + row / 2 + 0.5) * _ACROSS, _TOP_MARGIN + _RADIUS + row * _DOWN


def _corner(centre: Point, corner: int) -> Point:
    """Corners are numbered clockwise from the top. Rounded, so that neighbours share theirs."""
    angle = corner * pi / 3
    return round(centre[0] + _RADIUS * sin(angle), 2), round(centre[1] - _RADIUS * cos(angle), 2)
