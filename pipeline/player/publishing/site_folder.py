"""A folder that holds a published site, perhaps among files that are somebody else's.

A static host has no way to change many files at once. So the new ones are first written aside,
and then renamed into place in an order that keeps the site whole after every step.
"""

import json
import os
import re
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec
from msgspec import Struct

from puzzlemill.pipeline.player import pages, routes
from puzzlemill.pipeline.player.branding import brand
from puzzlemill.pipeline.player.contents import digest_of
from puzzlemill.pipeline.player.publishing.cache import Cache
from puzzlemill.pipeline.player.publishing.edits import (
    Marks,
    first_release_marks,
    is_edited,
    mark_of,
)
from puzzlemill.pipeline.runtime.files import exists, in_turn, is_folder, paths_in, status_of
from puzzlemill.wordlists.errors import InputError

MANIFEST = ".puzzlemill-site.json"
RELEASES_KEPT = 3
"""A page that is open, or that a cache still hands out, loads its own release's scripts."""
_FORMAT = 1
_LOCK, _INCOMING = ".puzzlemill-site.lock", ".puzzlemill-incoming"
_FIRST_RELEASE = ""
"""Its scripts have no folder of their own."""
_FIRST_RELEASE_TEMPORARY = re.compile(r"\.[0-9a-f]{8}\.tmp\.\w+")
_LEAVES_THE_SITE = re.compile(r"^[/\\]|^.:|(^|[/\\])\.\.([/\\]|$)")


class File(NamedTuple):
    """`read` is called only if the site lacks a file with this digest."""

    digest: str
    read: Callable[[], bytes]

    @classmethod
    def of(cls, content: bytes) -> "File":
        return cls(digest_of(content), lambda: content)


class _Manifest(Struct):
    """`files` were published: no other is ever replaced or removed. `releases` are those whose
    scripts are among them, newest first. `marks` tell whether a file is still as it was."""

    format: int
    files: list[str]
    releases: list[str] | None = None
    marks: Marks = {}


@contextmanager
def opened_site(path: Path, cache: Cache, on_wait: Callable[[], None]) -> Iterator["SiteFolder"]:
    """The site, for this command alone until the block ends."""
    if exists(path) and not is_folder(path):
        raise InputError(f"{path} is a file. Name a folder to publish to.")
    with in_turn(path / _LOCK, on_wait):
        _clear_incoming(path)  # of a run that was killed
        try:
            yield SiteFolder(path, cache)
        finally:
            _clear_incoming(path)


class SiteFolder:
    """`stage` does the slow work, and changes nothing that a player sees. `switch` is quick."""

    def __init__(self, path: Path, cache: Cache) -> None:
        self._path, self._cache = path, cache
        self._manifest = _read_manifest(path / MANIFEST)
        self._own, self._releases = set(self._manifest.files), self._manifest.releases or []
        self._open_folders: dict[str, bool] = {"": True}
        self._marks = self._manifest.marks
        if self._own and self._manifest.releases is None:
            self._marks = first_release_marks()
            self._own |= set(self._strays())
            self._releases = [_FIRST_RELEASE]
        # Each file's digest, size and date, which save reading it to see that it is unchanged.
        self._stamps_key = f"site {path.resolve()}"
        self._stamps: dict[str, str] = cache.get(self._stamps_key, "", dict[str, str]) or {}
        self._written: dict[tuple[str, str], Path] = {}
        self._renames: list[tuple[Path, str]] = []
        self._unwanted: list[str] = []
        self._last_manifest: Path | None = None
        self.removed = 0

    def has(self, name: str) -> bool:
        return name in self._own

    def refuse_clashes(self, files: Mapping[str, File]) -> None:
        for name, file in files.items():
            self._stamp_in_place(name, file)

    def stage(self, files: Mapping[str, File], release: str) -> None:
        """Get ready for the site to be these files. Each must come after those that it names."""
        stamps = {name: self._stamp_in_place(name, file) for name, file in files.items()}
        releases = list(dict.fromkeys([release, *self._releases]))
        kept = releases[1:RELEASES_KEPT]
        unused = self._own - files.keys()
        # Listings go before the boards that they name.
        self._unwanted = sorted((n for n in unused if _release_of(n) not in kept), reverse=True)
        claimed = self._own | files.keys()
        # Claimed before they are there, so that a run which is cut short leaves no strays.
        new = {name: [mark_of(file.digest)] for name, file in files.items()}
        either = {name: sorted({*self._marks.get(name, ()), *new[name]}) for name in new}
        first = _manifest(claimed, releases, self._marks | either)
        last = _manifest(claimed - {*self._unwanted}, releases[:RELEASES_KEPT], self._marks | new)
        self._renames = [] if first == self._manifest else [(self._aside(_text(first)), MANIFEST)]
        self._last_manifest = None if last == first else self._aside(_text(last))
        for name in [name for name, stamp in stamps.items() if not stamp]:
            written = self._staged(name, files[name])
            self._renames.append((written, name))
            stamps[name] = _stamp(files[name], written.stat())
        if stamps != self._stamps:
            self._cache.put({self._stamps_key: ("", stamps)})

    def edited(self) -> dict[str, bytes]:
        """The files that `switch` would replace or remove, and that are not as they went out."""
        names = (name for _, name in self._renames)
        going = (name for name in (*names, *self._unwanted) if name in self._marks)
        found = {name: (self._path / name).read_bytes() for name in filter(self._is_file, going)}
        return {name: text for name, text in found.items() if is_edited(text, self._marks[name])}

    def switch(self) -> None:
        for folder in {name.rpartition("/")[0] for _, name in self._renames}:
            (self._path / folder).mkdir(parents=True, exist_ok=True)
        for written, name in self._renames:
            written.replace(self._path / name)
        self.removed = sum(map(self._remove, self._unwanted))
        if self._last_manifest:
            self._last_manifest.replace(self._path / MANIFEST)

    def _staged(self, name: str, file: File) -> Path:
        """A run that goes round again writes only what has changed."""
        if (key := (name, file.digest)) not in self._written:
            self._written[key] = self._aside(file.read())
            if old := self._status(name):
                self._written[key].chmod(old.st_mode)
        return self._written[key]

    def _aside(self, content: bytes) -> Path:
        path = self._path / _INCOMING / secrets.token_hex(16)
        path.parent.mkdir(exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        return path

    def _stamp_in_place(self, name: str, file: File) -> str:
        """Empty if the file has to be written. If something of another's is in its way, raises."""
        if self._is_open(name.rpartition("/")[0]):
            if not (status := self._status(name)):
                return ""
            if stat.S_ISREG(status.st_mode):
                stamp = _stamp(file, status)
                if self._stamps.get(name) == stamp:
                    return stamp
                if digest_of((self._path / name).read_bytes()) == file.digest:
                    return stamp
                if name in self._own:
                    return ""
        raise InputError(
            f"Publishing would replace {self._path / name}, or a link or file on the way to it, "
            "which puzzlemill did not write. Move it, or publish to another folder."
        )

    def _remove(self, name: str) -> bool:
        if is_there := self._is_file(name):
            (self._path / name).unlink()
        with suppress(OSError):  # a folder stays while anything is in it
            for folder in PurePosixPath(name).parents[:-1]:
                if self._is_open(str(folder)):
                    (self._path / folder).rmdir()
        return is_there

    def _is_file(self, name: str) -> bool:
        status = self._status(name) if self._is_open(name.rpartition("/")[0]) else None
        return bool(status and stat.S_ISREG(status.st_mode))

    def _is_open(self, folder: str) -> bool:
        """Whether the way into a folder leads through no link and no file."""
        if folder not in self._open_folders:
            is_reached = self._is_open(folder.rpartition("/")[0])
            status = self._status(folder) if is_reached else None
            self._open_folders[folder] = is_reached and (not status or stat.S_ISDIR(status.st_mode))
        return self._open_folders[folder]

    def _status(self, name: str) -> os.stat_result | None:
        return status_of(f"{self._path}/{name}", follow_links=False)

    def _strays(self) -> Iterator[str]:
        """What the first release could leave unclaimed, if it was killed or run twice at once."""
        folders = {name.rpartition("/")[0] for name in self._own} | {"data/days"}
        for parent in "data/boards", "data/shelves":
            folders |= {f"{parent}/{path.name}" for path in paths_in(self._path / parent)}
        for folder in filter(self._is_open, folders):
            for path in paths_in(self._path / folder):
                name = path.relative_to(self._path).as_posix()
                if routes.is_data(name) or _FIRST_RELEASE_TEMPORARY.fullmatch(path.name):
                    yield name


def _release_of(name: str) -> str | None:
    """The release whose script, style or picture this is, if it is one."""
    if name.startswith(pages.RELEASES):
        return name[: name.find("/", len(pages.RELEASES)) + 1]
    is_other = name.startswith(("data/", brand.FOLDER)) or PurePosixPath(name).name.startswith(".")
    return None if is_other else _FIRST_RELEASE


def _stamp(file: File, status: os.stat_result) -> str:
    return f"{file.digest} {status.st_size} {status.st_mtime_ns} {status.st_ino}"


def _clear_incoming(site: Path) -> None:
    if exists(site / _INCOMING):
        shutil.rmtree(site / _INCOMING)


def _manifest(names: Set[str], releases: list[str], marks: Marks) -> _Manifest:
    files = sorted(names)
    return _Manifest(_FORMAT, files, releases, {n: marks[n] for n in files if n in marks})


def _read_manifest(path: Path) -> _Manifest:
    if not exists(path):
        return _Manifest(_FORMAT, [])
    with suppress(ValueError, msgspec.MsgspecError):
        manifest = msgspec.convert(json.loads(path.read_bytes()), _Manifest)
        if manifest.format == _FORMAT and not any(map(_LEAVES_THE_SITE.search, manifest.files)):
            return manifest
    raise InputError(f"{path} is damaged or from a newer version. Publish to an empty folder.")


def _text(manifest: _Manifest) -> bytes:
    return f"{json.dumps(msgspec.to_builtins(manifest), indent=0)}\n".encode()
