"""Publishing: everything that `serve` would answer, written to a folder for any web host.

The slow work is done with no hold on the editor's files. They are then read again under their lock,
and the site is switched only if it is still what they ask for. If not, the run goes round again.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from puzzlemill.pipeline.banks.bank import bank_paths, no_banks
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.editing import mark_published
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.files.formats.dates import typed_date
from puzzlemill.pipeline.editorial.files.practice import record_practice
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.player import pages, routes
from puzzlemill.pipeline.player.branding.brand import Brand
from puzzlemill.pipeline.player.catalogue import Catalogue, rejected_ids, reserved_ids
from puzzlemill.pipeline.player.contents import digest_of
from puzzlemill.pipeline.player.practice import sound_banks
from puzzlemill.pipeline.player.publishing.cache import Cache
from puzzlemill.pipeline.player.publishing.cached_rechecks import CachedRechecks
from puzzlemill.pipeline.player.publishing.edits import EditKeeper
from puzzlemill.pipeline.player.publishing.site_folder import File, SiteFolder, opened_site
from puzzlemill.pipeline.player.rechecks import Case, Rechecks, board_path
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.files import exists
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

MAX_ROUNDS = 20


class Request(NamedTuple):
    """The calendar up to a day, and up to `practice` boards of each bank.

    `through` is as it was typed, since `today` may change while a run waits for its turn.
    """

    through: str
    practice: int
    approved_only: bool = False

    def last_day(self, settings: Settings) -> date:
        return typed_date(self.through, settings.today(), settings.date_order)


@dataclass(frozen=True)
class Publication:
    decisions: Decisions
    """Those that the site was made from."""
    settings_warning: str
    through: date
    released: list[Entry]
    drafts: list[Entry]
    """Those not yet approved, whether or not they went out."""
    faults: list[tuple[Entry, str]]
    """Those held back because they fail their recheck, with the reasons."""
    practice: int
    practice_held_back: int
    banks_not_offered: list[str]
    damaged_banks: list[str]
    """What is wrong with each. They are left out, since a takedown must not wait for them."""
    clashing_banks: list[tuple[str, str]]
    """Pairs that deal one board under different words or recipes. The second one's are used."""
    removed: int
    """Files of the last publication that this one has no use for."""


class _OutdatedError(Exception):
    """A decision that bears on the site was made while it was being prepared."""


def publish_site(
    workspace: Workspace,
    folder: Path,
    request: Request,
    jobs: int | None = 1,
    progress: Callable[[int, int], None] = lambda _done, _total: None,
    on_wait: Callable[[], None] = lambda: None,
    on_edit: Callable[[str, Path], None] = lambda _name, _copy: None,
) -> Publication:
    """`progress` is told how many boards have been rechecked, and how many need it. `on_edit` is
    told of each edited file of the site, and where its copy is, before the file is overwritten."""
    if workspace.editor.resolve().is_relative_to(folder.resolve()):
        raise InputError(
            f"{folder} holds the editor's files, which would give every day away. "
            "Publish to a folder of its own, such as site."
        )
    if not exists(folder):  # a request that is refused leaves no empty folder
        _sound_decisions(workspace, request)
    would_be_public = workspace.publishing_cache.resolve().is_relative_to(folder.resolve())
    cache = Cache(None if would_be_public else workspace.publishing_cache)
    with closing(cache), opened_site(folder, cache, on_wait) as site:
        rechecks = CachedRechecks(cache, jobs, progress)
        edits = EditKeeper(workspace.edited_site_files, on_edit)
        for _ in range(MAX_ROUNDS):
            with suppress(_OutdatedError):
                return _publish_once(workspace, site, request, rechecks, edits, cache)
    raise ShortfallError("The editor's files kept changing, so the site is as it was. Try again.")


def _sound_decisions(workspace: Workspace, request: Request) -> tuple[Decisions, date]:
    decisions = Decisions(workspace)
    through = request.last_day(decisions.settings)
    if not decisions.calendar and not (request.practice and bank_paths(workspace)):
        nothing = InputError("With no calendar and no practice boards there is nothing to publish.")
        raise no_banks(workspace) if request.practice else nothing
    return decisions, through


def _publish_once(
    workspace: Workspace,
    site: SiteFolder,
    request: Request,
    rechecks: Rechecks,
    edits: EditKeeper,
    cache: Cache,
) -> Publication:
    decisions, through = _sound_decisions(workspace, request)
    decisions.keep_slot_lists()  # as `confirm` will find the calendar
    own_pages = _own_pages(Brand.read(decisions.settings.site, workspace.root), cache)
    site.refuse_clashes(own_pages)  # before the long part

    due = decisions.entries(last=through)
    wanted = [entry for entry in due if entry.approved or not request.approved_only]
    banks, damage = sound_banks(workspace, read=True) if request.practice else ([], [])
    catalogue = Catalogue(decisions, wanted, banks, rechecks)
    faults = catalogue.settle(request.practice)
    sets = catalogue.practice_sets
    practice = [row.id for each in sets for row in each.chosen or ()]
    # Players may have saved games on boards that were out before the house rules were.
    linked = [case for case in catalogue.unlisted_cases() if site.has(_path_of(case))]
    rechecks.ahead(linked)
    linked_ids = [case.ruleset.game.board_id(case.board) for case in linked]
    site.stage(_data_files(catalogue, linked) | own_pages, pages.release())
    edits.keep(site.edited())

    def confirm(latest: Decisions) -> None:
        if (
            (latest.settings, latest.rulings) != (decisions.settings, decisions.rulings)
            or latest.entries(last=through) != due
            or not rejected_ids(latest).isdisjoint(entry.id for entry in catalogue.released)
            or not reserved_ids(latest).isdisjoint(practice + linked_ids)
        ):
            raise _OutdatedError

    def switch() -> None:
        record_practice(workspace, {*practice, *linked_ids})
        site.switch()

    settings_warning = decisions.settings_warning()  # saving the calendar may end it
    # Recorded first: after a crash, a board may be locked and not out, but never the reverse.
    mark_published(workspace, catalogue.released, confirm, switch)
    return Publication(
        decisions,
        settings_warning,
        through,
        list(catalogue.released),
        drafts=[entry for entry in due if not entry.approved],
        faults=faults,
        practice=len(practice),
        practice_held_back=sum(len(each.passed_over) for each in sets),
        damaged_banks=damage,
        banks_not_offered=[each.bank.name for each in sets if not each.is_offered],
        clashing_banks=_clashing_banks(catalogue),
        removed=site.removed,
    )


def _own_pages(brand: Brand, cache: Cache) -> dict[str, File]:
    """They are kept between runs, since icons are slow to draw."""
    basis = pages.release() + digest_of(msgspec.msgpack.encode(brand, enc_hook=repr))
    if not (contents := cache.get("pages", basis, dict[str, bytes])):
        contents = pages.site_files(brand)
        cache.put({"pages": (basis, contents)})
    return {name: File.of(content) for name, content in contents.items()}


def _clashing_banks(catalogue: Catalogue) -> list[tuple[str, str]]:
    cases = [each.case(row) for each in catalogue.practice_sets for row in each.chosen or ()]
    written = {case.board: case for case in cases}  # a board has one file, and the last case wins
    pairs = ((case, written[case.board]) for case in cases)
    return sorted({(a.practice_set, b.practice_set) for a, b in pairs if a.ruleset != b.ruleset})


def _path_of(case: Case) -> str:
    return board_path(case.ruleset.game_name, case.board)


def _data_files(catalogue: Catalogue, linked: list[Case]) -> dict[str, File]:
    """Each comes after those that it names."""
    files, rechecks = {}, catalogue.rechecks
    for case in *linked, *catalogue.cases():
        if passed := rechecks.passed(case):
            files[_path_of(case)] = File(passed.digest, partial(rechecks.content, case))
    for address in routes.listings(catalogue):
        if content := routes.content_at(address, catalogue):
            files[address.path] = File.of(content)
    return files
