"""`puzzlemill schedule`: filling the calendar and looking at it."""

import json
import re
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from puzzlemill.engine import records
from puzzlemill.pipeline.cli import review
from puzzlemill.pipeline.cli.common import (
    DirOption,
    JobsOption,
    JsonOption,
    between,
    counted,
    out,
    say,
    warn,
)
from puzzlemill.pipeline.cli.daily import (
    DAYS_HELP,
    AnySlotArgument,
    ForceOption,
    chosen_date,
    chosen_days,
    chosen_entries,
    chosen_slot,
    faults_with_progress,
    open_decisions,
    print_entries,
    raise_failures,
    report_outcome,
    scheduler_with_progress,
)
from puzzlemill.pipeline.cli.list_options import EditionOption
from puzzlemill.pipeline.cli.merge import merge
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.decisions import Decisions
    from puzzlemill.pipeline.editorial.files.calendar import Entry
    from puzzlemill.pipeline.editorial.files.settings.slots import Slot

DEFAULT_DAYS = 30
_DATE_START = re.compile(r"[+-]?\d|today|tomorrow|yesterday", re.IGNORECASE)

UpcomingArgument = Annotated[
    str | None, typer.Argument(metavar="DAYS", help=f"{DAYS_HELP} Default: from today on.")
]


class _DatesOrCommand(TyperGroup):
    """Lets `schedule 2027-03` and `schedule FIRST LAST` stand beside `schedule show`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        dates: list[str] = []
        others: list[str] = []
        for before, arg in pairwise(["", *args]):
            is_value = before.startswith("--") and "=" not in before
            if arg in self.commands and not is_value:
                return super().parse_args(ctx, args)
            (dates if _DATE_START.match(arg) and not is_value else others).append(arg)
        return super().parse_args(ctx, ["--range", "..".join(dates), *others] if dates else args)


def register(app: typer.Typer) -> None:
    group = typer.Typer(cls=_DatesOrCommand, subcommand_metavar="[DAYS | COMMAND]")
    group.callback(invoke_without_command=True)(schedule)
    group.command()(show)
    group.command()(status)
    group.command()(check)
    review.register(group)
    group.command()(merge)
    app.add_typer(group, name="schedule")


def schedule(
    context: typer.Context,
    first: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="The first day. Default: today.")
    ] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last day.")] = None,
    days: Annotated[
        int | None,
        typer.Option(
            callback=between(1, 3660), metavar="N", help=f"How many days. Default: {DEFAULT_DAYS}."
        ),
    ] = None,
    span: Annotated[str | None, typer.Option("--range", hidden=True)] = None,
    slots: Annotated[
        list[str] | None,
        typer.Option("--slot", metavar="SLOT", help="Fill only this slot. May be repeated."),
    ] = None,
    bank: Annotated[
        str | None,
        typer.Option(metavar="BANK", help="Take boards from this bank, for the slots of its game."),
    ] = None,
    edition: EditionOption = None,
    jobs: JobsOption = None,
    folder: DirOption = Path(),
) -> None:
    """Fill the calendar of daily boards, and review it.

    Give a range, such as 2027-03 or 2027-03-01..2027-06-30. Only its empty places are filled.
    """
    if context.invoked_subcommand:
        if first or last or days or span or slots or bank or edition:
            raise InputError(f"Put the days and options after `{context.invoked_subcommand}`.")
        context.find_root().params["folder"] = folder  # where a command looks for an earlier --dir
        return
    from puzzlemill.pipeline.editorial.files.slot_lists import list_notes
    from puzzlemill.pipeline.editorial.scheduling.actions import fill

    decisions = open_decisions(folder)
    start, end = _range(decisions, span, first, last, days)
    chosen = _slots(decisions, slots, bank)
    made = (slot for slot in chosen if not slot.bank and slot.is_running)
    for note in dict.fromkeys(n for slot in made for n in list_notes(decisions.workspace, slot)):
        warn(note)
    with scheduler_with_progress(folder, jobs, edition) as scheduler:
        outcome = fill(scheduler, start, end, chosen)
    if outcome.entries:
        print(
            f"Scheduled {counted(len(outcome.entries), 'board')} from {start} to {end}, as drafts."
        )
        say("Review them with `puzzlemill desk` or `puzzlemill schedule show`.")
    elif not outcome.failures:
        print(f"Nothing to fill from {start} to {end}.")
    for remark in outcome.remarks:
        warn(remark)
    raise_failures(outcome.failures, "No board for")


def _range(
    decisions: "Decisions", span: str | None, first: str | None, last: str | None, days: int | None
) -> tuple[date, date]:
    from puzzlemill.pipeline.editorial.files.formats.dates import day_range

    if (span and first) or (last and days):
        raise InputError("Give one first day, and then either --to or --days.")
    start, end = chosen_days(decisions, span or first or "today")
    if last:
        end = chosen_date(decisions, last)
    elif days or not span:
        end = start + timedelta((days or DEFAULT_DAYS) - 1)
    return day_range(start, end)


def _slots(decisions: "Decisions", names: list[str] | None, bank: str | None) -> list["Slot"]:
    """The slots to fill. A bank serves those that were named, or else those of its game."""
    from puzzlemill.pipeline.banks.bank import find_bank

    named = {slot.name: slot for slot in (chosen_slot(decisions, name) for name in names or ())}
    slots = list(named.values() or decisions.settings.slots)
    if not bank:
        return slots
    game = find_bank(decisions.workspace, bank).game.name
    return [replace(slot, bank=bank) if names or slot.game == game else slot for slot in slots]


def show(
    days: UpcomingArgument = None,
    slot: AnySlotArgument = None,
    drafts: Annotated[
        bool, typer.Option("--drafts", help="List only the boards that await review.")
    ] = False,
    as_json: JsonOption = False,
    folder: DirOption = Path(),
) -> None:
    """List the calendar. Given one date and a slot, draw that board with its answer."""
    from puzzlemill.pipeline.editorial.review.export import calendar_rows

    decisions = open_decisions(folder)
    entries = chosen_entries(decisions, days, slot)
    is_one_board = slot and days and len(set(chosen_days(decisions, days))) == 1
    entries = [entry for entry in entries if not (drafts and entry.approved)]
    if as_json:
        for row in calendar_rows(decisions, entries):
            print(json.dumps(records.as_json(row)))
    elif not entries:
        say("They are all approved.")
    elif is_one_board:
        _draw(decisions, entries[0])
    else:
        print_entries(decisions, entries)


def _draw(decisions: "Decisions", entry: "Entry") -> None:
    from puzzlemill.pipeline.drawing.text import draw
    from puzzlemill.pipeline.editorial.review.flags import flags

    label, standing = decisions.slot_of(entry).label, decisions.standing(entry)
    out.print(f"{entry.date:%A} {entry.date}, {label}: {standing}, {entry.source}", style="bold")
    told = {"Title": entry.title, "Blurb": entry.blurb, "Theme": ", ".join(entry.theme).upper()}
    lines = [f"{name}: {text}" for name, text in told.items() if text]
    print(*lines, f"{entry.id}  {entry.board}\n", sep="\n")
    out.print(draw(entry.game, decisions.solve(entry)))
    remarks = [f"Flag: {flag.text}" for flag in flags(decisions, entry)]
    remarks += [f"Note: {n.note}" for n in decisions.notes if n.id == entry.id and n.note]
    if remarks:
        print("", *remarks, sep="\n")


def status(as_json: JsonOption = False, folder: DirOption = Path()) -> None:
    """Say how many days are left. Exits 1 if too few, or if a board due soon cannot run."""
    from puzzlemill.pipeline.editorial.review.status import status_of

    found = status_of(open_decisions(folder, quietly=True))
    print(json.dumps(found.as_json()) if as_json else "\n".join(found.sentences()))
    warnings = found.warnings()
    for warning in warnings[:-1]:
        warn(warning)
    if warnings:
        raise ShortfallError(warnings[-1])


def check(
    days: UpcomingArgument = None,
    mend: Annotated[
        bool,
        typer.Option(
            "--replace",
            help="Replace the boards at fault, and any that break a house rule but are not locked, "
            "themed or titled.",
        ),
    ] = False,
    force: ForceOption = False,
    jobs: JobsOption = None,
    folder: DirOption = Path(),
) -> None:
    """Recheck scheduled boards, and audit them against the house rules. Exits 1 on a fault."""
    from puzzlemill.pipeline.editorial.review.audit import audit
    from puzzlemill.pipeline.editorial.review.flags import house_flags, repeats, replace_faulty

    decisions = open_decisions(folder)
    entries = chosen_entries(decisions, days, None)
    faulty, unwanted = faults_with_progress(decisions, entries), {}
    for entry in entries:
        if entry in faulty:
            print(f"{entry.place}: {faulty[entry]}")
        breaches = house_flags(decisions, entry)
        for flag in *breaches, *repeats(decisions, entry):
            warn(f"{entry.place}: {flag.text}")
        if breaches and not (decisions.is_locked(entry) or entry.is_special):
            unwanted[entry] = " ".join(flag.text for flag in breaches)
    if not faulty:
        print(f"Rechecked {counted(len(entries), 'board')}: no faults.")
    if mend and (faulty or unwanted):
        with scheduler_with_progress(folder, jobs) as scheduler:
            outcome = replace_faulty(scheduler, unwanted | faulty, force)
        report_outcome(folder, outcome)
        decisions = open_decisions(folder, quietly=True)
        entries = chosen_entries(decisions, days, None)
    elif unwanted:
        say(f"Add --replace to replace {counted(len(unwanted), 'flagged board')}.")
    print("", *audit(decisions, entries), sep="\n")
    if faulty and not mend:
        locked = ", and --force for any that are locked" * any(map(decisions.is_locked, faulty))
        raise ShortfallError(
            f"At fault: {len(faulty):,} of {counted(len(entries), 'board')}. "
            f"Add --replace to replace them{locked}."
        )
