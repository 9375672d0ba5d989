"""A pytest plugin for tests in real Chromium: one browser a session, and pages that are watched."""

import json
import os
import re
import shutil
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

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
    """Makes pages, by default on a phone. A console error or a request to another host fails the
    test, unless the error holds a text in the page's `expected_errors`."""
    from puzzlemill.engine.registry import GAME_NAMES

    pages, faults = [], []

    def make(first_visit=False, now=NOON, **options):
        usual = {"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce"}
        context = browser.new_context(**{**usual, "service_workers": "block", **options})
        context.set_default_timeout(60_000)
        if not first_visit:
            context.add_init_script(_SEEN_HELP % json.dumps(GAME_NAMES))
        if now:  # None leaves the real clock
            context.clock.install(time=now.timestamp() - 3600)
            context.clock.pause_at(now)
        page = context.new_page()
        page.expected_errors = []
        _watch(page, faults)
        pages.append(page)
        return page

    yield make
    for page in pages:
        page.context.close()
    assert faults == []


def _described(message):
    return f"{message.text} ({message.location['url']})"


def _watch(page, faults):
    def on_error(text):
        if not any(expected in text for expected in page.expected_errors):
            faults.append(text)

    def on_request(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(f"A request to another host: {request.url}")

    page.on("console", lambda message: message.type == "error" and on_error(_described(message)))
    page.on("pageerror", lambda error: on_error(f"{error.stack or error}"))
    page.on("request", on_request)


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


@contextmanager
def hosting(folder):
    """Serve a folder as a plain web host would, under a sub-path."""
    from starlette.applications import Starlette
    from starlette.routing import Mount
    from starlette.staticfiles import StaticFiles

    files = StaticFiles(directory=folder, html=True)
    with serving(Starlette(routes=[Mount(SUB_PATH, files)])) as url:
        yield f"{url}{SUB_PATH[1:]}/"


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


class Site(NamedTuple):
    url: str

    def data(self, path):
        import httpx2

        response = httpx2.get(f"{self.url}{path}", trust_env=False, timeout=120)
        return response.raise_for_status().json()

    def boards(self, game):
        """The play data of the first boards of each of a game's banks, smallest first."""
        from puzzlemill.pipeline.player.routes import board_address

        sets = [s["name"] for s in self.data("data/site.json")["shelves"] if s["game"] == game]
        texts = [text for name in sets for text in self.data(f"data/shelves/{name}/0.json")]
        return [self.data(f"{board_address(game, text).path}?board={text}") for text in texts]

    def link(self, board):
        return f"{self.url}#/{board['game']}/{board['board']}"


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


@pytest.fixture(scope="session", params=["served", "published"])
def site(request, tiny_banks, tmp_path_factory):
    """The tiny banks under `serve`, and then as a published folder."""
    from tests.cli import run

    if request.param == "served":
        host = serving(served_app(tiny_banks))
    else:
        folder = tmp_path_factory.mktemp("site")
        result = run("publish", folder, "--dir", tiny_banks)
        assert result.code == 0, result.err
        host = hosting(folder)
    with host as url:
        yield Site(url)


def data_of(game, board, lexicon=None):
    """What the browser needs to play any board, whether or not it would pass a recheck."""
    from puzzlemill.engine.records import as_json
    from puzzlemill.engine.registry import game_named
    from tests.lexicons import bank_lexicon

    rules = game_named(game)
    play = rules.presenter.play(board, lexicon or bank_lexicon(game), rules.recipe)
    return {"id": rules.board_id(board), "game": game, "difficulty": None, **as_json(play)}


@pytest.fixture(scope="session")
def playtest():
    """Any board's link: `playtest(game, text, lexicon=None)` or `playtest(play_data)`."""
    from starlette.applications import Starlette
    from starlette.routing import Mount

    from puzzlemill.pipeline.player.server import playtest_app

    boards = {}

    def link(game, board=None, lexicon=None):
        data = game
        if isinstance(game, str):
            data = data_of(game, board, lexicon)
        boards[data["board"]] = {"id": data["board"], "difficulty": None, **data}
        return f"{url}play/#/{data['game']}/{data['board']}"

    games = playtest_app(lambda _, text: boards[text])
    with serving(Starlette(routes=[Mount("/play", games)])) as url:
        yield link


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
    page.evaluate(
        """async () => {
          const loads = performance.getEntriesByType("resource");
          const loaded = loads.map(({name}) => name.split("?")[0]);
          for (const url of [location.pathname, ...loaded.filter((url) => !url.includes("worker"))])
            while (!(await caches.match(url, {ignoreVary: true})) && performance.now() < 60000)
              await new Promise((resolve) => setTimeout(resolve, 50));
        }"""
    )
