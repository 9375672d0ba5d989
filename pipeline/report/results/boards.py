"""Which board a cell names, and how we graded it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
import polars as pl

from puzzlemill.engine.game import Game
from puzzlemill.engine.records import Row
from puzzlemill.engine.registry import GAME_NAMES, all_games, game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import all_banks
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.recheck import regrade
from puzzlemill.pipeline.report.statistics.measures import collect
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.alphabet import ANY_LETTERS
from puzzlemill.wordlists.errors import InputError

_ID = re.compile(r"[0-9a-f]{16}")
_MANGLED_ID = re.compile(r"\d([.,]\d+)?e\+\d+")
_LONGEST_BOARD = 1000


class Board(NamedTuple):
    """`game` and `text` are empty if nothing tells them."""

    game: str
    id: str
    text: str


@dataclass(frozen=True)
class Graded:
    row: Row
    ruleset: Ruleset

    @property
    def effort(self) -> float | None:
        return self.ruleset.game.presenter.effort(self.row)


def named_board(cell: str, game: str) -> Board:
    """Raises `InputError` with a reason that repeats neither cell, which could hold a player."""
    games = [each for each in all_games() if game.lower() in ("", each.name, each.title.lower())]
    if not games:
        raise InputError(f"the game is none of {', '.join(GAME_NAMES)}")
    if _ID.fullmatch(board_id := cell.lower().lstrip("'=").strip('"')):
        return Board(games[0].name if game else "", board_id, "")
    if _MANGLED_ID.fullmatch(board_id):
        raise InputError("a spreadsheet has turned the id into a number; format the column as text")
    readings = list(_readings(cell, games)) if len(cell) <= _LONGEST_BOARD else []
    if not readings:
        raise InputError("the board is neither board text nor a 16-digit id")
    return readings[0]


def _readings(cell: str, games: list[Game]) -> Iterator[Board]:
    """A square of letters fits two games, so one that is played at its size comes first."""
    texts = {}
    for game in games:
        with suppress(InputError):
            texts[game] = game.parse(cell, ANY_LETTERS)

    def is_unusual(game: Game) -> bool:
        size = texts[game].count("/") + 1
        return all(order.size != size for order, _ in game.generator.standard_banks)

    for game in sorted(texts, key=is_unusual):
        yield Board(game.name, game.board_id(texts[game]), texts[game])


class KnownBoards:
    """What the workspace's calendar and banks say of some boards."""

    def __init__(self, workspace: Workspace, ids: set[str]) -> None:
        self._workspace, self._ids = workspace, ids

    @cached_property
    def _decisions(self) -> Decisions:
        return Decisions(self._workspace)

    @cached_property
    def _scheduled(self) -> dict[str, Entry]:
        entries = self._decisions.entries()
        return {game_named(entry.game).board_id(entry.board): entry for entry in entries}

    @cached_property
    def _rows(self) -> dict[str, Graded]:
        """A standard bank's row wins over an experiment's."""
        found = {}
        banks = all_banks(self._workspace)
        for bank in sorted(banks, key=lambda bank: not bank.origin.custom_recipe):
            rows = collect(bank, bank.scan().filter(pl.col("id").is_in(list(self._ids))))
            for row in rows.iter_rows(named=True):
                found[row["id"]] = Graded(msgspec.convert(row, bank.game.row_type), bank.ruleset)
        return found

    def completed(self, board: Board) -> Board:
        """With its game and text, if an id is all that was given."""
        if board.text:
            return board
        if entry := self._scheduled.get(board.id):
            return Board(entry.game, board.id, entry.board)
        if banked := self._rows.get(board.id):
            return Board(banked.row.game, board.id, banked.row.board)
        return board

    def graded(self, board: Board) -> Graded | None:
        """Under the words that it was played with, as far as those are known."""
        banked = self._rows.get(board.id)
        if banked and banked.effort is not None:
            return banked
        if not board.text:
            return None
        if entry := self._scheduled.get(board.id):
            ruleset = self._decisions.ruleset_of(entry)
        else:
            ruleset = banked.ruleset if banked else Ruleset.standard(board.game)
        row = regrade(board.text, ruleset).row
        return Graded(row, ruleset) if row else None
