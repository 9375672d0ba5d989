"""A finished game's link carries it, for a friend to beat."""

import pytest
from playwright.sync_api import expect

from tests.pipeline.player.grid_player import (
    Player,
    points,
    press,
    run_out,
    shared_text,
    start,
    type_words,
)
from tests.pipeline.player.views import sieve_player

pytestmark = pytest.mark.browser


def test_a_friend_plays_against_a_round_of_the_daily_once(page, friend, daily_site):
    board = daily_site.daily("grid")
    short, *_, long = sorted(board["everyday"], key=len)
    page.goto(f"{daily_site.url}#/daily/2027-03-15/grid")
    start(page)
    type_words(page, short)
    page.clock.fast_forward(30_000)
    type_words(page, long)
    run_out(page)
    lookup = page.get_by_role("link", name=f"{long}: look it up")
    expect(lookup).to_have_attribute("href", f"https://example.org/?q={long}")
    text = shared_text(page)
    link = text.splitlines()[-1]
    assert long not in text

    friend.goto(link[:-3])
    expect(friend.get_by_role("heading", level=1)).to_have_text("This link is broken")
    friend.get_by_role("link", name="Play without it").press("Enter")
    expect(friend.get_by_text("Daily round")).to_be_visible()
    friend.goto(f"{link}).")  # as when it is copied from the end of a sentence
    expect(friend.get_by_text("A friend’s challenge")).to_be_visible()
    start(friend)
    expect(Player(friend).rival).to_have_text(f"Friend {points(short)}")
    type_words(friend, short)
    friend.clock.fast_forward(30_000)
    expect(Player(friend).rival).to_have_text(f"Friend {points(short, long)}")
    assert long not in friend.content()
    run_out(friend)
    friend.reload()
    scores = [f"You {points(short)}", f"Friend {points(short, long) + 5}"]
    expect(friend.locator(".grid-player h3")).to_have_text(scores)
    expect(friend.get_by_role("heading", name="Your friend wins")).to_be_visible()


def test_a_challenge_leaves_another_game_on_its_board_alone(page, daily_site):
    board = daily_site.boards("grid")[0]
    page.goto(daily_site.link(board))
    start(page, "Computer")
    run_out(page)
    page.goto(shared_text(page).splitlines()[-1])
    expect(page.get_by_text("A friend’s challenge")).to_be_visible()
    page.goto(daily_site.link(board))
    expect(page.get_by_role("heading", name="Computer wins")).to_be_visible()
    page.get_by_role("link", name="Home").press("Enter")
    expect(page.get_by_role("link", name="With a friend")).to_be_visible()


def test_a_sieve_carries_its_time_and_hints(page, friend, playtest):
    board = sieve_player.board_data(sieve_player.MEDIUM)

    def solve(page, seconds):
        cells = sieve_player.tiles(page)
        expect(cells.first).to_be_visible()
        page.clock.fast_forward(seconds * 1000)
        filler = sieve_player.filler(board)
        cells.evaluate_all("(all, filler) => filler.forEach((n) => all[n].click())", filler)

    page.goto(playtest(board))
    press(page, "Hint")
    solve(page, 83)
    friend.goto(shared_text(page).splitlines()[-1])
    expect(friend.get_by_text("To beat: 1:23 with 1 hint")).to_be_visible()
    solve(friend, 100)
    expect(friend.get_by_text("You win on hints: they took 1:23 with 1 hint.")).to_be_visible()
