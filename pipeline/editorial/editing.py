"""Changing the calendar, bans and notes: read, change and save them under their lock."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.bans import BANS, Ruling
from puzzlemill.pipeline.editorial.files.calendar import CALENDAR, Entry
from puzzlemill.pipeline.editorial.files.formats.sheets import Layout
from puzzlemill.pipeline.editorial.files.notes import NOTED, NOTES, REJECTED, Note
from puzzlemill.pipeline.editorial.files.paths import settings_paths, sheet_path
from puzzlemill.pipeline.editorial.files.records import readable_text
from puzzlemill.pipeline.editorial.files.settings.last_settings import remember_settings
from puzzlemill.pipeline.runtime.cancellation import unless_cancelled
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.files import write_text
from puzzlemill.pipeline.runtime.workspace import Workspace

LOCK_SECONDS = 30


@contextmanager
def locked(workspace: Workspace) -> Iterator[None]:
    """Hold the lock on the editor's files."""
    from filelock import FileLock, Timeout

    folder = workspace.editor
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".lock", timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise ShortfallError(f"Another command is changing {folder}. Try again.") from None


@contextmanager
def editing(workspace: Workspace, then: Callable[[], None] = lambda: None) -> Iterator[Decisions]:
    """Read the files under the lock, and save what the block changed, unless it raises or the
    work has been cancelled.

    Keep the block short: search for boards before it. `then` runs after the save, under the lock.
    """
    with locked(workspace):
        decisions = Decisions(workspace)
        before = decisions.copy()
        decisions.keep_slot_lists()
        yield decisions
        with unless_cancelled(_changes(before, decisions)):
            _save(before, decisions)
        then()


def mark_published(
    workspace: Workspace,
    entries: Iterable[Entry],
    confirm: Callable[[Decisions], None] = lambda _: None,
    then: Callable[[], None] = lambda: None,
) -> None:
    """Lock these boards in their places. One that has been replaced meanwhile is passed over.

    `confirm` sees the files first, and may raise. No decision can come between that and `then`.
    """
    fresh = [entry for entry in entries if not entry.published]
    with editing(workspace, then) as decisions:
        confirm(decisions)
        for entry in fresh:
            current = decisions.calendar.get(entry.place)
            if current and current.board == entry.board:
                decisions.put(replace(current, published=True))


def _changes(before: Decisions, after: Decisions) -> dict[str, int]:
    """What a save would add, for telling an editor who cancels too late."""
    added = [note.action for note in after.notes[len(before.notes) :]]
    pairs = [(before.calendar.get(place), entry) for place, entry in after.calendar.items()]
    kept = [(old, new) for old, new in pairs if old and old.board == new.board]
    return {
        "rejection": added.count(REJECTED),
        "note": added.count(NOTED),
        "ruling": len(before.words_ruled_otherwise(after)),
        "new board": len(pairs) - len(kept),
        "change of approval": sum(old.approved != new.approved for old, new in kept),
        "title": sum((old.title, old.blurb) != (new.title, new.blurb) for old, new in kept),
    }


def _save(before: Decisions, after: Decisions) -> None:
    """Write the files that changed. The calendar goes last: if a crash comes first, a rejected
    or banned board is still in its place, but fails its recheck."""

    def text(layout: Layout, records: Iterable[Entry | Ruling | Note]) -> str:
        rows = [record.as_cells() for record in records]
        return readable_text(after.sheets[layout], rows, after.settings)

    texts = {}
    if after.notes != before.notes:
        texts[NOTES] = text(NOTES, after.notes)
    if after.rulings != before.rulings:
        texts[BANS] = text(BANS, after.rulings)
    if after.calendar != before.calendar:
        for entry in after.entries():
            if entry.mode != after.slot_of(entry).mode:
                after.put(entry)  # which records the slot's new mode
        texts[CALENDAR] = text(CALENDAR, after.entries())
        remember_settings(*settings_paths(after.workspace))
    for layout, content in texts.items():
        write_text(sheet_path(after.workspace, layout), content)
