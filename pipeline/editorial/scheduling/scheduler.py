"""Fills the calendar's places with new boards.

Searching happens outside the lock, so the desk and other commands carry on during a long run. What
is found is checked against the files as they then stand, and saved about once a second.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.editorial.files.bans import Ruling
from puzzlemill.pipeline.editorial.files.calendar import GENERATED, PINNED, Entry, Place
from puzzlemill.pipeline.editorial.files.notes import REPLACED
from puzzlemill.pipeline.editorial.files.practice import practice_ids
from puzzlemill.pipeline.editorial.recheck import theme_on
from puzzlemill.pipeline.editorial.scheduling.finding import Find, find_boards
from puzzlemill.pipeline.editorial.scheduling.planning import BoardRequest, Planner, batches
from puzzlemill.pipeline.editorial.scheduling.spacing import repeated_words, stale_words, used_ids
from puzzlemill.pipeline.editorial.scheduling.titles import losses
from puzzlemill.pipeline.editorial.scheduling.weeks import monday_of
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import counted

_WEEKS_AT_ONCE = 8
"""Small, so that early days are filled first, and the boards of one round seldom share a word."""
_REQUESTS_WORTH_WORKERS = 12
_FAILURES_TO_GIVE_UP = 2
_SECONDS_BETWEEN_SAVES = 1.0


@dataclass
class Outcome:
    entries: list[Entry] = field(default_factory=list)
    failures: dict[Place, str] = field(default_factory=dict)
    displaced: list[Entry] = field(default_factory=list)

    @property
    def remarks(self) -> list[str]:
        """One for each slot that had too few words to keep them fresh for as long as was asked,
        and one for each title or theme that has left with its board."""
        windows = [(e.fresh_days, e.slot) for e in self.entries if e.fresh_days is not None]
        shortest = {slot: days for days, slot in sorted(windows, reverse=True)}
        return [
            f"The slot {slot} has too few words to hide for its fresh_days, "
            f"so some are kept only {counted(days, 'day')} apart."
            for slot, days in shortest.items()
        ] + [loss for entry in self.displaced for loss in losses(entry)]


Progress = Callable[[int, int], None]
"""Told how many requests are settled, and how many there are."""


class Scheduler:
    """Finds boards for requests, under the house rules and one edition of the word lists.

    Even after an interruption, `outcome` lists just what was saved.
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
        self._planner = Planner(workspace, self.edition)
        self._failures: dict[object, list[str]] = {}
        self._windows: dict[str, int] = {}
        self._total = 0

    def fulfil(self, requests: Sequence[BoardRequest]) -> Outcome:
        """Settle every request: with a board in the calendar, or with the reason that none came."""
        self.outcome = Outcome()
        decisions = Decisions(self.workspace)
        for request in requests:  # a bad slot or bank is refused before anything is made
            try:
                self._planner.order(decisions, request)
            except InputError as refusal:
                rule = _binding_rule(decisions, request, self._planner.order)
                raise InputError(f"{refusal}{rule}") from None
            self._planner.supply(request)
        jobs = self.jobs if len(requests) >= _REQUESTS_WORTH_WORKERS else 1
        self._total, waiting = len(requests), list(requests)
        weeks = 1  # at first, so that a slot which cannot be filled is soon found out
        while waiting := self._worth_trying(waiting):
            self._report(0)
            last = sorted({monday_of(request.place.date) for request in waiting})[:weeks][-1]
            later = [request for request in waiting if monday_of(request.place.date) > last]
            due = [request for request in waiting if monday_of(request.place.date) <= last]
            waiting, weeks = self._round(due, jobs) + later, _WEEKS_AT_ONCE
        return self.outcome

    def _round(self, requests: Sequence[BoardRequest], jobs: int | None) -> list[BoardRequest]:
        """Look for all these boards at once. Gives back the requests whose finds clashed."""
        from puzzlemill.pipeline.runtime.workers import Workers

        decisions, grouped = Decisions(self.workspace), batches(requests)
        tasks = [[self._planner.task(decisions, b, self._window(b[0]))] for b in grouped]
        again: list[BoardRequest] = []
        unsaved: list[tuple[BoardRequest, Find]] = []
        failed: list[tuple[BoardRequest, str]] = []
        saved_at = time.monotonic()
        with closing(Workers(jobs).map(find_boards, tasks)) as results:
            try:
                for batch, finds in zip(grouped, results, strict=True):
                    for request, find in zip(batch, finds, strict=True):
                        if find.failure:
                            failed.append((request, find.failure))
                        else:
                            unsaved.append((request, find))
                    if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                        again += self._save(unsaved, decisions.rulings)
                        unsaved, saved_at = [], time.monotonic()
                    self._report(len(unsaved) + len(failed))
            finally:
                again += self._save(unsaved, decisions.rulings)
        if failed:  # explained after the save, or a rule would be blamed for boards just used
            decisions = Decisions(self.workspace)
            for request, failure in failed:
                self._fail(decisions, request, failure)
        return again

    def _window(self, request: BoardRequest) -> int:
        return self._windows.get(request.slot.name, request.fresh_days)

    def _save(
        self, finds: Sequence[tuple[BoardRequest, Find]], rulings: Sequence[Ruling]
    ) -> list[BoardRequest]:
        """Put each find in its place, unless the files have moved on since the search began."""
        again, placed = [], []
        with editing(self.workspace) as decisions:
            for request, find in finds:
                entry = self._entry(decisions, request, find)
                if decisions.calendar.get(request.place) != request.old:
                    self._overtaken(request)
                elif decisions.rulings != rulings or _clashes(decisions, request, entry):
                    again.append(request)
                else:
                    if request.old and not decisions.rejection(request.old.id):
                        decisions.add_note(request.old, REPLACED, request.reason)
                    decisions.put(entry)
                    placed.append(entry)
                    self.outcome.displaced += filter(None, [request.old])
                    self._failures.pop(request.kind, None)
                    self._windows[entry.slot] = find.window
        self.outcome.entries += placed
        return again

    def _entry(self, decisions: Decisions, request: BoardRequest, find: Find) -> Entry:
        slot, supply = request.slot, self._planner.supply(request)
        entry = Entry(
            *request.place,
            slot.game,
            find.board,
            find.difficulty,
            source=PINNED if request.theme else supply.bank.name if supply else GENERATED,
            featured=find.featured,
            fresh_days=find.window if find.window < request.fresh_days else None,
        )
        if supply:
            return decisions.with_ruleset(entry, slot.house.narrowed(supply.bank))
        own = decisions.slot_ruleset(slot, self.edition)
        themed = decisions.themed(own, entry.board, request.themed_slot.theme)
        return replace(decisions.with_ruleset(entry, own), theme=theme_on(entry.board, themed))

    def _fail(self, decisions: Decisions, request: BoardRequest, failure: str) -> None:
        """The cause is worked out once for each kind of request, since that takes more searches."""
        if not (earlier := self._failures.setdefault(request.kind, [])):
            if supply := self._planner.supply(request):
                if practised := supply.count_among(practice_ids(self.workspace)):
                    failure += (
                        f" Publishing has put out {counted(practised, 'board')} for practice. "
                        "To keep a bank for the calendar, store it outside out/banks."
                    )
                failure = f"The bank {supply.bank.name} has run out. {failure}"
            failure += _binding_rule(decisions, request, self._has_a_board)
        earlier.append(earlier[0] if earlier else failure)
        self.outcome.failures[request.place] = earlier[0]

    def _has_a_board(self, decisions: Decisions, request: BoardRequest) -> bool:
        return bool(find_boards(self._planner.task(decisions, [request], 0))[0].board)

    def _overtaken(self, request: BoardRequest) -> None:
        """The place has been filled, changed, approved or published since the request."""
        if request.old:
            self.outcome.failures[request.place] = "Someone else has just changed it. Look again."
        else:  # another command has filled the place, which is all that was wanted
            self._total -= 1

    def _worth_trying(self, requests: Iterable[BoardRequest]) -> list[BoardRequest]:
        """Fail at once the requests of a kind that keeps failing: each try can take a minute."""
        remaining = []
        for request in requests:
            failures = self._failures.get(request.kind, [])
            if len(failures) >= _FAILURES_TO_GIVE_UP:
                self.outcome.failures[request.place] = failures[-1]
            else:
                remaining.append(request)
        return remaining

    def _report(self, unsaved: int) -> None:
        if self.progress:
            settled = len(self.outcome.entries) + len(self.outcome.failures)
            self.progress(settled + unsaved, self._total)


def _binding_rule(
    decisions: Decisions, request: BoardRequest, test: Callable[[Decisions, BoardRequest], object]
) -> str:
    """A sentence that names the house rule without which the request would pass a test."""
    for rule, house in request.slot.house.loosened():
        with suppress(InputError):
            if test(decisions, replace(request, slot=replace(request.slot, house=house))):
                return f" The house rule that binds is {rule}."
    return ""


def _clashes(decisions: Decisions, request: BoardRequest, entry: Entry) -> bool:
    """Whether the board, or one of its words, was scheduled nearby while it was being found."""
    repeated = {*repeated_words(decisions, entry), *stale_words(decisions, entry, ahead=True)}
    return entry.id in used_ids(decisions) or not repeated <= request.theme_words
