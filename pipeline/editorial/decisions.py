"""All of an editor's files as one value, and the one way to change them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from puzzlemill.engine.records import Solved
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.files.bans import (
    ALLOWED,
    BANS,
    Ruling,
    read_rulings,
    with_rulings,
    with_screen,
)
from puzzlemill.pipeline.editorial.files.calendar import CALENDAR, Entry, read_entries
from puzzlemill.pipeline.editorial.files.last_settings import (
    LAST_SETTINGS,
    remember_settings,
    settings_warning,
)
from puzzlemill.pipeline.editorial.files.notes import NOTED, NOTES, REJECTED, Note, read_notes
from puzzlemill.pipeline.editorial.files.records import readable_text
from puzzlemill.pipeline.editorial.files.rulesets import keep_ruleset, kept_ruleset
from puzzlemill.pipeline.editorial.files.settings import Settings
from puzzlemill.pipeline.editorial.files.settings_file import read_settings
from puzzlemill.pipeline.editorial.files.sheets import Layout, read_sheet
from puzzlemill.pipeline.editorial.files.slots import Slot
from puzzlemill.pipeline.editorial.recheck import Verdict, recheck, words_held
from puzzlemill.pipeline.runtime.cancellation import unless_cancelled
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.files import exists, write_text
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin.choice import ListChoice, Screen
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Tier

if TYPE_CHECKING:
    from puzzlemill.pipeline.banks.bank import Bank

LOCK_SECONDS = 30
MAX_NOTE_LENGTH = 2000


def settings_path(workspace: Workspace) -> Path:
    return workspace.root / "puzzlemill.toml"


def settings_paths(workspace: Workspace) -> tuple[Path, Path]:
    """The settings, and the copy of them that goes with the calendar."""
    return settings_path(workspace), workspace.editor / LAST_SETTINGS


def sheet_path(workspace: Workspace, layout: Layout) -> Path:
    return workspace.editor / f"{layout.name}.csv"


def load_settings(workspace: Workspace) -> Settings:
    return read_settings(settings_path(workspace))


def files_stamp(workspace: Workspace) -> tuple[object, ...]:
    """A value that changes whenever one of the editor's files does. It reads none of them."""
    paths = [settings_path(workspace), *(sheet_path(workspace, k) for k in (CALENDAR, BANS, NOTES))]
    found = (path.stat() for path in paths if exists(path))
    return tuple((stat.st_ino, stat.st_mtime_ns, stat.st_size) for stat in found)


class Decisions:
    """The editor's files as they stand. Missing files are empty, and reading creates nothing."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.settings = load_settings(workspace)
        self._sheets = {k: read_sheet(sheet_path(workspace, k), k) for k in (CALENDAR, BANS, NOTES)}
        self.calendar = read_entries(self._sheets[CALENDAR], self.settings)
        self.rulings = read_rulings(self._sheets[BANS])
        self.notes = read_notes(self._sheets[NOTES], self.settings)
        self._as_read = dict(self.calendar), list(self.rulings), list(self.notes)

    def entries(self, first: date = date.min, last: date = date.max) -> list[Entry]:
        """By date, then in the order of the slots."""
        ranks = {slot.name: rank for rank, slot in enumerate(self.settings.slots)}
        within = (entry for entry in self.calendar.values() if first <= entry.date <= last)
        return sorted(within, key=lambda e: (e.date, ranks.get(e.slot, len(ranks)), e.slot))

    def settings_warning(self) -> str:
        """Empty unless the calendar was made under other settings."""
        paths = settings_paths(self.workspace)
        return settings_warning(*paths, self.settings) if self.calendar else ""

    def slot_of(self, entry: Entry) -> Slot:
        """An entry outlives its slot's settings."""
        slot = self.settings.slot(entry.slot)
        return (
            slot
            if slot and slot.game == entry.game
            else Slot(entry.slot, entry.game, house=self.settings.house)
        )

    def is_locked(self, entry: Entry) -> bool:
        """Whether players may have seen it: it was published, or its day has come."""
        return entry.published or entry.date <= self.settings.today()

    def replace_command(self, entry: Entry) -> str:
        """What to type to give the entry's place a new board."""
        return f"puzzlemill schedule replace {entry.place}{' --force' * self.is_locked(entry)}"

    def standing(self, entry: Entry) -> str:
        """Such as `draft`, or `approved, published`."""
        status = REJECTED if self.rejection(entry.id) else entry.status
        return f"{status}, published" if entry.published else status

    def under(self, rulings: Iterable[Ruling]) -> "Decisions":
        """The same files with other rulings, to see what those would do."""
        other = copy(self)
        other.rulings = list(rulings)
        return other

    def edited(self, usual: Ruleset) -> Ruleset:
        """A ruleset under the editor's bans and additions."""
        return with_rulings(usual, self.rulings)

    def screened(self, ruleset: Ruleset, screen: Screen) -> Ruleset:
        allowed = frozenset(ruling.word for ruling in self.rulings if ruling.tier == ALLOWED)
        return with_screen(ruleset, screen, allowed)

    def ruleset(self, game: str, lists: ListChoice | None = None) -> Ruleset:
        """The built-in lists, by default the latest, under the editor's bans and additions."""
        return self.edited(Ruleset.standard(game, lists))

    def ruleset_of(self, holder: "Entry | Bank") -> Ruleset:
        """What a scheduled or banked board is checked and shown under: its own words and recipe,
        and the editor's bans. House rules do not change it."""
        if not isinstance(holder, Entry):
            return self.edited(holder.ruleset)
        if holder.ruleset:
            return self.edited(kept_ruleset(self.workspace, holder.ruleset))
        return self.ruleset(holder.game, holder.lists)

    def with_ruleset(self, entry: Entry, ruleset: Ruleset) -> Entry:
        """The entry, with a bank's words and recipe. They are copied if they are not built in."""
        lists = structs.replace(ruleset.lists, screen="standard")
        return replace(entry, lists=lists, ruleset=keep_ruleset(self.workspace, ruleset))

    def house_ruleset(self, slot: Slot, edition: int, bank: "Bank | None" = None) -> Ruleset:
        """What a new board for the slot must pass, whether it is made or comes from a bank."""
        house = slot.house
        if bank:
            return self.screened(self.edited(house.narrowed(bank)), house.screen)
        return self.screened(self.ruleset(slot.game, house.lists(slot.game, edition)), house.screen)

    def practice_ruleset(self, bank: "Bank") -> Ruleset:
        """A bank's own ruleset, under the house rules."""
        house = self.settings.house
        return self.screened(self.edited(house.narrowed(bank)), house.screen)

    def rejection(self, board_id: str) -> Note | None:
        return next((n for n in self.notes if n.action == REJECTED and n.id == board_id), None)

    def recheck(self, entry: Entry) -> Verdict:
        """Whether a scheduled board may go out, and its row under today's bans."""
        if self.rejection(entry.id):
            return Verdict(fault="The board was rejected.")
        verdict = recheck(entry.board, self.ruleset_of(entry))
        # The engine would only say where the word lies, or that the puzzle has lost its answer.
        barred = [ruling.word for ruling in self.rulings if ruling.tier == Tier.NEVER_ON_A_BOARD]
        if verdict.fault and (held := words_held(entry.game, entry.board, barred)):
            return Verdict(fault=f"It holds {', '.join(held).upper()}, which you have banned.")
        return verdict

    def solve(self, entry: Entry) -> Solved:
        """The answer and the reasoning, under today's bans."""
        return self.ruleset_of(entry).solve(entry.board, {"explain": True})

    def put(self, entry: Entry) -> None:
        """Give a place its board. What the editor wrote beside the old one stays on the line."""
        old = self.calendar.get(entry.place)
        self.calendar[entry.place] = replace(entry, cells=old.cells) if old else entry

    def add_note(self, entry: Entry, action: str, text: str = "") -> None:
        written, day = self.settings.today().isoformat(), entry.date.isoformat()
        note = Note(written, day, entry.slot, entry.game, action, one_line(text), entry.board)
        self.notes.append(replace(note, ruleset=entry.ruleset))

    def _unsaved(self) -> dict[str, int]:
        """What a save would add, for telling an editor who cancels too late."""
        calendar, rulings, notes = self._as_read
        added = [note.action for note in self.notes[len(notes) :]]
        tiers = [{(r.word, r.tier) for r in some} for some in (rulings, self.rulings)]
        pairs = [(calendar.get(place), entry) for place, entry in self.calendar.items()]
        kept = [(old, new) for old, new in pairs if old and old.board == new.board]
        return {
            "rejection": added.count(REJECTED),
            "note": added.count(NOTED),
            "ruling": len({word for word, _ in tiers[0] ^ tiers[1]}),
            "new board": len(pairs) - len(kept),
            "change of approval": sum(old.approved != new.approved for old, new in kept),
        }

    def _save(self) -> None:
        """Write the files that changed. The calendar goes last: if a crash comes first, a rejected
        or banned board is still in its place, but fails its recheck."""
        calendar, rulings, notes = self._as_read
        texts = {}
        if self.notes != notes:
            texts[NOTES] = self._readable(NOTES, self.notes)
        if self.rulings != rulings:
            texts[BANS] = self._readable(BANS, self.rulings)
        if self.calendar != calendar:
            texts[CALENDAR] = self._readable(CALENDAR, self.entries())
            remember_settings(*settings_paths(self.workspace))
        for layout, text in texts.items():
            write_text(sheet_path(self.workspace, layout), text)

    def _readable(self, layout: Layout, records: Iterable[Entry | Ruling | Note]) -> str:
        rows = [record.as_cells() for record in records]
        return readable_text(self._sheets[layout], rows, self.settings)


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
        yield decisions
        with unless_cancelled(decisions._unsaved()):
            decisions._save()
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


def one_line(text: str) -> str:
    """A note or a reason, as the files can hold it."""
    if len(text) > MAX_NOTE_LENGTH:
        raise InputError(f"Keep a note or a reason to {MAX_NOTE_LENGTH:,} characters.")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise InputError("The note or reason holds a broken character. Type it again.")
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
