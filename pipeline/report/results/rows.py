"""The rows of some files as one table, with each player reduced to a number as they are read."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import polars as pl

from puzzlemill.pipeline.report.results.boards import Board, named_board
from puzzlemill.pipeline.report.results.files import Cells, read_rows
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import counted

_PLACES_NAMED = 10
_CLOCK = re.compile(r"(?:(\d+):(?=[0-5]\d:))?(\d+):([0-5]\d(?:[.,]\d+)?)")
_NUMBER = re.compile(r"(\d{1,3}(?:[, ]\d{3})+|\d+)(?:[.,](\d+))?(?: ?s)?")
_FINISHED = {
    **dict.fromkeys(("", "true", "yes", "y", "1", "1.0"), True),
    **dict.fromkeys(("false", "no", "n", "0", "0.0"), False),
}


class Place(NamedTuple):
    """`file` counts from 0, in the order given."""

    file: int
    number: int


@dataclass
class Skipped:
    """The rows that were left out for one reason, and where the first few are."""

    count: int = 0
    places: list[Place] = field(default_factory=list)

    def add(self, places: Sequence[Place], count: int = 1) -> None:
        self.count += count
        self.places += places[: _PLACES_NAMED - len(self.places)]


class _Play(NamedTuple):
    file: int
    number: int
    player: int
    mode: int
    spelling: int
    seconds: float | None
    score: float | None
    finished: bool
    hints: float | None
    as_hours: bool
    is_abandoned: bool = False


_SCHEMA = {
    name: {int: pl.Int32, bool: pl.Boolean}.get(kind, pl.Float64)
    for name, kind in _Play.__annotations__.items()
}


class PlayRows:
    """`table` has a row for each play that could be read, with the columns of `_Play`.

    A row's `spelling` is a place in `named`, which has a board for each way that one was written.
    """

    def __init__(self, paths: Sequence[Path]) -> None:
        self.units: list[str] = []
        """For each file, what its rows are called: `line` or `record`."""
        self.skipped: dict[str, Skipped] = defaultdict(Skipped)
        self.notes: list[str] = []
        self.other_events = 0
        self.named: list[Board] = []
        self._players: dict[str, int] = {}
        self._modes: dict[str, int] = {}
        self._spellings: dict[tuple[str, str], int | str] = {}
        self._open: dict[tuple[str, str], _Play | None] = {}
        read = [self._read(file, path) for file, path in enumerate(paths)]
        abandoned = pl.DataFrame(list(filter(None, self._open.values())), _SCHEMA, orient="row")
        self.table = self._without_swaps(pl.concat([*read, abandoned]))

    def _read(self, file: int, path: Path) -> pl.DataFrame:
        unit, rows = read_rows(path)
        self.units.append(unit)
        parts, plays = [], []
        for number, cells in rows:
            if cells and cells.is_other_event:
                self.other_events += 1
                self._follow(file, number, cells)
            else:
                try:
                    plays.append(self._play(file, number, cells))
                    if cells and self._open:
                        self._open.pop((cells.player, cells.board), None)
                except InputError as reason:
                    self.skipped[str(reason)].add([Place(file, number)])
            if len(plays) == 100_000:
                parts.append(pl.DataFrame(plays, _SCHEMA, orient="row"))
                plays = []
        table = pl.concat([*parts, pl.DataFrame(plays, _SCHEMA, orient="row")])
        return self._with_minutes_restored(table, file)

    def _follow(self, file: int, number: int, cells: Cells) -> None:
        """A reader who walks away sends no `complete`, so the furthest `progress` is kept.

        None marks a board that was already finished when it was opened: its moves are a replay.
        """
        key = cells.player, cells.board
        if cells.type == "load" and cells.finished.lower() in ("true", "1"):
            self._open[key] = None
        elif cells.type == "progress" and (seconds := _seconds(cells.seconds)):
            last = self._open.get(key)
            if key not in self._open or (last and seconds > (last.seconds or 0)):
                with suppress(InputError):
                    play = self._play(file, number, cells)
                    self._open[key] = play._replace(finished=False, is_abandoned=True)

    def _play(self, file: int, number: int, cells: Cells | None) -> _Play:
        if cells is None:
            raise InputError("the row is damaged, or has more cells than the header")
        if not (cells.player and cells.board):
            raise InputError(f"there is no {'board' if cells.player else 'player'}")
        if (finished := _FINISHED.get(cells.finished.lower())) is None:
            raise InputError("`finished` is neither yes nor no")
        spelling = self._spelling(cells.board, cells.game)
        player = self._players.setdefault(cells.player, len(self._players))
        seconds, score, hints = _seconds(cells.seconds), _number(cells.score), _number(cells.hints)
        as_hours = cells.seconds.count(":") == 2
        mode = self._modes.setdefault(cells.mode, len(self._modes))
        return _Play(
            file, number, player, mode, spelling, seconds, score, finished, hints, as_hours
        )

    def _spelling(self, cell: str, game: str) -> int:
        """A place in `named`. Each spelling is read once, and a bad one keeps its reason."""
        if (found := self._spellings.get((cell, game))) is None:
            try:
                self.named.append(named_board(cell, game))
                found = len(self.named) - 1
            except InputError as reason:
                found = str(reason)
            self._spellings[cell, game] = found
        if isinstance(found, str):
            raise InputError(found)
        return found

    def _with_minutes_restored(self, table: pl.DataFrame, file: int) -> pl.DataFrame:
        """A spreadsheet takes 25:30 for hours and minutes, and saves it as 25:30:00."""
        long = table.filter("as_hours")["seconds"].drop_nulls()
        if not len(long) or (long % 60 > 0).any():
            return table
        self.notes.append(
            f"In file {file + 1}, every h:mm:ss time ends in :00, as when a spreadsheet takes "
            f"m:ss for hours and minutes, so they were read as m:ss ({counted(len(long), 'row')})."
        )
        return table.with_columns(
            seconds=pl.col("seconds") / pl.when("as_hours").then(60).otherwise(1)
        )

    def _without_swaps(self, rows: pl.DataFrame) -> pl.DataFrame:
        """A player's id can pass for a board, and would then be written out as one.

        Text that is found in both columns belongs to the one that has it more often.
        """
        as_player = dict(rows["player"].value_counts().rows())
        as_board = dict(rows["spelling"].value_counts().rows())
        in_both = defaultdict(list)
        for (text, _), spelling in self._spellings.items():
            if isinstance(spelling, int) and text in self._players:
                in_both[self._players[text]].append(spelling)
        players, spellings = [], []
        for player, same in in_both.items():
            if sum(as_board.get(each, 0) for each in same) > as_player.get(player, 0):
                players.append(player)
            else:
                spellings += same
        is_swapped = pl.col("player").is_in(players) | pl.col("spelling").is_in(spellings)
        return self.skip(rows, is_swapped, "the player or the board is in the other's column")

    def skip(self, rows: pl.DataFrame, is_faulty: pl.Expr, reason: str) -> pl.DataFrame:
        """The rows without the faulty ones, which are recorded in `skipped`."""
        if not len(faulty := rows.filter(is_faulty)):
            return rows
        first = faulty.head(_PLACES_NAMED).select(Place._fields).rows()
        self.skipped[reason].add([Place(*place) for place in first], len(faulty))
        return rows.filter(~is_faulty)


@lru_cache(maxsize=65_536)
def _number(text: str) -> float | None:
    """With a decimal point or comma. Three digits after a comma are thousands."""
    if not (found := _NUMBER.fullmatch(text)) or len(text) > 40:
        return None
    return float(f"{re.sub('[, ]', '', found[1])}.{found[2] or 0}")


@lru_cache(maxsize=65_536)
def _seconds(text: str) -> float | None:
    if len(text) > 40 or not (clock := _CLOCK.fullmatch(text)):
        return _number(text)
    return 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3].replace(",", "."))
