"""Options that are typed more than once. Typer alone would keep the last, and say nothing."""

from copy import copy
from typing import Any, NamedTuple

import typer
from typer.core import TyperOption


class Sections(NamedTuple):
    """As a command's context `obj`: options that may be given again after each `leader`."""

    leader: str
    followers: tuple[str, ...]


class _Typed(NamedTuple):
    option: TyperOption
    value: Any


_TYPED = "puzzlemill.typed"


def refuse_repeats(command: Any) -> None:
    """Make a command refuse an option that has one value and is given two."""
    make_parser = command.make_parser

    def checking_parser(context: typer.Context) -> Any:
        parser = make_parser(context)
        parse = parser.parse_args

        def parse_args(args: list[str]) -> Any:
            # `meta` is shared with the commands above, which take `--dir` too.
            context.meta.setdefault(_TYPED, []).extend(_typed_options(command, context, args))
            _sections(context)
            return parse(args)

        parser.parse_args = parse_args
        return parser

    command.make_parser = checking_parser


def section_values(context: typer.Context) -> list[dict[str, Any]]:
    """For each use of the leader, the values of the followers that apply to it."""
    shared, *sections = _sections(context)
    followers = context.obj.followers
    return [
        {
            name: option.process_value(context, value)
            for name, (option, value) in (shared | section).items()
            if name in followers
        }
        for section in sections
    ]


def _typed_options(command: Any, context: typer.Context, args: list[str]) -> list[_Typed]:
    """Every option in the order typed, read by a copy of the command that keeps all values."""
    options = {each.name: each for each in command.params if isinstance(each, TyperOption)}
    keeper = copy(command)
    keeper.params = [copy(option) for option in options.values()]
    for option in keeper.params:
        option.multiple = True
    values, _, order = type(command).make_parser(keeper, context).parse_args(list(args))
    return [_Typed(options[o.name], values[o.name].pop(0)) for o in order if o.name in options]


def _sections(context: typer.Context) -> list[dict[str, _Typed]]:
    """The options that hold throughout, then those of each section.

    Followers that are given once each hold throughout, wherever they stand.
    """
    typed: list[_Typed] = context.meta[_TYPED]
    leader, followers = context.obj or Sections("", ())
    names = [str(each.option.name) for each in typed]
    repeated = {name for name in followers if names.count(name) > 1}
    sections: list[dict[str, _Typed]] = [{}]
    for name, each in zip(names, typed, strict=True):
        if name == leader:
            sections.append({})
        if each.option.multiple:
            continue
        flag = " or ".join([each.option.opts[0], *each.option.secondary_opts])
        section = sections[-1 if repeated and name in followers else 0]
        is_shared = section is sections[0]
        if name in repeated and is_shared and _differ(typed, name):
            context.fail(f"To give {flag} more than once, put each after {_flag(context, leader)}.")
        if section.setdefault(name, each).value != each.value:
            where = "" if is_shared else f" for each {_flag(context, leader)}"
            context.fail(f"Give {flag} only once{where}: it was given with different values.")
    return sections


def _differ(typed: list[_Typed], name: str) -> bool:
    return len({each.value for each in typed if each.option.name == name}) > 1


def _flag(context: typer.Context, name: str) -> str:
    return next(each.opts[0] for each in context.command.params if each.name == name)
