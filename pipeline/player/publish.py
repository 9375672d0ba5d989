"""Publishing: everything that `serve` would answer, written to a folder for any web host."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from pathlib import Path

from puzzlemill.pipeline.banks.bank import all_banks, no_banks
from puzzlemill.pipeline.editorial.decisions import Decisions, mark_published
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.player import routes
from puzzlemill.pipeline.player.catalogue import Catalogue
from puzzlemill.pipeline.player.practice import recheck_ahead
from puzzlemill.pipeline.player.site_folder import SiteFolder
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.wordlists.errors import InputError

BOARDS_WORTH_WORKERS = 1000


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
    jobs: int | None = 1,
    progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> Publication:
    """Publish the calendar up to a day, and up to `practice` boards of each bank.

    `progress` is told how many boards have been rechecked, and how many there are.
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
    banked = sum(min(bank.count, practice) for bank in banks)
    verdicts = []
    for entry in wanted:
        verdicts.append((entry, decisions.recheck(entry).fault))
        progress(len(verdicts), len(wanted) + banked)
    released = [entry for entry, fault in verdicts if not fault]
    catalogue = Catalogue(decisions, released, banks, practice)
    workers = Workers(jobs if banked >= BOARDS_WORTH_WORKERS else 1)
    for done in accumulate(recheck_ahead(catalogue.practice_sets, workers)):
        progress(len(wanted) + done, len(wanted) + banked)
    boards = 0
    for address in routes.addresses(catalogue):
        if content := routes.content_at(address, catalogue):
            files[address.path] = content
        boards += bool(address.board)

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
