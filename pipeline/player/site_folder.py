"""A folder that holds a published site, perhaps among files that are somebody else's."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from puzzlemill.pipeline.runtime.files import atomic_path, write_text
from puzzlemill.wordlists.errors import InputError

MANIFEST = ".puzzlemill-site.json"
"""Names the files that were published. No other is ever replaced or removed."""
_FORMAT = 1


class SiteFolder:
    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file. Name a folder to publish to.")
        self._path = path
        self._own = self._read_manifest()

    def refuse_clashes(self, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            path = self._path / name
            is_foreign = name not in self._own and path.exists() and not _holds(path, content)
            if is_foreign or path.is_dir() or self._is_blocked(name):
                raise InputError(
                    f"Publishing would replace {path}, or a link or file on the way to it, which "
                    "puzzlemill did not write. Move it, or publish to another folder."
                )

    def replace_site(self, files: Mapping[str, bytes]) -> int:
        """Write the files in order, then remove the old site's others. Gives how many went."""
        self.refuse_clashes(files)
        # Claimed before they are written, so that a run which is cut short leaves no strays.
        self._write_manifest(self._own | set(files))
        for name, content in files.items():
            if not _holds(self._path / name, content):
                with atomic_path(self._path / name) as temporary:
                    temporary.write_bytes(content)
        removed = sum(self._remove(name) for name in self._own - set(files))
        self._write_manifest(files)
        return removed

    def _remove(self, name: str) -> bool:
        path = self._path / name
        if self._is_blocked(name) or not path.is_file():
            return False
        path.unlink()
        with suppress(OSError):  # a folder stays while anything is in it
            for folder in PurePosixPath(name).parents[:-1]:
                (self._path / folder).rmdir()
        return True

    def _is_blocked(self, name: str) -> bool:
        """Whether the way to a file leads through a link or through another file."""
        folders = [self._path / folder for folder in PurePosixPath(name).parents[:-1]]
        return (self._path / name).is_symlink() or any(
            folder.is_symlink() or folder.is_file() for folder in folders
        )

    def _read_manifest(self) -> set[str]:
        path = self._path / MANIFEST
        if not path.exists():
            return set()
        with suppress(ValueError, KeyError, TypeError):
            manifest = json.loads(path.read_bytes())
            names = manifest["files"]
            if manifest["format"] == _FORMAT and all(map(_stays_inside, names)):
                return set(names)
        raise InputError(f"{path} is damaged or from a newer version. Publish to an empty folder.")

    def _write_manifest(self, names: Iterable[str]) -> None:
        manifest = {"format": _FORMAT, "files": sorted(names)}
        write_text(self._path / MANIFEST, json.dumps(manifest, indent=0) + "\n")


def _stays_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content
