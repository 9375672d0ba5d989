"""What players may have: the days that are out, and the practice boards."""

import re
from collections.abc import Sequence
from contextlib import suppress

from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Json
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.banks.lookup import find_board
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.files.notes import REJECTED
from puzzlemill.pipeline.player.practice import PracticeSet, play_data
from puzzlemill.wordlists.errors import InputError

_ID = re.compile(r"[0-9a-f]{16}")


class Catalogue:
    """Each method gives one JSON file of the site, or None if there is no such file.

    `released` are the calendar's entries that players may see. Every other board on the calendar
    is secret, even if a bank holds it too. Making a catalogue reads no board from any bank.
    """

    def __init__(
        self,
        decisions: Decisions,
        released: Sequence[Entry],
        banks: Sequence[Bank],
        practice: int | None = None,
    ) -> None:
        self._decisions = decisions
        self._released = {entry.id: entry for entry in released}
        self._days: dict[str, list[Entry]] = {}
        for entry in released:
            self._days.setdefault(entry.date.isoformat(), []).append(entry)
        practice_sets = (PracticeSet(bank, decisions, practice) for bank in banks)
        self.practice_sets = sorted(
            (practice_set for practice_set in practice_sets if practice_set.count),
            key=lambda s: s.rank,
        )
        self._by_name = {
            practice_set.bank.name: practice_set for practice_set in self.practice_sets
        }
        rejected = {note.id for note in decisions.notes if note.action == REJECTED}
        self._not_for_practice = rejected | {entry.id for entry in decisions.calendar.values()}
        # The boards of the pages read so far, which saves searching the banks for them.
        self._seen: dict[str, tuple[PracticeSet, str]] = {}

    def index(self) -> Json:
        return {
            "timezone": self._decisions.settings.timezone,
            "daily": bool(self._decisions.calendar),
            "days": {day: [entry.slot for entry in entries] for day, entries in self._days.items()},
            "shelves": [practice_set.listing() for practice_set in self.practice_sets],
        }

    def day(self, date: str) -> list[Json] | None:
        """The day's boards that pass their recheck."""
        if date not in self._days:
            return None
        verdicts = ((entry, self._decisions.recheck(entry)) for entry in self._days[date])
        return [
            {
                "slot": entry.slot,
                "title": self._decisions.slot_of(entry).label,
                "kind": _kind(verdict.order, verdict.row["difficulty"]),
                **{key: verdict.row[key] for key in ("game", "board", "size", "difficulty")},
            }
            for entry, verdict in verdicts
            if verdict.order
        ]

    def practice_page(self, name: str, number: int) -> list[str] | None:
        """The page's boards that pass their recheck and are not on the calendar."""
        practice_set = self._by_name.get(name)
        if practice_set is None or number >= practice_set.pages:
            return None
        boards = []
        for board_id, board in practice_set.page(number).items():
            if board_id not in self._not_for_practice and practice_set.play(board):
                self._seen[board_id] = practice_set, board
                boards.append(board)
        return boards

    def board(self, game: str, text: str) -> Json | None:
        """A board by its text, turned any way, or by its id."""
        try:
            rules = game_named(game)
            board_id = text if _ID.fullmatch(text) else rules.board_id(rules.parse(text))
        except InputError:
            return None
        if (entry := self._released.get(board_id)) and entry.game == game:
            return self._daily_board(entry)
        if board_id in self._not_for_practice:
            return None
        found = self._seen.get(board_id) or self._search(game, board_id)
        return found[0].play(found[1]) if found else None

    def _daily_board(self, entry: Entry) -> Json | None:
        verdict = self._decisions.recheck(entry)
        if verdict.fault:
            return None
        lexicon, recipe = self._decisions.lexicon(entry.game), game_named(entry.game).recipe
        return play_data(entry.game, entry.board, verdict.row["difficulty"], lexicon, recipe)

    def _search(self, game: str, board_id: str) -> tuple[PracticeSet, str] | None:
        banks = [
            practice_set.bank
            for practice_set in self.practice_sets
            if practice_set.order.game == game
        ]
        with suppress(InputError):
            bank, row = find_board(banks, board_id)
            return self._by_name[bank.name], row["board"]
        return None


def _kind(order: Order, difficulty: str | None) -> str:
    """Such as `hard`, or `win in 2` for a board with no grade."""
    options = (f"{name} {value}".replace("_", " ") for name, value in order.options.items())
    return difficulty or ", ".join(options)
