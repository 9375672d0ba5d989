"""`#/today/SLOT`, and the pasted snippet in a page of another origin."""

import json
import re
import shlex
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Route

from puzzlemill.pipeline.editorial.files.paths import load_settings
from puzzlemill.pipeline.editorial.files.settings.site import Site
from puzzlemill.pipeline.editorial.files.settings.slots import DEFAULT_SLOTS
from puzzlemill.pipeline.player.embedding import snippet
from puzzlemill.pipeline.player.pages import STATIC
from tests.browser import click, hosting, served_app, serving
from tests.cli import run
from tests.editors_folder import NO_HEX, EditorsFolder
from tests.pipeline.player.views.sieve_player import filler, tiles

DOCS = Path(__file__).parents[3] / "docs"
SIEVE = next(slot for slot in DEFAULT_SLOTS if slot.name == "sieve")
LISTEN = """<script>heard = []; addEventListener("message", ({data}) => {
  heard.push(data); document.documentElement.dataset.last = data.type })</script>"""
BLOCK_STORAGE = """if (parent !== window) for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {get() { throw new DOMException("No", "SecurityError") }});"""


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)[1]


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    """The folder of an editor who has followed the guide."""
    root = tmp_path_factory.mktemp("guide")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        office = EditorsFolder.opened(root, patch, example("your-site.md", "toml") + NO_HEX)
        office.write("logo.svg", (STATIC / "views/hex/icon.svg").read_bytes())
        office.write("house.css", "")
        for line in example("your-site.md", "sh").splitlines():
            result = run(*shlex.split(line)[1:])
            assert result.code == 0, result.err
    return office


def test_the_guide_gives_the_desks_snippet(office):
    assert snippet(load_settings(office.workspace).site, SIEVE) == example("your-site.md", "html")


def test_the_feeds_example_reads_the_site(office, monkeypatch, capsys):
    monkeypatch.chdir(office.root)
    exec(example("feed.md", "python"), {})
    assert f"Word Sieve {office.entry(0, 'sieve').board} 10\n" in capsys.readouterr().out


@contextmanager
def newspaper(office, before=""):
    with hosting(office.root / "site") as site:
        body = f'<body style="margin: 0">{LISTEN}{before}{snippet(Site(url=site), SIEVE)}'
        routes = [Route("/", lambda _: HTMLResponse(f'<link rel="icon" href="data:,">{body}'))]
        with serving(Starlette(routes=routes)) as url:
            yield url


@pytest.mark.browser
@pytest.mark.parametrize("storage", ["blocked", pytest.param("open", marks=pytest.mark.slow)])
def test_a_framed_board_is_played_and_reports_no_answer(office, new_page, storage):
    page = new_page(first_visit=True, viewport={"width": 320, "height": 600})
    if storage == "blocked":
        page.add_init_script(BLOCK_STORAGE)
    day = json.loads(office.read("site/data/days/2027-03-15.json"))
    board = json.loads(office.read(f"site/{day[1]['file']}"))
    with newspaper(office) as url:
        page.goto(url)
        frame = page.frame_locator("iframe")
        expect(tiles(frame)).to_have_count(25)
        expect(page.locator("iframe")).to_have_css("height", "560px")
        expect(frame.get_by_role("link", name="Home")).to_be_hidden()
        page.clock.fast_forward(600_000)  # the reader is still on the article
        for cell in filler(board):
            click(tiles(frame).nth(cell))
            page.clock.fast_forward(1000)
        expect(page.locator("html")).to_have_attribute("data-last", "complete")
        events = page.evaluate("heard")
    subject = {"source": "puzzlemill", "game": "sieve", "slot": "sieve", "date": "2027-03-15"}
    assert all(event.items() >= {**subject, "board": board["id"]}.items() for event in events)
    kinds = [event["type"] for event in events]
    assert list(dict.fromkeys(kinds)) == ["load", "resize", "progress", "complete"]
    assert kinds.count("complete") == 1
    assert (events[-1]["finished"], events[-1]["hints"]) == (True, 0)
    assert events[-1]["seconds"] == len(filler(board)) - 1
    texts = {value for event in events for value in event.values() if isinstance(value, str)}
    assert texts == {*subject.values(), board["id"], *kinds}


@pytest.mark.browser
def test_a_frame_leaves_the_reader_where_they_are_and_counts_no_countdown(office, new_page):
    page = new_page(first_visit=True)
    with newspaper(office, '<input autofocus><div style="height: 3000px"></div>') as url:
        page.goto(url)
        frame = page.frame_locator("iframe")
        page.locator("iframe").scroll_into_view_if_needed()
        tiles(frame).first.click()
        page.goto("about:blank")
        page.goto(url)
        # A game in progress comes back paused, which would put the focus on Resume.
        expect(frame.get_by_role("button", name="Resume")).to_be_visible()
        expect(page.locator("input")).to_be_focused()
        assert page.evaluate("scrollY") == 0

        page.locator("iframe").evaluate("frame => frame.src = frame.src.replace(/sieve$/, 'grid')")
        frame.get_by_role("button", name="Start").press("Enter")
        expect(page.locator("html")).to_have_attribute("data-last", "progress")
        assert page.evaluate("heard.at(-1)").items() >= {"game": "grid", "seconds": 0}.items()


@pytest.mark.browser
def test_the_link_to_today_gives_a_slots_latest_board(editor, host, page):
    editor.schedule({-3: 0, -2: 1, -1: 2, 1: 3})
    editor.ban(editor.word_only_on(2))
    url = host.serve(served_app(editor.root))
    page.goto(f"{url}#/today/grid")
    expect(page.locator(".play-subtitle")).to_contain_text("13")
    page.goto(f"{url}#/today/sieve")
    expect(page.get_by_role("heading", level=1)).to_have_text("No board yet")
    editor.schedule({0: 4})
    page.goto(f"{url}#/today/grid")
    expect(page.locator(".play-subtitle")).to_contain_text("15")
    assert page.url == f"{url}#/today/grid"
