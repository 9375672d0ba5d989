"""What an editor does to the calendar. The commands and the desk both call these."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
from puzzlemill.pipeline.editorial.files.formats.dates import days_from
from puzzlemill.pipeline.editorial.files.notes import APPROVED, NOTED, REJECTED, REMOVED
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.files.typed_text import one_line, typed_blurb, typed_title
from puzzlemill.pipeline.editorial.scheduling.planning import BoardRequest
from puzzlemill.pipeline.editorial.scheduling.scheduler import Outcome, Scheduler
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

MAX_DAYS = 3660


class LockedError(InputError):
    """Players may have seen the board, and the change was not forced."""


def fill(scheduler: Scheduler, first: date, last: date, slots: Sequence[Slot]) -> Outcome:
    """Give a board to each empty place in the range, and to any whose board was rejected."""
    if (last - first).days >= MAX_DAYS:
        raise InputError(f"That is over the limit of {MAX_DAYS:,} days at a time.")
    decisions, requests = Decisions(scheduler.workspace), []
    for day in days_from(first, last):
        for slot in slots:
            old = decisions.calendar.get(place := Place(day, slot.name))
            if decisions.rejection(old.id) if old else slot.runs_on(day):
                requests.append(BoardRequest(place, slot, old))
    return scheduler.fulfil(requests)


def replace_boards(
    scheduler: Scheduler,
    entries: Sequence[Entry],
    note: str = "",
    bank: str = "",
    force: bool = False,
) -> Outcome:
    """Each old board stays until its replacement is found, and may be pinned again later."""
    decisions = Decisions(scheduler.workspace)
    require_unlocked(decisions, entries, force)
    return scheduler.fulfil([replacement(decisions, e, one_line(note), bank) for e in entries])


def replacement(decisions: Decisions, entry: Entry, reason: str, bank: str = "") -> BoardRequest:
    slot = decisions.slot_of(entry)
    return BoardRequest(entry.place, replace(slot, bank=bank or slot.bank), entry, reason)


def reject(scheduler: Scheduler, entry: Entry, note: str = "", force: bool = False) -> Outcome:
    """The rejection is saved first, so it holds even if no replacement is found."""
    with editing(scheduler.workspace) as decisions:
        entry = _current(decisions, entry)
        require_unlocked(decisions, [entry], force)
        decisions.add_note(entry, REJECTED, note)
    return scheduler.fulfil([replacement(decisions, entry, note)])


def approve(workspace: Workspace, entries: Sequence[Entry], note: str = "") -> dict[Place, str]:
    """Approve the boards that pass their recheck. Gives the others' faults."""
    before = Decisions(workspace)
    faults = {e.place: fault for e in entries if (fault := before.recheck(e).fault)}
    with editing(workspace) as decisions:
        for entry in (_current(decisions, e) for e in entries if e.place not in faults):
            decisions.put(replace(entry, approved=True))
            if note:
                decisions.add_note(entry, APPROVED, note)
    return faults


def unapprove(workspace: Workspace, entries: Sequence[Entry], force: bool = False) -> None:
    """A locked day needs `force`, since `publish --approved-only` would take it off the site."""
    with editing(workspace) as decisions:
        entries = [_current(decisions, entry) for entry in entries]
        require_unlocked(decisions, [entry for entry in entries if entry.approved], force)
        for entry in entries:
            decisions.put(replace(entry, approved=False))


def add_note(workspace: Workspace, entry: Entry, note: str) -> None:
    if not one_line(note):
        raise InputError("The note is empty.")
    with editing(workspace) as decisions:
        decisions.add_note(_current(decisions, entry), NOTED, note)


def set_title(workspace: Workspace, entry: Entry, title: str | None, blurb: str | None) -> Entry:
    """The board stays as it is, so a lock does not stand in the way."""
    with editing(workspace) as decisions:
        decisions.put(entry := titled(_current(decisions, entry), title, blurb))
    return entry


def titled(entry: Entry, title: str | None, blurb: str | None) -> Entry:
    """None leaves a text as it is, and an empty one takes it away."""
    return replace(
        entry,
        title=entry.title if title is None else typed_title(title),
        blurb=entry.blurb if blurb is None else typed_blurb(blurb),
    )


def remove(workspace: Workspace, entries: Sequence[Entry], note: str, force: bool = False) -> None:
    """Empty these places. The notes keep each board, so that it can be pinned elsewhere."""
    with editing(workspace) as decisions:
        entries = [_current(decisions, entry) for entry in entries]
        require_unlocked(decisions, entries, force)
        for entry in entries:
            decisions.add_note(entry, REMOVED, note)
            del decisions.calendar[entry.place]


def require_unlocked(decisions: Decisions, entries: Iterable[Entry], force: bool) -> None:
    for entry in entries:
        if decisions.is_locked(entry) and not force:
            why = "it has been published" if entry.published else "its day has come"
            raise LockedError(f"{entry.place} is locked: {why}. Add --force to change it anyway.")


def _current(decisions: Decisions, seen: Entry) -> Entry:
    """A decision is about the board that the editor saw, never about one that took its place."""
    current = decisions.calendar.get(seen.place)
    if not current or current.board != seen.board:
        raise InputError(f"Someone else has just changed {seen.place}. Look at it again.")
    return current
