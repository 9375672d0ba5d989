"""Telling whether work that was done before would come out the same again."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from puzzlemill import engine, pipeline, wordlists
from puzzlemill.pipeline.runtime.files import file_digest, files_under, is_file


def fingerprint(paths: Iterable[Path] = ()) -> str:
    """A digest of puzzlemill's own code and data, and of these files and folders."""
    return hashlib.sha256((_program() + _listing(paths)).encode(errors="replace")).hexdigest()


@cache
def _program() -> str:
    return _listing(Path(package.__path__[0]) for package in (engine, pipeline, wordlists))


def _listing(paths: Iterable[Path]) -> str:
    files = (file for path in paths for file in ([path] if is_file(path) else files_under(path)))
    return "".join(f"{file.name} {file_digest(file)}\n" for file in files if file.suffix != ".pyc")
