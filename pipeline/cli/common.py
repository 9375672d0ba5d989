"""What every command shares: the two consoles and the usual options."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

# Markup is off because boards, words and paths come from users.
out = Console(markup=False, highlight=False, emoji=False)
"""Results."""
err = Console(markup=False, highlight=False, emoji=False, stderr=True)
"""Progress and messages."""

MAX_COUNT = 100_000_000
MAX_JOBS = 512
MAX_SEED = 2**64 - 1


def say(message: str) -> None:
    err.print(message, soft_wrap=True)


def warn(message: str) -> None:
    err.print(message, style="yellow", soft_wrap=True)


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
        show_default=False,
        callback=_chosen_folder,
        help="Work in this folder, not the current one.",
    ),
]
JobsOption = Annotated[
    int | None,
    typer.Option(min=1, max=MAX_JOBS, metavar="N", help="Worker processes. Default: one a core."),
]
SeedOption = Annotated[
    int, typer.Option(min=0, max=MAX_SEED, metavar="S", help="The same seed gives the same boards.")
]
WordsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your own dictionary, in place of the game's.")
]
EverydayOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your own list of everyday words.")
]
RecipeOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A TOML file of changes to the game's recipe.")
]
