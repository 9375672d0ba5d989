"""Puzzles laid out as a PDF: several to a page, with the answers at the back."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

from reportlab.lib import pagesizes
from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import getFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from puzzlemill.pipeline.drawing.picture import picture_drawing
from puzzlemill.pipeline.drawing.shapes import GREY, INK
from puzzlemill.pipeline.printing.figure import BOLD, REGULAR, Figure, register_fonts
from puzzlemill.pipeline.printing.puzzles import Puzzle
from puzzlemill.wordlists.errors import InputError

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
LAYOUTS = {1: (1, 1), 2: (1, 2), 3: (1, 3), 4: (2, 2), 6: (2, 3)}
"""Columns and rows, by the puzzles to a page."""

_MARGIN, _HEADER, _GAP = 15 * mm, 10 * mm, 4 * mm
_ANSWER_WIDTH, _ANSWER_HEIGHT = 72 * mm, 48 * mm
_HEADER_SIZE, _PAGE_NUMBER_WIDTH = 9, 12 * mm

_TEXT = ParagraphStyle("text", fontName=REGULAR, fontSize=8, leading=10.5, textColor=HexColor(INK))
_TITLE = ParagraphStyle("title", _TEXT, fontName=BOLD, fontSize=12, leading=15)
_DETAILS = ParagraphStyle("details", _TEXT, textColor=HexColor(GREY), spaceAfter=4)
_HEADING = ParagraphStyle("heading", _TITLE, fontSize=16, leading=20, spaceAfter=_GAP)
_FLUSH = [
    ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ("LEFTPADDING", (0, 0), (-1, -1), 0),
    ("RIGHTPADDING", (0, 0), (-1, -1), 0),
]


def write_booklet(
    path: Path, puzzles: Sequence[Puzzle], title: str, paper: str, per_page: int, answers: bool
) -> int:
    """Give the number of pages. The same puzzles always give the same bytes."""
    register_fonts()
    page_width, page_height = PAPERS[paper]
    width, height = page_width - 2 * _MARGIN, page_height - 2 * _MARGIN - _HEADER
    _check_title(title, width - _PAGE_NUMBER_WIDTH)

    def draw_header(canvas: Canvas, _document: object) -> None:
        top = page_height - _MARGIN - 3 * mm
        canvas.setFont(BOLD, _HEADER_SIZE)
        canvas.drawString(_MARGIN, top, title)
        canvas.drawRightString(_MARGIN + width, top, str(canvas.getPageNumber()))
        canvas.line(_MARGIN, top - 2 * mm, _MARGIN + width, top - 2 * mm)

    frame = Frame(_MARGIN, _MARGIN, width, height, 0, 0, 0, 0)
    document = BaseDocTemplate(
        str(path),
        pagesize=PAPERS[paper],
        pageTemplates=[PageTemplate(frames=[frame], onPage=draw_header)],
        title=title,
        creator="puzzlemill",
        author="",
        invariant=True,
        initialFontName=REGULAR,
    )
    story = [_puzzle_pages(puzzles, width, height, per_page)]
    if answers and (back := list(_answers(puzzles, width))):
        story += [PageBreak(), Paragraph("Answers", _HEADING), *back]
    document.build(story)
    return document.page


def _check_title(title: str, room: float) -> None:
    font: Any = getFont(BOLD)
    if lacking := [letter for letter in title if ord(letter) not in font.face.charToGlyph]:
        raise InputError(f"The booklet's font has no {lacking[0]!r}. Choose another --title.")
    if font.stringWidth(title, _HEADER_SIZE) > room:
        raise InputError("The --title does not fit across the page. Shorten it.")


def _puzzle_pages(
    puzzles: Sequence[Puzzle], width: float, height: float, per_page: int
) -> Flowable:
    columns, rows = LAYOUTS[per_page]
    cell_width, cell_height = (width - 2 * _GAP * (columns - 1)) / columns, height / rows - 1
    cells = [_puzzle(*numbered, cell_width, cell_height) for numbered in enumerate(puzzles, 1)]
    cells += [[]] * (-len(cells) % columns)
    lines = [cells[at : at + columns] for at in range(0, len(cells), columns)]
    widths = [cell_width + 2 * _GAP] * (columns - 1) + [cell_width]
    gutter = ("RIGHTPADDING", (0, 0), (columns - 2, -1), 2 * _GAP * (columns - 1))
    style = [*_FLUSH, gutter, ("FONTNAME", (0, 0), (-1, -1), REGULAR)]
    return Table(lines, widths, cell_height, style=style)


def _puzzle(number: int, puzzle: Puzzle, width: float, height: float) -> list[Flowable]:
    drawing = picture_drawing(puzzle.game)
    words = [*_captions(number, puzzle), Paragraph(escape(drawing.task(puzzle.solved)), _TEXT)]
    room = height - sum(part.wrap(width, height)[1] for part in words) - 3 * _GAP
    figure = Figure(drawing.picture(puzzle.solved, False), width, room, max_scale=1.3)
    return [*words, Spacer(0, _GAP), figure]


def _answers(puzzles: Sequence[Puzzle], width: float) -> Iterator[Flowable]:
    rule = ("LINEABOVE", (0, 0), (-1, 0), 0.5, GREY)
    room = [(side, (0, 0), (-1, -1), _GAP * 0.75) for side in ("TOPPADDING", "BOTTOMPADDING")]
    style: list[Any] = [*_FLUSH, rule, *room, ("FONTNAME", (0, 0), (-1, -1), REGULAR)]
    widths = [_ANSWER_WIDTH + _GAP, width - _ANSWER_WIDTH - _GAP]
    for number, puzzle in enumerate(puzzles, 1):
        drawing = picture_drawing(puzzle.game)
        if lines := drawing.answers(puzzle.solved):
            picture = drawing.picture(puzzle.solved, True)
            figure = Figure(picture, _ANSWER_WIDTH, _ANSWER_HEIGHT, max_scale=0.42)
            words = [
                Paragraph(f"<b>{escape(label)}</b> {escape(text)}", _TEXT) for label, text in lines
            ]
            # The densest grids have more words than a page holds.
            is_long = sum(len(text) for _, text in lines) > 3000
            cells = [[figure, [*_captions(number, puzzle), *words]]]
            yield Table(cells, widths, style=style, splitInRow=is_long)


def _captions(number: int, puzzle: Puzzle) -> list[Flowable]:
    title = Paragraph(f"{number}. {escape(puzzle.title)}", _TITLE)
    return [title, Paragraph(escape(puzzle.details), _DETAILS)]
