"""What every game relies on: links, storage, settings and the size of a first visit."""

import gzip
import re
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from puzzlemill.engine.registry import GAME_NAMES
from puzzlemill.pipeline.player.contents import json_file
from puzzlemill.pipeline.player.routes import board_address
from tests.browser import assert_accessible, click, data_of, hide, show, wait_for_offline_copy
from tests.pipeline.player.grid_player import Player, press, start, type_words
from tests.pipeline.player.views import sieve_player

pytestmark = pytest.mark.browser

HEX_OPENING = (
    "sehcndndo/yeeogtiie/trlaihrhc/svtsveevi/tagibpwha/aipemadat/dlpfetlol/aemitfilt/gkedoppen"
)
LINK_PARTS = ["#", "/", "?", "%", "%2F", ":", "..", "daily", "archive", "grid", "2027-02-30", "\n"]
LINK_PARTS += ["2027-03-15", "qiet/atsr", "<b>", "__proto__", "moves=1", "&"]


def test_any_text_parses_as_a_link(page, site):
    page.goto(site.home)
    links = []

    @settings(max_examples=400)
    @given(st.lists(st.sampled_from(LINK_PARTS) | st.text(max_size=4), max_size=5), st.booleans())
    def collect(parts, slashes):
        links.append(("#/" if slashes else "") + ("/" if slashes else "").join(parts))

    collect()
    links += ["#/grid/" + "a" * 100_000, "#/daily/2027-03-15/mini?x=1", "#/hex/ab%2Fcd%3A.B/"]
    routes = page.evaluate(
        """async (links) => {
          const {parseLink} = await siteModule("shell/links.js");
          return links.map(parseLink).map((route) => ({...route, state: `${route.state}`}));
        }""",
        links,
    )
    for link, route in zip(links, routes, strict=True):
        # These three go into the addresses of files.
        for part, shape in ("game", "[a-z]+"), ("board", r"\w[\w/:.]*"), ("date", "2027-03-15"):
            assert part not in route or re.fullmatch(shape, route[part], re.ASCII), link
            assert route.get(part, "") in unquote(link)
    assert routes[-3:] == [
        {"page": "unknown", "state": "undefined"},
        {"page": "daily", "date": "2027-03-15", "slot": "mini", "state": "x=1"},
        {"page": "board", "game": "hex", "board": "ab/cd:.B", "state": ""},
    ]
    texts = ["", "qiet/atsr", "é" * 300]
    script = "async (texts) => texts.map((await siteModule('shell/data.js')).fileKey)"
    keys = page.evaluate(script, texts)
    assert keys == [board_address("grid", text).path[-21:-5] for text in texts]


def test_the_practice_picker_offers_kinds_only_at_a_size_that_has_some(page, playtest):
    page.goto(playtest("grid", "stre/aqlo/pind/egst"))
    page.evaluate(
        """async () => {
          const {practicePicker} = await siteModule("shell/practice.js");
          const sets = [{size: 4, kind: ""}, {size: 5, kind: ""}, {size: 5, kind: "themed"}];
          document.body.replaceChildren(practicePicker(sets, sets[0], () => {}));
        }"""
    )
    expect(page.get_by_text("Standard")).to_be_hidden()
    page.get_by_label("5×5").check()
    expect(page.get_by_text("Themed")).to_be_visible()
    page.reload()  # the next test needs the page's own body


@pytest.mark.parametrize("site", ["published", "served"], indirect=True)
def test_a_bad_link_gets_a_clear_page(page, site):
    page.expected_errors.append("404")
    for link, title in [
        ("#/grid/aaaa/bbbb", "No such board"),
        ("#/<img src=x onerror=alert(1)>", "No such page"),
        ("#/daily/2027-03-15/grid", "No boards that day"),
        ("#/constructor", "No such page"),
    ]:
        page.goto(site.url + link)
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
    click(page.get_by_role("link", name="Go to the games"))
    expect(page.get_by_role("link", name="Play: Word Grid")).to_be_visible()


@pytest.mark.parametrize(
    ("game", "board"),
    [
        pytest.param("hex", HEX_OPENING, id="hex-computer"),  # the largest
        *(pytest.param(game, None, marks=pytest.mark.slow) for game in GAME_NAMES),
    ],
)
def test_a_first_game_is_under_120_kb_and_loads_no_other_view(new_page, site, game, board):
    page, urls, bodies = new_page(first_visit=True), {f"{site.url}offline-worker.js"}, []
    page.on("request", lambda request: urls.add(request.url))
    if board:  # in place of the banked puzzle, since a fair board takes too long to find
        data = data_of(game, board)
        bodies.append(json_file(data))
        page.route("**/data/boards/**", lambda route: route.fulfill(json=data))
    page.goto(site.home)
    click(page.locator(f"a[href='#/{game}']"))
    press(page, "Close")
    if board:
        with page.expect_request("**/computer/appraisal.js"):  # the worker's last import
            press(page, "Start")
        urls = {url for url in urls if "data/boards/" not in url}
    page.evaluate("document.fonts.ready.then(() => {})")
    bodies += [site.read(url.removeprefix(site.url)) for url in urls]
    assert any(url.endswith("fraunces.woff2") for url in urls)
    assert sum(len(gzip.compress(body)) for body in bodies) < 120_000
    views = {name for url in urls for name in re.findall(r"views/(\w+)/.*\.(?:js|css)", url)}
    assert views & set(GAME_NAMES) == {game}


def test_a_tab_left_behind_does_not_undo_another_tabs_play(page, site):
    page.goto(f"{site.url}#/grid")
    click(page.get_by_role("button", name="choose a new board"))
    click(page.get_by_role("dialog").get_by_role("radio", name="5×5"))
    press(page, "Deal a new board")
    board = next(board for board in site.boards("grid") if board["size"] == 5)
    expect(page).to_have_url(site.link(board))
    expect(page.locator(".grid-tile")).to_have_count(25)
    start(page)
    hide(page)

    other = page.context.new_page()
    other.goto(site.link(board))
    press(other, "Resume")
    type_words(other, board["words"][0])
    other.close()
    show(page)
    press(page, "Resume")
    assert Player(page).found() == board["words"][:1]


def test_damaged_storage_starts_afresh(page, site):
    board = site.boards("grid")[0]
    page.goto(site.link(board))
    for damage in ["{", '{"version":99,"value":{}}', '{"version":1,"value":{"grids":[7]}}']:
        start(page)
        click(page.get_by_role("link", name="Home"))
        expect(page.get_by_role("link", name="Continue: Word Grid")).to_be_visible()
        page.evaluate(
            """(text) => Object.keys(localStorage)
              .filter((key) => !key.includes("helped"))
              .forEach((key) => localStorage.setItem(key, text))""",
            damage,
        )
        page.goto(site.link(board))
        expect(page.get_by_role("button", name="Start")).to_be_visible()


def test_blocked_storage_keeps_a_game_for_as_long_as_the_page(new_page, site):
    page, board = new_page(first_visit=True), site.boards("grid")[0]
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('No') }})"
    )
    page.goto(site.link(board))
    press(page, "Close")
    press(page, "Start")
    expect(page.locator(".toast")).to_contain_text("not saving")
    page.clock.fast_forward(3000)
    type_words(page, board["words"][0])
    click(page.get_by_role("link", name="Home"))
    click(page.get_by_role("link", name="Continue: Word Grid"))
    press(page, "Resume")
    assert Player(page).found() == board["words"][:1]


def test_a_reload_with_no_signal_loses_nothing(new_page, site):
    """Word Sieve's hints need a file that it shares with the engine."""
    page = new_page(service_workers="allow", now=None)
    page.goto(site.link(site.boards("sieve")[0]))
    sieve_player.tap(page, 0)
    wait_for_offline_copy(page)
    page.context.set_offline(True)
    page.reload()
    press(page, "Resume")
    assert sieve_player.marks(page).startswith("0.")
    press(page, "Hint")
    expect(page.get_by_role("region", name="Hint")).to_contain_text(re.compile("row|column", re.I))


def test_settings_last_and_motion_can_be_reduced(new_page, site):
    page = new_page(color_scheme="dark", reduced_motion="no-preference")
    page.goto(f"{site.url}#/grid")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    press(page, "Settings")
    click(page.get_by_role("radio", name="Light"))
    click(page.get_by_role("radio", name="Off"))
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    page.evaluate("window.AudioContext = class { constructor() { throw Error('A sound') } }; 0")
    press(page, "Start")
    moving = "document.getAnimations().filter((each) => each.animationName).length"
    assert page.evaluate(moving) > 0
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(moving) == 0
    press(page, "Pause")
    assert_accessible(page)
