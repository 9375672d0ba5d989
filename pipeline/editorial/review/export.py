"""The calendar as plain rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, structs

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.review.flags import troubles, unshown_words


class CalendarRow(Struct, frozen=True, kw_only=True):
    date: str
    slot: str
    id: str
    game: str
    difficulty: str | None
    status: str
    published: bool
    source: str
    board: str
    notes: str
    edition: int
    title: str
    blurb: str
    theme: list[str]


class ReviewedRow(CalendarRow, frozen=True, kw_only=True):
    """With what only a recheck can tell."""

    effort: float | None
    flags: list[str]
    unshown: list[str]


def reviewed_rows(decisions: Decisions, entries: Sequence[Entry]) -> Iterator[ReviewedRow]:
    for entry, row in zip(entries, calendar_rows(decisions, entries), strict=True):
        yield ReviewedRow(
            **structs.asdict(row),
            effort=decisions.recheck(entry).effort,
            flags=[flag.text for flag in troubles(decisions, entry)],
            unshown=unshown_words(decisions, entry),
        )


def calendar_rows(
    decisions: Decisions, entries: Iterable[Entry] | None = None
) -> list[CalendarRow]:
    """A row for each of the entries, or of the whole calendar, with its board's review notes."""
    notes = defaultdict(list)
    for note in decisions.notes:
        if note.note:
            notes[note.id].append(note.note)
    return [
        CalendarRow(
            date=entry.date.isoformat(),
            slot=entry.slot,
            id=entry.id,
            game=entry.game,
            difficulty=entry.difficulty,
            status=entry.status,
            published=entry.published,
            source=entry.source,
            board=entry.board,
            notes=" | ".join(notes[entry.id]),
            edition=entry.lists.edition,
            title=entry.title,
            blurb=entry.blurb,
            theme=list(entry.theme),
        )
        for entry in (decisions.entries() if entries is None else entries)
    ]
