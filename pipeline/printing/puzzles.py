"""Choosing boards to print, and rechecking each under the editor's bans."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import NamedTuple

from puzzlemill.engine.game import Game
from puzzlemill.engine.records import Row, Solved
from puzzlemill.engine.registry import all_games, game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import Bank, all_banks
from puzzlemill.pipeline.banks.lookup import find_board
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.files.formats.dates import DATE_ORDERS, typed_days
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.errors import InputError

# Digits alone may be a date, so a shortened id needs a letter.
_ID = re.compile(r"[0-9a-f]{16}|(?=.*[a-f])[0-9a-f]{4,15}", re.IGNORECASE)
_BOARD_TEXT = re.compile(r"[a-z]/[a-z]", re.IGNORECASE)
_FEWEST_TILES = 16
"""Fewer letters, as in `yesterday`, are days unless a game is named."""


class Puzzle(NamedTuple):
    game: str
    title: str
    details: str
    solved: Solved


def names_a_board(typed: str, game_name: str | None) -> bool:
    """Whether it is an id, or a board in any form that `solve` takes, rather than days."""
    if _ID.fullmatch(typed) or _BOARD_TEXT.search(typed):
        return True
    with suppress(InputError):
        typed_days(typed, date.today(), DATE_ORDERS[0])
        return False
    is_long = sum(map(str.isalpha, typed)) >= _FEWEST_TILES
    return bool(game_name or is_long) and (typed.isalpha() or bool(_games_reading(typed)))


def scheduled_puzzle(decisions: Decisions, entry: Entry) -> Puzzle:
    verdict = decisions.recheck(entry)
    if not verdict.row:
        raise ShortfallError(
            f"Nothing was printed, since {entry.place} fails its recheck: {verdict.fault} "
            f"To replace it: {decisions.replace_command(entry)}"
        )
    day = f"{entry.date:%A} {entry.date.day} {entry.date:%B %Y}"
    return _puzzle(verdict.row, decisions.ruleset_of(entry), decisions.slot_of(entry).label, day)


def named_puzzle(decisions: Decisions, typed: str, game_name: str | None) -> Puzzle:
    """A board given by its text, or by its id in the calendar or a bank."""
    if _ID.fullmatch(typed):
        entries = [entry for entry in decisions.entries() if entry.id.startswith(typed.lower())]
        if len(entries) == 1:
            return scheduled_puzzle(decisions, entries[0])
        bank, row = find_board(all_banks(decisions.workspace), typed)
        ruleset, board = decisions.ruleset_of(bank), bank.board_of(row)
    else:
        game = game_named(game_name) if game_name else _game_of(typed)
        ruleset, board = decisions.ruleset(game.name), game.parse(typed)
    verdict = recheck(board, ruleset)
    if not verdict.row:
        raise ShortfallError(
            f"Nothing was printed, since {typed} fails its recheck: {verdict.fault}"
        )
    return _puzzle(verdict.row, ruleset, ruleset.game.title)


def banked_puzzles(
    decisions: Decisions, bank: Bank, skip: int, count: int, note: Callable[[str], None]
) -> list[Puzzle]:
    """The bank's next boards that pass. `note` is told of each one that is passed over."""
    ruleset = decisions.ruleset_of(bank)

    def passing() -> Iterator[Puzzle]:
        for row in bank.boards(skip):
            verdict = recheck(bank.board_of(row), ruleset)
            if fault := "It was rejected." if decisions.rejection(row.id) else verdict.fault:
                note(f"Passed over {row.id}: {fault}")
            elif verdict.row:
                yield _puzzle(verdict.row, ruleset, ruleset.game.title)

    puzzles = list(islice(passing(), count))
    if not puzzles:
        raise InputError(f"{bank.name} has no board to print after the first {skip:,}.")
    return puzzles


def _puzzle(row: Row, ruleset: Ruleset, title: str, day: str | None = None) -> Puzzle:
    details = [day, f"{row.size}×{row.size}", (row.difficulty or "").title()]
    return Puzzle(row.game, title, " · ".join(filter(None, details)), ruleset.solve(row.board))


def _games_reading(board: str) -> list[Game]:
    games = []
    for game in all_games():
        with suppress(InputError):
            game.parse(board)
            games.append(game)
    return games


def _game_of(board: str) -> Game:
    games = _games_reading(board)
    if len(games) != 1:
        trouble = " or ".join(game.title for game in games) or "no game's board as it stands"
        raise InputError(f"{board[:60]} is {trouble}. Say which game with --game.")
    return games[0]
