"""Publishing: everything that `serve` would answer, written to a folder for any web host."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from puzzlemill.pipeline.banks.bank import all_banks, no_banks
from puzzlemill.pipeline.editorial.calendar import Entry
from puzzlemill.pipeline.editorial.decisions import Decisions, mark_published
from puzzlemill.pipeline.player import routes
from puzzlemill.pipeline.player.catalogue import Catalogue
from puzzlemill.pipeline.player.site_folder import SiteFolder
from puzzlemill.wordlists.errors import InputError


@dataclass(frozen=True)
class Publication:
    released: list[Entry]
    drafts: list[Entry]
    """Those not yet approved, whether or not they went out."""
    faults: list[tuple[Entry, str]]
    """Those held back because they fail their recheck, with the reasons."""
    practice: int
    practice_held_back: int
    removed: int
    """Files of the last publication that this one has no use for."""


def publish_site(
    decisions: Decisions,
    folder: Path,
    through: date,
    practice: int,
    approved_only: bool = False,
    on_board: Callable[[int, int], None] | None = None,
) -> Publication:
    """Publish the calendar up to a day, and up to `practice` boards of each bank.

    `on_board` is told how many boards are done, and at most how many there will be.
    """
    workspace = decisions.workspace
    if workspace.editor.resolve().is_relative_to(folder.resolve()):
        raise InputError(
            f"{folder} holds the editor's files, which would give every day away. "
            "Publish to a folder of its own, such as site."
        )
    banks = all_banks(workspace) if practice else []
    if not banks and not decisions.calendar:
        nothing = InputError("With no calendar and no practice boards there is nothing to publish.")
        raise no_banks(workspace) if practice else nothing
    site, files = SiteFolder(folder), routes.static_files()
    site.refuse_clashes(files)  # before the long part

    due = decisions.entries(last=through)
    wanted = [entry for entry in due if entry.approved or not approved_only]
    verdicts = [(entry, decisions.recheck(entry).fault) for entry in wanted]
    released = [entry for entry, fault in verdicts if not fault]
    catalogue = Catalogue(decisions, released, banks, practice)
    banked, boards = sum(min(bank.count, practice) for bank in banks), 0
    for address in routes.addresses(catalogue):
        if content := routes.content_at(address, catalogue):
            files[address.path] = content
        if address.board:
            boards += 1
            if on_board:
                on_board(boards, len(released) + banked)

    removed = site.replace_site(files)
    mark_published(workspace, released)
    return Publication(
        released,
        drafts=[entry for entry in due if not entry.approved],
        faults=[(entry, fault) for entry, fault in verdicts if fault],
        practice=boards - len(released),
        practice_held_back=banked + len(released) - boards,
        removed=removed,
    )
