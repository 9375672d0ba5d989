"""Choosing boards to print, and rechecking each under the editor's bans."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from puzzlemill.engine.game import Game
from puzzlemill.engine.records import Json
from puzzlemill.engine.registry import all_games, game_named
from puzzlemill.pipeline.banks.bank import Bank, all_banks
from puzzlemill.pipeline.banks.lookup import find_board
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.recheck import Verdict, recheck
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.errors import InputError

# Digits alone may be a date, so a shortened id needs a letter.
_ID = re.compile(r"[0-9a-f]{16}|(?=.*[a-f])[0-9a-f]{4,15}", re.IGNORECASE)
_BOARD_TEXT = re.compile(r"[a-z]/[a-z]", re.IGNORECASE)


class Puzzle(NamedTuple):
    game: str
    title: str
    details: str
    solved: Json


def names_a_board(typed: str) -> bool:
    return bool(_ID.fullmatch(typed) or _BOARD_TEXT.search(typed))


def scheduled_puzzle(decisions: Decisions, entry: Entry) -> Puzzle:
    verdict = decisions.recheck(entry)
    if verdict.fault:
        raise ShortfallError(
            f"Nothing was printed, since {entry.place} fails its recheck: {verdict.fault} "
            f"To replace it: {decisions.replace_command(entry)}"
        )
    day = f"{entry.date:%A} {entry.date.day} {entry.date:%B %Y}"
    return _puzzle(decisions, verdict, decisions.slot_of(entry).label, day)


def named_puzzle(decisions: Decisions, typed: str, game_name: str | None) -> Puzzle:
    """A board given by its text, or by its id in the calendar or a bank."""
    if _ID.fullmatch(typed):
        entries = [entry for entry in decisions.entries() if entry.id.startswith(typed.lower())]
        if len(entries) == 1:
            return scheduled_puzzle(decisions, entries[0])
        bank, row = find_board(all_banks(decisions.workspace), typed)
        game, board = bank.game, bank.board_of(row)
    else:
        game = game_named(game_name) if game_name else _game_of(typed)
        board = game.parse(typed)
    verdict = recheck(game.name, board, decisions.lexicon(game.name))
    if verdict.fault:
        raise ShortfallError(
            f"Nothing was printed, since {typed} fails its recheck: {verdict.fault}"
        )
    return _puzzle(decisions, verdict, game.title)


def banked_puzzles(
    decisions: Decisions, bank: Bank, skip: int, count: int, note: Callable[[str], None]
) -> list[Puzzle]:
    """The bank's next boards that pass. `note` is told of each one that is passed over."""
    game, lexicon = bank.game, decisions.lexicon(bank.game.name)

    def passing() -> Iterator[Puzzle]:
        for row in bank.rows(skip, columns=["id", "board"]):
            verdict = recheck(game.name, bank.board_of(row), lexicon)
            if fault := "It was rejected." if decisions.rejection(row["id"]) else verdict.fault:
                note(f"Passed over {row['id']}: {fault}")
            else:
                yield _puzzle(decisions, verdict, game.title)

    puzzles = list(islice(passing(), count))
    if not puzzles:
        raise InputError(f"{bank.name} has no board to print after the first {skip:,}.")
    return puzzles


def _puzzle(decisions: Decisions, verdict: Verdict, title: str, day: str | None = None) -> Puzzle:
    row = verdict.row
    game = game_named(row["game"])
    solved = game.solver.solve(row["board"], decisions.lexicon(game.name), game.recipe, {})
    details = [day, f"{row['size']}×{row['size']}", (row["difficulty"] or "").title()]
    return Puzzle(game.name, title, " · ".join(filter(None, details)), solved)


def _game_of(board: str) -> Game:
    games = []
    for game in all_games():
        try:
            game.parse(board)
            games.append(game)
        except InputError:
            continue
    if len(games) != 1:
        trouble = " or ".join(game.title for game in games) or "no game's board as it stands"
        raise InputError(f"{board[:60]} is {trouble}. Say which game with --game.")
    return games[0]
