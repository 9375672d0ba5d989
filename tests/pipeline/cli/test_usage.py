import re
import subprocess
import sys

import pytest

from puzzlemill.pipeline.cli import common
from puzzlemill.pipeline.cli.app import root_command
from tests.banks import grid_bank
from tests.cli import COMMAND, run

pytestmark = pytest.mark.core

HELP_IMPORTS = """
import sys
from puzzlemill.pipeline.cli.main import run
run(["--help"])
print("loaded:", *sorted({"numpy", "numba", "polars", "pyarrow"} & set(sys.modules)))
"""


def commands(command, path=()):
    yield path, command
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from commands(subcommand, (*path, name))


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-c", HELP_IMPORTS], capture_output=True, text=True)
    assert "Usage" in done.stdout
    assert done.stdout.splitlines()[-1] == "loaded:"


def test_every_help_page_explains_each_option_and_fits_the_terminal(monkeypatch):
    monkeypatch.setattr(common.out, "width", 80)
    for path, command in commands(root_command()):
        code, page, _ = run(*path, "--help")
        assert (code, page.startswith(" ".join(["Usage: puzzlemill", *path]))) == (0, True)
        assert not re.search(r"<\w+>|\[\[|\bNone\b", page), page
        assert max(map(len, page.splitlines()[1:])) <= 80
        for each in command.params:
            assert each.hidden or " ".join(each.help.split()) in " ".join(page.split()), path


def test_the_common_options_come_before_the_games_own_and_the_word_lists():
    page = run("generate", "grid", "--help").out
    assert page.startswith("Usage: puzzlemill generate grid --size N [OPTIONS]\n")
    assert page.index("--count") < page.index("--min-words") < page.index("--language")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("frobnicate", "frobnicate"),
        ("generate chess --size 8", "'chess'. Choose from grid, sieve, hex"),
        ("generate --size 4", "grid, sieve, hex"),
        ("generate grid --size 4 --output boards.csv", "export"),
        ("generate grid", "--size"),
        ("generate grid --size four", "whole number"),
        ("generate grid --size 6", "6"),
        ("generate grid --size 4 --count 0", "--count"),
        ("generate grid --size 4 --count 100000001", "100,000,000"),
        ("generate grid --size 4 --seed -1", "--seed"),
        ("generate grid --size 4 --jobs 0", "--jobs"),
        ("generate grid --size 4 --difficulty brutal", "easy, medium, hard"),
        ("generate grid --size 4 --min-words -3", "--min-words"),
        ("generate grid --size 4 --include r2d2", "r2d2"),
        ("generate grid --size 4 --words missing.txt", "missing.txt"),
        ("generate grid --size 4 --output .", "not a file"),
        ("generate grid --size 4 --win-in 2", "--win-in"),
        ("generate grid --size 4 --jobs 2 --cluster x", "not both"),
        ("generate sieve --size 4 --difficulty hard", "Hard"),
        ("generate sieve --size 5", "difficulty"),
        ("generate hex --size 9 --win-in 7", "2 or 3"),
        ("build --game chess", "grid, sieve, hex"),
        ("solve grid abc", "3"),
        ("solve grid stre/aqlo/pind/egst --scoring scrabble", "classic"),
        ("solve grid stre/aqlo/pind/egst --file boards.txt", "not both"),
        ("solve grid", "no board"),
        ("list", "puzzlemill build"),
        ("list nothing", "no bank called nothing"),
        ("export nothing --format xml", "'--format': 'xml' is not"),
        ("bench chess", "chess"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(tmp_path, monkeypatch, line, named):
    monkeypatch.chdir(tmp_path)
    code, printed, message = run(*line.split())
    assert (code, printed, len(message.splitlines())) == (2, "", 1)
    assert named in message
    assert not list(tmp_path.iterdir())


def test_dir_may_come_before_the_command(tmp_path):
    assert run("--dir", tmp_path, "generate", "grid", "--size", 4, "--count", 2).code == 0
    assert (tmp_path / "out/banks/grid-4x4.parquet").is_file()


def test_a_reader_that_stops_early_causes_no_complaint(tmp_path):
    bank = grid_bank(tmp_path / "bank.parquet", 500)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "export", bank.path], **pipes) as process:
        assert process.stdout.readline().startswith(b"id,game,size")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_game_may_come_after_options_and_in_any_case():
    usual = run("solve", "grid", "abc/def/ghi", "--json")
    assert usual.code == 0
    assert run("solve", "--json", "GRID", "abc/def/ghi") == usual


def test_a_file_given_as_a_board_is_pointed_to_its_option():
    code, _, message = run("solve", "grid", __file__)
    assert (code, "--file" in message) == (2, True)
