"""The calendar as plain rows."""

from collections import defaultdict
from collections.abc import Iterable

from puzzlemill.engine.records import Row
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry


def calendar_rows(decisions: Decisions, entries: Iterable[Entry] | None = None) -> list[Row]:
    """A row for each of the entries, or of the whole calendar, with its board's review notes."""
    notes = defaultdict(list)
    for note in decisions.notes:
        if note.note:
            notes[note.id].append(note.note)
    return [
        {
            "date": entry.date.isoformat(),
            "slot": entry.slot,
            "id": entry.id,
            "game": entry.game,
            "difficulty": entry.difficulty,
            "status": entry.status,
            "published": entry.published,
            "source": entry.source,
            "board": entry.board,
            "notes": " | ".join(notes[entry.id]),
        }
        for entry in (decisions.entries() if entries is None else entries)
    ]
