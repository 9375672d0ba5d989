"""`puzzlemill results`."""

from pathlib import Path
from typing import Annotated

import typer

from puzzlemill.pipeline.cli.common import DirOption, counted, out, say, warn
from puzzlemill.pipeline.cli.report import OutputOption
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError


def register(app: typer.Typer) -> None:
    app.command()(results)


def results(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE",
            help="Tables with the columns player, board and seconds, "
            "or logs of an embedded board's events.",
        ),
    ],
    output: OutputOption = None,
    folder: DirOption = Path(),
) -> None:
    """Estimate from people's plays how hard boards were, and test our grades."""
    from puzzlemill.pipeline.report.pages.folder import PAGE, check_folder
    from puzzlemill.pipeline.report.results.analysis import analyses
    from puzzlemill.pipeline.report.results.page import BOARDS, write_results
    from puzzlemill.pipeline.report.results.plays import Plays
    from puzzlemill.pipeline.report.wording import listed

    workspace = Workspace(folder)
    output = output or workspace.reports / "results"
    check_folder(output)
    if (output / BOARDS).resolve() in map(Path.resolve, files):
        raise InputError(f"{output / BOARDS} would be overwritten. Choose another --output.")
    plays = Plays(files, workspace)
    for reason, skipped in plays.skipped.items():
        where = plays.where(skipped, list(map(str, files)))
        warn(f"Skipped {counted(skipped.count, 'row')} because {reason}: {where}.")
    for note in plays.notes:
        warn(note)
    if plays.other_events:
        say(f"Passed over {counted(plays.other_events, 'event')} that ended no game.")
    if not (games := analyses(plays)):
        raise InputError("There is too little data: no row holds a play that can be used.")
    for game in games:
        out.print(f"{game.title}: {game.summary}", style="bold", soft_wrap=True)
        for caution in game.cautions():
            warn(caution)
        for name, skill in game.forecasts.skills.items():
            if skill.agreement:
                agreement = f"a rank agreement of {skill.agreement.value:.2f}"
                out.print(f"  {name} predicts difficulty with {agreement}, where 1 is perfect.")
        if game.surprises:
            out.print(f"  Far harder or easier than their grade: {len(game.surprises):,}")
    written = write_results(plays, games, output)
    say(f"Wrote {output / PAGE}, with {listed(written)} beside it.")
