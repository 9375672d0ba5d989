"""Choosing boards to print, and rechecking each under the editor's bans."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import islice

from puzzlemill.engine.game import Game
from puzzlemill.engine.registry import all_games, game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import Bank, all_banks, bank_paths, open_bank
from puzzlemill.pipeline.banks.lookup import find_board
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
from puzzlemill.pipeline.editorial.files.formats.dates import DATE_ORDERS, typed_days
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.printing.fonts import unprintable
from puzzlemill.pipeline.printing.puzzles import Puzzle, Warn, puzzle_of
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.alphabet import ANY_LETTERS
from puzzlemill.wordlists.errors import InputError

# Digits alone may be a date, so a shortened id needs a letter.
_ID = re.compile(r"[0-9a-f]{16}|(?=.*[a-f])[0-9a-f]{4,15}", re.IGNORECASE)
_BOARD_TEXT = re.compile(r"[^\W\d]/[^\W\d]")
_FEWEST_TILES = 16
"""Text with fewer letters, such as `tommorrow`, is taken for a day unless a game is named."""


def names_a_board(typed: str, game_name: str | None) -> bool:
    """Whether it is an id, or a board in any form that `solve` takes, rather than days."""
    if _ID.fullmatch(typed) or _BOARD_TEXT.search(typed):
        return True
    with suppress(InputError):
        typed_days(typed, date.today(), DATE_ORDERS[0])
        return False
    is_long = sum(map(str.isalpha, typed)) >= _FEWEST_TILES
    return bool(game_name or is_long) and (typed.isalpha() or bool(_games_reading(typed)))


def scheduled_puzzle(decisions: Decisions, entry: Entry, warn: Warn) -> Puzzle:
    verdict = decisions.recheck(entry)
    if not verdict.row:
        raise ShortfallError(
            f"Nothing was printed, since {entry.place} fails its recheck: {verdict.fault} "
            f"To replace it: {decisions.replace_command(entry)}"
        )
    puzzle = puzzle_of(verdict.row, decisions.ruleset_of(entry))
    slot = decisions.slot_of(entry)
    typed = {"name": slot.label, "headline": entry.title, "blurb": entry.blurb}
    # A title on the web may well have an emoji, which is no reason to refuse the puzzle.
    if lacking := "".join(unprintable("".join(typed.values()))):
        warn(f"{entry.place} is printed without {lacking!r}, which the print font lacks.")
    name, headline, blurb = (
        " ".join(text.translate(dict.fromkeys(map(ord, lacking))).split())
        for text in typed.values()
    )
    return puzzle._replace(
        name=name,
        date=entry.date,
        slot=entry.slot,
        headline=headline,
        blurb=blurb,
        mode=slot.mode_title,
    )


def previous_puzzle(decisions: Decisions, puzzle: Puzzle, warn: Warn) -> Puzzle | None:
    """The last one to run in the same slot. `warn` is told why, if there is none to print."""
    if not puzzle.date:
        raise InputError("--yesterday is for days of the calendar, not for other boards.")
    place = Place(puzzle.date, puzzle.slot)
    earlier = [each for each in decisions.calendar if each.slot == place.slot and each < place]
    if not earlier:
        warn(f"{place} has no answers under it, since it is the first in its slot.")
        return None
    entry = decisions.calendar[max(earlier)]
    if fault := decisions.recheck(entry).fault:
        warn(f"{place} has no answers under it, since {entry.place} fails its recheck: {fault}")
        return None
    return scheduled_puzzle(decisions, entry, warn)


def named_puzzle(decisions: Decisions, typed: str, game_name: str | None, warn: Warn) -> Puzzle:
    """A board given by its text, or by its id in the calendar or a bank."""
    if _ID.fullmatch(typed):
        entries = [entry for entry in decisions.entries() if entry.id.startswith(typed.lower())]
        if len(entries) == 1:
            return scheduled_puzzle(decisions, entries[0], warn)
        bank, row = find_board(all_banks(decisions.workspace), typed)
        ruleset, board = decisions.ruleset_of(bank), bank.board_of(row)
    else:
        game = game_named(game_name) if game_name else _game_of(typed)
        ruleset = _foreign_ruleset(decisions, game, typed) or decisions.ruleset(game.name)
        board = ruleset.parse(typed)
    verdict = recheck(board, ruleset)
    if not verdict.row:
        raise ShortfallError(
            f"Nothing was printed, since {typed} fails its recheck: {verdict.fault}"
        )
    return puzzle_of(verdict.row, ruleset)


def _foreign_ruleset(decisions: Decisions, game: Game, typed: str) -> Ruleset | None:
    """A board's text does not give its language, but the calendar or bank that holds it does."""
    board_id = game.board_id(game.parse(typed, ANY_LETTERS))
    for entry in decisions.entries():
        if entry.id == board_id and not (own := decisions.ruleset_of(entry)).alphabet.is_english:
            return own
    for path in bank_paths(decisions.workspace):
        with suppress(InputError):
            if not (bank := open_bank(path)).origin.alphabet.is_english:
                return decisions.ruleset_of(find_board([bank], board_id)[0])
    return None


def banked_puzzles(
    decisions: Decisions, bank: Bank, skip: int, count: int, warn: Warn
) -> list[Puzzle]:
    """The bank's next boards that pass. `warn` is told of each one that is passed over."""
    ruleset = decisions.ruleset_of(bank)

    def passing() -> Iterator[Puzzle]:
        for row in bank.boards(skip):
            verdict = recheck(bank.board_of(row), ruleset)
            if fault := "It was rejected." if decisions.rejection(row.id) else verdict.fault:
                warn(f"Passed over {row.id}: {fault}")
            elif verdict.row:
                yield puzzle_of(verdict.row, ruleset)

    puzzles = list(islice(passing(), count))
    if not puzzles:
        raise InputError(f"{bank.name} has no board to print after the first {skip:,}.")
    return puzzles


def _games_reading(board: str) -> list[Game]:
    games = []
    for game in all_games():
        with suppress(InputError):
            game.parse(board, ANY_LETTERS)
            games.append(game)
    return games


def _game_of(board: str) -> Game:
    games = _games_reading(board)
    if len(games) != 1:
        trouble = " or ".join(game.title for game in games) or "no game's board as it stands"
        raise InputError(f"{board[:60]} is {trouble}. Say which game with --game.")
    return games[0]
