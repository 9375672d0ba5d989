"""Where compiled kernels are kept between runs.

Numba notices an edit to a kernel's own file, but not to a kernel or constant that it imports. So
each module's cache folder is named after a digest of all the engine source that it can reach.
"""

import hashlib
import os
import pickle
import re
import sys
import tempfile
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs

from puzzlemill.engine.kernels.internals import cache_in, pickled

_ENGINE = Path(__file__).parents[1]
_ENGINE_IMPORT = re.compile(rb"^(?:from|import) puzzlemill\.engine((?:\.\w+)*)", re.MULTILINE)
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def enable_cache(function: Callable[..., Any], dispatcher: Any) -> None:
    source = Path(function.__code__.co_filename)  # a function typed at a prompt has no file
    if source.is_file() and (folder := cache_folder(source)):
        cache_in(_CheckedFiles(folder, function.__name__), folder, dispatcher)


class _CheckedFiles:
    """One kernel's compiled forms, a file each. A file that fails its checksum counts as absent.

    Numba's key holds the types of the arguments and the kind of CPU.
    """

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name

    def _path(self, key: object) -> Path:
        return self._folder / f"{self._name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}"

    def load(self, key: object) -> object:
        try:
            content = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, body = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if hashlib.sha256(body).digest() != checksum:
            return None
        saved_key, code = pickle.loads(body)
        return code if saved_key == key else None

    def save(self, key: object, code: object) -> None:
        body, draft = pickled((key, code)), self._folder / f"{uuid.uuid4().hex}.tmp"
        try:
            draft.write_bytes(hashlib.sha256(body).digest() + body)
            draft.replace(self._path(key))
        except OSError:  # on a full disk, the next run compiles again
            with suppress(OSError):
                draft.unlink()


@cache
def cache_folder(source: Path) -> Path | None:
    """Where a module's kernels are cached, or None if that cannot be written."""
    compiler = sys.implementation.cache_tag, numba.__version__, numba.config.BOUNDSCHECK
    digest = hashlib.sha256(repr(compiler).encode())
    for path in sorted(_reachable_sources(source)):
        digest.update(path.read_bytes())
    try:
        root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("puzzlemill")
        folder = Path(root, "kernels", f"{source.stem}-{digest.hexdigest()[:16]}")
        if root.startswith("~"):  # no home folder
            return None
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):
        return None
    return folder


def _reachable_sources(source: Path) -> set[Path]:
    found, waiting = set(), [source]
    while waiting:
        path = waiting.pop()
        if path not in found:
            found.add(path)
            waiting += _imported_sources(path)
    return found


@cache
def _imported_sources(source: Path) -> list[Path]:
    """The engine files that a file imports at its top level; a package stands for all of its."""
    paths: list[Path] = []
    for dotted in _ENGINE_IMPORT.findall(source.read_bytes()):
        target = _ENGINE.joinpath(*dotted.decode().split("."))
        paths += target.rglob("*.py") if target.is_dir() else [target.with_suffix(".py")]
    return paths
