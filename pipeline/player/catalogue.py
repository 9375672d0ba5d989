"""What players may have: the days that are out, and the practice boards."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct, field

from puzzlemill.engine.records import Json
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.banks.lookup import find_board
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.files.notes import REJECTED
from puzzlemill.pipeline.player.practice import Listing, PracticeSet, play_data
from puzzlemill.wordlists.errors import InputError

_ID = re.compile(r"[0-9a-f]{16}")


class Index(Struct, frozen=True, rename={"practice": "shelves"}):
    """What the site has on offer. `days` has each released day's slots."""

    timezone: str = "UTC"
    daily: bool = False
    days: dict[str, list[str]] = field(default_factory=dict)
    practice: list[Listing] = field(default_factory=list)


class Daily(Struct, frozen=True, kw_only=True):
    """One of a day's boards."""

    slot: str
    title: str
    kind: str
    game: str
    board: str
    size: int
    difficulty: str | None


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
        sets = (PracticeSet(bank, decisions, practice) for bank in banks)
        self.practice_sets = sorted((each for each in sets if each.count), key=lambda s: s.rank)
        self._by_name = {each.bank.name: each for each in self.practice_sets}
        rejected = {note.id for note in decisions.notes if note.action == REJECTED}
        self._not_for_practice = rejected | {entry.id for entry in decisions.calendar.values()}
        # The boards of the pages read so far, which saves searching the banks for them.
        self._seen: dict[str, tuple[PracticeSet, str]] = {}

    def index(self) -> Index:
        return Index(
            timezone=self._decisions.settings.timezone,
            daily=bool(self._decisions.calendar),
            days={day: [entry.slot for entry in entries] for day, entries in self._days.items()},
            practice=[each.listing() for each in self.practice_sets],
        )

    def day(self, date: str) -> list[Daily] | None:
        """The day's boards that pass their recheck."""
        if date not in self._days:
            return None
        verdicts = ((entry, self._decisions.recheck(entry)) for entry in self._days[date])
        return [
            Daily(
                slot=entry.slot,
                title=self._decisions.slot_of(entry).label,
                kind=verdict.kind,
                game=row.game,
                board=row.board,
                size=row.size,
                difficulty=row.difficulty,
            )
            for entry, verdict in verdicts
            if (row := verdict.row)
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
        row = self._decisions.recheck(entry).row
        return play_data(row, self._decisions.ruleset_of(entry)) if row else None

    def _search(self, game: str, board_id: str) -> tuple[PracticeSet, str] | None:
        banks = [each.bank for each in self.practice_sets if each.order.game == game]
        with suppress(InputError):
            bank, row = find_board(banks, board_id)
            return self._by_name[bank.name], row.board
        return None
