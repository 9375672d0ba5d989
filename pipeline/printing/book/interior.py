"""A book's pages in order, with the margins that their number calls for."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from reportlab.lib.units import inch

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
from puzzlemill.pipeline.printing.puzzles import Note, Puzzle
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import counted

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


def interior(plan: Plan, chapters: Sequence[Chapter], style: Style) -> Interior:
    """A wider gutter may take more pages, so each is tried in turn."""
    total = 0
    for most, gutter in GUTTERS.items():
        if total > most:
            continue
        sheet, notes = Sheet(plan.page_size, style, _MARGIN, gutter * inch), list[str]()
        parts = _parts(plan, chapters, sheet, notes.append)
        if (total := _length(parts)) <= most:
            bodies = ((part.head, body) for part in parts for body in part.bodies)
            pages = [sheet.page(body, page, head) for page, (head, body) in enumerate(bodies, 1)]
            return Interior([in_black(page) for page in pages], gutter, notes)
    raise InputError(
        f"The book would have {total:,} pages, and can have up to {max(GUTTERS)}. "
        "Take fewer puzzles, or more to a page."
    )


def _parts(plan: Plan, chapters: Sequence[Chapter], sheet: Sheet, note: Note) -> list[_Part]:
    numbers = count(1)
    numbered = [{next(numbers): puzzle for puzzle in chapter.puzzles} for chapter in chapters]
    everything = {number: puzzle for each in numbered for number, puzzle in each.items()}
    games = dict.fromkeys(puzzle.game for puzzle in everything.values())
    lessons = [
        _Part("How to play", front_matter.how_to_play(game, sheet), _lesson_entry(game))
        for game in games
    ]
    layouts = [_per_page(*each, sheet, note) for each in zip(chapters, numbered, strict=True)]
    answers, answer_places = _answers(everything, sheet)

    # The pages are counted first, since puzzles and contents point to later ones.
    entries = [_entry(*each) for each in zip(chapters, numbered, strict=True)]
    lengths = [-(-len(each) // layout) for each, layout in zip(numbered, layouts, strict=True)]
    listed = [*(each.entry for each in lessons), *entries, *(each.entry for each in answers)]
    lengths = [*(len(each.bodies) for each in lessons), *lengths, 0]
    draft = front_matter.contents([(entry, _ANY_PAGE) for entry in listed if entry], sheet)
    starts = [3 + len(draft) + sum(lengths[:place]) for place in range(len(lengths))]
    answer_pages = {number: starts[-1] + place for number, place in answer_places.items()}

    pointed = [(entry, start) for entry, start in zip(listed, starts, strict=False) if entry]
    parts = [
        _Part(None, [front_matter.title_page(plan, sheet)]),
        _Part(None, [front_matter.copyright_page(plan, sheet)]),
        _Part(None, front_matter.contents(pointed, sheet)),
        *lessons,
    ]
    for chapter, puzzles, layout in zip(chapters, numbered, layouts, strict=True):
        title, headings = chapter.section.title, list(_headings(puzzles, answer_pages))
        opening = _opening_page(title, headings[:layout], sheet, layout)
        parts.append(_Part(title, [opening, *puzzle_pages(headings[layout:], sheet, layout)]))
    return [*parts, *answers, _padding(_length([*parts, *answers]), sheet, note)]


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


def _lesson_entry(game: str) -> Caption:
    return Caption("", f"How to play {game_named(game).title}")


def _entry(chapter: Chapter, puzzles: Mapping[int, Puzzle]) -> Caption:
    first, last = min(puzzles), max(puzzles)
    span = f"puzzles\xa0{first}–{last}" if last > first else f"puzzle\xa0{first}"
    return Caption(chapter.section.title, span)


def _headings(puzzles: Mapping[int, Puzzle], answer_pages: Mapping[int, int]) -> Iterator[Heading]:
    for number, puzzle in puzzles.items():
        page = answer_pages.get(number, _ANY_PAGE)
        pointer = f"Answer on page {page}".replace(" ", "\xa0") * has_answer(puzzle)
        about = Caption("", " · ".join(filter(None, [puzzle.level, pointer])))
        yield Heading(puzzle, Caption(f"{number}. {puzzle.title}", ""), [about, *goals(puzzle)])


def _per_page(chapter: Chapter, puzzles: Mapping[int, Puzzle], sheet: Sheet, note: Note) -> int:
    headings, title = list(_headings(puzzles, {})), chapter.section.title
    if asked := chapter.section.per_page:
        if (fitting := most_per_page(headings, sheet, asked)) < asked:
            size = f"{sheet.style.smallest:g} pt"
            note(f"A page of {title!r} holds {fitting}, to keep letters at {size} or more.")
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


def _padding(pages: int, sheet: Sheet, note: Note) -> _Part:
    """Ruled pages, up to an even number that is enough to bind."""
    spare = max(FEWEST_PAGES, pages + pages % 2) - pages
    if spare > 1:
        note(f"{counted(spare, 'page')} for notes bring the book to the {FEWEST_PAGES} that bind.")
    return _Part("Notes", [writing_lines(sheet.style, sheet.width, sheet.height, 1)] * spare)
