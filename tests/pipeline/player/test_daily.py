"""Daily play: today's boards, the archive, streaks and sharing."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, click, hide, served_app, show
from tests.cli import run
from tests.pipeline.player.grid_player import Player, press, run_out, start, type_words
from tests.pipeline.player.site import Site

pytestmark = pytest.mark.browser

at = datetime.fromisoformat
MINUTE = 60_000


@pytest.fixture
def published(editor, host, tmp_path):
    """Publishes the next few days, and gives the site's address."""

    def publish():
        options = "--dir", editor.root, "--through", "+5", "--practice", 0
        assert run("publish", tmp_path / "site", *options).code == 0
        return host.serve_folder(tmp_path / "site")

    return publish


def go_home(page):
    click(page.get_by_role("link", name="Home"))


def play_today(page):
    click(page.get_by_role("link", name="Play: Word Grid").first)
    start(page)
    run_out(page)


def test_streaks_archive_and_sharing(page, editor, published):
    editor.schedule({-1: 0, 0: 1, 2: 2, 3: 3, 4: 4})
    url = published()
    page.clock.set_system_time(at("2027-03-15T23:59Z"))
    streak = page.locator(".streak")

    page.goto(f"{url}#/archive")
    expect(page.locator("a.day")).to_have_text(["14", "15"])
    click(page.get_by_role("link", name="Sunday 14 March: 0 of 1"))
    play_today(page)
    expect(page.locator(".grid-results")).to_be_visible()
    expect(streak).to_have_count(0)  # a day late

    page.clock.set_system_time(at("2027-03-15T23:59Z"))
    go_home(page)
    click(page.get_by_role("link", name="Play: Word Grid"))
    start(page)
    word = min(editor.rows[1]["everyday_words"], key=len)
    type_words(page, word)
    page.clock.fast_forward(2 * MINUTE)  # past midnight
    expect(streak).to_have_text("1-day streak")
    press(page, "Share")
    expect(page.locator(".toast")).to_be_visible()
    heading, summary, meter, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert heading.endswith("15 Mar 2027")
    assert summary == "Warming up: 1 point"
    assert meter == f"⬜⬜⬜⬜⬜ 1 of {editor.rows[1]['everyday_count']} everyday words"
    assert link.startswith(f"{url}#/daily/2027-03-15/grid?vs=")

    go_home(page)
    expect(page.get_by_text("not out yet")).to_be_visible()
    page.goto(f"{url}#/daily/2027-03-17/grid")  # published, but not due
    expect(page.get_by_role("heading", level=1)).to_have_text("Not out yet")

    page.clock.set_system_time(at("2027-03-17T09:00Z"))
    page.goto(f"{url}#/")
    play_today(page)
    go_home(page)
    expect(page.get_by_role("link", name="Result: Word Grid")).to_be_visible()
    expect(streak).to_have_text("2-day streak")  # the 16th had no board to miss
    assert_accessible(page)

    page.clock.set_system_time(at("2027-03-19T09:00Z"))
    hide(page)
    show(page)
    expect(page.get_by_text("Friday 19 March")).to_be_visible()
    expect(streak).to_have_count(0)
    click(page.get_by_role("link", name="Archive"))
    expect(page.get_by_role("link", name="1 of 1 finished")).to_have_count(3)
    assert_accessible(page)


def test_a_withheld_board_breaks_no_streak_under_serve(page, host, editor, monkeypatch):
    editor.schedule({0: 0, 1: 1, 2: 2, 3: 3})
    editor.ban(editor.word_only_on(1))
    page.goto(f"{host.serve(served_app(editor.root))}#/")
    play_today(page)
    go_home(page)
    expect(page.get_by_role("link", name="Result: Word Grid")).to_be_visible()
    for day, heading, streaks in (17, "Wednesday", ["1-day streak"]), (18, "Thursday", []):
        monkeypatch.setenv("PUZZLEMILL_NOW", f"2027-03-{day}")
        page.clock.set_system_time(at(f"2027-03-{day}T09:00Z"))
        show(page)
        expect(page.get_by_text(f"{heading} {day} March")).to_be_visible()
        expect(page.locator(".streak")).to_have_text(streaks)


@pytest.mark.parametrize(
    ("zone", "now", "day"),
    [
        ("America/New_York", "2027-03-15T04:30Z", "2027-03-15"),  # 00:30, after the clocks change
        ("America/Chicago", "2027-03-15T04:00Z", "2027-03-14"),  # 23:00
    ],
)
def test_a_player_anywhere_has_the_editors_today(page, host, editor, monkeypatch, zone, now, day):
    monkeypatch.setenv("PUZZLEMILL_NOW", now)
    editor.set_zone(zone)
    editor.schedule({-1: 0, 0: 1})
    page.clock.set_system_time(at(now))
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    site = Site(host.serve(served_app(editor.root)))
    page.goto(site.home)
    first = page.get_by_role("link", name="Play: Word Grid").first
    expect(first).to_have_attribute("href", f"#/daily/{day}/grid")
    assert page.evaluate("new Date().getTimezoneOffset()") == -9 * 60
    assert max(site.data("data/site.json")["days"]) == day
    devtools.detach()


def test_an_open_tab_loads_tomorrows_replacement(page, editor, published):
    editor.schedule({0: 0, 1: 1})
    (editor.root / "puzzlemill.toml").write_text('[slots.grid]\ntitle = "<img src=x>"\n')
    page.clock.set_system_time(at("2027-03-15T23:58Z"))
    page.goto(f"{published()}#/")
    expect(page.get_by_role("heading", level=2)).to_have_text("<img src=x>")
    editor.schedule({1: 2})
    published()
    page.clock.fast_forward(3 * MINUTE)
    expect(page.get_by_text("Tuesday 16 March")).to_be_visible()
    click(page.get_by_role("link", name="Play"))
    start(page)
    assert "".join(tile[0] for tile in Player(page).letters()) == editor.boards[2].replace("/", "")
