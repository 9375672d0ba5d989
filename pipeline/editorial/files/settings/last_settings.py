"""`editor/last-settings.toml`: a copy of the settings that the calendar was last changed under.

Missing settings are valid ones, so only this can tell that a failed save has emptied them.
"""

from pathlib import Path

from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.editorial.files.settings.settings_file import read_settings
from puzzlemill.pipeline.runtime.files import exists, write_text
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import read_text

LAST_SETTINGS = "last-settings.toml"
_TO_KEEP_DEFAULTS = "To use the defaults, put `format = 1` in it."


def remember_settings(path: Path, copy: Path) -> None:
    """Lost settings never replace the copy."""
    if (text := _text(path)).strip() and text != _text(copy):
        write_text(copy, text)


def lost_settings(path: Path, copy: Path) -> str:
    """A warning if settings that were in use have been emptied or deleted. Otherwise nothing."""
    if _text(path).strip() or _remembered(copy) in (None, Settings()):
        return ""
    return (
        f"{path} is {'empty' if exists(path) else 'missing'}, but the calendar was made under "
        f"other settings. Copy them back from {copy}. {_TO_KEEP_DEFAULTS}"
    )


def settings_warning(path: Path, copy: Path, settings: Settings) -> str:
    """A warning if the settings are lost, have another time zone or lack a slot."""
    if lost := lost_settings(path, copy):
        return lost
    if exists(path) and not _text(path).strip():
        return f"{path} is empty, so the default settings are in use. {_TO_KEEP_DEFAULTS}"
    if _text(path) == _text(copy) or not (old := _remembered(copy)):
        return ""
    gone = [f"the slot {slot.name}" for slot in old.slots if not settings.slot(slot.name)]
    gone += [f"the time zone {old.timezone}"] * (old.timezone != settings.timezone)
    if not gone:
        return ""
    return (
        f"The calendar was made under other settings, with {' and '.join(gone)}. "
        f"They are in {copy} until the calendar next changes."
    )


def _text(path: Path) -> str:
    return read_text(path) if exists(path) else ""


def _remembered(copy: Path) -> Settings | None:
    try:
        return read_settings(copy) if exists(copy) else None
    except InputError:  # a damaged copy must not stop the work; the next change replaces it
        return None
