"""Settling the editor's folder after a merge. Every file is worked out before any is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from puzzlemill.pipeline.editorial.editing import editing, locked
from puzzlemill.pipeline.editorial.files.bans import ALLOWED
from puzzlemill.pipeline.editorial.files.board_columns import letters_of, read_extras, read_lists
from puzzlemill.pipeline.editorial.files.calendar import CALENDAR
from puzzlemill.pipeline.editorial.files.formats.sheet_reading import read_sheet
from puzzlemill.pipeline.editorial.files.formats.sheets import Cells
from puzzlemill.pipeline.editorial.files.notes import (
    NOTES,
    REJECTED,
    REMOVED,
    REPLACED,
    Note,
    read_notes,
)
from puzzlemill.pipeline.editorial.files.paths import load_settings, sheet_path
from puzzlemill.pipeline.editorial.files.records import read_records
from puzzlemill.pipeline.editorial.files.settings.last_settings import LAST_SETTINGS
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.editorial.merging.git import Git
from puzzlemill.pipeline.editorial.merging.rows import ROW_RULES, Choices, RowRules
from puzzlemill.pipeline.editorial.merging.tables import MergedTable, merge_table
from puzzlemill.pipeline.editorial.merging.versions import Versions, versions_of
from puzzlemill.pipeline.editorial.recheck import regrade
from puzzlemill.pipeline.runtime.files import exists, write_text
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import read_text

_EITHER_WILL_DO = ("seed.txt", LAST_SETTINGS)
_LOCK = ".lock"
OWN_FILES = (*(f"{rules.layout.name}.csv" for rules in ROW_RULES), *_EITHER_WILL_DO, _LOCK)


class Clash(NamedTuple):
    """A place or a word that both editors changed, each in their own way."""

    name: str
    path: Path
    rules: RowRules
    choices: Choices
    departures: Mapping[str, str]
    """By board text, why an editor took a board off the calendar."""


@dataclass
class Merge:
    """The files that are settled, by name, and what is left to the editors.

    `copies` are of files that had been edited by hand with Git's markers still in them.
    """

    settled: list[str] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    copies: list[Path] = field(default_factory=list)


def merge(workspace: Workspace, chosen: Mapping[str, int], otherwise: int | None = None) -> Merge:
    """`chosen` gives choice 1 or 2 for some clashes by name, and `otherwise` for the rest."""
    settings, git, result = load_settings(workspace), Git(workspace.editor), Merge()
    with locked(workspace):
        unmerged, tables, texts = git.unmerged(), {}, {}
        for rules in ROW_RULES:
            path = sheet_path(workspace, rules.layout)
            if versions := _versions(path, rules, git, path.name in unmerged, settings):
                tables[rules.layout] = merge_table(path, versions, rules, settings)
                if versions.has_hand_edits:
                    result.copies.append(copy := path.with_name(f"{path.name}.orig"))
                    texts[copy] = read_text(path)
        if losers := _choose(list(tables.values()), chosen, otherwise):
            notes = tables.get(NOTES) or _notes_as_they_are(workspace, settings)
            notes.rows |= {f"lost/{n}": [_note_of(row, settings)] for n, row in enumerate(losers)}
            tables = {NOTES: notes} | tables
        if CALENDAR in tables:
            _sort_by_place(tables[CALENDAR], settings)
        texts |= {table.sheet.path: table.text(settings) for table in tables.values()}
        for path in (workspace.editor / name for name in _EITHER_WILL_DO):
            if exists(path) and (versions := versions_of(path, git, path.name in unmerged)):
                texts[path] = versions.ours
        for path, text in texts.items():
            write_text(path, text)
    for table in (table for table in tables.values() if table.clashes):
        path, gone = table.sheet.path, _departures(workspace, settings)
        result.clashes += [Clash(n, path, table.rules, c, gone) for n, c in table.clashes.items()]
    touched = {*unmerged, *(path.name for path in texts)} - {c.path.name for c in result.clashes}
    result.settled = [name for name in OWN_FILES if name in touched]
    return result


def _departures(workspace: Workspace, settings: Settings) -> dict[str, str]:
    """The notes never clash, so they can be read while the calendar cannot."""
    notes = read_notes(read_sheet(sheet_path(workspace, NOTES), NOTES), settings)
    gone = (note for note in notes if note.action in (REJECTED, REMOVED, REPLACED))
    return {note.board: f"It has been {note.action}. {note.note}".strip() for note in gone}


def _versions(
    path: Path, rules: RowRules, git: Git, is_unmerged: bool, settings: Settings
) -> Versions | None:
    if not exists(path):
        return None
    if versions := versions_of(path, git, is_unmerged):
        return versions
    try:
        read_records(read_sheet(path, rules.layout), settings)
    except InputError:  # Git finds no conflict when one place is added on two different lines
        return Versions(text := read_text(path), text)
    return None


def _choose(
    tables: list[MergedTable], chosen: Mapping[str, int], otherwise: int | None
) -> list[Cells]:
    """Settle the clashes that have been chosen. Gives the calendar rows whose boards lose."""
    if unknown := [name for name in chosen if not any(name in t.clashes for t in tables)]:
        raise InputError(f"There is nothing to choose for {unknown[0]}. Leave it out.")
    losers = []
    for table in tables:
        for name, choices in table.clashes.items():
            if number := chosen.get(name, otherwise):
                kept, lost = choices[number - 1], choices[2 - number]
                table.rows[name] = [kept]
                is_a_board = table.rules.layout == CALENDAR
                if is_a_board and lost and lost["board"] != (kept or {}).get("board"):
                    losers.append(lost)
    return losers


def _notes_as_they_are(workspace: Workspace, settings: Settings) -> MergedTable:
    sheet = read_sheet(sheet_path(workspace, NOTES), NOTES)
    rows: dict[str, Choices] = {
        str(number): [note.as_cells()] for number, note in enumerate(read_records(sheet, settings))
    }
    return MergedTable(ROW_RULES[0], sheet, rows, [])


def _note_of(row: Cells, settings: Settings) -> Cells:
    """The notes keep a board that was not chosen, so that it can be pinned elsewhere."""
    today, why = settings.today().isoformat(), "Another was chosen in a merge."
    extras = read_extras(row, letters_of(row, settings))
    kept = row["board"], read_lists(row), row["ruleset"], *extras
    return Note(today, row["date"], row["slot"], row["game"], REPLACED, why, *kept).as_cells()


def _sort_by_place(table: MergedTable, settings: Settings) -> None:
    ranks = {slot.name: rank for rank, slot in enumerate(settings.slots)}

    def rank(name: str) -> tuple[str, int, str]:
        day, slot = name.split("/")
        return day, ranks.get(slot, len(ranks)), slot

    table.rows = {name: table.rows[name] for name in sorted(table.rows, key=rank)}


def refresh_labels(workspace: Workspace) -> bool:
    """One editor's board may feature a word that the other has banned. Gives whether any did."""
    with editing(workspace) as decisions:
        banned = {ruling.word for ruling in decisions.rulings if ruling.tier != ALLOWED}
        stale = [entry for entry in decisions.entries() if not banned.isdisjoint(entry.featured)]
        for entry in stale:
            verdict = regrade(entry.board, decisions.ruleset_of(entry))
            decisions.put(verdict.labelling(entry, banned))
    return bool(stale)
