import json
import re
import shutil

import pytest
from starlette.testclient import TestClient

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.player.publishing import cached_rechecks
from puzzlemill.pipeline.player.publishing.site_folder import MANIFEST
from tests.browser import served_app
from tests.cli import run
from tests.pipeline.player.editor import Editor
from tests.pipeline.player.publishing.sites import files_in, rows_mentioned


def test_it_writes_what_the_server_answers(editor, folder, publish, all_scripts):
    Editor(editor.root, count=13).schedule({-1: 11, 0: 12})
    result = publish()
    assert (result.code, result.out) == (
        0,
        f"Published 2 days and 11 practice boards to {folder}.\n",
    )
    client, files = TestClient(served_app(editor.root)), files_in(folder)
    del files[MANIFEST]
    for name, content in files.items():
        query = {"board": json.loads(content)["board"]} if name.startswith("data/boards") else {}
        assert client.get(name, params=query).content == content, name
    assert b"Kevin Atkinson" in files["notices.txt"]
    assert b"Open Font License" in files["notices.txt"]


def test_practice_is_capped(editor, folder, publish):
    assert publish("--practice", 3).code == 0
    assert rows_mentioned(editor, folder) == [0, 1, 2]


def test_no_later_board_is_in_any_file(editor, folder, publish):
    editor.schedule({0: 0, 1: 1, 2: 2, 3: 3})
    assert "early" not in publish("--practice", 5).err
    assert rows_mentioned(editor, folder) == [0, 4, 5, 6, 7, 8]

    assert "early: 2027-03-16, 2027-03-17." in publish("--practice", 5, "--through", "+2").err
    assert rows_mentioned(editor, folder) == [0, 1, 2, 4, 5, 6, 7, 8]
    locked = [entry.published for entry in Decisions(editor.workspace).entries()]
    assert locked == [True, True, True, False]


def test_a_practice_board_that_is_then_scheduled_leaves_the_site(editor, folder, publish):
    publish("--practice", 2)
    editor.schedule({5: 0})
    result = publish("--practice", 2)
    assert rows_mentioned(editor, folder) == [1, 2]
    assert "Removed 1 file" in result.err
    assert "Nothing is scheduled for 2027-03-15" in result.err


def test_drafts_are_listed_and_can_be_refused(editor, folder, publish):
    editor.schedule({-3: 0, -2: 1, -1: 2}, approved=False)
    editor.schedule({0: 3})
    refused = publish("--practice", 0, "--approved-only")
    assert (refused.code, rows_mentioned(editor, folder)) == (1, [3])
    assert "2027-03-12 to 2027-03-14" in refused.err
    allowed = publish("--practice", 0)
    assert (allowed.code, rows_mentioned(editor, folder)) == (0, [0, 1, 2, 3])
    assert "Not yet reviewed: 2027-03-12 to 2027-03-14" in allowed.err


@pytest.mark.parametrize(("day", "status"), [(0, 1), (-1, 0)])
def test_nothing_that_fails_is_published(editor, folder, publish, day, status):
    editor.schedule({day: 0})
    publish("--practice", 3)
    editor.ban(editor.word_only_on(0))
    editor.ban(editor.word_only_on(1))
    result = publish("--practice", 3)
    assert (result.code, rows_mentioned(editor, folder)) == (status, [2, 3, 4])
    assert "Held back 2027-03-1" in result.err

    advice = re.search(r"puzzlemill (schedule .*)", result.err)[1]
    assert run(*advice.split(), "--dir", editor.root).code == 0
    assert "Held back" not in publish("--practice", 0).err


def test_workers_publish_the_same_files(editor, folder, publish, monkeypatch):
    editor.ban(editor.word_only_on(1))
    publish()
    alone = files_in(folder)
    shutil.rmtree(folder)
    editor.workspace.publishing_cache.unlink()
    monkeypatch.setattr(cached_rechecks, "BOARDS_WORTH_WORKERS", 0)
    monkeypatch.setattr(cached_rechecks, "_BOARDS_A_TASK", 5)
    assert (publish("--jobs", 2).code, files_in(folder)) == (0, alone)


def test_other_peoples_files_are_left_alone(folder, publish):
    publish("--practice", 2)
    theirs = {"CNAME": b"games.example", "data/boards/grid/mine.json": b"{}"}
    for name, content in theirs.items():
        (folder / name).write_bytes(content)
    before = (folder / "index.html").stat().st_mtime_ns
    assert publish("--practice", 1).code == 0
    assert theirs.items() <= files_in(folder).items()
    assert (folder / "index.html").stat().st_mtime_ns == before


@pytest.mark.parametrize("name", ["index.html", "notices.txt", "data"])
def test_a_clash_is_refused_before_anything_is_written(folder, publish, name):
    folder.mkdir()
    (folder / name).write_text("mine")
    result = publish("--practice", 1)
    assert (result.code, files_in(folder)) == (2, {name: b"mine"})
    assert "did not write" in result.err


def test_bad_requests_are_clear_errors(editor, tmp_path, folder, publish):
    editor.schedule({1: 0})
    for result, advice in [
        (run("publish", editor.root, "--dir", editor.root), "editor's files"),
        (run("publish", editor.bank.path, "--dir", editor.root), "is a file"),
        (run("publish", folder, "--dir", tmp_path / "empty"), "puzzlemill build"),
        (publish("--through", "3/4/2027"), "3/4/2027"),
    ]:
        assert (result.code, advice in result.err) == (2, True), result.err
    assert not folder.exists()


@pytest.mark.parametrize(
    "manifest",
    ["{", "[]", '{"format": 2, "files": []}', '{"format": 1, "files": ["../beside.txt"]}'],
)
def test_a_manifest_that_cannot_be_trusted_is_refused(folder, publish, manifest):
    folder.mkdir()
    (folder / MANIFEST).write_text(manifest)
    result = publish()
    assert (result.code, "damaged" in result.err) == (2, True)


def test_nothing_is_written_or_removed_through_a_link(editor, tmp_path, folder, publish):
    editor.schedule({0: 0})
    publish("--practice", 1)
    (folder / "data/shelves").rename(tmp_path / "moved")
    (folder / "data/shelves").symlink_to(tmp_path / "moved")
    before = files_in(tmp_path / "moved")
    assert "did not write" in publish("--practice", 2).err
    assert publish("--practice", 0).code == 0
    assert files_in(tmp_path / "moved") == before != {}


def test_a_calendar_that_cannot_be_read_is_not_an_empty_one(editor, folder, publish):
    editor.schedule({0: 0})
    publish()
    before, calendar = files_in(folder), editor.workspace.editor / "calendar.csv"
    calendar.unlink()
    calendar.symlink_to(calendar)  # unlike a lack of permission, this stops root too
    result = publish()
    assert (result.code, "calendar.csv" in result.err, files_in(folder)) == (2, True, before)


def test_a_published_day_keeps_its_mode(editor, folder, publish):
    editor.schedule({0: 0})
    for settings in '[slots.grid]\nmode = "find-all"', "":
        editor.configure(settings)
        assert publish("--practice", 0).code == 0
        [entry] = json.loads((folder / "data/days/2027-03-15.json").read_bytes())
        assert (entry["mode"], entry["kind"]) == ("find-all", "find them all")


def test_a_typed_line_in_a_slot_with_its_own_words_goes_out(editor, folder, publish):
    (editor.root / "words.txt").write_text("\n".join(editor.rows[0]["words"]))
    editor.configure('[slots.grid]\nwords = "words.txt"')
    editor.workspace.editor.mkdir()
    lines = f"date,slot,board\n2027-03-15,grid,{editor.boards[0]}\n"
    (editor.workspace.editor / "calendar.csv").write_text(lines)
    result = publish("--practice", 0)
    assert (result.code, rows_mentioned(editor, folder)) == (0, [0]), result.err
