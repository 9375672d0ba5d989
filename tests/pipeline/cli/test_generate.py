import io
import re

import pytest
from rich.console import Console

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.bank import open_bank
from puzzlemill.pipeline.banks.search import Search
from puzzlemill.pipeline.cli import progress
from tests.banks import rows_of
from tests.cli import run
from tests.lexicons import builtin_lexicon


def generate(folder, line):
    return run("generate", *line.split(), "--jobs", 1, "--dir", folder)


def only_bank(folder):
    [path] = (folder / "out/banks").iterdir()
    return open_bank(path)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("grid --size 5", "grid-5x5"),
        ("grid --size 4 --difficulty EASY", "grid-4x4-easy"),
        ("grid --size 4 --min-words 100", r"grid-4x4-filtered-\w{6}"),
        ("grid --size 4 --include Snow --theme ice", r"grid-4x4-themed-\w{6}"),
        ("sieve --size 5 --difficulty medium --search standard", "sieve-5x5-medium"),
        ("sieve --size 5 --difficulty hard --search directed", r"sieve-5x5-hard-directed-\w{6}"),
        ("hex --size 9 --win-in 2", "hex-9x9-win2"),
    ],
)
def test_one_board_is_drawn_and_its_bank_named_for_its_order(tmp_path, line, name):
    code, drawing, _ = generate(tmp_path, line)
    bank = only_bank(tmp_path)
    assert code == 0
    assert re.fullmatch(name, bank.name)
    assert rows_of(bank)[0]["board"] in drawing
    assert run("verify", "--jobs", 1, "--dir", tmp_path).code == 0


def test_a_filtered_bank_cannot_take_a_standard_name(tmp_path):
    taken = tmp_path / "out/banks/grid-4x4.parquet"
    code, _, message = generate(tmp_path, f"grid --size 4 --min-words 90 --output {taken}")
    assert (code, taken.exists()) == (2, False)
    assert "standard bank" in message


def test_a_file_that_is_no_bank_is_not_overwritten(tmp_path):
    precious = tmp_path / "notes.txt"
    precious.write_text("mine")
    assert generate(tmp_path, f"grid --size 4 --output {precious}").code == 2
    assert precious.read_text() == "mine"


def test_an_impossible_filter_names_the_commonest_rejection(tmp_path, monkeypatch):
    grid = game_named("grid").generator
    plan = grid.plan
    monkeypatch.setattr(grid, "plan", lambda *given: plan(*given)._replace(patience=5))
    code, _, message = generate(tmp_path, "grid --size 4 --count 3 --min-words 2000")
    assert code == 1
    assert "Found 0 of 3 boards" in message
    assert grid.rejections["word_range"] in message
    assert not list((tmp_path / "out/banks").iterdir())


def test_the_bar_for_one_board_shows_the_odds_that_the_search_is_over(monkeypatch):
    terminal = Console(file=io.StringIO(), force_terminal=True, width=120)
    monkeypatch.setattr(progress, "err", terminal)
    search = Search(game_named("sieve").order(5, "hard"), builtin_lexicon("sieve"), 1)
    with progress.watching_search("sieve-5x5-hard", 1) as watcher:
        watcher.started(search)
        search.meter[0] = round(search.plan.mean_attempts)
    assert "63% likely to be done by now" in terminal.file.getvalue()  # 1 - 1/e


def test_a_resumed_search_shows_its_boards_at_once(monkeypatch):
    terminal = Console(file=io.StringIO(), force_terminal=True, width=80)
    monkeypatch.setattr(progress, "err", terminal)
    search = Search(game_named("grid").order(4), builtin_lexicon("grid"), 1)
    search.count = 700
    with progress.watching_search("grid-4x4", 900) as watcher:
        watcher.started(search)
    assert "700 of 900" in terminal.file.getvalue()
