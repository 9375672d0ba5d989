"""Puzzles for a desk printer: several to a page, with the answers at the back."""

from collections.abc import Sequence

from puzzlemill.pipeline.drawing.captions import Caption
from puzzlemill.pipeline.drawing.shapes import Picture
from puzzlemill.pipeline.printing.answer_blocks import answer_block, has_answer
from puzzlemill.pipeline.printing.pages import Sheet
from puzzlemill.pipeline.printing.prose import Style, heading
from puzzlemill.pipeline.printing.puzzle_blocks import (
    Heading,
    instructions,
    most_per_page,
    puzzle_pages,
)
from puzzlemill.pipeline.printing.puzzles import Puzzle, Warn

BOOKLET = Style(title=12, text=8.5, small=8)


def booklet_pages(
    puzzles: Sequence[Puzzle],
    title: str,
    sheet: Sheet,
    per_page: int,
    answers: bool,
    warn: Warn,
) -> list[Picture]:
    """`warn` is told if fewer than `per_page` puzzles fit."""
    title = sheet.checked_title(title)
    headings = [
        Heading(
            puzzle, _title(number, puzzle), [Caption("", puzzle.details), *instructions(puzzle)]
        )
        for number, puzzle in enumerate(puzzles, 1)
    ]
    fitting = most_per_page(headings, sheet, per_page)
    if fitting < min(per_page, len(puzzles)):
        warn(f"A page holds {fitting}, to keep letters at {sheet.style.smallest:g} pt or more.")
    bodies = list(puzzle_pages(headings, sheet, fitting))
    if answers:
        bodies += _answer_pages(puzzles, sheet)
    return [sheet.page(body, number, title) for number, body in enumerate(bodies, 1)]


def _title(number: int, puzzle: Puzzle) -> Caption:
    return Caption(f"{number}. {puzzle.title}", "")


def _answer_pages(puzzles: Sequence[Puzzle], sheet: Sheet) -> list[Picture]:
    style = sheet.style
    blocks = [
        answer_block(
            puzzle,
            _title(number, puzzle)._replace(text=puzzle.details),
            style,
            sheet.width,
            brief=False,
        )
        for number, puzzle in enumerate(puzzles, 1)
        if has_answer(puzzle)
    ]
    top = [heading("Answers", 1.3 * style.title, sheet.width)]
    return sheet.flowed([top, *blocks])[0] if blocks else []
