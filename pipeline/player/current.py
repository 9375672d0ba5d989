"""The catalogue of a running server, which follows the date, the banks and the editor's files."""

from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread

from puzzlemill.pipeline.banks.bank import Bank, bank_paths
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.paths import files_stamp
from puzzlemill.pipeline.player import pages
from puzzlemill.pipeline.player.branding.brand import Brand, brand_stamp
from puzzlemill.pipeline.player.catalogue import Catalogue
from puzzlemill.pipeline.player.practice import sound_banks
from puzzlemill.pipeline.player.rechecks import Rechecks
from puzzlemill.pipeline.runtime.files import stamp_of
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError


class CurrentCatalogue:
    """The editor's files must be sound at the start. Later faults go to `warn`, once each."""

    def __init__(self, workspace: Workspace, warn: Callable[[str], None]) -> None:
        self._workspace, self._warn = workspace, warn
        self._lock = Lock()
        self._stamp = self._files_stamp()
        self._decisions = Decisions(workspace)
        self._open()
        self._brand_stamp: object = None
        self._read_brand()

    def brand(self) -> Brand:
        self.current()
        with self._lock:
            try:
                self._read_brand()
            except InputError as error:
                self._warn(f"{error} Serving the site's look as it last stood.")
            return self._brand

    def current(self) -> Catalogue:
        with self._lock:
            if (stamp := self._files_stamp()) != self._stamp:
                self._stamp = stamp
                try:
                    self._decisions = Decisions(self._workspace)
                except InputError as error:
                    self._warn(f"{error} Serving the editor's files as they last stood.")
                self._open()
            elif self._decisions.settings.today() != self._today:
                self._open()
            return self._catalogue

    def warm_up(self) -> None:
        """Load each game's words and kernels in the background, before a player wants them,
        and find out which banks have no board to offer."""
        catalogue = self.current()
        today = self._today.isoformat()

        def read_first_boards() -> None:
            with suppress(InputError):  # a request will meet it again, and report it
                catalogue.day(today)
                first_sets = {s.order.game: s for s in reversed(catalogue.practice_sets)}
                for practice_set in *first_sets.values(), *catalogue.practice_sets:
                    page = 0
                    while practice_set.is_offered and not practice_set.page(page):
                        page += 1

        Thread(target=read_first_boards, daemon=True).start()

    def _open(self) -> None:
        self._today = self._decisions.settings.today()
        released = self._decisions.entries(last=self._today)
        self._catalogue = Catalogue(self._decisions, released, self._sound_banks(), Rechecks())

    def _read_brand(self) -> None:
        site, root = self._decisions.settings.site, self._workspace.root
        if (stamp := (site, brand_stamp(site, root))) != self._brand_stamp:
            self._brand_stamp = stamp
            brand = Brand.read(site, root)
            pages.site_files(brand)  # which refuses a logo that cannot be drawn
            self._brand = brand

    def _sound_banks(self) -> list[Bank]:
        banks, troubles = sound_banks(self._workspace, read=False)
        for trouble in troubles:
            self._warn(f"{trouble} Serving without it.")
        return banks

    def _files_stamp(self) -> object:
        banks = {path: stamp_of(path) for path in bank_paths(self._workspace)}
        return files_stamp(self._workspace), banks
