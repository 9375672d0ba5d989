"""Asking after files, and writing them so that a reader, or a crash, only meets a whole one."""

import hashlib
import os
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path

from puzzlemill.wordlists.errors import InputError


def status_of(path: Path | str, follow_links: bool = True) -> os.stat_result | None:
    """None if nothing is there. Any other trouble, such as a folder that may not be read, raises.

    The pipeline asks only through this module. `Path.exists`, `glob` and their like take an error
    for absence, and a calendar that cannot be read must not pass for an empty one.
    """
    try:
        return os.stat(path, follow_symlinks=follow_links)  # noqa: PTH116
    except (FileNotFoundError, NotADirectoryError, ValueError):  # the last: no file has such a name
        return None


def stamp_of(path: Path) -> tuple[int, int, int] | None:
    """A value that changes whenever the file does, without reading it. None if it is missing."""
    status = status_of(path)
    return (status.st_ino, status.st_mtime_ns, status.st_size) if status else None


def exists(path: Path) -> bool:
    return status_of(path) is not None


def is_file(path: Path) -> bool:
    return (status := status_of(path)) is not None and stat.S_ISREG(status.st_mode)


def is_folder(path: Path) -> bool:
    return (status := status_of(path)) is not None and stat.S_ISDIR(status.st_mode)


def paths_in(folder: Path, pattern: str = "*") -> list[Path]:
    """What a folder holds, in order of name. A missing folder holds nothing."""
    held = folder.iterdir() if is_folder(folder) else ()
    return sorted(path for path in held if fnmatch(path.name, pattern))


def files_under(folder: Path, pattern: str = "*") -> Iterator[Path]:
    """The files at any depth, where each name on the way fits. No link to a folder is followed."""
    for path in paths_in(folder, pattern):
        if is_file(path):
            yield path
        elif (status := status_of(path, follow_links=False)) and stat.S_ISDIR(status.st_mode):
            yield from files_under(path, pattern)


@contextmanager
def atomic_path(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """Give a temporary path to write, which replaces `path` if the block ends without an error.

    It lies beside `path`, or in a `scratch` folder on the same disk.
    """
    if is_folder(path):
        raise InputError(f"{path} is a folder. Name a file.")
    if exists(path) and not is_file(path):
        yield path  # a pipe or a device is written to, never replaced
        return
    path = path.resolve()  # through a link, to keep the link
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = (scratch or path.parent) / f".{secrets.token_hex(4)}.tmp{path.suffix}"
    try:
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        if exists(path):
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


@contextmanager
def in_turn(lock_path: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Run the block when no other command holds this lock. The lock's file is then removed."""
    from filelock import FileLock, Timeout

    lock_path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(lock_path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):  # filelock notices a lock that was deleted while it waited
            lock_path.unlink()
        lock.release()
