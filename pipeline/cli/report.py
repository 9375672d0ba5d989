"""`report` and `compare`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.table import Column, Table
from rich.text import Text

from puzzlemill.engine.registry import all_games
from puzzlemill.pipeline.cli.common import DirOption, counted, out, say, warn
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.pipeline.runtime.files import exists
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

if TYPE_CHECKING:
    from puzzlemill.pipeline.report.compare import Comparison
    from puzzlemill.pipeline.report.write import Report

OutputOption = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", file_okay=False, help="Write here, not in reports/."),
]


def register(app: typer.Typer) -> None:
    app.command()(report)
    app.command()(compare)


def report(
    banks: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BANK",
            help="Report on these banks alone, in reports/banks/. Default: every bank.",
        ),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Exit 1 if a figure is missed.")] = False,
    output: OutputOption = None,
    folder: DirOption = Path(),
) -> None:
    """Test the banks against the figures that the games' makers published.

    The report goes in reports/. A bank from a changed recipe is tested only if you name it.
    """
    workspace = Workspace(folder)
    written = _on_banks(workspace, banks, output) if banks else _on_everything(workspace, output)
    show_report(written)
    if check and written.missed:
        raise ShortfallError(f"Check failed: {counted(len(written.missed), 'figure')} missed.")


def _on_everything(workspace: Workspace, output: Path | None) -> Report:
    from puzzlemill.pipeline.banks.bank import all_banks
    from puzzlemill.pipeline.report.pages.folder import FIGURES
    from puzzlemill.pipeline.report.write import write_report

    banks, folder = all_banks(workspace), output or workspace.reports
    if not banks and exists(folder / FIGURES):
        raise InputError(
            f"There are no banks in {workspace.banks}, so the report in {folder} is left as it "
            "is. Run `puzzlemill build` first."
        )
    return write_report(workspace, banks, folder)


def _on_banks(workspace: Workspace, names: list[str], output: Path | None) -> Report:
    from puzzlemill.pipeline.banks.bank import find_bank
    from puzzlemill.pipeline.banks.origin import digest
    from puzzlemill.pipeline.report.write import write_bank_report

    banks = [find_bank(workspace, name) for name in names]
    first, *others = stems = sorted({bank.name for bank in banks})
    name = f"{first}-and-{len(others)}-more-{digest(stems)[:6]}" if others else first
    return write_bank_report(banks, output or workspace.reports / "banks" / name)


def show_report(written: Report) -> None:
    """The scoreboard and every miss, and what was left out."""
    from puzzlemill.pipeline.report.figures.evidence import changes
    from puzzlemill.pipeline.report.games.chapters import chapter_of
    from puzzlemill.pipeline.report.pages.folder import FIGURES, MARKDOWN, PAGE
    from puzzlemill.pipeline.report.pages.tables import gap_text, measured_text, published_text
    from puzzlemill.pipeline.report.sections.scoreboard import full_title, headline, score_rows
    from puzzlemill.pipeline.report.sections.seeds import Seeds

    evidence = written.evidence
    table = _table("Figures", "Reproduced", "Near", "Missed", "Not measured")
    for title, (_, *verdicts, _) in score_rows(written.findings).items():
        table.add_row(title, *map(str, verdicts))
    if written.findings.measured:
        out.print(table)
    for each in written.missed:
        gap = f" ({gap_text(each)} standard errors)" if gap_text(each) else ""
        values = f"{measured_text(each)}, published {published_text(each.figure)}{gap}"
        out.print(f"Missed. {full_title(each.figure)}: {values}", style="red", soft_wrap=True)
    out.print(headline(written.findings), style="bold", soft_wrap=True)
    for bank in evidence.experiments:
        warn(f"{bank.name} is an experiment ({changes(bank)}), and was held against the figures.")
    for game in all_games():
        for preset, pool in evidence.held(game.name).items():
            if pool.parts[1:]:
                out.print(Seeds(preset, pool, chapter_of(game)).summary, soft_wrap=True)
    _explain_gaps(written)
    say(f"Wrote {written.folder / PAGE}, with {MARKDOWN} and {FIGURES} beside it.")


def _explain_gaps(written: Report) -> None:
    from puzzlemill.pipeline.report.figures.evidence import is_standard_order

    evidence = written.evidence
    left_out: dict[str, list[str]] = {}
    for bank in evidence.banks:
        if evidence.is_passed_over(bank) or not evidence.is_eligible(bank):
            why = evidence.why_not_held(bank)
            if is_standard_order(bank) and not evidence.is_eligible(bank):
                why += "; `puzzlemill report BANK` tests one"
            left_out.setdefault(why, []).append(bank.name)
    for why, names in left_out.items():
        which = ", ".join(names) if len(names) <= 3 else f"{len(names)} banks"
        warn(f"Not held against the published figures: {which} ({why}).")
    if not evidence.banks:
        warn("There are no banks. `puzzlemill build` makes them.")


def compare(
    a: Annotated[str, typer.Argument(metavar="A", help="A bank's name or file.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Another bank of the same game.")],
    output: OutputOption = None,
    folder: DirOption = Path(),
) -> None:
    """Show how two banks differ, in their settings and in each measure."""
    from puzzlemill.pipeline.banks.bank import find_bank
    from puzzlemill.pipeline.report.compare import Comparison, write_comparison
    from puzzlemill.pipeline.report.pages.folder import MARKDOWN, MEASURES, PAGE

    workspace = Workspace(folder)
    comparison = Comparison(find_bank(workspace, a), find_bank(workspace, b))
    name = f"{comparison.a.name}-vs-{comparison.b.name}"
    output = output or workspace.reports / "compare" / name
    write_comparison(comparison, output)
    _show_comparison(comparison)
    say(f"Wrote {output / PAGE}, with {MARKDOWN} and {MEASURES} beside it.")


def _show_comparison(comparison: Comparison) -> None:
    for label, bank in comparison.banks.items():
        out.print(f"{label}: {bank.name}, {counted(bank.count, 'board')}", soft_wrap=True)
    settings = _table("Setting", "A", "B", labels=3)
    for name, *values in comparison.settings:
        settings.add_row(name.strip("`"), *values)
    out.line()
    out.print(settings if comparison.settings else "Their settings are the same.")
    out.line()
    measures = _table("Measure", "A", "B", "B less A", "95% interval")
    for change in comparison.changes:
        title, a, b, shift, _ = change.cells()
        texts = title.text, a.text, b.text, shift.text, shift.interval + " *" * change.is_clear
        measures.add_row(*texts, style="bold" if change.is_clear else "")
    out.print(measures)
    star = "* " * any(change.is_clear for change in comparison.changes)
    out.print(f"\n{star}{comparison.summary}", soft_wrap=True)


def _table(*header: str, labels: int = 1) -> Table:
    columns = [
        Column(Text(name), justify="left" if place < labels else "right", overflow="fold")
        for place, name in enumerate(header)
    ]
    return Table(
        *columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
    )
