"""The rows of an unfinished search, kept on disk so that the same command can carry on."""

import time
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from puzzlemill.pipeline.banks.bank import Bank, open_bank
from puzzlemill.pipeline.banks.columns import spelled
from puzzlemill.pipeline.banks.origin import Origin, digest
from puzzlemill.pipeline.banks.parquet import write_parquet
from puzzlemill.pipeline.banks.search import Search
from puzzlemill.pipeline.runtime.files import paths_in
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

SECONDS_BETWEEN_SAVES = 5.0
_MAX_UNSAVED_BYTES = 16 * 2**20
_RECORD = "candidates", "rejections", "first_row"


class Checkpoint:
    """A search's rows so far: a chain of saved parts, then the rows that are still in memory.

    A part is a small bank that also records its `first_row`. Few parts are ever read, so they are
    written quickly, with no digest and their words not yet spelled. A finished bank of the same
    origin is simply the first link, which is how a bank is extended. Links may overlap.
    """

    def __init__(self, folder: Path, origin: Origin, search: Search) -> None:
        self._folder, self._origin, self._search = folder, origin, search
        self._prefix = origin.key
        self._chain: list[tuple[Bank, int]] = []  # each part, and how many of its rows to skip
        self._unsaved: list[pa.Table] = []
        self._record = search.record
        self._saved_rows = 0
        self._saved_at = time.monotonic()

    def resume(self, bank: Bank | None, count: int) -> None:
        """Move the search on as far as the bank and the saved parts go, short of `count`."""
        for leftover in paths_in(self._folder, ".*.tmp*"):
            leftover.unlink()
        for path in self._paths():
            if not _is_sound(path, self._search.lexicon):
                path.unlink()  # it is only work to do again
        for part in sorted([*self._parts(), *filter(None, [bank])], key=lambda p: p.candidates):
            skip = self._search.count - _first_row(part)
            # A part that reaches `count` holds rejections from beyond the last board wanted.
            if 0 <= skip <= part.count and _end_row(part) < count:
                for table in part.tables(skip, columns=["id", "candidate"]):
                    self._search.recall(table)
                self._search.resume_at(part.candidates, part.rejections)
                self._chain.append((part, skip))
        self._saved_rows, self._record = self._search.count, self._search.record

    def add(self, table: pa.Table) -> None:
        # One assignment, so that after Ctrl-C the record still describes the rows.
        self._unsaved, self._record = [*self._unsaved, table], self._search.record
        is_due = time.monotonic() - self._saved_at >= SECONDS_BETWEEN_SAVES
        if is_due or sum(held.nbytes for held in self._unsaved) >= _MAX_UNSAVED_BYTES:
            self.save()

    def save(self) -> None:
        tables, self._unsaved = self._unsaved, []
        if tables:
            path = self._folder / f"{self._prefix}-{self._record['candidates']}.part"
            record = {**self._record, "first_row": self._saved_rows}
            metadata = {"kind": "bank", **self._origin.to_json(), **record, "check": digest(record)}
            write_parquet(path, tables[0].schema, tables, lambda: metadata, quickly=True)
            part = open_bank(path)
            self._chain.append((part, 0))
            self._saved_rows += part.count
        self._saved_at = time.monotonic()

    def tables(self) -> Iterator[pa.Table]:
        lexicon = self._search.lexicon
        for part, skip in self._chain:
            yield from part.tables(skip, numbered_in=lexicon)
        for table in self._unsaved:
            yield spelled(table, lexicon)

    def clear(self) -> None:
        """Delete the parts that the finished bank holds. A longer run's later parts stay."""
        for part in self._parts():
            if part.candidates <= self._search.candidates:
                part.path.unlink()

    def _paths(self) -> list[Path]:
        return paths_in(self._folder, f"{self._prefix}-*.part")

    def _parts(self) -> Iterator[Bank]:
        return map(open_bank, self._paths())


def _is_sound(path: Path, lexicon: Lexicon) -> bool:
    """Parquet checks its pages as they are read, but not the footer, which `check` covers."""
    try:
        part = open_bank(path)
        record = {name: part.metadata.get(name) for name in _RECORD}
        tables = part.tables(numbered_in=lexicon)
        rows = sum(len(table) for table in tables if table.schema == part.schema)
    except InputError:
        return False
    return rows == part.count and part.metadata.get("check") in (None, digest(record))


def _first_row(part: Bank) -> int:
    return int(part.metadata.get("first_row", 0))


def _end_row(part: Bank) -> int:
    return _first_row(part) + part.count
