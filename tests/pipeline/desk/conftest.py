import shutil
import threading

import pytest
from starlette.datastructures import MutableHeaders

from puzzlemill.pipeline.banks import search
from puzzlemill.pipeline.desk.app import desk_app
from puzzlemill.pipeline.editorial.bans import probe
from tests.browser import serving, watched_page
from tests.editors_folder import NO_HEX, EditorsFolder
from tests.pipeline.desk.steps import client_of, expect_chosen

KEPT_FILES = ".js", ".css", ".woff2", ".svg"


@pytest.fixture(scope="package")
def four_days(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        office = EditorsFolder.opened(tmp_path_factory.mktemp("four-days"), patch, NO_HEX)
        office.fill(4)
    return office.root


@pytest.fixture
def office(tmp_path, monkeypatch, four_days):
    """Four days of Word Grid and Word Sieve, from today."""
    office = EditorsFolder.opened(tmp_path, monkeypatch)
    shutil.copytree(four_days, tmp_path, dirs_exist_ok=True)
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
    return client_of(app)


class DeskHost:
    """Serves whichever desk a test sets as `app`. It lets the browser keep scripts and styles."""

    app = None

    async def __call__(self, scope, receive, send):
        async def send_cacheable(message):
            if message["type"] == "http.response.start" and scope["path"].endswith(KEPT_FILES):
                MutableHeaders(scope=message)["Cache-Control"] = "max-age=3600, immutable"
            await send(message)

        await self.app(scope, receive, send_cacheable)


@pytest.fixture(scope="package")
def window(browser):
    """One tab for all the tests, since a new one costs more than most of them do."""
    with serving(host := DeskHost()) as url:
        screen = {"viewport": {"width": 1280, "height": 800}, "device_scale_factor": 0.5}
        page = watched_page(browser, now=None, has_touch=False, **screen)
        page.add_init_script("window.setTimeout = () => 0")  # so that announcements stay
        yield page, host, url
        page.context.close()


@pytest.fixture
def page(app, window):
    page, host, url = window
    host.app = app
    page.faults.clear()
    # A job may replace a board while the page is asking about it.
    page.expected_errors = ["/desk/views/board", "/desk/picture"]
    page.goto(url)
    expect_chosen(page, 0, "grid")
    yield page
    page.evaluate("localStorage.clear()")
    page.unroute_all()
    for tab in page.context.pages[1:]:
        tab.close()
    page.goto("about:blank")
    assert page.faults == []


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
