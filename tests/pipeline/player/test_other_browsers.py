"""Each game played to its end in WebKit, which is Safari's engine, and in Firefox."""

import pytest

from tests.browser import data_of
from tests.other_browsers import ENGINES, ENTER, ESCAPE, driving
from tests.pipeline.player.grid_player import path_of
from tests.pipeline.player.views.hex_player import board_data as hex_data
from tests.pipeline.player.views.sieve_player import HARD, board_data, filler

pytestmark = pytest.mark.other_browsers

GRID = "stan/erio/ldep/mats"
LEFT_COLUMN = "/".join(letter + "xxxx" for letter in "hello")
"""Blue joins its edges with one word, and Red has none."""


@pytest.fixture(scope="module", params=ENGINES)
def browser_tab(request):
    with driving(request.param) as tab:
        yield tab


@pytest.fixture
def tab(browser_tab):
    yield browser_tab
    assert browser_tab.run("return window.faults") == []
    assert browser_tab.run("return document.documentElement.scrollWidth <= innerWidth")
    browser_tab.run("localStorage.clear()")


def first_visit(tab, link):
    tab.open(link)
    tab.all("dialog[open]")
    tab.type(ESCAPE)
    tab.until(lambda: not tab.run("return document.querySelector('dialog[open]')"), "help to close")


def test_word_sieve(tab, playtest):
    link = playtest(board_data(HARD))
    first, *rest = filler(board_data(HARD))
    first_visit(tab, link)
    tab.click("button.sieve-tile", place=first)
    tab.all(".sieve-tile[data-mark=cross]")
    tab.pass_time(5)
    tab.open(link)
    tab.press("Resume")
    tab.press("Hint")
    tab.all(".sieve-hint", "row")
    for cell in rest:
        tab.click("button.sieve-tile", place=cell)
    tab.all(".result", "1 hint")


def test_word_grid(tab, playtest):
    board = data_of("grid", GRID)
    first_visit(tab, playtest(board))
    tab.press("Start")
    tab.all(".grid-countdown")
    tab.pass_time(4)
    tab.until(lambda: "1:59" in tab.all("[role=timer]")[0].text, "the round to start")
    tiles = tab.all(".grid-side .grid-tile")
    letters = [tile.get_property("textContent").lower() for tile in tiles]
    tab.drag([tiles[cell] for cell in path_of(letters, "star")])
    tab.all(".grid-side .mine b", "2")
    tab.type(f"tried{ENTER}")
    tab.all(".grid-side .mine b", "6")
    tab.pass_time(board["seconds"])
    tab.all(".grid-players", "tried")


def test_hexwords_against_the_computer(tab, playtest):
    """The computer thinks in a worker, which is where engines differ most."""
    first_visit(tab, playtest(hex_data(LEFT_COLUMN, ["hello"])))
    tab.click("label", "Computer")
    # The computer is Blue. In Firefox, a bare `Math` would be the driver's and not the page's.
    tab.run("window.Math.random = () => 0.75")
    tab.press("Start")
    tab.all(".result")
    assert len(tab.all(".arena .hex-tile[data-owner=blue]")) == 5


def test_hexwords_by_dragging(tab, playtest):
    first_visit(tab, playtest(hex_data(LEFT_COLUMN.replace("h", "c"), ["cello"])))
    tab.click("label", "Two players")
    tab.press("Start")
    tab.drag(tab.all(".arena .hex-tile")[::5])
    tab.press("Play")
    tab.all(".result", "Blue")
