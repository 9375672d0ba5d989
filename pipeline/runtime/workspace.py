"""Where things are kept, under the folder that commands work in."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def out(self) -> Path:
        """Everything in here can be made again."""
        return self.root / "out"

    @property
    def banks(self) -> Path:
        return self.out / "banks"

    @property
    def studies(self) -> Path:
        return self.out / "studies"

    @property
    def sweeps(self) -> Path:
        return self.out / "sweeps"

    @property
    def lists(self) -> Path:
        return self.out / "lists"

    @property
    def publishing_cache(self) -> Path:
        return self.out / "publishing-cache.sqlite"

    @property
    def edited_site_files(self) -> Path:
        return self.out / "edited-site-files"

    @property
    def live_games(self) -> Path:
        return self.out / "live-games.sqlite"

    @property
    def reports(self) -> Path:
        return self.root / "reports"

    @property
    def editor(self) -> Path:
        """The editor's decisions: the one thing that cannot be made again."""
        return self.root / "editor"
