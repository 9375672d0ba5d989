"""One subcommand a game, with that game's own options beside the shared ones."""

import inspect
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from puzzlemill.engine.game import Game
from puzzlemill.engine.order import INCLUDE, Option
from puzzlemill.engine.registry import GAME_NAMES, all_games, game_named
from puzzlemill.pipeline.inputs.orders import flag_of

_WORDS = "WORD..."


class _GameGroup(TyperGroup):
    """Takes the game as an argument would be taken: in any case, and before or after options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and not args[0].startswith("-"):
            args = [game_named(args[0].lower()).name, *args[1:]]
        elif named := [at for at, word in enumerate(args) if word.lower() in GAME_NAMES]:
            args = [args[named[0]].lower(), *args[: named[0]], *args[named[0] + 1 :]]
        elif args and not set(args) & set(ctx.help_option_names):
            ctx.fail(f"Name a game: {', '.join(self.commands)}.")
        if args and args[0] in GAME_NAMES and args[0] not in self.commands:
            ctx.fail(f"`{self.name}` is for {' and '.join(self.commands)}, not {args[0]}.")
        if args and args[0] in self.commands:
            args = _with_flags_repeated(args, self.commands[args[0]])
        return super().parse_args(ctx, args)


def _with_flags_repeated(args: list[str], command: Any) -> list[str]:
    """Read `--include will you marry` as three uses of the flag."""
    takes_words = {flag for each in command.params if each.metavar == _WORDS for flag in each.opts}
    spelt_out, flag = [], ""
    for before, argument in pairwise(["", *args]):
        if flag and argument.replace(",", "").isalpha():
            spelt_out.append(flag)
        else:
            flag = before if before in takes_words else ""
        spelt_out.append(argument)
    return spelt_out


def add_game_commands(
    app: typer.Typer,
    name: str,
    command: Callable[..., None],
    options_of: Callable[[Game], Sequence[Option]],
    games: Sequence[Game] = (),
) -> None:
    """Offer `command(game, ..., lists, **options)` as `puzzlemill NAME GAME ...`.

    `lists` is a `ListOptions`, and `options` are the game's own. Every game has the command,
    unless some are named.
    """
    group = typer.Typer(cls=_GameGroup, no_args_is_help=True, subcommand_metavar="GAME")
    for game in games or all_games():
        add = group.command(
            game.name, help=command.__doc__, short_help=game.title, rich_help_panel="Games"
        )
        add(_for_game(command, game, options_of(game)))
    app.add_typer(group, name=name, help=command.__doc__)


def _for_game(
    command: Callable[..., None], game: Game, options: Sequence[Option]
) -> Callable[..., None]:
    """The command, with the signature from which Typer learns this game's options."""
    _game, *shared, lists, _options = inspect.signature(command).parameters.values()
    of_lists = inspect.signature(lists.annotation).parameters

    def bound(**arguments: Any) -> None:
        chosen = {name: arguments.pop(name) for name in of_lists}
        command(game, lists=lists.annotation(**chosen), **arguments)

    parameters = [*shared, *(_parameter(option, game) for option in options), *of_lists.values()]
    bound.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    bound.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return bound


def _parameter(option: Option, game: Game) -> inspect.Parameter:
    value_type, metavar, default = {
        "flag": (bool, None, False),
        "number": (int | None, "N", None),
        "choice": (str | None, "CHOICE", None),
        "words": (list[str] | None, _WORDS, None),
        "file": (Path | None, "FILE", None),
    }["file" if option.in_file else option.kind]
    flags = [flag_of(option.name), *["--theme"] * (option.name == INCLUDE)]
    words = option.help
    if option.choices:
        words += f" Choose from {', '.join(option.choices)}. Default: {option.choices[0]}."
    flag = typer.Option(*flags, metavar=metavar, help=words, rich_help_panel=game.title)
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotated[value_type, flag],
    )
