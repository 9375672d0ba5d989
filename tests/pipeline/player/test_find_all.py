"""Find them all: Word Grid with no clock."""

from collections import Counter
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser import NOON, assert_accessible, assert_fits, click
from tests.pipeline.player.grid_player import (
    Player,
    path_of,
    press,
    run_out,
    shared_text,
    start,
    type_words,
)

pytestmark = pytest.mark.browser


def test_a_slots_board_is_played_to_its_end(page, daily_site):
    board, player = daily_site.daily("hunt"), Player(page)
    *words, last = sorted(board["everyday"], key=len)
    bonus, total = min(set(board["words"]) - set(board["everyday"])), len(board["everyday"])
    page.goto(f"{daily_site.url}#/daily/2027-03-15/hunt")
    expect(page.locator(".find-tally")).to_have_text(f"0 of {total} words")
    lengths = sorted(Counter(map(len, board["everyday"])).items())
    expect(page.locator(".find-lengths li")).to_have_text(
        [f"{n} letters {c} left" for n, c in lengths]
    )
    expect(page.locator("[data-count], [role=timer], button:text('Reveal')")).to_have_count(0)
    assert_fits(page, page.locator("button, a").filter(visible=True))

    # Key events made in the page, since a word list is slow to type from outside it.
    page.evaluate(
        """(words) => words.flatMap((word) => [...word, "Enter"]).forEach((key) =>
          document.dispatchEvent(new KeyboardEvent("keydown", {key})))""",
        [bonus, *words],
    )
    tiles = player.letters()
    press(page, "Rotate")
    assert player.letters()[3] == tiles[0]
    press(page, "Hint")
    page.reload()
    advice = page.locator(".find-advice")
    expect(advice).to_have_text(f"Look for {len(last)} letters, starting with {last[0].upper()}.")
    path = path_of(player.letters(), last)
    expect(player.tiles.nth(path[0])).to_have_attribute("data-count", "1")
    faded = player.tiles.evaluate_all("all => all.map((tile) => tile.matches('.faded'))")
    assert not any(faded[cell] for cell in path)
    assert all(faded[cell] for cell, tile in enumerate(player.letters()) if tile not in last)
    assert_accessible(page)
    for _ in range(2):
        press(page, "Hint")
    expect(advice).to_have_text(f"Try {last.upper()}.")

    type_words(page, last)
    expect(page.get_by_role("heading", name="You found them all")).to_be_focused()
    expect(page.locator(".streak")).to_have_text("1-day streak")
    assert shared_text(page).splitlines()[1:] == [
        f"Found all {total} words",
        "🟨🟨🟨🟨🟨 1 bonus word · 2 hints",
        f"{daily_site.url}#/daily/2027-03-15/hunt",
    ]


def test_progress_keeps_and_a_past_day_can_be_revealed(page, daily_site):
    words = daily_site.daily("hunt")["everyday"]
    page.goto(f"{daily_site.url}#/daily/2027-03-15/hunt")
    expect(page.locator(".find-tally")).to_be_visible()
    type_words(page, words[0])
    page.clock.set_system_time(NOON + timedelta(days=3))
    page.get_by_role("link", name="Home").press("Enter")
    page.get_by_role("link", name=f"15 Mar 2027 · 1 of {len(words)} words").press("Enter")
    press(page, "Reveal")
    press(page, "Reveal them")
    press(page, f"Show all {len(words) - 1}")
    expect(page.locator(".grid-missed").first.locator("li")).to_have_count(len(words) - 1)


def test_it_is_offered_for_practice_and_loaded_only_then(new_page, daily_site):
    page, board, urls = new_page(), daily_site.boards("grid")[0], []
    page.on("request", lambda request: urls.append(request.url))
    page.goto(daily_site.link(board))
    click(page.get_by_role("radio", name="Find them all"))
    assert not any("find-all/" in url for url in urls)
    press(page, "Start")
    expect(page.locator(".find-tally")).to_have_text(f"0 of {len(board['everyday'])} words")


def test_a_practice_link_carries_the_mode_and_leaves_a_timed_game_alone(page, friend, daily_site):
    board = daily_site.boards("grid")[0]
    page.goto(daily_site.link(board))
    click(page.get_by_role("radio", name="Find them all"))
    press(page, "Start")
    link = shared_text(page, "Share your progress").splitlines()[-1]
    friend.goto(daily_site.link(board))
    start(friend)
    friend.goto(link)
    expect(friend.locator(".find-tally")).to_be_visible()
    friend.goto(daily_site.link(board))
    expect(friend.get_by_role("button", name="Resume")).to_be_visible()

    untried = daily_site.boards("grid")[1]
    friend.goto(link.replace(board["board"], untried["board"]))
    expect(friend.locator(".find-tally")).to_have_text(f"0 of {len(untried['everyday'])} words")


def test_a_double_tap_on_hint_does_not_show_the_word(page, daily_site):
    page.goto(f"{daily_site.url}#/daily/2027-03-15/hunt")
    # Both taps are made in the page, since a second from here could come late on a busy machine.
    page.get_by_role("button", name="Hint").evaluate(
        """(hint) => {
          const {x, y, width, height} = hint.getBoundingClientRect();
          const at = {clientX: x + width / 2, clientY: y + height / 2, bubbles: true};
          for (const detail of [1, 2])
            document.elementFromPoint(at.clientX, at.clientY)
              .dispatchEvent(new MouseEvent("click", {...at, detail}));
        }"""
    )
    expect(page.locator(".find-advice")).to_contain_text("Look for")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".find-advice")).to_contain_text("Try")


def test_games_outlast_a_change_of_their_slots_mode(page, daily_site):
    day = f"{daily_site.url}#/daily/2027-03-15"
    page.goto(f"{day}/hunt")
    expect(page.locator(".find-tally")).to_be_visible()
    type_words(page, daily_site.daily("hunt")["everyday"][0])
    page.goto(f"{day}/grid")
    start(page)
    type_words(page, daily_site.daily("grid")["everyday"][0])
    run_out(page)
    expect(page.locator(".streak")).to_be_visible()

    slots = {entry["slot"]: entry for entry in daily_site.data("data/days/2027-03-15.json")}
    timed, untimed = slots["grid"], slots["hunt"]
    swapped = [
        {**timed, "mode": "find-all", "kind": untimed["kind"]},
        {**untimed, "mode": "", "kind": timed["kind"]},
    ]
    page.route("**/days/2027-03-15.json", lambda route: route.fulfill(json=swapped))
    page.goto(f"{day}/hunt")
    expect(page.locator(".find-tally")).to_contain_text("1 of")
    page.goto(f"{day}/grid")
    expect(page.locator(".grid-results .streak")).to_have_text("1-day streak")
    page.goto(f"{daily_site.url}#/record")
    standings = page.get_by_role("table", name="Word Grid")
    expect(standings).to_contain_text(timed["kind"].capitalize())
