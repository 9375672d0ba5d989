"""A puzzle's answer, in parts between which a column may break."""

from math import inf

from puzzlemill.pipeline.drawing.captions import Caption, captions_of
from puzzlemill.pipeline.drawing.shapes import Picture
from puzzlemill.pipeline.printing.layout import height_of, rule, side_by_side, space, stacked
from puzzlemill.pipeline.printing.prose import Style, paragraphs
from puzzlemill.pipeline.printing.puzzle_blocks import board_picture, fitted
from puzzlemill.pipeline.printing.puzzles import Puzzle

_NARROWEST_TEXT = 9
"""Words stand beside a picture only if they have this many ems of width."""


def has_answer(puzzle: Puzzle) -> bool:
    return bool(captions_of(puzzle.game).answers(puzzle.solved))


def answer_block(
    puzzle: Puzzle,
    title: Caption,
    style: Style,
    width: float,
    *,
    brief: bool,
    picture_share: float = 1,
    theme_label: str = "Theme words",
) -> list[Picture]:
    """A `brief` answer has no afterword, and no picture if it is a list of words.

    The words are a whole answer, so a picture is also left out where it cannot be read
    within its share of the width.
    """
    captions, size = captions_of(puzzle.game), style.small
    capitals = [puzzle.solved.alphabet.upper(word) for word in puzzle.theme]
    marked = {*puzzle.theme, *capitals}
    said = [Caption(f"{theme_label}:", ", ".join(capitals))] if capitals else []
    said += captions.answers(puzzle.solved)
    said += [] if brief else captions.afterword(puzzle.solved)
    top = stacked([rule(width), space(size / 3), *paragraphs([title], size, width), space(2)])
    below = paragraphs(said, size, width, marked)
    is_drawn = size > style.smallest and not (brief and captions.LISTS_WORDS)
    widest = width * picture_share
    board = fitted(board_picture(puzzle, True), style, widest, inf, size) if is_drawn else None
    if not board:
        return [top, *below]
    if (room := width - board.width - size) >= _NARROWEST_TEXT * size:
        beside = paragraphs(said, size, room, marked)
        if height_of(beside) <= board.height + height_of(below):
            return [top, side_by_side([board, stacked(beside)], size)]
    return [top, board, space(2), *below]
