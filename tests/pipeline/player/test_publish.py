import json
import re

import pytest
from starlette.testclient import TestClient

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.player.routes import board_address
from puzzlemill.pipeline.player.site_folder import MANIFEST, SiteFolder
from puzzlemill.wordlists.errors import InputError
from tests.browser import served_app
from tests.cli import run


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def publish(editor, folder):
    return lambda *options: run("publish", folder, "--dir", editor.root, *options)


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def rows_mentioned(editor, folder):
    """The rows of the bank that any file gives away, by text, by id or by name."""
    everything = b"\n".join(name.encode() + text for name, text in files_in(folder).items())
    signs = [(r["board"], r["id"], board_address("grid", r["board"]).path) for r in editor.rows]
    return [row for row, each in enumerate(signs) if any(s.encode() in everything for s in each)]


def test_it_writes_what_the_server_answers(editor, folder, publish):
    editor.schedule({-1: 0, 0: 1})
    result = publish()
    assert (result.code, result.out) == (
        0,
        f"Published 2 days and 10 practice boards to {folder}.\n",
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
    assert rows_mentioned(editor, folder) == [0, 4]

    assert "early: 2027-03-16, 2027-03-17." in publish("--practice", 5, "--through", "+2").err
    assert rows_mentioned(editor, folder) == [0, 1, 2, 4]
    locked = [entry.published for entry in Decisions(editor.workspace).entries()]
    assert locked == [True, True, True, False]


def test_a_practice_board_that_is_then_scheduled_leaves_the_site(editor, folder, publish):
    publish("--practice", 2)
    editor.schedule({5: 0})
    result = publish("--practice", 2)
    assert rows_mentioned(editor, folder) == [1]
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
    assert (result.code, rows_mentioned(editor, folder)) == (status, [2])
    assert "Held back 2027-03-1" in result.err

    advice = re.search(r"puzzlemill (schedule .*)", result.err)[1]
    assert run(*advice.split(), "--dir", editor.root).code == 0
    assert "Held back" not in publish("--practice", 0).err


def test_workers_publish_the_same_files(editor, folder, publish, monkeypatch):
    editor.ban(editor.word_only_on(1))
    publish()
    alone = files_in(folder)
    monkeypatch.setattr("puzzlemill.pipeline.player.publish.BOARDS_WORTH_WORKERS", 0)
    monkeypatch.setattr("puzzlemill.pipeline.player.practice._BOARDS_A_TASK", 5)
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
def test_a_manifest_that_cannot_be_trusted_is_refused(tmp_path, manifest):
    (tmp_path / MANIFEST).write_text(manifest)
    with pytest.raises(InputError, match="damaged"):
        SiteFolder(tmp_path)


def test_nothing_is_written_or_removed_through_a_link(tmp_path, folder):
    SiteFolder(folder).replace_site({"data/old.json": b"1"})
    (folder / "data").rename(tmp_path / "moved")
    (folder / "data").symlink_to(tmp_path / "moved")
    with pytest.raises(InputError, match="did not write"):
        SiteFolder(folder).replace_site({"data/new.json": b"2"})
    SiteFolder(folder).replace_site({})
    assert files_in(tmp_path / "moved") == {"old.json": b"1"}


def test_a_run_that_is_cut_short_leaves_no_strays(folder):
    with pytest.raises(TypeError):
        SiteFolder(folder).replace_site({"data/days/late.json": b"1", "unwritable": None})
    assert (folder / "data/days/late.json").exists()
    SiteFolder(folder).replace_site({"index.html": b""})
    assert sorted(path.name for path in folder.iterdir()) == [MANIFEST, "index.html"]
