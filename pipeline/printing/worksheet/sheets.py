"""The pupils' pages of each version, and then the teacher's key."""

from collections.abc import Iterator, Sequence
from math import inf
from string import ascii_uppercase

from puzzlemill.pipeline.drawing.captions import Caption, captions_of
from puzzlemill.pipeline.drawing.picture import tracing_drawing
from puzzlemill.pipeline.drawing.shapes import Picture
from puzzlemill.pipeline.printing.answer_blocks import answer_block
from puzzlemill.pipeline.printing.layout import in_black, rule, side_by_side, space, stacked
from puzzlemill.pipeline.printing.pages import Sheet
from puzzlemill.pipeline.printing.prose import Style, heading, line, lines
from puzzlemill.pipeline.printing.puzzle_blocks import Heading, fitted, most_per_page, puzzle_pages
from puzzlemill.pipeline.printing.puzzles import Puzzle
from puzzlemill.wordlists.wording import counted

WORKSHEET = Style(title=15, text=11, small=9)

_EASY_LETTERS = 14
_TRACED_LETTERS = 7


def worksheet_pages(
    versions: Sequence[Sequence[Puzzle]], title: str, sheet: Sheet, word_bank: bool, key: bool
) -> list[Picture]:
    """Each version numbers its own pages, and the key starts on a page of its own."""
    names = [f"Version {letter}" * (len(versions) > 1) for letter in ascii_uppercase]
    named = list(zip(names, versions, strict=False))
    parts = [(name, _pupils_pages(puzzles, sheet, word_bank)) for name, puzzles in named]
    if key:
        blocks = (block for name, puzzles in named for block in _key(name, puzzles, sheet))
        parts.append(("Teacher’s key", sheet.flowed(blocks)[0]))
    return [
        in_black(sheet.page(body, number, " · ".join(filter(None, [name, title]))))
        for name, bodies in parts
        for number, body in enumerate(bodies, 1)
    ]


def _pupils_pages(puzzles: Sequence[Puzzle], sheet: Sheet, word_bank: bool) -> list[Picture]:
    """Every page has a name line and the rules, since a class may get just one."""
    style = sheet.style
    rules = Caption("", captions_of(puzzles[0].game).FOR_PUPILS.rules)
    top = [_name_line(sheet), *lines(rules, style.text, sheet.width), space(2 * style.gap)]
    under = sheet.under(stacked(top))
    headings = [
        Heading(puzzle, Caption(f"Puzzle {number}", ""), _clues(puzzle, word_bank))
        for number, puzzle in enumerate(puzzles, 1)
    ]
    per_page = most_per_page(headings, under, min(2, len(puzzles)), _EASY_LETTERS)
    return [stacked([*top, body]) for body in puzzle_pages(headings, under, per_page)]


def _name_line(sheet: Sheet) -> Picture:
    size = sheet.style.text

    def blank(label: str, width: float) -> Picture:
        word = line(label, size, True)
        return side_by_side([word, stacked([space(size), rule(width - word.width - 4)])], 4)

    blanks = blank("Name", 0.65 * sheet.width - size), blank("Date", 0.35 * sheet.width)
    return stacked([space(size), side_by_side(blanks, size), space(size)])


def _clues(puzzle: Puzzle, word_bank: bool) -> list[Caption]:
    find = f"Find {counted(len(puzzle.theme), 'spelling word')}"
    if word_bank:  # in capitals, since a name in small letters would be misspelt
        return [Caption(f"{find}:", ", ".join(sorted(puzzle.theme)).upper())]
    lengths = ", ".join(map(str, sorted(map(len, puzzle.theme))))
    return [Caption(f"{find}.", f"Letters in {'each' if puzzle.theme[1:] else 'it'}: {lengths}")]


def _key(version: str, puzzles: Sequence[Puzzle], sheet: Sheet) -> Iterator[list[Picture]]:
    for number, puzzle in enumerate(puzzles, 1):
        title = Caption(f"Puzzle {number}", version)
        block = answer_block(
            puzzle, title, sheet.style, sheet.width, brief=True, theme_label="Spelling words"
        )
        yield [*block, *_traced(puzzle, sheet)]


def _traced(puzzle: Puzzle, sheet: Sheet) -> Iterator[Picture]:
    """Rows of small boards, each with the path of one word."""
    style = sheet.style
    if not captions_of(puzzle.game).LISTS_WORDS:
        return
    cells = []
    for word in sorted(puzzle.theme):
        whole = tracing_drawing(puzzle.game).traced(puzzle.solved, word)
        board = fitted(whole, style, sheet.width, inf, max(_TRACED_LETTERS, style.smallest))
        assert board
        cells.append(stacked([heading(word.upper(), style.small, board.width), board]))
    across = int((sheet.width + style.gap) / (cells[0].width + style.gap))
    for first in range(0, len(cells), across):
        yield stacked([space(style.gap), side_by_side(cells[first : first + across], style.gap)])
