"""One record of each game: across tabs, links, other games and devices."""

import csv
import json

import pytest
from playwright.sync_api import expect

from tests.browser import Fingers, assert_accessible, centre, click
from tests.pipeline.player.grid_player import (
    Player,
    path_of,
    points,
    press,
    run_out,
    start,
    type_words,
)

pytestmark = pytest.mark.browser


def go_home(page):
    page.get_by_role("link", name="Home").press("Enter")


def heading(page, name):
    return page.get_by_role("heading", name=name)


def test_a_daily_has_one_go_in_any_tab_and_by_any_link(page, daily_site):
    board = daily_site.daily("grid")
    word = board["everyday"][0]
    page.goto(f"{daily_site.url}#/daily/2027-03-15/grid")
    start(page)
    type_words(page, word)

    other = page.context.new_page()
    other.goto(daily_site.link(board))
    expect(other).to_have_url(page.url)
    expect(heading(page, "Open in another tab")).to_be_focused()
    press(other, "Resume")
    assert Player(other).found() == [word]
    run_out(other)
    other.close()
    press(page, "Play here")
    expect(page.locator(".grid-results")).to_contain_text(word)

    page.evaluate(
        """async () => {
          const {allGames, keepGame} = await siteModule("shell/saves.js");
          const [{date, ...game}] = allGames();
          for (let n = 1; n <= 200; n++)
            keepGame({...game, board: `b${n}`, touched: game.touched + n}, {});
          location.hash = "#/grid";
        }"""
    )
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    page.goto(daily_site.link(board))
    expect(page.locator(".cover h2")).to_contain_text(f"{points(word)} point")
    expect(page.locator(".streak")).to_have_text("1-day streak")


def test_giving_up_adds_nothing_to_a_streak(page, daily_site):
    page.goto(f"{daily_site.url}#/daily/2027-03-15/grid")
    start(page)
    press(page, "Finish now")
    press(page, "Finish")
    expect(page.locator(".grid-results h2")).to_be_focused()
    expect(page.locator(".streak")).to_have_count(0)


def test_home_lists_every_unfinished_game_and_no_board_is_dealt_twice(page, daily_site):
    page.goto(daily_site.home)
    boards = daily_site.boards("grid")
    for board in boards:
        page.locator("a[href^='#/grid']", has_text="Play").press("Enter")
        expect(page).to_have_url(daily_site.link(board))
        start(page)
        go_home(page)
    links = page.get_by_role("link", name="Continue")
    expect(links).to_have_count(len(boards))
    expect(links.last).to_have_attribute("href", f"#/grid/{boards[0]['board']}")
    click(page.get_by_role("button", name="Hide").first)
    page.reload()
    expect(links).to_have_count(len(boards) - 1)

    links.last.press("Enter")
    press(page, "Resume")
    run_out(page)
    press(page, "Next board")
    expect(page.get_by_role("dialog", name="You have played them all")).to_be_visible()
    press(page, "Close")
    press(page, "Replay")
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Replay")).to_be_focused()
    press(page, "Replay")
    press(page, "Play again")
    expect(page.locator(".grid-lobby h2")).to_be_focused()


def test_a_second_tap_does_not_press_the_button_that_came_in_between(page, daily_site):
    page.goto(daily_site.home)
    expect(heading(page, "Today’s boards")).to_be_visible()
    # Asked in the page, since a second tap from here could come late on a busy machine.
    under_pointer = page.evaluate(
        """async () => {
          const first = document.querySelector(".masthead button");
          const {x, y} = first.getBoundingClientRect();
          const at = {clientX: x + 20, clientY: y + 20, detail: 1, bubbles: true};
          const second = Object.assign(first.cloneNode(), {id: "second"});
          addEventListener("click", (event) => {
            event.stopPropagation();
            first.replaceWith(second);
          }, {capture: true, once: true});
          const isUnder = () => document.elementFromPoint(at.clientX, at.clientY) === second;
          first.dispatchEvent(new MouseEvent("click", at));
          await null;
          const atOnce = isUnder();
          await Promise.all(second.getAnimations().map(({finished}) => finished));
          return [atOnce, isUnder()];
        }"""
    )
    assert under_pointer == [False, True]


def test_buttons_answer_while_another_finger_is_down_and_a_pause_keeps_a_word(page, daily_site):
    board = daily_site.boards("grid")[0]
    word = next(word for word in board["everyday"] if "q" not in word)
    page.goto(daily_site.link(board))
    start(page, "Two players", "At the same time")
    near, far, fingers = Player(page, 0), Player(page, 1), Fingers(page)
    fingers.down(far.at(0)[0])
    for cell in path_of(near.letters(), word):
        fingers.swipe(near.at(cell))
    fingers.swipe([centre(page.get_by_role("button", name="Pause"))])
    expect(heading(page, "Paused")).to_be_visible()
    press(page, "Resume")
    expect(near.line).to_have_text(word)
    fingers.swipe([centre(near.element.get_by_role("button", name="Try the word"))])
    expect(near.score).to_have_text(f"{points(word)}")


def test_a_failed_change_of_size_is_undone_and_can_be_tried_again(page, site):
    page.expected_errors.append("ERR_FAILED")
    page.goto(f"{site.url}#/grid")
    page.route("**/grid-5x5/*", lambda route: route.abort(), times=1)
    page.get_by_role("radio", name="5×5").press("Space")
    expect(page.get_by_role("dialog", name="No connection")).to_be_visible()
    expect(page.locator(".grid-lobby label", has_text="4×4").locator("input")).to_be_checked()
    press(page, "Try again")
    expect(page.locator(".grid-tile")).to_have_count(25)


def test_an_old_browser_is_told(new_page, daily_site):
    page = new_page()
    page.add_init_script("CSS.supports = (test) => !test.includes(':has')")
    page.goto(daily_site.home)
    expect(page.get_by_text("too old for these games")).to_contain_text("Safari 16.4")


def test_a_record_moves_to_another_device(page, friend, daily_site, tmp_path):
    board = daily_site.daily("grid")
    word = min(board["everyday"], key=len)
    page.goto(f"{daily_site.url}#/daily/2027-03-15/grid")
    start(page)
    type_words(page, word)
    run_out(page)
    go_home(page)
    page.get_by_role("link", name="Your record").press("Enter")
    files = {}
    for name in "Save to a file", "Download results (CSV)":
        with page.expect_download() as download:
            press(page, name)
        files[name[0]] = download.value.path().read_text()
    [row] = csv.DictReader(files["D"].splitlines())
    assert row.pop("player") == json.loads(files["S"])["player"]
    assert row == {
        **{"board": board["board"], "game": "grid", "seconds": "120", "finished": "true"},
        **{"hints": "", "score": f"{points(word)}", "date": "2027-03-15", "mode": ""},
    }

    friend.emulate_media(color_scheme="dark")
    friend.goto(f"{daily_site.url}#/record")
    for text, encoding, report in [
        (files["S"][:-9], "utf-8", "Nothing was loaded. The file is damaged"),
        (files["S"].replace('"2027-03-15"', '"soon"'), "utf-8", "A game in the file is damaged"),
        (files["S"], "utf-16", "Loaded 1 game."),
        (files["S"], "utf-8-sig", "Loaded 0 games. This device already had 1"),
    ]:
        (path := tmp_path / "games.json").write_text(text, encoding)
        friend.locator("input[type=file]").set_input_files(path)
        expect(friend.locator(".record-report")).to_contain_text(report)
    cells = friend.get_by_role("table", name="Streaks").get_by_role("row", name="Word Grid")
    expect(cells.get_by_role("cell")).to_have_text(["1", "1", "1"])
    expect(friend.get_by_role("table", name="Word Grid")).to_contain_text(f"{points(word)} pt")
    assert_accessible(friend)
    friend.get_by_role("link", name="Word Grid · 15 Mar").press("Enter")
    expect(friend.locator(".grid-results")).to_contain_text(word)
