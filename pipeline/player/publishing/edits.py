"""Telling a site file that somebody has edited from one that was published, and keeping a copy."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import msgspec

from puzzlemill.pipeline.player.contents import digest_of
from puzzlemill.pipeline.runtime.files import is_file

Marks = dict[str, list[str]]
"""For each file, the marks of what may have been published there. A run that is cut short leaves
the old content or the new, so there can be several."""

_MARK_LENGTH = 12


def mark_of(digest: str) -> str:
    return digest[:_MARK_LENGTH]


def is_edited(content: bytes, marks: list[str]) -> bool:
    """Git and FTP may change a file's line ends, which does not count as an edit."""
    forms = content, content.replace(b"\r\n", b"\n")
    return not any(mark_of(digest_of(form)) in marks for form in forms)


def first_release_marks() -> Marks:
    """The first release's sites record no marks, but were often edited to brand them."""
    listed = files("puzzlemill.pipeline.player.publishing") / "first-release.json"
    return msgspec.json.decode(listed.read_bytes(), type=Marks)


class EditKeeper:
    """Copies edited files to a folder of this run's own, and tells of each once."""

    def __init__(self, parent: Path, tell: Callable[[str, Path], None]) -> None:
        self._folder = parent / datetime.now(UTC).strftime("%Y-%m-%d-%H%M%S")
        self._tell = tell

    def keep(self, edited: Mapping[str, bytes]) -> None:
        for name, content in edited.items():
            copy = self._folder / name
            if not (is_file(copy) and copy.read_bytes() == content):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
                self._tell(name, copy)
