"""Where the editor's files are."""

from pathlib import Path

from puzzlemill.pipeline.editorial.files.bans import BANS
from puzzlemill.pipeline.editorial.files.calendar import CALENDAR
from puzzlemill.pipeline.editorial.files.formats.sheets import Layout
from puzzlemill.pipeline.editorial.files.notes import NOTES
from puzzlemill.pipeline.editorial.files.settings.last_settings import LAST_SETTINGS
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.editorial.files.settings.settings_file import read_settings
from puzzlemill.pipeline.runtime.files import stamp_of
from puzzlemill.pipeline.runtime.workspace import Workspace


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
    return tuple(map(stamp_of, paths))
