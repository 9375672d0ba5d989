from dataclasses import replace

import pytest

from puzzlemill.engine.records import Row
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.drawing.captions import Caption
from puzzlemill.pipeline.drawing.shapes import Label
from puzzlemill.pipeline.printing.book.plan import TRIMS
from puzzlemill.pipeline.printing.pages import Sheet
from puzzlemill.pipeline.printing.prose import LARGE_PRINT, line
from puzzlemill.pipeline.printing.puzzle_blocks import Heading, most_per_page, puzzle_pages
from puzzlemill.pipeline.printing.puzzles import puzzle_of
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon


def large_print_page(size, trim):
    """A Hexwords board of the widest letter, in a book of up to 500 pages."""
    row = Row(id="", game="hex", size=size, difficulty=None, board="/".join(["w" * size] * size))
    ruleset = replace(Ruleset.standard("hex"), lexicon=Lexicon.of(["zoo"], ["zoo"]))
    headings = [Heading(puzzle_of(row, ruleset), Caption("1. Hexwords", ""), [])]
    sheet = Sheet(TRIMS[trim], LARGE_PRINT, margin=36, gutter=63)
    [page] = puzzle_pages(headings, sheet, most_per_page(headings, sheet, 4))
    return page


@pytest.mark.parametrize(("size", "trim"), [(9, "6x9"), (9, "A5"), (11, "A4")])
def test_large_print_fills_more_of_each_tile_to_fit_a_big_board(size, trim):
    page = large_print_page(size, trim)
    labels = [shape for shape in page.shapes if isinstance(shape, Label)]
    first, second, *_, last = (each for each in labels if each.text == "W")
    assert min(each.size for each in labels) >= 16
    assert second.centre[0] - first.centre[0] > line("W", first.size, bold=True).width + 4
    assert last.centre[0] + last.size / 2 < page.width


def test_a_board_whose_tiles_would_be_too_small_is_refused():
    with pytest.raises(InputError, match=r"11×11.* does not fit this page in letters of 16 pt"):
        large_print_page(11, "6x9")
