"""What players may have: the days that are out, and the practice boards."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import Bank, Banked
from puzzlemill.pipeline.banks.lookup import find_board
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.editorial.files.notes import REJECTED
from puzzlemill.pipeline.editorial.files.settings.site import Site
from puzzlemill.pipeline.player.practice import Listing, PracticeSet, choose_boards
from puzzlemill.pipeline.player.rechecks import Case, Passed, Rechecks, board_path
from puzzlemill.wordlists.alphabet import ANY_LETTERS
from puzzlemill.wordlists.errors import InputError

FEED_FORMAT = 1
"""Goes up only if a field of the site's JSON is removed, or changes its type or meaning."""
_ID = re.compile(r"[0-9a-f]{16}")


class Index(Struct, frozen=True, rename={"practice": "shelves"}):
    """What the site has on offer. `days` has each released day's slots."""

    format: int
    name: str
    lookup: str
    timezone: str
    daily: bool
    days: dict[str, list[str]]
    practice: list[Listing]
    titled: list[str] = []
    """The days on which a board has a title or a blurb."""


EMPTY_INDEX = Index(FEED_FORMAT, Site().name, Site().lookup, "UTC", False, {}, [])


class Daily(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One of a day's boards. `title` is its slot's, and `headline` is its own."""

    slot: str
    title: str
    kind: str
    game: str
    board: str
    file: str
    size: int
    difficulty: str | None
    mode: str = ""
    headline: str = ""
    blurb: str = ""


def rejected_ids(decisions: Decisions) -> set[str]:
    return {note.id for note in decisions.notes if note.action == REJECTED}


def reserved_ids(decisions: Decisions) -> set[str]:
    """The boards that are never dealt for practice."""
    return rejected_ids(decisions) | {entry.id for entry in decisions.calendar.values()}


class Catalogue:
    """`index`, `day`, `practice_page` and `board` each give a file of the site, or None.

    `released` are the calendar's entries that players may see. Every other board on the calendar
    is secret, even if a bank holds it too. Making a catalogue reads no board from any bank.
    """

    def __init__(
        self,
        decisions: Decisions,
        released: Sequence[Entry],
        banks: Sequence[Bank],
        rechecks: Rechecks,
    ) -> None:
        self.rechecks = rechecks
        self._decisions = decisions
        self._release(released)
        self._rejected, reserved = rejected_ids(decisions), reserved_ids(decisions)
        playable = (bank for bank in banks if bank.origin.lists.screen != "none")
        sets = (PracticeSet(bank, decisions, reserved, rechecks) for bank in playable)
        self.practice_sets = sorted(sets, key=lambda each: each.rank)
        self._by_name = {each.bank.name: each for each in self.practice_sets}
        self._rulesets: dict[object, Ruleset] = {}
        # The boards of the pages read so far, which saves searching the banks for them.
        self._seen: dict[str, tuple[PracticeSet, Banked]] = {}

    def settle(self, practice: int) -> list[tuple[Entry, str]]:
        """Recheck ahead of need, so that the index lists only what passes, with so many practice
        boards of each bank. Gives the entries that this drops, with their faults."""
        self.rechecks.ahead([self._case(entry) for entry in self.released])
        failing = {e.place: e for e in self.released if not self._passed(e)}
        self._release([entry for entry in self.released if entry.place not in failing])
        choose_boards(self.practice_sets, practice, self.rechecks)
        return [(entry, self._fault(entry)) for entry in failing.values()]

    def cases(self) -> Iterator[Case]:
        """Every board of a settled catalogue."""
        yield from map(self._case, self.released)
        for each in self.practice_sets:
            yield from map(each.case, each.chosen or ())

    def unlisted_cases(self) -> Iterator[Case]:
        """The boards that a settled catalogue passed over, as a link would open them."""
        for each in self.practice_sets:
            free = (row for row in each.passed_over if not each.is_reserved(row))
            yield from map(each.linked_case, free)

    def index(self) -> Index:
        return Index(
            format=FEED_FORMAT,
            name=self._decisions.settings.site.name,
            lookup=self._decisions.settings.site.lookup,
            timezone=self._decisions.settings.timezone,
            daily=bool(self._decisions.calendar),
            days={day: [entry.slot for entry in entries] for day, entries in self._days.items()},
            titled=list(dict.fromkeys(str(e.date) for e in self.released if e.title or e.blurb)),
            practice=[each.listing() for each in self.practice_sets if each.is_offered],
        )

    def day(self, date: str) -> list[Daily] | None:
        """The day's boards that pass their recheck."""
        if date not in self._days:
            return None
        return [
            Daily(
                slot=entry.slot,
                title=(slot := self._decisions.slot_of(entry)).label,
                kind=slot.mode_title or passed.kind,
                mode=slot.mode,
                game=entry.game,
                board=passed.board,
                file=board_path(entry.game, passed.board),
                size=passed.size,
                difficulty=passed.difficulty,
                headline=entry.title,
                blurb=entry.blurb,
            )
            for entry in self._days[date]
            if (passed := self._passed(entry))
        ]

    def practice_page(self, name: str, number: int) -> list[str] | None:
        practice_set = self._by_name.get(name)
        if practice_set is None or number >= practice_set.pages:
            return None
        rows = practice_set.page(number)
        self._seen |= {row.id: (practice_set, row) for row in rows}
        return [row.board for row in rows]

    def board(self, game: str, text: str) -> bytes | None:
        """A board by its text, turned any way, or by its id."""
        try:
            rules = game_named(game)
            board_id = (
                text if _ID.fullmatch(text) else rules.board_id(rules.parse(text, ANY_LETTERS))
            )
        except InputError:
            return None
        if entry := next((e for e in self.released if (e.id, e.game) == (board_id, game)), None):
            return self.rechecks.content(self._case(entry)) if self._passed(entry) else None
        if found := self._seen.get(board_id) or self._search(game, board_id):
            practice_set, row = found
            if practice_set.admits(row):
                return self.rechecks.content(practice_set.case(row))
            if not practice_set.is_reserved(row):
                return self.rechecks.content(practice_set.linked_case(row)) or None
        return None

    def _release(self, entries: Sequence[Entry]) -> None:
        self.released = entries
        self._days: dict[str, list[Entry]] = {}
        for entry in entries:
            self._days.setdefault(entry.date.isoformat(), []).append(entry)

    def _case(self, entry: Entry) -> Case:
        if entry.theme:  # its ruleset is for this board alone
            return Case(entry.board, self._decisions.ruleset_of(entry))
        kind = entry.game, entry.lists, entry.ruleset, entry.is_bare and entry.slot
        if kind not in self._rulesets:
            self._rulesets[kind] = self._decisions.ruleset_of(entry)
        return Case(entry.board, self._rulesets[kind])

    def _passed(self, entry: Entry) -> Passed | None:
        return None if entry.id in self._rejected else self.rechecks.passed(self._case(entry))

    def _fault(self, entry: Entry) -> str:
        def explain() -> str:
            return self._decisions.recheck(entry).fault

        if entry.id in self._rejected:
            return explain()
        return self.rechecks.fault(self._case(entry), explain)

    def _search(self, game: str, board_id: str) -> tuple[PracticeSet, Banked] | None:
        banks = [each.bank for each in self.practice_sets if each.order.game == game]
        with suppress(InputError):
            bank, row = find_board(banks, board_id)
            return self._by_name[bank.name], row
        return None
