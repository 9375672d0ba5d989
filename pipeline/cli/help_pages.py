"""The `--help` pages. Typer's own show Python types, and leave little room for the words."""

from collections import defaultdict
from inspect import cleandoc
from pathlib import Path
from typing import Any

import typer
from rich.text import Text
from typer.core import TyperArgument, TyperOption

from puzzlemill.pipeline.cli.common import out

_WIDEST_PAGE = 100
_WIDEST_NAME = 24
"""A longer name has its help on the next line."""

Sections = dict[str, list[tuple[str, str]]]
"""Under each heading, the names and their help."""


def print_help(context: typer.Context, _formatter: object) -> None:
    """Stands in for a command's `format_help`."""
    command, width = context.command, min(out.width, _WIDEST_PAGE)
    lines = [Text.assemble(("Usage: ", "bold"), _usage(context))]
    for paragraph in cleandoc(command.help or "").split("\n\n"):
        lines += [Text(), *_wrapped(paragraph, width)]
    sections = _sections(context)
    names = [name for rows in sections.values() for name, _ in rows]
    indent = 4 + max(len(name) for name in names if len(name) <= _WIDEST_NAME)
    for heading, rows in sections.items():
        lines += [Text(), Text(heading, "bold")]
        for name, words in rows:
            lines += _row(name, words, indent, width)
    out.print(Text("\n").join(lines), soft_wrap=True)


def _usage(context: typer.Context) -> str:
    parameters = context.command.params
    arguments = [_argument_name(each) for each in parameters if isinstance(each, TyperArgument)]
    needed = [
        _flags(each) for each in parameters if isinstance(each, TyperOption) and each.required
    ]
    subcommand = getattr(context.command, "subcommand_metavar", "")
    return " ".join(
        filter(None, [context.command_path, subcommand, *arguments, *needed, "[OPTIONS]"])
    )


def _sections(context: typer.Context) -> Sections:
    sections: Sections = defaultdict(list)
    for name, command in getattr(context.command, "commands", {}).items():
        summary = command.short_help or command.help.partition("\n\n")[0]
        sections[_heading(command, "Commands")].append((name, summary))
    for each in context.command.get_params(context):
        if isinstance(each, TyperArgument):
            sections["Arguments"].append((each.display_name_raw, each.help or ""))
        elif isinstance(each, TyperOption) and not each.hidden:
            sections[_heading(each, "Options")].append((_flags(each), _with_default(each)))
    return sections


def _heading(item: Any, usual: str) -> str:
    return item.rich_help_panel if isinstance(item.rich_help_panel, str) else usual


def _argument_name(argument: TyperArgument) -> str:
    name = argument.display_name_raw + ("..." if argument.nargs == -1 else "")
    return name if argument.required else f"[{name}]"


def _flags(option: TyperOption) -> str:
    long_first = sorted(option.opts, key=lambda flag: not flag.startswith("--"))
    flags = ", ".join([*long_first, *option.secondary_opts])
    return flags if option.is_flag else f"{flags} {option.metavar}"


def _with_default(option: TyperOption) -> str:
    is_plain = option.is_flag or option.default in (None, "", Path())
    return f"{option.help}" if is_plain else f"{option.help} Default: {option.default}."


def _row(name: str, words: str, indent: int, width: int) -> list[Text]:
    label = Text(f"  {name}", "cyan")
    lines = [Text(" " * indent) + line for line in _wrapped(words, max(width - indent, 20))]
    if len(name) > _WIDEST_NAME:
        return [label, *lines]
    return [Text() + label + lines[0][len(label) :], *lines[1:]]


def _wrapped(paragraph: str, width: int) -> list[Text]:
    lines = list(Text(" ".join(paragraph.split())).wrap(out, width))
    for line in lines:
        line.rstrip()
    return lines
