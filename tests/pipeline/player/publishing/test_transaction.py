"""What goes out when other things happen during a run: decisions, other runs, and crashes."""

import errno
import itertools
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock, Timeout

from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.player import pages
from puzzlemill.pipeline.player.feed import feed_records
from puzzlemill.pipeline.player.publishing.publish import MAX_ROUNDS, Request, publish_site
from puzzlemill.pipeline.player.publishing.site_folder import SiteFolder
from puzzlemill.pipeline.runtime.workspace import Workspace
from tests.cli import run
from tests.pipeline.player.publishing.sites import assert_whole, files_in, rows_mentioned


@pytest.fixture
def meanwhile(monkeypatch):
    """Does each of some things when a run is next ready to switch."""
    stage, waiting = SiteFolder.stage, []

    def stage_and_act(*arguments):
        stage(*arguments)
        if waiting:
            waiting.pop(0)()

    monkeypatch.setattr(SiteFolder, "stage", stage_and_act)
    return lambda *actions: waiting.extend(actions)


def unapprove(editor):
    editor.schedule({0: 0}, approved=False)


@pytest.mark.parametrize(
    ("decide", "rows"),
    [
        pytest.param(lambda e: e.reject(0), [1, 2], id="reject today's"),
        pytest.param(lambda e: e.reject(1), [0, 2, 3], id="reject a practice board"),
        pytest.param(lambda e: e.ban(e.word_only_on(0)), [1, 2], id="ban"),
        pytest.param(lambda e: e.schedule({0: 5}), [0, 1, 5], id="replace"),
        pytest.param(lambda e: e.schedule({8: 1}), [0, 2, 3], id="schedule a practice board"),
        pytest.param(unapprove, [1, 2], id="unapprove"),
        pytest.param(lambda e: e.set_zone("America/Chicago"), [1, 2], id="change the time zone"),
    ],
)
def test_a_decision_made_during_a_run_holds(
    editor, folder, publish, meanwhile, monkeypatch, decide, rows
):
    monkeypatch.setenv("PUZZLEMILL_NOW", "2027-03-15T01:00Z")
    editor.schedule({0: 0})
    meanwhile(lambda: decide(editor))
    publish("--practice", 2, "--approved-only")
    assert rows_mentioned(editor, folder) == rows
    [today, *_] = Decisions(editor.workspace).entries()
    assert today.published == (editor.boards.index(today.board) in rows)


def test_work_on_later_days_does_not_hold_a_run_up(editor, publish, meanwhile):
    meanwhile(lambda: editor.schedule({9: 9}), lambda: pytest.fail("It went round again."))
    assert publish("--practice", 2).code == 0


def test_a_run_gives_up_if_the_files_never_settle(editor, folder, publish, meanwhile):
    editor.schedule({0: 0})
    meanwhile(*(lambda n=n: editor.schedule({0: 1 + n % 2}) for n in range(MAX_ROUNDS)))
    result = publish("--practice", 0)
    assert (result.code, "kept changing" in result.err, files_in(folder)) == (1, True, {})


def test_the_editors_lock_is_held_for_the_switch_alone(editor, publish, monkeypatch):
    def is_locked():
        try:
            with FileLock(editor.workspace.editor / ".lock", timeout=0):
                return False
        except Timeout:
            return True

    seen = {}
    for step in "stage", "switch":
        monkeypatch.setattr(SiteFolder, step, lambda *_, s=step: seen.update({s: is_locked()}))
    editor.schedule({0: 0})
    publish()
    assert seen == {"stage": False, "switch": True}


def test_runs_queue_and_a_slow_one_undoes_nothing(editor, tmp_path, folder, meanwhile):
    editor.schedule({0: 0})
    is_waiting, runs = threading.Event(), []
    with ThreadPoolExecutor(1) as pool:

        def reject_and_publish_again():
            editor.reject(0)
            arguments = editor.workspace, folder, Request("today", 2)
            runs.append(pool.submit(publish_site, *arguments, on_wait=is_waiting.set))
            assert is_waiting.wait(60)

        meanwhile(reject_and_publish_again)
        publish_site(editor.workspace, folder, Request("today", 11))
    assert (runs[0].result().practice, rows_mentioned(editor, folder)) == (2, [1, 2])
    publish_site(editor.workspace, tmp_path / "fresh", Request("today", 2))
    assert files_in(folder) == files_in(tmp_path / "fresh")


class Upgrade:
    """A published site, and a run that changes its release, today's board and much else."""

    def __init__(self, editor, monkeypatch):
        self.editor, self._patch, self.site = editor, monkeypatch, editor.root / "site"
        editor.schedule({-2: 0, -1: 1, 0: 2, 1: 3, 2: 4})
        self._install("old")
        assert run("publish", self.site, "--dir", editor.root).code == 0
        self._install("new")
        editor.reject(2)
        editor.schedule({0: 5})
        with editing(editor.workspace) as decisions:
            del decisions.calendar[min(decisions.calendar)]

    def _install(self, name):
        page = f'<script src="app/{name}/main.js">'.encode()
        self._patch.setattr(pages, "release", lambda: f"app/{name}/")
        self._patch.setattr(
            pages, "site_files", lambda _: {f"app/{name}/main.js": b"//", "index.html": page}
        )

    def run(self, root, before_each_write):
        with self._patch.context() as patch:
            for name in "replace", "unlink", "rmdir", "fsync":
                patch.setattr(os, name, _preceded(getattr(os, name), before_each_write))
            return run("publish", root / "site", "--through", "+2", "--practice", 2, "--dir", root)

    def assert_recovers(self, root):
        site = root / "site"
        assert_whole(site)
        for entry in Decisions(Workspace(root)).entries():
            day = site / f"data/days/{entry.date}.json"
            assert entry.published or not (day.exists() and entry.board in day.read_text())
        assert run("publish", site, "--practice", 1, "--dir", root).code == 0
        assert_whole(site)
        assert rows_mentioned(self.editor, site) == [0, 1, 5]
        assert [path.name for path in site.rglob(".*")] == [".puzzlemill-site.json"]
        assert len(files_in(site)) == 11 + len(feed_records())


def _preceded(function, action):
    def both(*arguments, **options):
        action()
        return function(*arguments, **options)

    return both


every_write_or_some = pytest.mark.parametrize("step", [5, pytest.param(1, marks=pytest.mark.slow)])


@every_write_or_some
def test_a_run_can_be_killed_between_any_two_writes(editor, tmp_path, monkeypatch, step):
    """A copy of the folder, taken before a write, is what a kill at that moment would leave."""
    upgrade, copies, writes = Upgrade(editor, monkeypatch), [], itertools.count()

    def copy():
        if (write := next(writes)) % step == 0:
            copies.append(shutil.copytree(editor.root, tmp_path / f"killed-{write}"))

    assert upgrade.run(editor.root, copy).code == 0
    assert any(3 in rows_mentioned(editor, root / "site") for root in copies[: -5 // step])
    for root in copies:
        upgrade.assert_recovers(root)


@every_write_or_some
def test_any_write_can_fail(editor, tmp_path, monkeypatch, step):
    upgrade = Upgrade(editor, monkeypatch)
    for failing in itertools.count(0, step):
        root, writes = shutil.copytree(editor.root, tmp_path / f"{failing}"), itertools.count()

        def fail(writes=writes, failing=failing):
            if next(writes) == failing:
                raise OSError(errno.EIO, "The disk has failed")

        upgrade.run(root, fail)
        upgrade.assert_recovers(root)
        if next(writes) <= failing:
            break
    assert failing > 20
