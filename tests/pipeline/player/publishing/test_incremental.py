"""A board is rechecked only when something that it depends on has changed."""

import json
import random
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.player import rechecks
from puzzlemill.pipeline.player.publishing import cache, cached_rechecks
from tests.cli import run
from tests.pipeline.player.publishing.sites import files_in


@pytest.fixture
def rechecked(editor, publish, monkeypatch):
    """Publishes, and gives the rows that were rechecked."""
    boards = []

    def examine(case, examine=rechecks.examine):
        boards.append(case.board)
        return examine(case)

    for module in rechecks, cached_rechecks:
        monkeypatch.setattr(module, "examine", examine)

    def rechecked(*options):
        boards.clear()
        assert publish(*options).code == 0
        return sorted(map(editor.boards.index, boards))

    editor.schedule({-1: 0, 0: 1, 1: 2})
    assert rechecked() == [0, 1, *range(3, 12)]
    return rechecked


def test_an_unchanged_run_writes_nothing_and_a_new_day_is_one_board(folder, rechecked):
    dates = {name: (folder / name).stat().st_mtime_ns for name in files_in(folder)}
    assert rechecked() == []
    assert {name: (folder / name).stat().st_mtime_ns for name in files_in(folder)} == dates
    assert rechecked("--through", "+1") == [2]


def test_boards_that_only_a_link_opens_are_not_rechecked_on_every_run(editor, rechecked):
    (editor.root / "puzzlemill.toml").write_text('[house]\nscreen = "all"\n')
    first = rechecked()
    assert len(first) > len(set(first))  # for practice, and then for its link
    assert rechecked() == []


def test_an_unchanged_run_compiles_and_draws_nothing(editor, folder, publish, all_scripts):
    editor.schedule({-1: 0, 0: 1})
    editor.ban(editor.word_only_on(0))
    first = publish()
    script = "import sys; from puzzlemill.pipeline.cli.main import run; run(sys.argv[1:]);"
    check = "sys.exit(any(name in sys.modules for name in ('numba', 'PIL', 'jinja2')))"
    command = [sys.executable, "-c", script + check]
    again = subprocess.run(
        [*command, "publish", folder, "--dir", editor.root], capture_output=True, text=True
    )
    assert (again.returncode, again.stdout, again.stderr) == first
    assert "which you have banned" in first.err


def test_a_ban_or_an_upgrade_rechecks_every_board(editor, rechecked, monkeypatch):
    editor.ban(editor.word_only_on(5), "not-accepted")
    assert len(rechecked()) == 11
    monkeypatch.setattr(cache, "fingerprint", lambda: "another version")
    assert len(rechecked()) == 11


def test_another_recipe_rechecks_the_boards_under_it(folder, rechecked, monkeypatch):
    usual = Ruleset.standard("grid")
    other = replace(usual, recipe=json.loads(json.dumps(usual.recipe).replace(": 120", ": 90")))
    monkeypatch.setattr(Decisions, "ruleset_of", lambda *_: other)
    assert rechecked() == [0, 1]
    assert sum(b'"seconds":90' in content for content in files_in(folder).values()) == 2


def test_a_site_that_is_harmed_is_mended_with_no_recheck(folder, rechecked):
    before = files_in(folder)
    board = next(folder.glob("data/boards/grid/*"))
    board.write_bytes(board.read_bytes().swapcase())
    shutil.rmtree(folder / "data/days")
    assert (rechecked(), files_in(folder)) == ([], before)


@pytest.mark.parametrize("damage", ["emptied", "cut", "overwritten", "speckled", "a folder"])
def test_a_damaged_cache_is_as_none(editor, folder, rechecked, damage):
    path, before = editor.workspace.publishing_cache, files_in(folder)
    content = bytearray(path.read_bytes())
    for place in random.Random(1).sample(range(100, len(content)), 300):
        content[place] ^= 1
    path.unlink()
    if damage == "a folder":
        path.mkdir()
    else:
        forms = {"emptied": b"", "cut": content[:5000], "overwritten": b"x" * 5000}
        path.write_bytes(forms.get(damage, content))
    shutil.rmtree(folder)
    assert rechecked()
    assert files_in(folder) == before
    rechecked()
    assert bool(rechecked()) == (damage == "a folder")


def test_the_cache_is_never_put_in_the_site(editor):
    assert run("publish", editor.workspace.out, "--dir", editor.root).code == 0
    assert not editor.workspace.publishing_cache.exists()
