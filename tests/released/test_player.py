"""Released links lead where they led, and games that the released player saved open as they stood.

Each record is the address and the whole `localStorage` of a browser that played on the release.
"""

import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser import watched_page
from tests.released.pins import NOW, records

pytestmark = pytest.mark.browser

SAVED = records("saved-games")
_REPLACE_STORAGE = """(storage) => {
  localStorage.clear();
  sessionStorage.clear();
  for (const [key, text] of Object.entries(storage)) localStorage.setItem(key, text);
}"""


@pytest.fixture(scope="module")
def shared_page(browser):
    page = watched_page(browser, now=datetime.fromisoformat(NOW))
    yield page
    page.context.close()


@pytest.fixture
def page(shared_page):
    """Loading the site again costs half as much as opening it in a new page."""
    shared_page.faults.clear()
    yield shared_page
    assert shared_page.faults == []


@pytest.fixture
def visit(page, published_url):
    """Follows a link, in a browser that holds `storage`."""

    def visit(link, storage):
        page.goto(f"{published_url}data/site.json")  # the last game saves itself as it is left
        page.evaluate(_REPLACE_STORAGE, storage)
        page.goto(published_url + link)
        return page

    return visit


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def expect_text(page, *texts):
    for text in texts:
        expect(page.get_by_role("main")).to_contain_text(text, ignore_case=True)


def owned(page, side):
    script = "(all, side) => all.flatMap((tile, i) => tile.dataset.owner === side ? [i] : [])"
    return set(page.locator(".arena .hex-tile").evaluate_all(script, side))


def test_links(visit, published_url):
    page = visit("#/", {})
    for link, title, text in [
        ("#/", "Today", "Today’s boards"),
        ("#/archive", "Archive", "March 2027"),
        ("index.html#/daily/2027-03-15", "Monday 15 March", "The Mini"),
        ("#/daily/2027-03-15/mini", "Word Sieve", "0 of 8 lines"),
        ("#/grid", "Word Grid", "2 minutes"),
        ("#/sieve/ppalw%2Ffereo%2Fleedt%2Fyadyo%2Fynoew%3A33333%3A33333", "Word Sieve", "0 of 10"),
        (SAVED["hex by link"]["link"], "Hexwords", "Your turn, as Red"),
    ]:
        page.goto(published_url + link)
        expect(page).to_have_title(re.compile(title))
        expect_text(page, text)


def test_an_unfinished_grid(visit):
    page = visit(**SAVED["grid unfinished"])
    press(page, "Resume")
    expect(page.get_by_role("timer")).to_have_text("1:30")
    expect_text(page, "hotel", "part", "Everyday 2 of 42")


def test_a_finished_grid_and_its_streak(visit):
    page = visit(**SAVED["grid finished"])
    expect_text(page, "17 points", "2 of 57 everyday words", "2-day streak")
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_role("link", name="Result: Word Grid")).to_be_visible()


def test_an_unfinished_sieve(visit):
    page = visit(**SAVED["sieve unfinished"])
    press(page, "Resume")
    expect(page.get_by_role("timer")).to_have_text("1:05")
    expect(page.get_by_role("button", name="crossed out")).to_have_text(["P", "L"])
    expect(page.get_by_role("button", name="row 1, column 2, ringed")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_role("button", name="row 1, column 2, open")).to_be_visible()


def test_a_finished_sieve(visit):
    expect_text(visit(**SAVED["sieve finished"]), "Solved in 1:23", "No hints, no checks")


def test_an_unfinished_hex_game(visit):
    page = visit(**SAVED["hex unfinished"])
    press(page, "Resume")
    expect(page.get_by_role("timer", name="Blue")).to_have_text("4:50")
    expect(page.get_by_role("timer", name="Red")).to_have_text("5:03")
    expect_text(page, "Player 1 to play, as Blue")
    assert (owned(page, "blue"), owned(page, "red")) == ({8, 17, 26}, {67, 72, 73, 74, 75})


def test_a_finished_hex_game(visit):
    expect_text(visit(**SAVED["hex finished"]), "Player 1 wins", "Red resigned")


def test_a_hex_game_by_link_remembers_its_sender(visit):
    page = visit(**SAVED["hex by link"])
    expect(page.get_by_role("button", name="Send the link")).to_be_visible()
    assert owned(page, "blue") == {8, 17, 26}


def test_an_unfinished_hex_puzzle_is_found_from_the_games_own_link(visit):
    page = visit("#/hex", SAVED["hex puzzle unfinished"]["storage"])
    expect_text(page, "Blue answers YAY")
    assert {8, 16, 24} <= owned(page, "red")


def test_a_finished_hex_puzzle(visit):
    expect_text(visit(**SAVED["hex puzzle finished"]), "Solved first try")


def test_settings(visit):
    page = visit(**SAVED["settings"])
    press(page, "Settings")
    for choice in "Dark", "Off", "Hidden":
        expect(page.get_by_role("radio", name=choice, exact=True)).to_be_checked()
