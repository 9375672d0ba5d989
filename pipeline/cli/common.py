"""What every command shares: the two consoles and the usual options."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from puzzlemill.pipeline.inputs.orders import MAX_JOBS, MAX_SEED
from puzzlemill.wordlists.wording import counted as counted

# Markup is off because boards, words and paths come from users.
out = Console(markup=False, highlight=False, emoji=False)
"""Results."""
err = Console(markup=False, highlight=False, emoji=False, stderr=True)
"""Progress and messages."""


def say(message: str) -> None:
    err.print(message, soft_wrap=True)


def warn(message: str) -> None:
    err.print(message, style="yellow", soft_wrap=True)


def print_table(rows: Sequence[Mapping[str, object]]) -> None:
    """Aligned columns, numbers to the right. A row is never wrapped or cut, so it can be copied."""
    columns = []
    for name in rows[0] if rows else ():
        values = [row[name] for row in rows]
        cells = [name, *map(_cell, values)]
        align = str.rjust if any(isinstance(value, int | float) for value in values) else str.ljust
        width = max(map(len, cells))
        columns.append([align(cell, width) for cell in cells])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    if lines:
        out.print(lines[0], style="bold", soft_wrap=True)
        print("\n".join(lines[1:]))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.2f}"
    return "" if value is None else f"{value:,}" if type(value) is int else str(value)


def between(lowest: int, highest: int) -> Callable[[int | None], int | None]:
    """A callback that bounds a number. Typer's own bounds would crowd the help page."""

    def check(value: int | None) -> int | None:
        if value is not None and not lowest <= value <= highest:
            raise typer.BadParameter(f"{value} is not from {lowest:,} to {highest:,}.")
        return value

    return check


def _chosen_folder(context: typer.Context, folder: Path) -> Path:
    """`--dir` may come before the command's name or after it."""
    earlier = context.find_root().params.get("folder")
    return Path(earlier) if earlier and folder == Path() else folder


DirOption = Annotated[
    Path,
    typer.Option(
        "--dir",
        metavar="FOLDER",
        file_okay=False,
        callback=_chosen_folder,
        help="Work in this folder, not the current one.",
    ),
]
JobsOption = Annotated[
    int | None,
    typer.Option(
        callback=between(1, MAX_JOBS),
        metavar="N",
        help="Processes to run at once. Default: one for each core.",
    ),
]
SeedOption = Annotated[
    int,
    typer.Option(
        callback=between(0, MAX_SEED), metavar="S", help="The same seed gives the same boards."
    ),
]
SizeOption = Annotated[int, typer.Option(metavar="N", help="Cells along one side of the board.")]
DifficultyOption = Annotated[
    str | None,
    typer.Option(metavar="GRADE", help="easy, medium or hard, if the game takes a grade."),
]
ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Search on this Dask scheduler's workers.")
]
PortOption = Annotated[
    int,
    typer.Option(callback=between(0, 65535), metavar="N", help="The port, or 0 for any free one."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, one object on each line.")]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace a bank that was made with other settings.")
]
