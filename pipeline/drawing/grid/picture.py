"""A Word Grid board as a picture. Its answer is the path of its longest everyday word."""

from itertools import groupby

from puzzlemill.engine.grid.board import tile_label, tiles_of
from puzzlemill.engine.grid.records import GridSolved
from puzzlemill.engine.grid.scoring import points_for, total_points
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
_TRAIL = "#cfccd6"


def picture(solved: GridSolved, answer: bool) -> Picture:
    size, tiles = solved.size, tiles_of(solved.board)
    centres = [_centre(cell, size) for cell in range(len(tiles))]
    shapes: list[Shape] = [Polygon(square(at, _TILE), PAPER, width=2) for at in centres]
    if answer and solved.everyday:
        path = find_path(solved.board, max(solved.everyday, key=len)) or []
        shapes.append(Stroke([centres[cell] for cell in path], _TRAIL, 20))
        shapes += [Ring(centres[cell], 21, width=2) for cell in path[:1]]
    shapes += [Label(at, tile_label(tile), 25) for at, tile in zip(centres, tiles, strict=True)]
    return Picture(size * _PITCH, size * _PITCH, shapes)


def task(solved: GridSolved) -> str:
    everyday = solved.everyday
    return (
        "Spell words of three letters or more along tiles that touch, corners included, using no "
        f"tile twice in a word. There are {len(everyday)} everyday words here, and the longest has "
        f"{max(map(len, everyday), default=0)} letters."
    )


def answers(solved: GridSolved) -> list[tuple[str, str]]:
    everyday = sorted(solved.everyday, key=len, reverse=True)
    lines = [
        (f"{letters} letters, {points_for(letters)} pt", ", ".join(words))
        for letters, words in groupby(everyday, len)
    ]
    rare = sorted(set(solved.words) - set(everyday) - set(solved.unshown))
    lines.append(("All of those", f"{total_points(everyday, 'standard')} points"))
    return [*lines, ("Rarer words that count too", ", ".join(rare))] if rare else lines


def _centre(cell: int, size: int) -> Point:
    row, column = divmod(cell, size)
    return (column + 0.5) * _PITCH, (row + 0.5) * _PITCH
