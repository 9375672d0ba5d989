"""The subcommands of `puzzlemill schedule` that record an editor's decisions."""

import json
from pathlib import Path
from typing import Annotated

import typer

from puzzlemill.pipeline.cli.common import (
    DirOption,
    JobsOption,
    JsonOption,
    between,
    counted,
    print_table,
    say,
    warn,
)
from puzzlemill.pipeline.cli.daily import (
    DAYS_HELP,
    AnySlotArgument,
    DateArgument,
    DaysArgument,
    ForceOption,
    NoteOption,
    SlotArgument,
    chosen_date,
    chosen_days,
    chosen_entries,
    chosen_entry,
    chosen_slot,
    open_decisions,
    print_entries,
    raise_failures,
    report_outcome,
    scheduler_with_progress,
)
from puzzlemill.wordlists.errors import InputError

BankOption = Annotated[str, typer.Option(metavar="BANK", help="Take the board from this bank.")]
BlurbOption = Annotated[
    str | None, typer.Option(metavar="TEXT", help="A sentence or two for readers.")
]


def register(group: typer.Typer) -> None:
    group.command()(approve)
    group.command()(reject)
    group.command()(replace)
    group.command()(pin)
    group.command()(title)
    group.command()(remove)
    group.command()(note)
    group.command()(notes)


def approve(
    days: DaysArgument,
    slot: AnySlotArgument = None,
    note: NoteOption = "",
    undo: Annotated[bool, typer.Option("--undo", help="Make them drafts again.")] = False,
    force: ForceOption = False,
    folder: DirOption = Path(),
) -> None:
    """Approve boards. Each is rechecked first."""
    from puzzlemill.pipeline.editorial.scheduling import actions

    decisions = open_decisions(folder)
    entries = chosen_entries(decisions, days, slot)
    if undo:
        actions.unapprove(decisions.workspace, entries, force)
        print(f"Withdrew approval from {counted(len(entries), 'board')}.")
        return
    faults = actions.approve(decisions.workspace, entries, note)
    print(f"Approved {counted(len(entries) - len(faults), 'board')}.")
    raise_failures(faults, "Did not approve")


def reject(
    day: DateArgument,
    slot: SlotArgument,
    note: NoteOption = "",
    force: ForceOption = False,
    folder: DirOption = Path(),
) -> None:
    """Replace a board, and never let it back."""
    from puzzlemill.pipeline.editorial.scheduling import actions

    entry = chosen_entry(open_decisions(folder), day, slot)
    with scheduler_with_progress(folder) as scheduler:
        outcome = actions.reject(scheduler, entry, note, force)
    say(f"Rejected {entry.id}. It will never come back.")
    report_outcome(folder, outcome)


def replace(
    days: DaysArgument,
    slot: AnySlotArgument = None,
    bank: BankOption = "",
    note: NoteOption = "",
    force: ForceOption = False,
    jobs: JobsOption = None,
    folder: DirOption = Path(),
) -> None:
    """Give a day new boards. No other day moves."""
    from puzzlemill.pipeline.editorial.scheduling import actions

    entries = chosen_entries(open_decisions(folder), days, slot)
    with scheduler_with_progress(folder, jobs) as scheduler:
        outcome = actions.replace_boards(scheduler, entries, note, bank, force)
    report_outcome(folder, outcome)


def pin(
    day: DateArgument,
    slot: SlotArgument,
    board: Annotated[
        str | None,
        typer.Argument(metavar="BOARD", help="Its text, or its id in a bank or the notes."),
    ] = None,
    theme: Annotated[
        list[str] | None,
        typer.Option(
            "--theme",
            "--include",
            metavar="WORDS",
            help="Make a board with these words. With a BOARD, they are its theme.",
        ),
    ] = None,
    in_order: Annotated[
        bool, typer.Option("--in-order", help="Hide the theme in rows, as a message.")
    ] = False,
    pool: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Hide as many words as will fit from this list."),
    ] = None,
    pool_min: Annotated[
        int | None,
        typer.Option(
            callback=between(1, 99), metavar="N", help="Hide at least this many words of the pool."
        ),
    ] = None,
    size: Annotated[
        int | None,
        typer.Option(
            callback=between(1, 99), metavar="N", help="Make it this size, not the day's."
        ),
    ] = None,
    bank: Annotated[
        str, typer.Option(metavar="BANK", help="Take the board and its word lists from this bank.")
    ] = "",
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="A title for readers.")] = None,
    blurb: BlurbOption = None,
    note: NoteOption = "",
    force: ForceOption = False,
    folder: DirOption = Path(),
) -> None:
    """Put a typed, banked or themed board on a date. It is verified first."""
    from puzzlemill.pipeline.editorial.review.flags import house_flags, repeats
    from puzzlemill.pipeline.editorial.scheduling import pinning

    decisions = open_decisions(folder)
    date, chosen = chosen_date(decisions, day), chosen_slot(decisions, slot)
    if not (board or theme or pool):
        raise InputError("Give a board by its text or id, or make one with --theme or --pool.")
    asked = pinning.Pin(
        board=board or "",
        theme=" ".join(theme or ()),
        in_order=in_order,
        pool=pool,
        pool_min=pool_min,
        size=size,
        bank=bank,
        title=title,
        blurb=blurb,
        note=note,
        force=force,
    )
    with scheduler_with_progress(folder) as scheduler:
        entry, remarks = pinning.pin(scheduler, date, chosen, asked)
    decisions = open_decisions(folder, quietly=True)
    print_entries(decisions, [entry])
    for remark in remarks:
        warn(remark)
    for flag in *house_flags(decisions, entry), *repeats(decisions, entry):
        warn(flag.text)


def title(
    day: DateArgument,
    slot: SlotArgument,
    text: Annotated[
        str | None, typer.Argument(metavar="TEXT", help='The title. "" takes it away.')
    ] = None,
    blurb: BlurbOption = None,
    folder: DirOption = Path(),
) -> None:
    """Give a board a title and a blurb for its readers, even on a locked day."""
    from puzzlemill.pipeline.editorial.scheduling import actions, titles

    if text is None and blurb is None:
        raise InputError('Give a title, or --blurb. An empty one, "", takes it away.')
    decisions = open_decisions(folder)
    entry = actions.set_title(decisions.workspace, chosen_entry(decisions, day, slot), text, blurb)
    print(f"{entry.place}: {entry.title or 'no title'}", *filter(None, [entry.blurb]), sep="\n")
    if remark := titles.giveaway(entry):
        warn(remark)
    if entry.published:
        say("The day has been published. Publish again for readers to see the change.")


def remove(
    days: DaysArgument,
    slot: AnySlotArgument = None,
    note: NoteOption = "",
    force: ForceOption = False,
    folder: DirOption = Path(),
) -> None:
    """Take boards off the calendar. The notes keep them, to pin elsewhere."""
    from puzzlemill.pipeline.editorial.scheduling import actions

    decisions = open_decisions(folder)
    entries = chosen_entries(decisions, days, slot)
    actions.remove(decisions.workspace, entries, note, force)
    for entry in entries:
        print(f"Removed {entry.place}: {entry.id}")


def note(
    day: DateArgument,
    slot: SlotArgument,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The note.")],
    folder: DirOption = Path(),
) -> None:
    """Write a review note on a board."""
    from puzzlemill.pipeline.editorial.scheduling import actions

    decisions = open_decisions(folder)
    entry = chosen_entry(decisions, day, slot)
    actions.add_note(decisions.workspace, entry, text)
    print(f"Noted on {entry.place}.")


def notes(
    days: Annotated[str | None, typer.Argument(metavar="DAYS", help=DAYS_HELP)] = None,
    as_json: JsonOption = False,
    folder: DirOption = Path(),
) -> None:
    """List the review notes, and the boards that have left the calendar."""
    decisions = open_decisions(folder)
    chosen = decisions.notes
    if days:
        first, last = map(str, chosen_days(decisions, days))
        chosen = [note for note in chosen if first <= note.date <= last]
    columns = ["written", "date", "slot", "action", "id", "note", *["game", "board"] * as_json]
    rows = [{column: getattr(note, column) for column in columns} for note in chosen]
    if as_json:
        for row in rows:
            print(json.dumps(row))
    elif rows:
        print_table(rows)
    else:
        say("There are no notes.")
