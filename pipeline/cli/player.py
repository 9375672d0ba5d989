"""`puzzlemill serve` and `puzzlemill publish`."""

from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.pipeline.cli.common import (
    DirOption,
    JobsOption,
    PortOption,
    between,
    counted,
    err,
    out,
    say,
    warn,
)
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.editorial.decisions import Decisions
    from puzzlemill.pipeline.editorial.files.calendar import Entry
    from puzzlemill.pipeline.player.publishing.publish import Publication

MAX_PRACTICE = 10_000


def register(app: typer.Typer) -> None:
    app.command()(serve)
    app.command()(publish)


def serve(
    port: PortOption = 8000,
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help="Listen on this address. 0.0.0.0 lets other devices play."
        ),
    ] = "127.0.0.1",
    live: Annotated[
        bool, typer.Option("--live", help="Also referee games between two devices, on a clock.")
    ] = False,
    folder: DirOption = Path(),
) -> None:
    """Play the games in a browser, straight from the banks and the calendar."""
    from puzzlemill.pipeline.banks.bank import no_banks
    from puzzlemill.pipeline.player.current import CurrentCatalogue
    from puzzlemill.pipeline.player.listening import listen, run_until_stopped, url_of
    from puzzlemill.pipeline.player.live.app import live_app
    from puzzlemill.pipeline.player.server import player_app

    workspace = Workspace(folder)
    catalogue = CurrentCatalogue(workspace, warn)
    index = catalogue.current().index()
    if not index.practice and not index.daily:
        raise no_banks(workspace)
    listener = listen(host, port)
    app = live_app(workspace, catalogue, warn) if live else player_app(catalogue)
    out.print(url_of(listener), soft_wrap=True)
    say("Open that address to play. Ctrl-C stops the server.")
    catalogue.warm_up()
    run_until_stopped(app, listener, live=live)


def publish(
    target: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the site goes.")],
    practice: Annotated[
        int,
        typer.Option(
            callback=between(0, MAX_PRACTICE),
            metavar="N",
            help="How many boards of each bank to offer for practice.",
        ),
    ] = 300,
    through: Annotated[
        str | None, typer.Option(metavar="DATE", help="The last day to include. Default: today.")
    ] = None,
    approved_only: Annotated[
        bool, typer.Option("--approved-only", help="Hold back drafts, and exit 1 if there are any.")
    ] = False,
    jobs: JobsOption = None,
    folder: DirOption = Path(),
) -> None:
    """Write the games as a static site, for any web host."""
    from rich.progress import Progress

    from puzzlemill.pipeline.player.publishing.publish import Request, publish_site

    with Progress(console=err, transient=True, disable=not err.is_terminal) as progress:
        task = progress.add_task("Rechecking boards", total=None)
        made = publish_site(
            Workspace(folder),
            target,
            Request("today" if through is None else through, practice, approved_only),
            jobs,
            lambda done, total: progress.update(task, completed=done, total=total),
            lambda: say(f"Waiting for another command that is publishing to {target}."),
            lambda name, copy: warn(
                f"{target / name} has been edited, and publishing undoes that. A copy is in "
                f"{copy}. To change the site for good, use [site] in puzzlemill.toml."
            ),
        )
    decisions, last, today = made.decisions, made.through, made.decisions.settings.today()
    _describe(made, target)
    if made.settings_warning:
        warn(made.settings_warning)
    if early := [entry for entry in made.released if entry.date > today]:
        warn(f"Anyone who looks in the site's files can read these days early: {_days(early)}.")
    if decisions.calendar and not decisions.entries(last, last):
        warn(f"Nothing is scheduled for {last}, so the site will say that it is not out yet.")
    for damage in made.damaged_banks:
        warn(damage)
    _report_held_back(made, decisions, approved_only)
    if made.damaged_banks:
        raise InputError(
            f"The site went out without {counted(len(made.damaged_banks), 'damaged bank')}."
        )


def _describe(made: "Publication", target: Path) -> None:
    days = counted(len({entry.date for entry in made.released}), "day")
    practice = counted(made.practice, "practice board")
    out.print(
        f"Published {f'{days} and ' if made.released else ''}{practice} to {target}.",
        soft_wrap=True,
    )
    if made.practice_held_back:
        boards = counted(made.practice_held_back, "banked board")
        causes = "on the calendar, rejected, against the house rules, or failing the recheck"
        say(f"Kept {boards} out of practice: {causes}.")
    if made.banks_not_offered:
        say(
            f"Not offered, having no board for practice: {', '.join(made.banks_not_offered)}. "
            "To offer them, make them again under the house rules, or loosen [house] in "
            "puzzlemill.toml."
        )
    for bank, other in made.clashing_banks:
        warn(
            f"{bank} shares boards with {other}, and they are played with the words of {other}. "
            "Make one of the two banks again with another --seed."
        )
    if made.removed:
        say(f"Removed {counted(made.removed, 'file')} that the site no longer needs.")


def _report_held_back(made: "Publication", decisions: "Decisions", approved_only: bool) -> None:
    """A past day that fails is only a warning: it is locked, so cron would fail for ever."""
    for entry, fault in made.faults:
        warn(f"Held back {entry.place}: {fault} To replace it: {decisions.replace_command(entry)}")
    if made.drafts and not approved_only:
        warn(f"Not yet reviewed: {_days(made.drafts)}. --approved-only would hold them back.")
    if made.drafts and approved_only:
        raise ShortfallError(
            f"Held back the drafts of {_days(made.drafts)}. "
            "Approve them with `puzzlemill schedule approve`, then publish again."
        )
    if any(entry.date >= decisions.settings.today() for entry, _ in made.faults):
        raise ShortfallError("Replace the boards that were held back, then publish again.")


def _days(entries: Sequence["Entry"]) -> str:
    """Their dates, with each run of three or more as its two ends."""
    runs: list[list[date]] = []
    for day in sorted({entry.date for entry in entries}):
        if runs and runs[-1][-1] + timedelta(1) == day:
            runs[-1].append(day)
        else:
            runs.append([day])
    return ", ".join(
        f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs
    )
