"""What comes before a book's puzzles: the title page, the contents and how to play."""

from collections.abc import Iterable, Sequence
from math import inf

from puzzlemill.engine.records import Solved
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.drawing.captions import Caption, captions_of
from puzzlemill.pipeline.drawing.picture import picture_drawing
from puzzlemill.pipeline.drawing.shapes import Picture, Stroke
from puzzlemill.pipeline.printing.book.plan import Plan
from puzzlemill.pipeline.printing.layout import (
    centred,
    height_of,
    rule,
    side_by_side,
    space,
    stacked,
)
from puzzlemill.pipeline.printing.pages import Sheet
from puzzlemill.pipeline.printing.prose import heading, line, lines, paragraphs, spread
from puzzlemill.pipeline.printing.puzzle_blocks import fitted
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import counted

_TITLE_SIZES = (36, 30, 24, 20)
_EXAMPLE_LETTERS = 17


def title_page(plan: Plan, sheet: Sheet) -> Picture:
    style, width = sheet.style, sheet.width

    def middle(caption: Caption, size: float) -> list[Picture]:
        return [centred(each, width) for each in lines(caption, size, width)]

    def fits(size: float) -> bool:
        widest = max(line(word, size, True).width for word in plan.title.split())
        return widest <= width and len(middle(Caption(plan.title, ""), size)) <= 3

    size = next(filter(fits, _TITLE_SIZES), _TITLE_SIZES[-1])
    total = counted(sum(section.count for section in plan.sections), "word puzzle")
    parts = [
        *middle(Caption(plan.title, ""), size),
        *(space(size / 2), centred(rule(width / 4, 1.5), width), space(size / 2)),
        *middle(Caption("", plan.subtitle or total), max(14, style.smallest)),
        space(2 * size),
        *middle(Caption(plan.author, ""), max(13, style.smallest)),
    ]
    return stacked([space((sheet.height - height_of(parts)) / 3), *parts])


def copyright_page(plan: Plan, sheet: Sheet) -> Picture:
    """The notice stands at the foot. Without one, the page is blank."""
    size = max(sheet.style.small, 8)
    typed = plan.copyright.strip().splitlines()
    parts = [
        stacked(lines(Caption("", each), size, sheet.width) or [space(size)]) for each in typed
    ]
    if height_of(parts) > sheet.height:
        raise InputError("The plan's `copyright` does not fit its page. Shorten it.")
    return stacked([space(sheet.height - height_of(parts)), *parts])


def contents(entries: Iterable[tuple[Caption, int]], sheet: Sheet) -> list[Picture]:
    """Each entry with dots that lead to its page number."""
    size, width = max(11, sheet.style.text), sheet.width
    groups = []
    for caption, page in entries:
        *upper, last = lines(caption, size, width - 4 * size)
        number = line(str(page), size)
        ends = [(last.width + size / 2, size), (width - number.width - size / 2, size)]
        row = spread(last, number, width)
        groups.append([*upper, row._replace(shapes=[*row.shapes, Stroke(ends, width=0.6, dash=1)])])
    top = [space(2 * size), heading("Contents", 1.6 * sheet.style.title, width), space(size / 2)]
    return sheet.flowed([top, *groups], gap=0.8 * size)[0]


def how_to_play(game: str, example: Solved | None, sheet: Sheet) -> list[Picture]:
    """The rules, and any example with its answer and the way to it."""
    style, width, captions = sheet.style, sheet.width, captions_of(game)
    groups = [
        [heading(game_named(game).title, 1.4 * style.title, width)],
        *(lines(Caption("", each), style.text, width) for each in captions.HOW_TO_PLAY),
    ]
    if example:
        boards = [picture_drawing(game).picture(example, answer) for answer in (False, True)]
        groups += _example(boards, sheet)
        groups += (paragraphs([step], style.text, width) for step in captions.worked(example))
    return sheet.flowed(groups, gap=0.7 * style.gap)[0]


def _example(boards: Sequence[Picture], sheet: Sheet) -> list[list[Picture]]:
    """The puzzle and its answer side by side, or in large print one over the other."""
    style = sheet.style
    letters = max(_EXAMPLE_LETTERS, 1.5 * style.smallest)  # room for a board's small print

    def labelled(width: float) -> list[Picture]:
        sized = (fitted(board, style, width, inf, letters) for board in boards)
        return [
            stacked(
                [space(style.gap / 2), heading(name, style.text, width), space(3), board]
            )._replace(width=width)
            for name, board in zip(("An example", "Its answer"), sized, strict=True)
            if board
        ]

    if pair := labelled(sheet.column_width(2)):
        return [[side_by_side(pair, sheet.column_gap), space(style.gap / 2)]]
    return [[each] for each in labelled(sheet.width)]
