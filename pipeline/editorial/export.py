"""The calendar as plain rows."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry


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
            edition=entry.edition,
        )
        for entry in (decisions.entries() if entries is None else entries)
    ]
