"""The `puzzlemill` command: gathers the subcommands, and turns errors into exit statuses."""

import errno
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.pipeline.cli.common import DirOption, err
from puzzlemill.pipeline.errors import ShortfallError
from puzzlemill.wordlists.errors import InputError

_HELP_FLAGS = ["-h", "--help"]
_INTERRUPTED = 130

COMMAND_MODULES = {
    "Make boards": ("build", "generate", "wordlists"),
    "Look and check": ("solve", "browse", "verify", "report", "export", "bench"),
    "Run a daily feature": ("schedule", "bans", "desk", "printing"),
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
    """Make word puzzles by the thousand, and prove them right. Start with: puzzlemill build"""


def make_app() -> typer.Typer:
    app = typer.Typer(
        callback=_global_options,
        no_args_is_help=True,
        add_completion=False,
        context_settings={"help_option_names": _HELP_FLAGS},
    )
    for panel, modules in COMMAND_MODULES.items():
        commands, groups = len(app.registered_commands), len(app.registered_groups)
        for module in modules:
            if find_spec(f"puzzlemill.pipeline.cli.{module}"):
                import_module(f"puzzlemill.pipeline.cli.{module}").register(app)
        for command in app.registered_commands[commands:]:
            command.rich_help_panel = panel
        for group in app.registered_groups[groups:]:
            group.rich_help_panel = panel
    return app


def _untype_flags(command: Any) -> None:
    """Keep Typer from printing `<bool>` beside each flag, as if it took a value."""
    for parameter in command.get_params(typer.Context(command, help_option_names=_HELP_FLAGS)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = " "
    for subcommand in getattr(command, "commands", {}).values():
        _untype_flags(subcommand)


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and give its exit status."""
    command = typer.main.get_command(make_app())
    _untype_flags(command)
    try:
        status = command.main(list(arguments), "puzzlemill", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        message = " ".join(error.format_message().split())
        return _fail(
            re.sub("Input should be a valid integer.*", "give a whole number.", message), 2
        )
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
    if status == _INTERRUPTED:
        return _fail("Interrupted. Run the same command to carry on.", status)
    return status if isinstance(status, int) else 0


def _fail_on_file(error: OSError) -> int:
    cause = os.strerror(error.errno) if error.errno else str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _fail(f"{cause}. Make room, and the same command will carry on.", 1)
    return _fail(f"{error.filename}: {cause}." if error.filename else f"{cause}.", 2)


def _fail(message: str, status: int) -> int:
    if message:  # a command without arguments has printed its help, and has no more to say
        err.print(message, style="red", soft_wrap=True)
    return status


def main() -> None:
    # Nothing here does linear algebra, and idle BLAS threads slow every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.exit(run(sys.argv[1:]))
