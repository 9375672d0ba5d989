"""A Word Sieve board as a picture. Its answer shades and strikes out the filler."""

from collections.abc import Iterator

from puzzlemill.engine.sieve.board import read_board
from puzzlemill.engine.sieve.records import SieveSolved
from puzzlemill.pipeline.drawing.shapes import (
    GREY,
    PAPER,
    SHADE,
    Label,
    Picture,
    Point,
    Polygon,
    Ring,
    Shape,
    Stroke,
    square,
)

_CELL, _MARGIN = 44, 2


def picture(solved: SieveSolved, answer: bool) -> Picture:
    board = read_board(solved.board)
    size, letters = board.size, solved.alphabet.upper("".join(board.rows))
    solution = solved.solution if answer else None
    marks = solution.replace("/", "") if solution else "1" * len(letters)
    shapes: list[Shape] = []
    for cell, (letter, mark) in enumerate(zip(letters, marks, strict=True)):
        shapes += _cell(_centre(*divmod(cell, size)), letter, is_kept=mark == "1")
    frame = square(_centre((size - 1) / 2, (size - 1) / 2), size * _CELL)
    shapes.append(Stroke([*frame, frame[0]], width=2.5))
    for line, clue in enumerate(board.clues):
        at = _centre(line, size) if line < size else _centre(size, line - size)
        shapes += [Ring(at, 14, GREY), Label(at, str(clue), 18)]
    side = (size + 1) * _CELL + _MARGIN
    return Picture(side, side, shapes)


def _cell(centre: Point, letter: str, is_kept: bool) -> Iterator[Shape]:
    yield Polygon(square(centre, _CELL), PAPER if is_kept else SHADE)
    if is_kept:
        yield Label(centre, letter, 23)
    else:
        yield Label(centre, letter, 19, GREY, bold=False)
        yield Stroke(square(centre, 0.6 * _CELL)[1::2], GREY, 1.5)


def _centre(row: float, column: float) -> Point:
    return _MARGIN + (column + 0.5) * _CELL, _MARGIN + (row + 0.5) * _CELL
