"""A book's pages in order, with the margins that their number calls for."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from reportlab.lib.units import inch

from puzzlemill.engine.records import Solved
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.drawing.captions import Caption, captions_of
from puzzlemill.pipeline.drawing.shapes import Picture
from puzzlemill.pipeline.printing.answer_blocks import answer_block, has_answer
from puzzlemill.pipeline.printing.book import front_matter
from puzzlemill.pipeline.printing.book.choosing import Chapter
from puzzlemill.pipeline.printing.book.plan import Plan
from puzzlemill.pipeline.printing.layout import in_black, space, stacked
from puzzlemill.pipeline.printing.pages import Sheet
from puzzlemill.pipeline.printing.prose import Style, heading
from puzzlemill.pipeline.printing.puzzle_blocks import (
    Heading,
    goals,
    most_per_page,
    puzzle_pages,
    writing_lines,
)
from puzzlemill.pipeline.printing.puzzles import Puzzle, Warn
from puzzlemill.wordlists.errors import InputError

BOOK = Style(title=14, text=9, small=7)
FEWEST_PAGES = 24
GUTTERS = {150: 0.625, 300: 0.75, 500: 0.875, 700: 1.0, 828: 1.125}
"""The inner margin in inches, by the most pages that it serves. A thick book opens less flat."""

_MARGIN = 0.5 * inch
_EASY_LETTERS = 10
"""Unless the plan says how many go on a page, letters are no smaller than this.

In large print they are a quarter over the least size.
"""
_WIDE_PAGE = 7 * inch
_ANY_PAGE = 888
"""Stands in for a page number until it is known. None is wider."""


class Interior(NamedTuple):
    pages: list[Picture]
    gutter: float
    """In inches."""
    notes: list[str]


class _Part(NamedTuple):
    """Pages under one running head."""

    head: str | None
    bodies: Sequence[Picture]
    entry: Caption | None = None
    """In the contents."""


def interior(
    plan: Plan, chapters: Sequence[Chapter], examples: Mapping[str, Solved], style: Style
) -> Interior:
    """A wider gutter may take more pages, so each is tried in turn."""
    total = 0
    for most, gutter in GUTTERS.items():
        if total > most:
            continue
        sheet, notes = Sheet(plan.page_size, style, _MARGIN, gutter * inch), list[str]()
        parts = _parts(plan, chapters, examples, sheet, notes.append)
        if (total := _length(parts)) <= most:
            bodies = ((part.head, body) for part in parts for body in part.bodies)
            pages = [sheet.page(body, page, head) for page, (head, body) in enumerate(bodies, 1)]
            return Interior([in_black(page) for page in pages], gutter, notes)
    raise InputError(
        f"The book would have {total:,} pages, and can have up to {max(GUTTERS)}. "
        "Take fewer puzzles, or more to a page."
    )


def _parts(
    plan: Plan,
    chapters: Sequence[Chapter],
    examples: Mapping[str, Solved],
    sheet: Sheet,
    warn: Warn,
) -> list[_Part]:
    """Puzzles point to their answers' pages, so their own pages are counted before they are set."""
    puzzles = {number: each for chapter in chapters for number, each in chapter.numbered.items()}
    games = dict.fromkeys(puzzle.game for puzzle in puzzles.values())
    lessons = [_lesson(game, examples.get(game), sheet) for game in games]
    per_page = [_per_page(chapter, sheet, warn) for chapter in chapters]
    answers, answer_places = _answers(puzzles, sheet)

    blank = [
        _Part(None, [space(0)] * ceil(len(chapter.puzzles) / count), _entry(chapter))
        for chapter, count in zip(chapters, per_page, strict=True)
    ]
    front = _front(plan, [*lessons, *blank, *answers], sheet)
    answers_start = 1 + _length([*front, *lessons, *blank])
    answer_pages = {number: answers_start + place for number, place in answer_places.items()}
    sections = [
        _section(chapter, count, answer_pages, sheet)
        for chapter, count in zip(chapters, per_page, strict=True)
    ]
    parts = [*front, *lessons, *sections, *answers]
    return [*parts, _padding(_length(parts), sheet, warn)]


def _front(plan: Plan, later: Sequence[_Part], sheet: Sheet) -> list[_Part]:
    """The title page, the copyright notice, and the contents of the parts that follow."""

    def contents(first_page: int) -> list[Picture]:
        starts = accumulate((len(part.bodies) for part in later), initial=first_page)
        listed = zip((part.entry for part in later), starts, strict=False)
        return front_matter.contents([(entry, start) for entry, start in listed if entry], sheet)

    opening = [front_matter.title_page(plan, sheet), front_matter.copyright_page(plan, sheet)]
    first_page = len(opening) + len(contents(0)) + 1
    return [_Part(None, [*opening, *contents(first_page)])]


def _lesson(game: str, example: Solved | None, sheet: Sheet) -> _Part:
    entry = Caption("", f"How to play {game_named(game).title}")
    return _Part("How to play", front_matter.how_to_play(game, example, sheet), entry)


def _section(
    chapter: Chapter, per_page: int, answer_pages: Mapping[int, int], sheet: Sheet
) -> _Part:
    title, headings = chapter.section.title, list(_headings(chapter, answer_pages))
    opening = _opening_page(title, headings[:per_page], sheet, per_page)
    return _Part(title, [opening, *puzzle_pages(headings[per_page:], sheet, per_page)])


def _opening_page(title: str, headings: Sequence[Heading], sheet: Sheet, per_page: int) -> Picture:
    """A section's first puzzles, under its title unless that would make their letters too small."""
    style = sheet.style
    top = stacked([heading(title, 1.4 * style.title, sheet.width), space(style.gap)])
    with suppress(InputError):
        if most_per_page(headings, sheet.under(top), per_page) == per_page:
            return stacked([top, *puzzle_pages(headings, sheet.under(top), per_page)])
    return next(puzzle_pages(headings, sheet, per_page))


def _length(parts: Sequence[_Part]) -> int:
    return sum(len(part.bodies) for part in parts)


def _entry(chapter: Chapter) -> Caption:
    first, last = min(chapter.numbered), max(chapter.numbered)
    span = f"puzzles\xa0{first}–{last}" if last > first else f"puzzle\xa0{first}"
    return Caption(chapter.section.title, span)


def _headings(chapter: Chapter, answer_pages: Mapping[int, int]) -> Iterator[Heading]:
    for number, puzzle in chapter.numbered.items():
        page = answer_pages.get(number, _ANY_PAGE)
        pointer = f"Answer on page {page}".replace(" ", "\xa0") * has_answer(puzzle)
        about = Caption("", " · ".join(filter(None, [puzzle.level, pointer])))
        yield Heading(puzzle, Caption(f"{number}. {puzzle.title}", ""), [about, *goals(puzzle)])


def _per_page(chapter: Chapter, sheet: Sheet, warn: Warn) -> int:
    headings, title = list(_headings(chapter, {})), chapter.section.title
    if asked := chapter.section.per_page:
        if (fitting := most_per_page(headings, sheet, asked)) < asked:
            size = f"{sheet.style.smallest:g} pt"
            warn(f"A page of {title!r} holds {fitting}, to keep letters at {size} or more.")
        return fitting
    needs_lines = captions_of(chapter.puzzles[0].game).LISTS_WORDS
    most = 4 if sheet.size[0] > _WIDE_PAGE and not needs_lines else 2
    return most_per_page(headings, sheet, most, max(_EASY_LETTERS, 1.25 * sheet.style.smallest))


def _answers(puzzles: Mapping[int, Puzzle], sheet: Sheet) -> tuple[list[_Part], dict[int, int]]:
    """The answer pages, if any, and which of them, from 0, holds each puzzle's."""
    style = sheet.style
    columns = min(max(1, int(sheet.width / (20 * style.small))), 3)
    width = sheet.column_width(columns)
    blocks = {
        number: answer_block(puzzle, Caption(f"{number}.", puzzle.name), style, width, brief=True)
        for number, puzzle in puzzles.items()
        if has_answer(puzzle)
    }
    bodies, places = sheet.flowed(blocks.values(), columns, style.gap)
    parts = [_Part("Answers", bodies, Caption("Answers", ""))] if bodies else []
    return parts, dict(zip(blocks, places, strict=True))


def _padding(pages: int, sheet: Sheet, warn: Warn) -> _Part:
    """Ruled pages, up to an even number that is enough to bind."""
    spare = max(FEWEST_PAGES, pages + pages % 2) - pages
    if spare > 1:
        warn(f"Added {spare} pages for notes, since a printer binds no fewer than {FEWEST_PAGES}.")
    return _Part("Notes", [writing_lines(sheet.style, sheet.width, sheet.height, 1)] * spare)
