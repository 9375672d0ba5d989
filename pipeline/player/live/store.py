"""Live games on disk. A write returns once it would survive a crash or a power cut."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from puzzlemill.pipeline.player.live import limits
from puzzlemill.pipeline.player.live.limits import RefusalError
from puzzlemill.pipeline.player.live.match import Match
from puzzlemill.wordlists.errors import InputError

Result = TypeVar("Result")

# The exclusive lock keeps a second server out, and goes when this process does. Open games are
# read from memory, so 256 KiB of cache is plenty: more would only fill up with finished ones.
_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA cache_size = -256;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, board TEXT, ended REAL, match BLOB);
CREATE INDEX IF NOT EXISTS games_by_end ON games (ended);
CREATE TABLE IF NOT EXISTS boards (key TEXT PRIMARY KEY, content BLOB);
CREATE TABLE IF NOT EXISTS uptime (one INTEGER PRIMARY KEY, milliseconds INTEGER);
COMMIT;
"""


class Stored(NamedTuple):
    match: Match
    board_file: bytes


class _Write(NamedTuple):
    now: int
    matches: Sequence[Match]
    board_files: Mapping[str, bytes]
    done: asyncio.Future[None]


class Store:
    """One thread does the disk's work, and writes that queue up behind it share a commit."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = path, warn
        self._thread = ThreadPoolExecutor(1, "live-store")
        self._queue: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None
        self._is_failing = False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path, timeout=1, check_same_thread=False)
            self._database.executescript(_SCHEMA)
            row = self._database.execute("SELECT milliseconds FROM uptime").fetchone()
            self.uptime_at_start: int = row[0] if row else 0
            self._open_at_start = self._select("ended IS NULL")
        except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
            raise InputError(_why_not_opened(path, error)) from None

    def take_open_games(self) -> list[Stored]:
        """Those that the last server left unfinished."""
        games, self._open_at_start = self._open_at_start, []
        return games

    async def find(self, game_id: str) -> Stored | None:
        found = await self._run(lambda: self._select("id = ?", game_id))
        return found[0] if found else None

    async def save(
        self, now: int, matches: Sequence[Match] = (), boards: Mapping[str, bytes] | None = None
    ) -> None:
        """Keep all of these or none: the uptime, some games, and the files of new games' boards."""
        write = _Write(now, matches, boards or {}, asyncio.get_running_loop().create_future())
        self._queue.append(write)
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_queue())
        await asyncio.shield(write.done)

    async def clear_old_games(self) -> None:
        await self._run(self._delete_old)

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()

    async def _write_queue(self) -> None:
        while writes := self._queue:
            self._queue = []
            try:
                await self._run(partial(self._commit, writes))
            except RefusalError as error:
                for write in writes:
                    write.done.set_exception(error)
            else:
                for write in writes:
                    write.done.set_result(None)

    async def _run(self, work: Callable[[], Result]) -> Result:
        try:
            result = await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, msgspec.DecodeError) as error:
            if not self._is_failing:
                self._warn(f"Cannot use {self._path}: {error}. Moves are refused until it works.")
            self._is_failing = True
            raise RefusalError("not-stored", "The server cannot store games just now.") from None
        self._is_failing = False
        return result

    def _commit(self, writes: Sequence[_Write]) -> None:
        with self._database as database:
            for write in writes:
                files = write.board_files.items()
                database.executemany("INSERT OR IGNORE INTO boards VALUES (?, ?)", files)
                rows = map(_row_of, write.matches)
                database.executemany("REPLACE INTO games VALUES (?, ?, ?, ?)", rows)
            database.execute("REPLACE INTO uptime VALUES (1, ?)", (max(w.now for w in writes),))

    def _select(self, condition: str, *values: str) -> list[Stored]:
        query = f"SELECT match, content FROM games JOIN boards ON board = key WHERE {condition}"
        rows = self._database.execute(query, values)
        return [Stored(msgspec.json.decode(match, type=Match), file) for match, file in rows]

    def _delete_old(self) -> None:
        newest = "SELECT id FROM games WHERE ended > ? ORDER BY ended DESC LIMIT ?"
        with self._database as database:
            database.execute(
                f"DELETE FROM games WHERE ended IS NOT NULL AND id NOT IN ({newest})",
                (time.time() - limits.FINISHED_GAME_SECONDS, limits.FINISHED_GAMES),
            )
            database.execute("DELETE FROM boards WHERE key NOT IN (SELECT board FROM games)")


def _row_of(match: Match) -> tuple[str, str, float | None, bytes]:
    ended = time.time() if match.outcome else None
    return match.id, match.board_key, ended, msgspec.json.encode(match)


def _why_not_opened(path: Path, error: Exception) -> str:
    kind = getattr(error, "sqlite_errorname", "")
    if kind == "SQLITE_BUSY":
        return f"Another `serve --live` is using {path}. Stop it, or use another --dir."
    if kind in ("SQLITE_NOTADB", "SQLITE_CORRUPT") or isinstance(error, msgspec.DecodeError):
        return f"{path} is damaged. Delete it to start again with no live games."
    return f"Cannot keep live games in {path}: {error}."
