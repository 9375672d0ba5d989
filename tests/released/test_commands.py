"""Every released command, argument and flag, and what the exit statuses mean."""

import json
from enum import Enum

import pytest

from puzzlemill.pipeline.cli.app import root_command
from tests.cli import run
from tests.released.pins import assert_kept, printed, records


def commands(command, name="puzzlemill"):
    yield name, command
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from commands(subcommand, f"{name} {word}")


def parameters(command):
    """By each spelling of a flag, and by the place of an argument."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each not in arguments]
    named = {f"argument {place}": each for place, each in enumerate(arguments, 1)}
    return named | {flag: each for each in options for flag in each.opts + each.secondary_opts}


def described(parameter):
    kind = parameter.type_descriptor.annotation
    takes = kind.__name__
    if isinstance(kind, type) and issubclass(kind, Enum):
        takes = "choice"
    if parameter.multiple or parameter.nargs == -1:
        takes = "several"
    default = json.dumps(parameter.default, default=str)
    return f"{takes}, {'required' if parameter.required else f'default {default}'}"


@pytest.fixture(scope="module")
def today():
    return {name: parameters(command) for name, command in commands(root_command())}


def test_every_command_takes_what_it_took(today):
    for name in records("commands"):
        assert_kept("commands", name, {key: described(each) for key, each in today[name].items()})


def test_no_command_requires_more_than_it_did(today):
    for name, released in records("commands").items():
        assert {key for key, each in today[name].items() if each.required} <= set(released), name


def test_help_and_version():
    assert printed("-h") == printed("--help")
    assert printed("--version").startswith("puzzlemill ")


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("verify grid-4x4 --jobs 1", 0),
        ("solve sieve ttea/ttan/herk/enud:3333:3334", 0),
        ("export grid-4x4 --format jsonl", 0),
        ("print 2027-03-15 --slot mini --paper letter --output page.pdf", 0),
        ("print 2027-03-15 --slot mini --paper a4 --output page.pdf", 0),
        ("ban zebra --tier never-on-a-board --dry-run", 0),
        ("ban zebra --tier not-accepted --dry-run", 0),
        ("ban zebra --tier never-shown --dry-run", 0),
        ("schedule status", 1),
        ("publish site --practice 0 --through 2027-04-01 --approved-only", 1),
        ("no-such-command", 2),
        ("list --no-such-flag", 2),
        ("list no-such-bank", 2),
        ("generate grid", 2),
        ("generate grid --size 99", 2),
        ("solve grid abc/de", 2),
        ("solve grid --file no-such-file.txt", 2),
        ("schedule reject 2027-03-15 grid", 2),
    ],
)
def test_exit_status(folder, monkeypatch, line, status):
    monkeypatch.chdir(folder)
    result = run(*line.split())
    assert result.code == status, result.err
    if status == 2:
        assert (result.out, bool(result.err)) == ("", True)
