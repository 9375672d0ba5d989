"""Puzzles as the reader meets them: some words over a board, so many to a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlemill.pipeline.drawing.captions import Caption, captions_of
from puzzlemill.pipeline.drawing.picture import picture_drawing
from puzzlemill.pipeline.drawing.shapes import Label, Picture
from puzzlemill.pipeline.printing.layout import (
    arranged,
    centred,
    rule,
    scaled,
    side_by_side,
    space,
    stacked,
)
from puzzlemill.pipeline.printing.pages import Sheet
from puzzlemill.pipeline.printing.prose import Style, paragraphs
from puzzlemill.pipeline.printing.puzzles import Puzzle
from puzzlemill.wordlists.errors import InputError

LAYOUTS = {1: (1, 1), 2: (1, 2), 3: (1, 3), 4: (2, 2), 6: (2, 3)}
"""Columns and rows, by the puzzles to a page."""

_LARGEST_LETTERS = 32
_GRID_LETTERS = 20
"""A board whose answer is a list of words is kept small, to leave room for writing them."""
_RULING = "#999999"


class Heading(NamedTuple):
    """What stands over a puzzle's board."""

    puzzle: Puzzle
    title: Caption
    notes: Sequence[Caption]

    def picture(self, style: Style, width: float) -> Picture:
        title = paragraphs([self.title], style.title, width)
        return stacked([*title, *paragraphs(self.notes, style.text, width), space(style.gap)])


def instructions(puzzle: Puzzle) -> list[Caption]:
    """The editor's blurb, and all that a newcomer needs to know."""
    rules = Caption("", captions_of(puzzle.game).rules(puzzle.solved))
    return [Caption("", puzzle.blurb), rules, *goals(puzzle)]


def goals(puzzle: Puzzle) -> list[Caption]:
    """Theme words are counted, but never named."""
    theme = [Caption("Theme words to find:", str(len(puzzle.theme)))] if puzzle.theme else []
    captions = captions_of(puzzle.game)
    asked = captions.mode_goals if puzzle.mode else captions.goals
    return [*asked(puzzle.solved), *theme]


def board_picture(puzzle: Puzzle, answer: bool = False) -> Picture:
    return picture_drawing(puzzle.game).picture(puzzle.solved, answer)


def letter_size(board: Picture) -> float:
    return max(shape.size for shape in board.shapes if isinstance(shape, Label))


def fitted(
    board: Picture, style: Style, width: float, height: float, letters: float = _LARGEST_LETTERS
) -> Picture | None:
    """The board as large as fits, up to `letters` points. None if it would be too small to read."""
    size = min(_letters_within(board, width, height), letters)
    return _with_letters(board, size, style) if size >= style.smallest else None


def most_per_page(headings: Sequence[Heading], sheet: Sheet, most: int, letters: float = 0) -> int:
    """The most puzzles to a page, up to `most`, that leave every board large enough to read.

    Boards that share a page also have letters of at least `letters` points. One that has a page
    to itself may reach the smallest size by filling more of each tile.
    """
    style = sheet.style
    one_of_each_size = {(each.puzzle.game, each.puzzle.row.size): each.puzzle for each in headings}
    boards = [board_picture(puzzle) for puzzle in one_of_each_size.values()]
    for per_page in sorted((count for count in LAYOUTS if count <= most), reverse=True):
        width, height = _cell(sheet, per_page)
        room = height - max(each.picture(style, width).height for each in headings)
        sizes = (
            _letters_within(board, width, room) * (board.letter_room if per_page == 1 else 1)
            for board in boards
        )
        if min(sizes) >= max(style.smallest, letters if per_page > 1 else 0):
            return per_page
    largest = max(one_of_each_size.values(), key=lambda puzzle: board_picture(puzzle).width)
    raise InputError(
        f"{largest.title} ({largest.details}) does not fit this page in letters of "
        f"{style.smallest:g} pt. Choose a larger page or a smaller board."
    )


def puzzle_pages(headings: Sequence[Heading], sheet: Sheet, per_page: int) -> Iterator[Picture]:
    """The bodies of the pages, for a number that `most_per_page` allows."""
    (columns, _), (width, height) = LAYOUTS[per_page], _cell(sheet, per_page)
    for first in range(0, len(headings), per_page):
        page = headings[first : first + per_page]
        tops = [each.picture(sheet.style, width) for each in page]
        parts = []
        for place, (each, top) in enumerate(zip(page, tops, strict=True)):
            row, column = divmod(place, columns)
            # Boards side by side start level, however long the words over each.
            level = max(other.height for other in tops[row * columns : (row + 1) * columns])
            body = _board_area(each.puzzle, sheet.style, width, height - level)
            at = column * (width + sheet.column_gap), row * (height + sheet.column_gap)
            parts.append((stacked([top._replace(height=level), body]), at))
        yield arranged(sheet.width, sheet.height, parts)


def _board_area(puzzle: Puzzle, style: Style, width: float, height: float) -> Picture:
    """The board, with lines to write on if the game needs them and there is room."""
    lists_words = captions_of(puzzle.game).LISTS_WORDS
    letters = max(_GRID_LETTERS, height / 16) if lists_words else _LARGEST_LETTERS
    whole = board_picture(puzzle)
    size = min(_letters_within(whole, width, height), letters, _LARGEST_LETTERS)
    board = _with_letters(whole, size, style)
    if not lists_words:
        return centred(board, width)
    beside, below = width - board.width - 2 * style.gap, height - board.height
    if beside * height > below * width and beside > 8 * style.text:
        return side_by_side([board, writing_lines(style, beside, height, 2)], 2 * style.gap)
    return stacked([centred(board, width), writing_lines(style, width, below, 4)])


def writing_lines(style: Style, width: float, height: float, most_columns: int) -> Picture:
    """In as many columns as will each take a word."""
    pitch = max(18, 2 * style.text)
    columns = min(max(1, int(width / (8 * style.text))), most_columns)
    one = rule((width - style.gap * (columns - 1)) / columns, 0.5, _RULING)
    row = side_by_side([one] * columns, style.gap)
    return stacked([space(pitch - row.height), row] * int(height / pitch))


def _letters_within(board: Picture, width: float, height: float) -> float:
    """The size of the board's letters, when it is as large as the room allows."""
    return letter_size(board) * min(width / board.width, height / board.height)


def _with_letters(board: Picture, size: float, style: Style) -> Picture:
    """The board at the scale that gives letters of that size. None is set under the smallest."""
    return scaled(board, size / letter_size(board), style.smallest)


def _cell(sheet: Sheet, per_page: int) -> tuple[float, float]:
    columns, rows = LAYOUTS[per_page]
    return sheet.column_width(columns), (sheet.height - sheet.column_gap * (rows - 1)) / rows
