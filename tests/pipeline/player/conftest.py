"""Loading the player costs more than most tests do. So the tests share a few pages, which stay
open at one address, and each test puts its own site there. Ask for `new_page` to load afresh."""

import pytest
from playwright.sync_api import expect

from puzzlemill.pipeline.player.server import playtest_app
from tests.browser import NOON, PHONE, Host, data_of, served_app, watched_page
from tests.cli import run
from tests.pipeline.player.editor import TODAY, Editor
from tests.pipeline.player.site import Site

_NOTE_RANDOM = "window.usualRandom = Math.random"
_LEAVE = """() => {
  const isElsewhere = location.hash !== "#/no-page";
  location.hash = "#/no-page";
  return isElsewhere;
}"""
_FORGET = """async (noon) => {
  for (const each of document.querySelectorAll(".page > *, #announcer > *, .toast, .confetti"))
    each.remove();
  for (const key of Object.keys(localStorage))
    if (!key.includes(":helped:")) localStorage.removeItem(key);
  sessionStorage.clear();
  (await siteModule("shell/storage.js")).remember("sound", "off");
  delete document.hidden;
  delete document.visibilityState;
  Math.random = usualRandom;
  return Date.now() === noon;
}"""


@pytest.fixture(scope="session")
def host():
    with Host().running() as host:
        yield host


@pytest.fixture(scope="session")
def idle_pages():
    return []


@pytest.fixture
def borrow_page(browser, host, idle_pages):
    """Gives light phones that remember nothing of earlier tests, and can use the clipboard."""
    pages = []

    def borrow():
        if idle_pages:
            pages.append(idle_pages.pop())
        else:
            pages.append(watched_page(browser, permissions=["clipboard-read", "clipboard-write"]))
            pages[-1].add_init_script(_NOTE_RANDOM)
        return pages[-1]

    yield borrow
    faults = []
    for page in reversed(pages):
        if page.url.partition("#")[0] == host.url:
            _reset(page)
            idle_pages.append(page)
        else:
            page.context.close()
        faults += page.faults
        page.faults.clear()
        page.expected_errors.clear()
    assert faults == []


def _reset(page):
    for other in page.context.pages[1:]:
        other.close()
    page.context.set_offline(False)
    page.unroute_all()
    if page.evaluate(_LEAVE):
        expect(page.locator("h1")).to_have_text("No such page")
    if not page.evaluate(_FORGET, NOON.timestamp() * 1000):
        page.clock.set_system_time(NOON)
    if page.viewport_size != PHONE:
        page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="light", reduced_motion="reduce")


@pytest.fixture
def page(borrow_page):
    return borrow_page()


@pytest.fixture
def friend(page, borrow_page):
    """A second device."""
    return borrow_page()


@pytest.fixture
def editor(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEMILL_NOW", TODAY.isoformat())
    return Editor(tmp_path / "work")


@pytest.fixture
def playtest(host):
    """Any board's link: `playtest(game, text, lexicon=None)` or `playtest(play_data)`."""
    boards = {}
    url = host.serve(playtest_app(lambda _, text: boards[text]))

    def link(game, board=None, lexicon=None):
        data = data_of(game, board, lexicon) if isinstance(game, str) else game
        boards[data["board"]] = {"id": data["board"], "difficulty": None, **data}
        return f"{url}#/{data['game']}/{data['board']}"

    return link


@pytest.fixture(scope="session")
def tiny_site(tiny_banks, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    result = run("publish", folder, "--dir", tiny_banks)
    assert result.code == 0, result.err
    return folder


@pytest.fixture
def site(request, host, tiny_banks):
    """The tiny banks as a published folder, or with the parameter `served`, under `serve`."""
    if getattr(request, "param", "") == "served":
        return Site(host.serve(served_app(tiny_banks)))
    return Site(host.serve_folder(request.getfixturevalue("tiny_site")))


@pytest.fixture(scope="session")
def daily_folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("daily-site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PUZZLEMILL_NOW", TODAY.isoformat())
        editor = Editor(root / "work", count=4)
        editor.configure(
            '[site]\nlookup = "https://example.org/?q={word}"\n'
            '[slots.hunt]\ngame = "grid"\nmode = "find-all"'
        )
        editor.schedule({0: 0})
        editor.schedule({0: 1}, slot="hunt")
        assert run("publish", root / "site", "--dir", editor.root).code == 0
    return root / "site"


@pytest.fixture
def daily_site(host, daily_folder):
    """Today's `grid`, which is timed, today's `hunt`, which is not, and two practice grids."""
    return Site(host.serve_folder(daily_folder))
