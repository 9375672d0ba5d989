"""What the editor's commands share: naming days and slots, and reporting on new boards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.engine.registry import GAME_NAMES
from puzzlemill.pipeline.cli.common import counted, print_table, say, warn
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.decisions import Decisions
    from puzzlemill.pipeline.editorial.files.calendar import Entry, Place
    from puzzlemill.pipeline.editorial.files.settings.slots import Slot
    from puzzlemill.pipeline.editorial.scheduling.scheduler import Outcome, Scheduler

DAYS_HELP = "A date, a month (2027-03) or a range (today..+6)."
DateArgument = Annotated[
    str, typer.Argument(metavar="DATE", help="A date, such as 2027-03-15, today, tomorrow or +3.")
]
DaysArgument = Annotated[str, typer.Argument(metavar="DAYS", help=DAYS_HELP)]
SlotArgument = Annotated[
    str, typer.Argument(metavar="SLOT", help=f"A slot's name, such as {', '.join(GAME_NAMES)}.")
]
AnySlotArgument = Annotated[
    str | None, typer.Argument(metavar="SLOT", help="Only this slot. Default: every slot.")
]
NoteOption = Annotated[str, typer.Option(metavar="TEXT", help="Your reason, for the review notes.")]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Change even a day that is published or has come.")
]


def open_decisions(folder: Path, quietly: bool = False) -> Decisions:
    from puzzlemill.pipeline.editorial.decisions import Decisions

    decisions = Decisions(Workspace(folder))
    if not quietly and (warning := decisions.settings_warning()):
        warn(warning)
    return decisions


def chosen_date(decisions: Decisions, typed: str) -> date:
    from puzzlemill.pipeline.editorial.files.formats.dates import typed_date

    return typed_date(typed, decisions.settings.today(), decisions.settings.date_order)


def chosen_days(decisions: Decisions, typed: str) -> tuple[date, date]:
    from puzzlemill.pipeline.editorial.files.formats.dates import typed_days

    return typed_days(typed, decisions.settings.today(), decisions.settings.date_order)


def chosen_slot(decisions: Decisions, typed: str) -> Slot:
    if slot := decisions.settings.slot(typed.strip().lower()):
        return slot
    names = ", ".join(slot.name for slot in decisions.settings.slots)
    raise InputError(
        f"There is no slot called {typed!r}. Choose from {names}, or add it to puzzlemill.toml."
    )


def chosen_entries(decisions: Decisions, days: str | None, slot: str | None) -> list[Entry]:
    """The boards on those days, by default from today on. There must be at least one."""
    if not decisions.calendar:
        raise InputError("The calendar is empty. Fill it with: puzzlemill schedule")
    first, last = chosen_days(decisions, days) if days else (decisions.settings.today(), date.max)
    entries = decisions.entries(first, last)
    if slot:
        name = slot.strip().lower()
        if all(entry.slot != name for entry in decisions.calendar.values()):
            chosen_slot(decisions, slot)
        entries = [entry for entry in entries if entry.slot == name]
    if not entries:
        when = f"on {first}" if first == last else f"from {first} to {last if days else 'the end'}"
        dates = [place.date for place in decisions.calendar]
        raise InputError(
            f"There is no {slot + ' ' if slot else ''}board {when}. "
            f"The calendar runs from {min(dates)} to {max(dates)}."
        )
    return entries


def chosen_entry(decisions: Decisions, day: str, slot: str) -> Entry:
    return chosen_entries(decisions, chosen_date(decisions, day).isoformat(), slot)[0]


def print_entries(decisions: Decisions, entries: Sequence[Entry]) -> None:
    """A board goes by its longest featured word, since its text can fill two lines."""
    from puzzlemill.pipeline.editorial.review.flags import house_flags

    rules = {e: " ".join(flag.kind for flag in house_flags(decisions, e)) for e in entries}
    is_any_titled = any(entry.title for entry in entries)
    print_table(
        [
            {
                "date": entry.date.isoformat(),
                "day": f"{entry.date:%a}",
                "slot": entry.slot,
                "difficulty": decisions.slot_of(entry).mode_title or entry.difficulty,
                "status": decisions.standing(entry),
                "source": entry.source,
                "id": entry.id,
                "featured": max(entry.featured, key=len, default="").upper(),
                **({"title": entry.title} if is_any_titled else {}),
                **({"flags": rules[entry]} if any(rules.values()) else {}),
            }
            for entry in entries
        ]
    )


@contextmanager
def scheduler_with_progress(
    folder: Path, jobs: int | None = None, edition: int | None = None
) -> Iterator[Scheduler]:
    """A scheduler with a progress bar. If it is interrupted, say what was kept."""
    from puzzlemill.pipeline.cli.progress import Bar, bar
    from puzzlemill.pipeline.editorial.scheduling.scheduler import Scheduler

    bars: list[Bar] = []

    def show(settled: int, total: int) -> None:
        if not bars:
            bars.append(display.enter_context(bar("Finding boards", total)))
        bars[0].advance(settled - bars[0].done)

    scheduler = Scheduler(Workspace(folder), jobs, show, edition)
    try:
        with ExitStack() as display:
            yield scheduler
    except KeyboardInterrupt:
        say(f"Stopped, keeping the {counted(len(scheduler.outcome.entries), 'new board')} so far.")
        raise


def faults_with_progress(decisions: Decisions, entries: Sequence[Entry]) -> dict[Entry, str]:
    """The boards that should be replaced, each with the reasons."""
    from puzzlemill.pipeline.cli.progress import bar
    from puzzlemill.pipeline.editorial.review.flags import faults

    faulty = {}
    with bar("Rechecking", len(entries)) as progress:
        for entry in entries:
            if found := " ".join(flag.text for flag in faults(decisions, entry)):
                faulty[entry] = found
            progress.advance()
    return faulty


def report_outcome(folder: Path, outcome: Outcome) -> None:
    """List the new boards, and fail if a place got none."""
    decisions = open_decisions(folder, quietly=True)
    print_entries(decisions, sorted(outcome.entries, key=lambda entry: entry.date))
    for remark in outcome.remarks:
        warn(remark)
    raise_failures(outcome.failures, "No new board for")


def raise_failures(failures: dict[Place, str], lead: str) -> None:
    """One line for each cause."""
    places = defaultdict(list)
    for place, cause in sorted(failures.items()):
        places[cause].append(place)
    lines = [
        f"{lead} {first}{f' and {len(others):,} more' if others else ''}. {cause}"
        for cause, (first, *others) in places.items()
    ]
    for line in lines[:-1]:
        warn(line)
    if lines:
        raise ShortfallError(lines[-1])
