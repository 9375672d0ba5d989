"""No option that is typed twice is dropped in silence."""

import pytest

from puzzlemill.pipeline.cli.app import root_command, run_command
from tests.cli import run

pytestmark = pytest.mark.core


def conflicts(command, path=()):
    """For each option of each command that has one value, a line that gives it two."""
    for option in command.params:
        flag = option.opts[0]
        if option.param_type_name == "option" and not option.multiple:
            if option.secondary_opts:
                yield flag, [*path, flag, option.secondary_opts[0]]
            elif not option.is_flag:
                yield flag, [*path, flag, "1", f"{flag}=2"]
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from conflicts(subcommand, (*path, name))


def test_every_option_of_every_command_refuses_a_second_value(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cases = list(conflicts(root_command()))
    assert len(cases) > 100
    for flag, line in cases:
        assert run_command(line) == 2, line
        message = capsys.readouterr().err
        assert flag in message, line
        assert " once" in message, line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("line", ["--dir a list --dir b", "schedule --dir a show --dir b"])
def test_nor_may_a_command_contradict_the_one_above_it(line):
    code, _, message = run(*line.split())
    assert (code, "--dir only once" in message) == (2, True)


def test_saying_the_same_thing_twice_is_harmless():
    once = "solve", "grid", "abc/def/ghi", "--json", "--scoring", "classic"
    assert run(*once).code == 0
    assert run(*once, "--json", "--scoring", "classic") == run(*once)
