"""Writing files so that a reader, or a crash, only ever meets a whole one."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from puzzlemill.wordlists.errors import InputError


@contextmanager
def atomic_path(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """Give a temporary path to write, which replaces `path` if the block ends without an error.

    It lies beside `path`, or in a `scratch` folder on the same disk.
    """
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    if path.exists() and not path.is_file():
        yield path  # a pipe or a device is written to, never replaced
        return
    path = path.resolve()  # through a link, to keep the link
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = (scratch or path.parent) / f".{secrets.token_hex(4)}.tmp{path.suffix}"
    try:
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            temporary.chmod(path.stat().st_mode)
        temporary.replace(path)
    except OSError as error:
        if str(error.filename) == str(temporary) or (error.errno and not error.filename):
            error.filename = str(path)  # the temporary's name would mean nothing to a user
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 atomically, with the same line ends on every system."""
    with atomic_path(path) as temporary:
        temporary.write_bytes(text.encode())


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
