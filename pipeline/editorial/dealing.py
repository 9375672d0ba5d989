"""Giving places their boards.

Searching happens outside the lock, so the desk and other commands carry on during a long run. What
is found is checked against the files as they then stand, and saved about once a second.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from puzzlemill.engine.order import Json, Order
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.editorial.bans import Ruling
from puzzlemill.pipeline.editorial.calendar import GENERATED, PINNED, Entry, Place
from puzzlemill.pipeline.editorial.decisions import Decisions, editing
from puzzlemill.pipeline.editorial.finding import Errand, Find, find_board
from puzzlemill.pipeline.editorial.notes import REPLACED
from puzzlemill.pipeline.editorial.seed import private_seed, search_seed
from puzzlemill.pipeline.editorial.slots import Slot
from puzzlemill.pipeline.editorial.spacing import nearby_words, spent_ids
from puzzlemill.pipeline.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.stock import Stock

_WISHES_AT_ONCE = 48
"""Few enough that the earliest days are whole first, and that a round's finds seldom clash."""
_WISHES_WORTH_WORKERS = 12
_FAILURES_TO_GIVE_UP = 2
_SECONDS_BETWEEN_SAVES = 1.0


@dataclass(frozen=True)
class Wish:
    """A board is wanted for a place: an empty one, or one that holds `old`, for a `reason`.

    `theme` is the search options that put the editor's words on the board.
    """

    place: Place
    slot: Slot
    old: Entry | None = None
    reason: str = ""
    theme: Json = field(default_factory=dict)


@dataclass
class Dealt:
    entries: list[Entry] = field(default_factory=list)
    failures: dict[Place, str] = field(default_factory=dict)


Progress = Callable[[int, int], None]
"""Told how many wishes are settled, and how many there are."""


class Dealer:
    """Grants wishes. `dealt` is true to the files even after an interruption."""

    def __init__(
        self, workspace: Workspace, jobs: int | None = 1, progress: Progress | None = None
    ) -> None:
        self.workspace, self.jobs, self.progress = workspace, jobs, progress
        self.dealt = Dealt()
        self._stocks: dict[str, Stock] = {}
        self._orders: dict[tuple[str, str], Order] = {}
        self._failures: dict[tuple[str, str], list[str]] = {}
        self._rounds = self._total = 0

    def grant(self, wishes: Sequence[Wish]) -> Dealt:
        """Settle every wish: with a board in the calendar, or with the reason that none came."""
        self.dealt = Dealt()
        decisions = Decisions(self.workspace)
        for wish in wishes:  # a bad slot or bank is refused before anything is made
            self._order(decisions, wish)
            self._stock(wish)
        jobs = self.jobs if len(wishes) >= _WISHES_WORTH_WORKERS else 1
        self._total, waiting = len(wishes), list(wishes)
        while waiting := self._still_hopeful(waiting):
            self._report(0)
            waiting[:_WISHES_AT_ONCE] = self._round(waiting[:_WISHES_AT_ONCE], jobs)
        return self.dealt

    def _round(self, wishes: Sequence[Wish], jobs: int | None) -> list[Wish]:
        """Look for all these boards at once. Gives back the wishes whose finds clashed."""
        from puzzlemill.pipeline.workers import Workers

        self._rounds += 1
        decisions = Decisions(self.workspace)
        errands = self._errands(decisions, wishes)
        again: list[Wish] = []
        unsaved: list[tuple[Wish, Find]] = []
        saved_at = time.monotonic()
        with closing(Workers(jobs).map(find_board, ([errand] for errand in errands))) as finds:
            try:
                for wish, find in zip(wishes, finds, strict=True):
                    unsaved.append((wish, find))
                    if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                        again += self._save(unsaved, decisions.rulings)
                        unsaved, saved_at = [], time.monotonic()
                    self._report(len(unsaved))
            finally:
                again += self._save(unsaved, decisions.rulings)
        return again

    def _errands(self, decisions: Decisions, wishes: Iterable[Wish]) -> list[Errand]:
        from puzzlemill.pipeline.banks.search import compile_kernels

        secret, spent, errands = private_seed(self.workspace), spent_ids(decisions), []
        for wish in wishes:
            order, lexicon = self._order(decisions, wish), decisions.lexicon(wish.slot.game)
            seed = search_seed(secret, wish.place, len(decisions.notes), self._rounds)
            if stock := self._stock(wish):
                banked = stock.offer(order.difficulty, spent, seed)
            else:
                banked = None
                compile_kernels(order, lexicon)
            # The editor asked for a theme's words, however lately they ran.
            asked_for = (word for words in wish.theme.values() for word in words)
            nearby = frozenset(nearby_words(decisions, wish.place)).difference(asked_for)
            errands.append(Errand(order, lexicon, seed, banked, spent, nearby))
        return errands

    def _save(self, finds: Sequence[tuple[Wish, Find]], rulings: Sequence[Ruling]) -> list[Wish]:
        """Put each find in its place, unless the files have moved on since the search began."""
        again, placed = [], []
        with editing(self.workspace) as decisions:
            for wish, find in finds:
                if find.failure:
                    self._fail(wish, find.failure)
                elif _is_overtaken(decisions, wish):
                    self._overtaken(wish)
                elif decisions.rulings != rulings or _clashes(decisions, wish, find):
                    again.append(wish)
                else:
                    placed.append(self._place(decisions, wish, find))
        self.dealt.entries += placed
        return again

    def _place(self, decisions: Decisions, wish: Wish, find: Find) -> Entry:
        stock = self._stock(wish)
        source = PINNED if wish.theme else stock.bank.name if stock else GENERATED
        entry = Entry(*wish.place, wish.slot.game, find.board, find.difficulty, source=source)
        entry = replace(entry, featured=find.featured)
        if wish.old and not decisions.rejection(wish.old.id):
            decisions.add_note(wish.old, REPLACED, wish.reason)
        decisions.put(entry)
        self._failures.pop(_kind(wish), None)
        return entry

    def _fail(self, wish: Wish, failure: str) -> None:
        if stock := self._stock(wish):
            failure = f"The bank {stock.bank.name} has run out. {failure}"
        self.dealt.failures[wish.place] = failure
        self._failures.setdefault(_kind(wish), []).append(failure)

    def _overtaken(self, wish: Wish) -> None:
        if wish.old:
            self.dealt.failures[wish.place] = "Someone else has just changed it. Look again."
        else:  # another command has filled the place, which is all that was wanted
            self._total -= 1

    def _still_hopeful(self, wishes: Iterable[Wish]) -> list[Wish]:
        """Fail at once the wishes of a kind that keeps failing: each failure can take a minute."""
        hopeful = []
        for wish in wishes:
            failures = self._failures.get(_kind(wish), [])
            if len(failures) >= _FAILURES_TO_GIVE_UP:
                self.dealt.failures[wish.place] = failures[-1]
            else:
                hopeful.append(wish)
        return hopeful

    def _order(self, decisions: Decisions, wish: Wish) -> Order:
        slot, level = wish.slot, wish.slot.level_on(wish.place.date)
        if wish.theme:
            themed = replace(slot, options={**slot.options, **wish.theme})
            return themed.order(level, decisions.lexicon(slot.game))
        if _kind(wish) not in self._orders:
            self._orders[_kind(wish)] = slot.order(level, decisions.lexicon(slot.game))
        return self._orders[_kind(wish)]

    def _stock(self, wish: Wish) -> "Stock | None":
        from puzzlemill.pipeline.banks.bank import find_bank
        from puzzlemill.pipeline.editorial.stock import Stock

        name = wish.slot.bank
        if not name or wish.theme:
            return None
        if name not in self._stocks:
            self._stocks[name] = Stock(find_bank(self.workspace, name))
        game = self._stocks[name].bank.game
        if game.name != wish.slot.game:
            raise InputError(f"{name} holds {game.title} boards, not the slot {wish.slot.name}'s.")
        return self._stocks[name]

    def _report(self, unsaved: int) -> None:
        if self.progress:
            settled = len(self.dealt.entries) + len(self.dealt.failures)
            self.progress(settled + unsaved, self._total)


def _kind(wish: Wish) -> tuple[str, str]:
    """Wishes of one kind are served by the same order."""
    return repr(wish.slot), wish.slot.level_on(wish.place.date)


def _is_overtaken(decisions: Decisions, wish: Wish) -> bool:
    """Whether the place has been filled, changed, approved or published since the wish."""
    return decisions.calendar.get(wish.place) != wish.old


def _clashes(decisions: Decisions, wish: Wish, find: Find) -> bool:
    if game_named(wish.slot.game).board_id(find.board) in spent_ids(decisions):
        return True
    return not wish.theme and not nearby_words(decisions, wish.place).keys().isdisjoint(
        find.featured
    )
