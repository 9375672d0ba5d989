"""A slot's week, from Monday to Sunday, in which effort should rise from each day to the next."""

from collections.abc import Container, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from math import inf

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Place
from puzzlemill.pipeline.editorial.files.settings.slots import LEVELS, Slot
from puzzlemill.pipeline.editorial.recheck import regrade


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def day_before(slot: Slot, day: date) -> date | None:
    """The slot's last day in the same week, if this day should be harder than that one."""
    earlier = (day - timedelta(back) for back in range(1, day.weekday() + 1))
    before = next(filter(slot.runs_on, earlier), None)
    if before and LEVELS.index(slot.level_on(before)) <= LEVELS.index(slot.level_on(day)):
        return before
    return None


def day_after(slot: Slot, day: date) -> date | None:
    later = (day + timedelta(ahead) for ahead in range(1, 7 - day.weekday()))
    after = next(filter(slot.runs_on, later), None)
    return after if after and day_before(slot, after) == day else None


def stretches(slot: Slot, days: Sequence[date]) -> Iterator[list[date]]:
    """The days in order, cut wherever the week or the level changes, or a day is passed over."""
    starts: dict[date | None, date] = {}
    for day in sorted(days):
        before = day_before(slot, day)
        is_joined = before is not None and slot.level_on(before) == slot.level_on(day)
        starts[day] = starts.get(before, day) if is_joined else day
    return (list(stretch) for _, stretch in groupby(sorted(days), starts.__getitem__))


def neighbour(
    decisions: Decisions, slot: Slot, day: date, forward: bool, leaving: Container[date]
) -> tuple[float, int]:
    """The effort of the week's next board one way, and the days of this level on the way to it.

    The boards on the days that are `leaving` are about to be replaced, so they do not count.
    """
    step, level, room = day_after if forward else day_before, slot.level_on(day), 0
    while other := step(slot, day):
        entry = None if other in leaving else decisions.calendar.get(Place(other, slot.name))
        if entry and entry.game == slot.game:
            effort = slot.effort(regrade(entry.board, decisions.ruleset_of(entry)).row)
            if effort is not None:
                return effort, room
        day, room = other, room + (slot.level_on(other) == level)
    return inf if forward else -inf, room
