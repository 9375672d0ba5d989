"""A Word Grid board as a picture. Its answer is the path of its longest everyday word."""

from puzzlemill.engine.grid.board import tile_label, tiles_of
from puzzlemill.engine.grid.records import GridSolved
from puzzlemill.engine.grid.solve.paths import find_path
from puzzlemill.pipeline.drawing.shapes import (
    PAPER,
    Label,
    Picture,
    Point,
    Polygon,
    Ring,
    Shape,
    Stroke,
    square,
)

_PITCH, _TILE = 60, 52
_TRAIL = "#cdcdcd"


def picture(solved: GridSolved, answer: bool) -> Picture:
    return traced(solved, max(solved.everyday, key=len, default="") if answer else "")


def traced(solved: GridSolved, word: str) -> Picture:
    size, tiles, alphabet = solved.size, tiles_of(solved.board), solved.alphabet
    centres = [_centre(cell, size) for cell in range(len(tiles))]
    shapes: list[Shape] = [Polygon(square(at, _TILE), PAPER, width=2) for at in centres]
    if word and (path := find_path(solved.board, word, alphabet)):
        shapes.append(Stroke([centres[cell] for cell in path], _TRAIL, 20))
        shapes.append(Ring(centres[path[0]], 21, width=2))
    labels = (tile_label(tile, alphabet) for tile in tiles)
    shapes += [Label(at, label, 25) for at, label in zip(centres, labels, strict=True)]
    return Picture(size * _PITCH, size * _PITCH, shapes)


def _centre(cell: int, size: int) -> Point:
    row, column = divmod(cell, size)
    return (column + 0.5) * _PITCH, (row + 0.5) * _PITCH
