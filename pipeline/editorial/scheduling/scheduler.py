"""Fills the calendar's places with new boards.

Searching happens outside the lock, so the desk and other commands carry on during a long run. What
is found is checked against the files as they then stand, and saved about once a second.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from puzzlemill.engine.order import Options, Order
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.editorial.decisions import Decisions, editing
from puzzlemill.pipeline.editorial.files.bans import Ruling
from puzzlemill.pipeline.editorial.files.calendar import GENERATED, PINNED, Entry, Place
from puzzlemill.pipeline.editorial.files.notes import REPLACED
from puzzlemill.pipeline.editorial.files.slots import Slot
from puzzlemill.pipeline.editorial.scheduling.finding import Find, SearchTask, find_board
from puzzlemill.pipeline.editorial.scheduling.seed import private_seed, search_seed
from puzzlemill.pipeline.editorial.scheduling.spacing import nearby_words, spent_ids
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.scheduling.bank_supply import BankSupply

_REQUESTS_AT_ONCE = 48
"""Few enough that the earliest days are whole first, and that a round's finds seldom clash."""
_REQUESTS_WORTH_WORKERS = 12
_FAILURES_TO_GIVE_UP = 2
_SECONDS_BETWEEN_SAVES = 1.0


@dataclass(frozen=True)
class BoardRequest:
    """A board is wanted for a place: an empty one, or one that holds `old`, for a `reason`.

    `theme` is the search options that put the editor's words on the board.
    """

    place: Place
    slot: Slot
    old: Entry | None = None
    reason: str = ""
    theme: Options = field(default_factory=dict)


@dataclass
class Outcome:
    entries: list[Entry] = field(default_factory=list)
    failures: dict[Place, str] = field(default_factory=dict)


Progress = Callable[[int, int], None]
"""Told how many requests are settled, and how many there are."""


class Scheduler:
    """Finds boards for requests, in one edition of the word lists.

    `outcome` is true to the files even after an interruption.
    """

    def __init__(
        self,
        workspace: Workspace,
        jobs: int | None = 1,
        progress: Progress | None = None,
        edition: int | None = None,
    ) -> None:
        self.workspace, self.jobs, self.progress = workspace, jobs, progress
        self.edition = edition_numbered(edition).number
        self.outcome = Outcome()
        self._supplies: dict[str, BankSupply] = {}
        self._orders: dict[tuple[str, str], Order] = {}
        self._failures: dict[tuple[str, str], list[str]] = {}
        self._rounds = self._total = 0

    def fulfil(self, requests: Sequence[BoardRequest]) -> Outcome:
        """Settle every request: with a board in the calendar, or with the reason that none came."""
        self.outcome = Outcome()
        decisions = Decisions(self.workspace)
        for request in requests:  # a bad slot or bank is refused before anything is made
            self._order(decisions, request)
            self._supply(request)
        jobs = self.jobs if len(requests) >= _REQUESTS_WORTH_WORKERS else 1
        self._total, waiting = len(requests), list(requests)
        while waiting := self._still_hopeful(waiting):
            self._report(0)
            waiting[:_REQUESTS_AT_ONCE] = self._round(waiting[:_REQUESTS_AT_ONCE], jobs)
        return self.outcome

    def _round(self, requests: Sequence[BoardRequest], jobs: int | None) -> list[BoardRequest]:
        """Look for all these boards at once. Gives back the requests whose finds clashed."""
        from puzzlemill.pipeline.runtime.workers import Workers

        self._rounds += 1
        decisions = Decisions(self.workspace)
        tasks = self._tasks(decisions, requests)
        again: list[BoardRequest] = []
        unsaved: list[tuple[BoardRequest, Find]] = []
        saved_at = time.monotonic()
        with closing(Workers(jobs).map(find_board, ([task] for task in tasks))) as finds:
            try:
                for request, find in zip(requests, finds, strict=True):
                    unsaved.append((request, find))
                    if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                        again += self._save(unsaved, decisions.rulings)
                        unsaved, saved_at = [], time.monotonic()
                    self._report(len(unsaved))
            finally:
                again += self._save(unsaved, decisions.rulings)
        return again

    def _tasks(self, decisions: Decisions, requests: Iterable[BoardRequest]) -> list[SearchTask]:
        from puzzlemill.pipeline.banks.search import compile_kernels

        secret, spent, tasks = private_seed(self.workspace), spent_ids(decisions), []
        for request in requests:
            order = self._order(decisions, request)
            ruleset = decisions.ruleset(request.slot.game, self.edition)
            seed = search_seed(secret, request.place, len(decisions.notes), self._rounds)
            if supply := self._supply(request):
                banked = supply.offer(order.difficulty, spent, seed)
            else:
                banked = None
                compile_kernels(order, ruleset.lexicon)
            # The editor asked for a theme's words, however lately they ran.
            asked_for = (word for words in request.theme.values() for word in words)
            nearby = frozenset(nearby_words(decisions, request.place)).difference(asked_for)
            tasks.append(SearchTask(order, ruleset, seed, banked, spent, nearby))
        return tasks

    def _save(
        self, finds: Sequence[tuple[BoardRequest, Find]], rulings: Sequence[Ruling]
    ) -> list[BoardRequest]:
        """Put each find in its place, unless the files have moved on since the search began."""
        again, placed = [], []
        with editing(self.workspace) as decisions:
            for request, find in finds:
                if find.failure:
                    self._fail(request, find.failure)
                elif _is_overtaken(decisions, request):
                    self._overtaken(request)
                elif decisions.rulings != rulings or _clashes(decisions, request, find):
                    again.append(request)
                else:
                    placed.append(self._place(decisions, request, find))
        self.outcome.entries += placed
        return again

    def _place(self, decisions: Decisions, request: BoardRequest, find: Find) -> Entry:
        supply = self._supply(request)
        source = PINNED if request.theme else supply.bank.name if supply else GENERATED
        entry = Entry(*request.place, request.slot.game, find.board, find.difficulty, source=source)
        entry = replace(entry, featured=find.featured, edition=self.edition)
        if request.old and not decisions.rejection(request.old.id):
            decisions.add_note(request.old, REPLACED, request.reason)
        decisions.put(entry)
        self._failures.pop(_kind(request), None)
        return entry

    def _fail(self, request: BoardRequest, failure: str) -> None:
        if supply := self._supply(request):
            failure = f"The bank {supply.bank.name} has run out. {failure}"
        self.outcome.failures[request.place] = failure
        self._failures.setdefault(_kind(request), []).append(failure)

    def _overtaken(self, request: BoardRequest) -> None:
        if request.old:
            self.outcome.failures[request.place] = "Someone else has just changed it. Look again."
        else:  # another command has filled the place, which is all that was wanted
            self._total -= 1

    def _still_hopeful(self, requests: Iterable[BoardRequest]) -> list[BoardRequest]:
        """Fail at once the requests of a kind that keeps failing: each try can take a minute."""
        hopeful = []
        for request in requests:
            failures = self._failures.get(_kind(request), [])
            if len(failures) >= _FAILURES_TO_GIVE_UP:
                self.outcome.failures[request.place] = failures[-1]
            else:
                hopeful.append(request)
        return hopeful

    def _order(self, decisions: Decisions, request: BoardRequest) -> Order:
        slot, level = request.slot, request.slot.level_on(request.place.date)
        lexicon = decisions.ruleset(slot.game, self.edition).lexicon
        if request.theme:
            themed = replace(slot, options={**slot.options, **request.theme})
            return themed.order(level, lexicon)
        if _kind(request) not in self._orders:
            self._orders[_kind(request)] = slot.order(level, lexicon)
        return self._orders[_kind(request)]

    def _supply(self, request: BoardRequest) -> "BankSupply | None":
        from puzzlemill.pipeline.banks.bank import find_bank
        from puzzlemill.pipeline.editorial.scheduling.bank_supply import BankSupply

        name = request.slot.bank
        if not name or request.theme:
            return None
        if name not in self._supplies:
            self._supplies[name] = BankSupply(find_bank(self.workspace, name))
        game = self._supplies[name].bank.game
        if game.name != request.slot.game:
            raise InputError(
                f"{name} holds {game.title} boards, not the slot {request.slot.name}'s."
            )
        return self._supplies[name]

    def _report(self, unsaved: int) -> None:
        if self.progress:
            settled = len(self.outcome.entries) + len(self.outcome.failures)
            self.progress(settled + unsaved, self._total)


def _kind(request: BoardRequest) -> tuple[str, str]:
    """Requests of one kind are served by the same order."""
    return repr(request.slot), request.slot.level_on(request.place.date)


def _is_overtaken(decisions: Decisions, request: BoardRequest) -> bool:
    """Whether the place has been filled, changed, approved or published since the request."""
    return decisions.calendar.get(request.place) != request.old


def _clashes(decisions: Decisions, request: BoardRequest, find: Find) -> bool:
    if game_named(request.slot.game).board_id(find.board) in spent_ids(decisions):
        return True
    return not request.theme and not nearby_words(decisions, request.place).keys().isdisjoint(
        find.featured
    )
