"""A pytest plugin for tests in real Chromium: one browser a session, and pages that are watched."""

import json
import os
import re
import shutil
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count

import pytest

PHONE = {"width": 360, "height": 640}
NOON = datetime(2027, 3, 15, 12, tzinfo=UTC)
"""Where a page's clock stands until a test moves it."""
SUB_PATH = "/some/where"

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    "--mute-audio",
    # A request to another host fails at once, and so shows as an error in the console.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_TINY_BANKS = [
    ("grid", 4, None, {}, 4),
    ("grid", 5, None, {}, 3),
    ("sieve", 4, "easy", {}, 2),
    ("sieve", 5, "medium", {}, 2),
    ("hex", 7, None, {"win_in": 2}, 1),
]
_SEEN_HELP = """
if (location.protocol === "http:") for (const game of %s) try {
  const key = `puzzlemill:${new URL(".", location).pathname}:helped:${game}`;
  localStorage.setItem(key, '{"version":1,"value":true}');
} catch {}
"""
_SITE_MODULE = "window.siteModule = (name) => import(new URL(name, document.scripts[0].src))"
"""For a test's own scripts, to import the modules that the page has."""


def _chromium():
    """The shell is the same engine without the windows, and takes half the CPU time."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    if chosen := os.environ.get("PUZZLEMILL_CHROMIUM"):
        names = [chosen]
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def browser():
    if not (path := _chromium()):
        reason = "Chromium is not on PATH: install it, or name it in PUZZLEMILL_CHROMIUM"
        (pytest.fail if os.environ.get("PUZZLEMILL_REQUIRE_BROWSER") == "1" else pytest.skip)(
            reason
        )
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)  # a first request may compile a game's kernels
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Makes pages, as `watched_page` does. Any of their faults fails the test."""
    pages = []

    def make(**options):
        pages.append(watched_page(browser, **options))
        return pages[-1]

    yield make
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []


def watched_page(browser, first_visit=False, now=NOON, **options):
    """A page with its own storage, by default on a phone. Its `faults` are its console errors,
    less those that hold a text in its `expected_errors`. `now=None` leaves the real clock."""
    from puzzlemill.engine.registry import GAME_NAMES

    usual = {"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce"}
    context = browser.new_context(**{**usual, "service_workers": "block", **options})
    context.set_default_timeout(60_000)
    context.add_init_script(
        ("" if first_visit else _SEEN_HELP % json.dumps(GAME_NAMES)) + _SITE_MODULE
    )
    if now:
        context.clock.install(time=now.timestamp() - 3600)
        context.clock.pause_at(now)
    page = context.new_page()
    page.expected_errors, page.faults = [], []

    def on_error(text):
        if not any(expected in text for expected in page.expected_errors):
            page.faults.append(text)

    page.on("console", lambda message: message.type == "error" and on_error(_described(message)))
    page.on("pageerror", lambda error: on_error(f"{error.stack or error}"))
    return page


def _described(message):
    return f"{message.text} ({message.location['url']})"


@pytest.fixture
def page(new_page):
    return new_page()


@contextmanager
def serving(app, live=False):
    """Run an ASGI application on a free loopback port, and give its URL, which ends in a slash."""
    from puzzlemill.pipeline.player.listening import listen, quiet_server, url_of

    server = quiet_server(app, live=live)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        url = url_of(listener)
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


class Host:
    """A web host with one site, under a sub-path. A test can change the site, and a page that is
    open then meets the new one's boards without having to load its scripts again."""

    def __init__(self):
        self.app = self.url = None

    @contextmanager
    def running(self):
        from starlette.applications import Starlette
        from starlette.routing import Mount

        with serving(Starlette(routes=[Mount(SUB_PATH, self)])) as url:
            self.url = f"{url}{SUB_PATH[1:]}/"
            yield self

    def serve(self, app):
        self.app = app
        return self.url

    def serve_folder(self, folder):
        """With the cache headers that the docs ask for."""
        from starlette.responses import FileResponse
        from starlette.staticfiles import StaticFiles

        class Files(StaticFiles):
            def file_response(self, path, status, scope, status_code=200):
                caching = "max-age=31536000, immutable" if "/app/" in scope["path"] else "no-cache"
                return FileResponse(
                    path, status_code, {"Cache-Control": caching}, stat_result=status
                )

        return self.serve(Files(directory=folder, html=True))

    async def __call__(self, scope, receive, send):
        await self.app(scope, receive, send)


@contextmanager
def hosting(folder):
    """Serve a folder as a plain web host would, and give its URL."""
    with Host().running() as host:
        yield host.serve_folder(folder)


def served_app(root):
    """What `serve` runs in a folder."""
    from puzzlemill.pipeline.player.current import CurrentCatalogue
    from puzzlemill.pipeline.player.server import player_app
    from puzzlemill.pipeline.runtime.workspace import Workspace

    return player_app(CurrentCatalogue(Workspace(root), print))


def make_bank(root, order, count, lexicon=None):
    from puzzlemill.pipeline.banks.generate import generate_bank
    from puzzlemill.pipeline.banks.origin import Origin
    from puzzlemill.pipeline.runtime.workspace import Workspace
    from tests.lexicons import bank_lexicon

    lexicon = lexicon or bank_lexicon(order.game)
    path = Workspace(root).banks / f"{Origin.of(order, lexicon, 1).bank_name}.parquet"
    return generate_bank(path, order, lexicon, count).bank


@pytest.fixture(scope="session")
def tiny_banks(tmp_path_factory):
    """A folder with a few boards of every game. Tests leave it as it is."""
    from puzzlemill.engine.registry import game_named

    root = tmp_path_factory.mktemp("tiny-banks")
    # The strict screen would withhold some of so few boards.
    (root / "puzzlemill.toml").write_text('[house]\nscreen = "standard"\n')
    for game, size, difficulty, options, boards in _TINY_BANKS:
        make_bank(root, game_named(game).order(size, difficulty, **options), boards)
    return root


def data_of(game, board, lexicon=None):
    """What the browser needs to play any board, whether or not it would pass a recheck."""
    from puzzlemill.engine.records import as_json
    from puzzlemill.engine.registry import game_named
    from tests.lexicons import bank_lexicon

    rules = game_named(game)
    play = rules.presenter.play(board, lexicon or bank_lexicon(game), rules.recipe)
    return {"id": rules.board_id(board), "game": game, "difficulty": None, **as_json(play)}


def assert_accessible(page):
    """No serious or critical finding from axe."""
    from axe_playwright_python.base import AXE_SCRIPT

    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    # Axe waits on timers, and the page's own may be stopped.
    violations = page.evaluate(
        """async () => {
          const pageTimer = window.setTimeout;
          window.setTimeout = (callback) => queueMicrotask(callback);
          try {
            return (await axe.run({resultTypes: ["violations"], preload: false})).violations;
          } finally {
            window.setTimeout = pageTimer;
          }
        }"""
    )
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(v["id"], n["html"], n["failureSummary"]) for v in serious for n in v["nodes"]] == []


def assert_fits(page, targets):
    """The page does not scroll, and each of a locator's elements is on it, 24 px or more a side."""
    width, height = page.viewport_size["width"], page.viewport_size["height"]
    whole = page.evaluate("[document.body.scrollWidth, document.documentElement.scrollHeight]")
    assert whole[0] <= width
    assert whole[1] <= height
    boxes = targets.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    assert boxes
    for box in boxes:
        assert min(box["width"], box["height"]) >= 24, box
        assert min(box["left"], box["top"], width - box["right"], height - box["bottom"]) >= 0, box


def click(locator):
    """As `locator.click()`, at a third of the cost: a control that is in plain view and enabled
    is clicked from within the page, and only any other needs the pointer."""
    script = """(control) => {
      const {x, y, width, height} = control.getBoundingClientRect();
      const isOnTop = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      if (!isOnTop || control.matches(":disabled, [aria-disabled=true]")) return false;
      control.focus();
      control.click();
      return true;
    }"""
    if not locator.evaluate(script):
        locator.click()


def centres(locator, places):
    """Of some of a locator's elements, by their places in it."""
    script = "(all, places) => places.map((n) => all[n].getBoundingClientRect().toJSON())"
    boxes = locator.evaluate_all(script, list(places))
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Fingers:
    """Real touches, any number at once. `down` gives the finger to `move` and lift `up`."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)
        self._points = {}
        self._ids = count()

    def down(self, point):
        finger = next(self._ids) % 16
        self._points[finger] = point
        self._send("touchStart", self._points)
        return finger

    def move(self, finger, point):
        self._points[finger] = point
        self._send("touchMove", self._points)

    def up(self, finger):
        self._send("touchEnd", {finger: self._points.pop(finger)})

    def cancel(self):
        """The system takes every finger away, as it does for a phone call."""
        self._points = {}
        self._send("touchCancel", {})

    def swipe(self, points):
        finger = self.down(points[0])
        for point in points[1:]:
            self.move(finger, point)
        self.up(finger)

    def _send(self, kind, points):
        touches = [{"id": finger, "x": x, "y": y} for finger, (x, y) in points.items()]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def hide(page):
    """As when the screen locks. A headless page is otherwise always visible."""
    _set_visibility(page, "hidden")


def show(page):
    _set_visibility(page, "visible")


def _set_visibility(page, state):
    page.evaluate(
        """(state) => {
          for (const [key, value] of [["visibilityState", state], ["hidden", state === "hidden"]])
            Object.defineProperty(document, key, {value, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        state,
    )


def announced(page):
    """The last few things said to a screen reader."""
    return re.sub(r"\s+", " ", " ".join(page.locator("#announcer p").all_text_contents()))


def wait_for_offline_copy(page):
    """Until the service worker has kept the page, and every script and file that it has loaded."""
    missing = page.evaluate(
        """async () => {
          const urls = [location.pathname, ...performance.getEntriesByType("resource")
            .map(({name}) => name.split("?")[0]).filter((url) => !url.includes("worker"))];
          const end = performance.now() + 30000;
          while (urls.length && performance.now() < end) {
            if (await caches.match(urls[0], {ignoreVary: true})) urls.shift();
            else await new Promise((resolve) => setTimeout(resolve, 100));
          }
          return urls;
        }"""
    )
    assert missing == []
