"""Which of a bank's boards are published for practice, and what the calendar then makes of them."""

import json
import shutil

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.practice import practice_ids, record_practice
from puzzlemill.pipeline.player import practice
from puzzlemill.pipeline.runtime.workspace import Workspace
from tests.cli import run
from tests.pipeline.player.editor import Editor
from tests.pipeline.player.publishing.sites import files_in, rows_mentioned


def test_the_first_boards_that_pass_fill_the_pages(editor, tmp_path, folder):
    editor = Editor(tmp_path / "larger", count=40)
    for row in range(3, 25):
        editor.ban(editor.word_only_on(row))
    result = run("publish", folder, "--practice", 12, "--dir", editor.root)
    pages = [json.loads(page) for _, page in sorted(files_in(folder / "data/shelves").items())]
    passing = editor.boards[:3] + editor.boards[25:]
    assert pages == [passing[:10], passing[10:12]]
    assert "Kept 22 banked boards out" in result.err


def test_a_bank_is_given_up_after_a_long_run_of_failures(editor, folder, publish, monkeypatch):
    monkeypatch.setattr(practice, "MAX_FAILING", 3)
    editor.schedule({1: 0, 2: 1, 3: 2})
    for row in 4, 5, 6:
        editor.ban(editor.word_only_on(row))
    publish()
    assert rows_mentioned(editor, folder) == [3]


def test_a_bank_in_which_none_passes_is_not_offered(editor, folder, publish):
    editor.ban_every_board()
    result = publish()
    assert json.loads((folder / "data/site.json").read_bytes())["shelves"] == []
    assert (result.code, "no board for practice: grid-4x4." in result.err) == (0, True)


def test_boards_that_have_been_public_are_passed_over_or_warned_of(editor, publish):
    *public, unseen = (n for n, row in enumerate(editor.rows) if row["difficulty"] == "medium")
    publish("--practice", unseen)
    editor.schedule({9: public[0]})
    publish("--practice", 0)
    replace = "schedule", "replace", "+9", "grid", "--bank", "grid-4x4", "--dir", editor.root
    editor.configure("repeat_days = 0")
    assert run(*replace).code == 0
    [entry] = Decisions(editor.workspace).entries()
    assert entry.board == editor.boards[unseen]
    assert run(*replace).code == 1

    pinned = run("schedule", "pin", "+10", "grid", editor.boards[public[1]], "--dir", editor.root)
    assert (pinned.code, "published for practice" in pinned.err) == (0, True)


def test_two_editors_records_never_change_the_same_file(tmp_path):
    ours, theirs = Workspace(tmp_path / "ours"), Workspace(tmp_path / "theirs")
    first, second, third = (digit * 16 for digit in "123")
    record_practice(ours, {first})
    shutil.copytree(ours.root, theirs.root)
    record_practice(ours, {first, second})
    record_practice(theirs, {first, third})
    shutil.copytree(theirs.root, ours.root, dirs_exist_ok=True)
    assert practice_ids(ours) == {first, second, third}
