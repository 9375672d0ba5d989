"""How long the calendar will last, and whether what is due soon can run."""

from dataclasses import dataclass
from datetime import date, timedelta

from puzzlemill.engine.records import Json
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.calendar import Place
from puzzlemill.pipeline.editorial.files.paths import settings_paths
from puzzlemill.pipeline.editorial.files.settings.last_settings import lost_settings
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.wordlists.wording import counted


@dataclass(frozen=True)
class Status:
    """The days left run from `start` up to the `gap`: the first place that lacks its board.

    `start` is today, unless the calendar begins later. A slot counts from its first board on;
    those that have none yet are `unused`. `failing` has the boards due soon that fail their
    recheck, each with its fault and the remedy.
    """

    settings: Settings
    start: date
    gap: Place | None
    drafts: int
    unused: list[str]
    failing: dict[Place, str]
    settings_warning: str
    has_lost_settings: bool

    @property
    def days_left(self) -> int:
        return (self.gap.date - self.start).days if self.gap else 0

    @property
    def last_day(self) -> date | None:
        return self.start + timedelta(self.days_left - 1) if self.days_left else None

    @property
    def is_low(self) -> bool:
        return self.days_left < max(self.settings.warn_days, 1)

    def sentences(self) -> list[str]:
        today, days = self.settings.today(), self.days_left
        span = f": {self.start} to {self.last_day}" if days else ""
        lines = [
            f"Today is {today:%A} {today} in {self.settings.timezone}.",
            f"{counted(days, 'day')} left{span}.",
            f"Drafts to review: {self.drafts:,}.",
        ]
        if self.settings_warning and not self.has_lost_settings:
            lines.append(self.settings_warning)
        return lines + [f"Never scheduled: {', '.join(self.unused)}."] * bool(self.unused)

    def warnings(self) -> list[str]:
        lines = [self.settings_warning] * self.has_lost_settings
        lines += [f"{place} cannot run. {trouble}" for place, trouble in self.failing.items()]
        if not self.gap:
            lines.append("The calendar is empty. Fill it with: puzzlemill schedule")
        elif self.is_low:
            state = "is running low" if self.days_left else "has run out"
            lacks = f"{self.gap.date} has no {self.gap.slot} board"
            lines.append(f"The calendar {state}: {lacks}. Extend it with: puzzlemill schedule")
        return lines

    def as_json(self) -> Json:
        return {
            "today": self.settings.today().isoformat(),
            "timezone": self.settings.timezone,
            "days_left": self.days_left,
            "last_day": self.last_day.isoformat() if self.last_day else None,
            "low": self.is_low,
            "drafts": self.drafts,
            "failing": [str(place) for place in self.failing],
        }


def status_of(decisions: Decisions, recheck: bool = True) -> Status:
    settings, today = decisions.settings, decisions.settings.today()
    firsts: dict[str, date] = {}
    for entry in decisions.entries():
        firsts.setdefault(entry.slot, entry.date)
    running = [slot for slot in settings.slots if slot.is_running]
    start = max(today, min(firsts.values(), default=today))
    gaps = [
        _first_gap(decisions, s, max(start, firsts[s.name])) for s in running if s.name in firsts
    ]
    due = decisions.entries(start, start + timedelta(settings.warn_days)) if recheck else []
    return Status(
        settings,
        start,
        gap=min(gaps, key=lambda place: place.date, default=None),
        drafts=sum(not entry.approved for entry in decisions.entries(today)),
        unused=[slot.name for slot in running if firsts and slot.name not in firsts],
        settings_warning=decisions.settings_warning(),
        has_lost_settings=bool(firsts and lost_settings(*settings_paths(decisions.workspace))),
        failing={
            entry.place: f"{fault} To replace it: {decisions.replace_command(entry)}"
            for entry in due
            if (fault := decisions.recheck(entry).fault)
        },
    )


def _first_gap(decisions: Decisions, slot: Slot, day: date) -> Place:
    while Place(day, slot.name) in decisions.calendar or not slot.runs_on(day):
        day += timedelta(1)
    return Place(day, slot.name)
