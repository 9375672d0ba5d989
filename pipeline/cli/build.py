"""`puzzlemill build`."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.pipeline.cli.common import (
    DirOption,
    ForceOption,
    JobsOption,
    SeedOption,
    between,
    counted,
    out,
    say,
)
from puzzlemill.pipeline.cli.list_options import EditionOption
from puzzlemill.pipeline.cli.verify import check_bank, verdict
from puzzlemill.pipeline.inputs.orders import MAX_COUNT
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.builtin.editions import latest_edition

if TYPE_CHECKING:
    from puzzlemill.pipeline.banks.bank import Bank
    from puzzlemill.pipeline.banks.studies import StudyRun
    from puzzlemill.pipeline.runtime.workers import Workers
    from puzzlemill.pipeline.standard.build import BankJob

_MAX_UNASKED_CHECKS = 20_000
"""A bank that `generate` extended far past the build's count is only sampled."""


def register(app: typer.Typer) -> None:
    app.command()(build)


def build(
    count: Annotated[
        int | None,
        typer.Option(
            callback=between(1, MAX_COUNT),
            metavar="N",
            help="Boards in each bank. Default: the bank's standard count.",
        ),
    ] = None,
    seed: SeedOption = 1,
    jobs: JobsOption = None,
    only: Annotated[
        list[str] | None,
        typer.Option("--game", metavar="GAME", help="Build only this game. May be repeated."),
    ] = None,
    edition: EditionOption = None,
    force: ForceOption = False,
    folder: DirOption = Path(),
) -> None:
    """Make the word lists, the standard banks and the report, and verify every board."""
    from puzzlemill.pipeline.runtime.workers import Workers
    from puzzlemill.pipeline.standard.build import bank_jobs, study_runs

    started, workspace, workers = time.monotonic(), Workspace(folder), Workers(jobs)
    games = [game_named(name) for name in dict.fromkeys(only or GAME_NAMES)]
    wanted = bank_jobs(workspace, games, count, seed, edition, force)
    _lists(workspace, edition or latest_edition())
    banks = _banks(workspace, wanted, seed, force, workers)
    _studies(workspace, list(study_runs(games, banks, count, seed)), workers)
    _report(workspace)
    boards = counted(sum(bank.count for bank in banks), "board")
    say(f"\n{boards} are in {workspace.banks}, after {time.monotonic() - started:.0f} s.")
    if not edition and (
        older := sum(bank.origin.lists.edition < latest_edition() for bank in banks)
    ):
        say(
            f"{counted(older, 'bank')} kept an earlier edition of the word lists. To make "
            f"new boards with the latest: puzzlemill build --edition {latest_edition()} --force"
        )
    say("To play them: puzzlemill serve")


def _heading(title: str) -> None:
    out.print(f"\n{title}", style="bold")


def _lists(workspace: Workspace, edition: int) -> None:
    from puzzlemill.pipeline.cli.wordlists import show_lists
    from puzzlemill.pipeline.standard.build import record_list_sizes, unless_unchanged
    from puzzlemill.pipeline.standard.lists import write_lists

    def make() -> None:
        show_lists(built := write_lists(workspace, edition))
        record_list_sizes(workspace, built)

    out.print("Word lists", style="bold")
    made = [workspace.lists, workspace.studies / "list-sizes.parquet"]
    if not unless_unchanged(workspace.out / f".lists-stamp-{edition}", made, make):
        out.print(f"  {workspace.lists} is up to date", soft_wrap=True)


def _banks(
    workspace: Workspace, jobs: Sequence["BankJob"], seed: int, force: bool, workers: "Workers"
) -> list["Bank"]:
    from puzzlemill.pipeline.banks.generate import generate_bank
    from puzzlemill.pipeline.cli.progress import bar, watching_search
    from puzzlemill.pipeline.standard.build import CheckedBanks, compile_games

    _heading("Banks")
    unfinished = {job.order.game for job in jobs if not job.is_done}
    with bar("compiling games (slow only the first time)", len(unfinished)) as compiled:
        for _ in compile_games(jobs, workers):
            compiled.advance()
    banks, checked, all_faults = [], CheckedBanks(workspace), 0
    for path, order, ruleset, count, _is_done in jobs:
        lexicon = ruleset.lexicon
        with watching_search(path.stem, count) as watcher:
            bank, _ = generate_bank(
                path,
                order,
                lexicon,
                count,
                seed,
                lists=ruleset.lists,
                workers=workers,
                force=force,
                watcher=watcher,
            )
        outcome = f"{counted(bank.count, 'board')}, up to date"
        if not checked.has_passed(bank):
            rows, faults = check_bank(bank, workers, max(count, _MAX_UNASKED_CHECKS), seed)
            checked.record(bank, rows, faults)
            outcome, all_faults = verdict(bank, rows, faults), all_faults + faults
        out.print(f"  {bank.name:<18} {outcome}")
        banks.append(bank)
    if all_faults:
        raise ShortfallError(
            f"Verification failed, with {counted(all_faults, 'fault')}. "
            "Delete the faulty banks, and build again."
        )
    return banks


def _studies(workspace: Workspace, runs: Sequence["StudyRun"], workers: "Workers") -> None:
    from puzzlemill.pipeline.cli.progress import bar

    _heading("Studies")
    for run in runs:
        outcome = "up to date"
        if not run.is_done(workspace):
            with bar(run.study.name, run.trials) as trials:
                run.run(workspace, workers, trials.advance)
            outcome = counted(run.trials, "trial")
        out.print(f"  {run.study.name:<18} {outcome}")


def _report(workspace: Workspace) -> None:
    from puzzlemill.pipeline.standard.build import unless_unchanged

    def make() -> None:
        from puzzlemill.pipeline.cli.report import show_report
        from puzzlemill.pipeline.report.write import write_report

        show_report(write_report(workspace))

    _heading("Report")
    involved = [workspace.banks, workspace.studies, workspace.reports]
    if not unless_unchanged(workspace.out / ".report-stamp", involved, make):
        out.print(f"  {workspace.reports / 'index.html'} is up to date", soft_wrap=True)
