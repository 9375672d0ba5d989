"""What `publish` keeps between runs. A value that is damaged or out of date reads as missing."""

import sqlite3
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from puzzlemill.pipeline.runtime.fingerprint import fingerprint

_CHECKSUM_BYTES = 4


class Cache:
    """Values by key. Each is kept with its `basis`, a digest of what it was worked out from, and
    is given back only for the same basis and the same version of puzzlemill.

    A key holds one value, so the file grows with the boards and not with the changes to them. A
    file that cannot be used costs time, and is never an error.
    """

    def __init__(self, path: Path | None) -> None:
        self._path, self._program = path, fingerprint()
        self._database: sqlite3.Connection | None = None
        self._may_start_afresh = True

    def get(self, key: str, basis: str, kind: Any) -> Any:
        rows = self._run("SELECT value FROM kept WHERE key = ?", (_bytes(key),))
        if rows and isinstance(stored := rows[0][0], bytes):
            checksum, body = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            heading = self._heading(basis)
            if checksum != _checksum(key, body):
                self._discard()  # damage is seldom in one place alone
            elif body.startswith(heading):
                return msgspec.msgpack.decode(body.removeprefix(heading), type=kind)
        return None

    def put(self, values: Mapping[str, tuple[str, object]]) -> None:
        """Keep a basis and a value under each key."""
        self._run("BEGIN")
        for key, (basis, value) in values.items():
            body = self._heading(basis) + msgspec.msgpack.encode(value)
            self._run("REPLACE INTO kept VALUES (?, ?)", (_bytes(key), _checksum(key, body) + body))
        if self._database and self._database.in_transaction:
            self._run("COMMIT")

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _heading(self, basis: str) -> bytes:
        return f"{self._program} {basis}\n".encode()

    def _run(self, statement: str, values: tuple[bytes, ...] = ()) -> list[Any]:
        if self._path is None:
            return []
        try:
            self._database = self._database or _connect(self._path)
            return self._database.execute(statement, values).fetchall()
        except (sqlite3.Error, OSError, UnicodeError):
            self._discard()
            return []

    def _discard(self) -> None:
        """Start a new file, or the second time do without one."""
        self.close()
        if self._path and self._may_start_afresh:
            self._may_start_afresh = False
            with suppress(OSError):
                self._path.unlink()
        else:
            self._path = None


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=30, isolation_level=None)
    try:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE IF NOT EXISTS kept (key BLOB PRIMARY KEY, value BLOB)")
    except BaseException:
        database.close()
        raise
    return database


def _bytes(key: str) -> bytes:
    """A key may hold a file's name, which need not be valid text."""
    return key.encode(errors="backslashreplace")


def _checksum(key: str, body: bytes) -> bytes:
    return zlib.crc32(body, zlib.crc32(_bytes(key))).to_bytes(_CHECKSUM_BYTES)
