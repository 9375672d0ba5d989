"""From requests for boards to the tasks that workers are given."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING

from puzzlemill.engine.order import Options, Order
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
from puzzlemill.pipeline.editorial.files.formats.dates import days_around
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.editorial.scheduling import weeks
from puzzlemill.pipeline.editorial.scheduling.finding import SearchTask, Stretch
from puzzlemill.pipeline.editorial.scheduling.seed import private_seed, search_seed
from puzzlemill.pipeline.editorial.scheduling.spacing import featured_by, nearby_words, used_ids
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.scheduling.bank_supply import BankSupply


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

    @property
    def kind(self) -> tuple[str, str, str]:
        """Requests of one kind are served by the same order."""
        return repr(self.slot), repr(self.theme), self.slot.level_on(self.place.date)

    @property
    def themed_slot(self) -> Slot:
        return replace(self.slot, options={**self.slot.options, **self.theme})

    @property
    def theme_words(self) -> frozenset[str]:
        return frozenset([*self.slot.theme, *self.themed_slot.theme])

    @property
    def fresh_days(self) -> int:
        return self.slot.house.fresh_days * game_named(self.slot.game).presenter.hides_words


def batches(requests: Sequence[BoardRequest]) -> list[list[BoardRequest]]:
    """The requests that one worker must do together, each batch in order of date.

    A batch is one slot's week. Where words must stay fresh, each board depends on those before it,
    so a batch is all of the slot's days.
    """
    together = defaultdict(list)
    for request in sorted(requests, key=lambda request: request.place.date):
        week = None if request.fresh_days else weeks.monday_of(request.place.date)
        together[request.kind[:2], week].append(request)
    return list(together.values())


class Planner:
    """Keeps each kind's order and each bank's supply, which are slow to work out."""

    def __init__(self, workspace: Workspace, edition: int) -> None:
        self._workspace, self._edition = workspace, edition
        self._supplies: dict[str, BankSupply] = {}
        self._orders: dict[object, Order] = {}
        self._tasks = 0

    def task(self, decisions: Decisions, batch: Sequence[BoardRequest], window: int) -> SearchTask:
        from puzzlemill.pipeline.banks.search import compile_kernels

        self._tasks += 1
        slot, by_day = batch[0].themed_slot, {request.place.date: request for request in batch}
        supply, used = self.supply(batch[0]), used_ids(decisions)
        ruleset = decisions.house_ruleset(slot, self._edition, supply.bank if supply else None)
        secret, stretches = private_seed(self._workspace), list[Stretch]()
        for days in weeks.stretches(slot, list(by_day)):
            request = by_day[days[0]]
            order = self.order(decisions, request)
            seed = search_seed(secret, request.place, len(decisions.notes), self._tasks)
            if not supply:
                compile_kernels(order, ruleset.lexicon)
            grade = supply.grade_for(order.difficulty) if supply else None
            banked = supply.offer(grade, used, seed) if supply else None
            nearby = frozenset(
                w for day in days for w in nearby_words(decisions, by_day[day].place)
            )
            letters = slot.least_letters(days[0], ruleset)
            stretch = Stretch(
                days, order, seed, banked, nearby, request.theme_words, letters, grade
            )
            if not request.theme:
                floor, before = weeks.neighbour(decisions, slot, days[0], False, by_day)
                ceiling, after = weeks.neighbour(decisions, slot, days[-1], True, by_day)
                follows = (
                    bool(stretches) and weeks.day_before(slot, days[0]) == stretches[-1].days[-1]
                )
                stretch = stretch._replace(
                    floor=floor, ceiling=ceiling, follows=follows, room=(before, after)
                )
            stretches.append(stretch)
        settings, fresh_days = decisions.settings, batch[0].fresh_days
        featured = _featured_near(decisions, slot, min(by_day), max(by_day), fresh_days)
        spacing = settings.repeat_days, settings.long_word, fresh_days, window
        return SearchTask(slot, ruleset, stretches, used, featured, *spacing)

    def order(self, decisions: Decisions, request: BoardRequest) -> Order:
        if request.kind not in self._orders:
            slot = request.themed_slot
            ruleset = decisions.house_ruleset(slot, self._edition)
            self._orders[request.kind] = slot.order(slot.level_on(request.place.date), ruleset)
        return self._orders[request.kind]

    def supply(self, request: BoardRequest) -> "BankSupply | None":
        from puzzlemill.pipeline.banks.bank import find_bank
        from puzzlemill.pipeline.editorial.scheduling.bank_supply import BankSupply

        slot, name = request.slot, request.slot.bank
        if not name or request.theme:
            return None
        if name not in self._supplies:
            self._supplies[name] = BankSupply(find_bank(self._workspace, name))
        game = self._supplies[name].bank.game
        if game.name != slot.game:
            raise InputError(f"{name} holds {game.title} boards, not the slot {slot.name}'s.")
        return self._supplies[name]


def _featured_near(
    decisions: Decisions, slot: Slot, first: date, last: date, reach: int
) -> dict[date, Sequence[str]]:
    near = (
        decisions.calendar.get(Place(day, slot.name)) for day in days_around(first, last, reach)
    )
    return {entry.date: featured_by(decisions, entry) for entry in near if entry}
