"""Gathers the subcommands, and turns their errors into messages and exit statuses."""

import errno
import os
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from puzzlemill.pipeline.cli.common import DirOption, err
from puzzlemill.pipeline.cli.help_pages import print_help
from puzzlemill.pipeline.cli.repeats import refuse_repeats
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.errors import InputError

COMMAND_MODULES = {
    "Make boards": ("build", "generate", "fill", "wordlists"),
    "Look and check": ("solve", "browse", "verify", "export", "bench"),
    "Analyse": ("report", "sweep", "results"),
    "Run a daily feature": ("schedule", "bans", "desk"),
    "Print": ("printing", "book", "worksheet"),
    "Play": ("player",),
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"puzzlemill {version('puzzlemill')}")
        raise typer.Exit


def _global_options(
    folder: DirOption = Path(),
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Make word puzzles by the thousand, and prove them right.

    Start with `puzzlemill build`. Every command has a --help page of its own.
    """


@cache
def root_command() -> TyperGroup:
    """Every command, in the order of `COMMAND_MODULES`. Typer alone would put the groups last."""
    app = typer.Typer(
        callback=_global_options,
        no_args_is_help=True,
        subcommand_metavar="COMMAND",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    root = typer.main.get_group(app)
    for panel, modules in COMMAND_MODULES.items():
        for module in modules:
            part = typer.Typer()
            import_module(f"puzzlemill.pipeline.cli.{module}").register(part)
            for command in part.registered_commands:
                command.rich_help_panel = panel
            for group in part.registered_groups:
                group.rich_help_panel = panel
            root.commands.update(typer.main.get_group(part).commands)
    for each in _with_subcommands(root):
        each.format_help = print_help
        refuse_repeats(each)
    return root


def _with_subcommands(command: Any) -> Iterator[Any]:
    yield command
    for subcommand in getattr(command, "commands", {}).values():
        yield from _with_subcommands(subcommand)


def run_command(arguments: Sequence[str]) -> int:
    try:
        status = root_command().main(list(arguments), "puzzlemill", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        return _fail(_reworded(error.format_message()), 2)
    except InputError as error:
        return _fail(str(error), 2)
    except ShortfallError as error:
        return _fail(str(error), 1)
    except typer.Abort:
        return _fail("Stopped.", 1)
    except BrokenPipeError:
        # The reader has seen enough. Without this, Python complains as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail_on_file(error)
    return status if isinstance(status, int) else 0


def _reworded(message: str) -> str:
    """Typer's complaint as one line, without its validator's jargon."""
    line = " ".join(message.split()).replace("Value error, ", "")
    return re.sub("Input should be a valid integer.*", "give a whole number.", line)


def _fail_on_file(error: OSError) -> int:
    cause = os.strerror(error.errno) if error.errno else str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _fail(f"{cause}. Make room, and the same command will carry on.", 1)
    return _fail(f"{error.filename}: {cause}." if error.filename else f"{cause}.", 2)


def _fail(message: str, status: int) -> int:
    if message:  # a command without arguments has printed its help, and has no more to say
        err.print(message, style="red", soft_wrap=True)
    return status
