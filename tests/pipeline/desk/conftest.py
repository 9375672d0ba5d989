import threading

import pytest

from puzzlemill.pipeline.banks import search
from puzzlemill.pipeline.desk.app import desk_app
from puzzlemill.pipeline.editorial.bans import probe
from tests.browser import serving
from tests.editors_folder import NO_HEX, EditorsFolder
from tests.pipeline.desk.steps import client_of, expect_chosen


@pytest.fixture
def office(tmp_path, monkeypatch):
    """Four days of Word Grid and Word Sieve, from today."""
    office = EditorsFolder.opened(tmp_path, monkeypatch, NO_HEX)
    office.fill(4)
    return office


@pytest.fixture
def app(office):
    app = desk_app(office.workspace, jobs=1)
    yield app
    app.state.jobs.close()


@pytest.fixture
def finish_jobs(app):
    return app.state.jobs.join


@pytest.fixture
def desk(app):
    with client_of(app) as client:
        yield client


@pytest.fixture
def page(app, new_page):
    with serving(app) as url:
        page = new_page(viewport={"width": 1280, "height": 800}, has_touch=False)
        # A job may replace a board while the page is asking about it.
        page.expected_errors += ["/desk/views/board", "/desk/picture"]
        page.goto(url)
        expect_chosen(page, 0, "grid")
        yield page
        page.goto("about:blank")


class HeldSearch:
    """Searches for boards wait until `go` is set. `tasks` counts those that have begun."""

    def __init__(self):
        self.began, self.go, self.tasks = threading.Event(), threading.Event(), 0
        self._run = search.run_candidates

    def __call__(self, *task):
        self.tasks += 1
        self.began.set()
        self.go.wait()
        return self._run(*task)


@pytest.fixture
def held(app, monkeypatch):
    monkeypatch.setattr(search, "run_candidates", held := HeldSearch())
    yield held
    held.go.set()


@pytest.fixture
def held_probe(app, monkeypatch):
    """A preview waits at its first slot until this is set."""
    go = threading.Event()
    monkeypatch.setattr(probe, "_trouble", lambda *_: "" if go.wait() else None)
    yield go
    go.set()
