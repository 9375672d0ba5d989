"""The calendar as plain rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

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
    effort: float | None
    flags: list[str]
    answers: list[str]
    unshown: list[str]


def calendar_rows(decisions: Decisions, entries: Iterable[Entry]) -> Iterator[CalendarRow]:
    """A row for each of the entries, with its board's review notes. It rechecks them."""
    notes = defaultdict(list)
    for note in decisions.notes:
        if note.note:
            notes[note.id].append(note.note)
    for entry in entries:
        verdict = decisions.recheck(entry)
        yield CalendarRow(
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
            effort=decisions.slot_of(entry).effort(verdict.row),
            flags=[flag.text for flag in troubles(decisions, entry)],
            answers=verdict.answers,
            unshown=unshown_words(decisions, entry),
        )
