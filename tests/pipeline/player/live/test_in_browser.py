"""Live games between two browser profiles, to every kind of ending."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from puzzlemill.pipeline.player.live import limits
from tests.browser import (
    assert_accessible,
    assert_fits,
    hide,
    served_app,
    serving,
    show,
    watched_page,
)
from tests.pipeline.player.live.peers import CUTTING_RED_OFF, SMALL, TO_A_DRAW, TO_A_WIN, Server
from tests.pipeline.player.views.controls import press
from tests.pipeline.player.views.hex_player import Player

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def server(live_banks, tmp_path_factory):
    """One for all these tests, so that each profile loads the site's scripts once."""
    with Server(shutil.copytree(live_banks, tmp_path_factory.mktemp("live") / "work")) as server:
        yield server


@pytest.fixture(scope="module")
def players(browser, server):
    """Two profiles, on real time. Fewer pixels take less time to paint."""
    pages = [watched_page(browser, now=None, device_scale_factor=0.25) for _ in range(2)]
    for page in pages:
        page.expected_errors.append("WebSocket connection to")
    yield [Player(page) for page in pages]
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []


def open_lobby(player, server):
    player.page.goto(f"{server.url}#/hex/{SMALL}")
    player.page.get_by_label("Live").check()


def invite(players, server, size):
    """Blue and Red, once the second player has accepted the first's invitation."""
    host, guest = players[0].page, players[1].page
    open_lobby(players[0], server)
    host.get_by_label(size).check()
    press(host, "Invite a friend")
    guest.goto(host.get_by_label("The invitation’s link").input_value())
    press(guest, "Accept")
    return by_colour(players)


def by_colour(players):
    for player in players:
        expect(player.bar).to_be_visible()
        player.settle()
    first = players[0].page.locator(".hex-player[data-side=blue] strong").text_content()
    return players if first == "You" else players[::-1]


def play(blue, red, paths, first=0):
    for number, path in enumerate(paths, first):
        mover, other = (red, blue) if number % 2 else (blue, red)
        mover.tap(path)
        expect(other.page.locator(".hex-words li")).to_have_count(number + 1)


def rematch(blue, red):
    press(blue.page, "Rematch")
    press(red.page, "Accept rematch")
    expect(red.bar).to_contain_text("Your turn, as Blue")
    expect(blue.bar).to_contain_text("You are Red")
    return by_colour([red, blue])


def expect_notice(page, text):
    expect(page.locator(".hex-notice")).to_contain_text(text)


def expect_result(players, text):
    for player in players:
        expect(player.result).to_contain_text(text)


def test_a_win_through_a_reload_a_lost_signal_and_a_full_server(players, server, monkeypatch):
    blue, red = invite(players, server, "7×7")
    server.seconds += 20
    play(blue, red, TO_A_WIN[:1])
    expect(red.clock("Blue")).to_have_text("4:50")

    red.page.keyboard.type("do")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "CONNECTIONS", 1)
        blue.page.reload()
        expect_notice(blue.page, "The server is full, with 1 connections. This page keeps trying.")
        expect(red.page.get_by_role("img", name="Not connected")).to_be_visible()
    expect(blue.bar).to_contain_text("You are Blue")
    expect(red.page.get_by_role("img", name="Connected", exact=True)).to_have_count(2)
    assert len(red.having("selected")) == 2, "news of the opponent drops no half-spelt word"
    red.page.keyboard.press("Escape")
    assert_accessible(red.page)

    hide(blue.page)
    play(blue, red, TO_A_WIN[1:2], first=1)
    show(blue.page)
    blue.settle()
    blue.page.context.set_offline(True)
    expect(blue.bar).to_contain_text("Reconnecting…")
    blue.tap(TO_A_WIN[2])
    assert "Your word will be sent." in blue.bar.text_content()
    with monkeypatch.context() as patch:
        patch.setattr(limits, "CONNECTIONS", 1)
        with blue.page.expect_websocket() as refused:
            blue.page.context.set_offline(False)
        if not refused.value.is_closed():
            refused.value.wait_for_event("close")
    expect(red.page.locator(".hex-words li")).to_have_count(3)

    play(blue, red, TO_A_WIN[3:], first=3)
    expect(blue.result).to_contain_text("You winBlue joined both edges, in 3 words.")
    expect(red.result).to_contain_text("Your opponent wins")


def test_playing_anyone_to_every_other_ending_in_a_run_of_rematches(players, server):
    first, second = (player.page for player in players)
    open_lobby(players[0], server)
    assert_fits(first, first.locator(".hex-lobby input, .hex-lobby button"))
    press(first, "Play anyone")
    expect_notice(first, "Looking for an opponent")
    press(first, "Cancel")
    expect(first.get_by_label("Live")).to_be_checked()
    open_lobby(players[1], server)
    press(second, "Play anyone")
    expect_notice(second, "Looking for an opponent")
    second.reload()
    expect_notice(second, "Looking for an opponent")
    press(first, "Play anyone")
    pair = by_colour(players)
    play(*pair, TO_A_DRAW)
    expect_result(pair, "A drawNo words are left")

    pair = rematch(*pair)
    play(*pair, CUTTING_RED_OFF)
    expect(pair[0].bar).to_contain_text("Your turn")
    server.seconds += 1000
    expect_result(pair, "A drawBlue ran out of time, and Red had no path.")

    pair = rematch(*pair)
    play(*pair, CUTTING_RED_OFF[:2])
    server.seconds += 1000
    expect_result(pair, "Blue ran out of time, and Red still had a path.")
    expect(pair[1].result).to_contain_text("You win")

    pair = rematch(*pair)
    server.seconds += limits.FIRST_MOVE_SECONDS
    expect_result(pair, "Called offBlue made no first move.")

    blue, red = rematch(*pair)
    press(red.page, "Resign")
    red.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(blue.result).to_contain_text("You winRed resigned.")
    press(blue.page, "New game")
    expect(blue.page.get_by_label("Live")).to_be_checked()


def test_a_watcher_waits_for_a_place_and_sees_the_end(players, server, monkeypatch):
    watcher, (blue, red) = players[0], server.game(size=5)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "WATCHERS_A_GAME", 0)
        watcher.page.goto(f"{server.url}#/hex/{SMALL}?live={blue.state['id']}")
        expect_notice(watcher.page, "This game already has 0 watchers.")
    expect(watcher.bar).to_contain_text("You are watching.")
    expect(watcher.page.get_by_role("button", name="Resign")).to_have_count(0)
    red.send("resign")
    expect(watcher.result).to_contain_text("Blue wins")


def test_links_that_lead_to_no_game(players, server):
    page = players[0].page
    open_lobby(players[0], server)
    press(page, "Invite a friend")
    link = page.get_by_label("The invitation’s link").input_value()
    seats = page.evaluate("localStorage.getItem('puzzlemill:/:hex-seats')")
    assert json.loads(seats)["value"][0]["token"] not in link
    assert_accessible(page)
    press(page, "Call it off")
    expect(page.get_by_role("heading", name="This invitation has closed")).to_be_visible()
    for address, title in (
        (link[:-20] + "0" * 20, "No such game"),
        (link[:-1], "This link is broken"),
    ):
        page.goto(address)
        expect(page.get_by_role("heading", name=title)).to_be_visible()
    press(page, "New game")
    expect(page.get_by_label("Live")).to_be_checked()
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_role("link", name="Play: Hexwords")).to_be_visible()
    expect(page.get_by_role("link", name="Continue")).to_have_count(0)
    page.get_by_role("link", name="Play: Live Hexwords").click()
    expect(page.get_by_role("button", name="Play anyone")).to_be_visible()

    with serving(served_app(server.root)) as plain:
        page.goto(link.replace(server.url, plain))
        expect(page.get_by_role("heading", name="No live games here")).to_be_visible()
        page.goto(f"{plain}#/hex/{SMALL}")
        expect(page.get_by_label("By link")).to_be_visible()
        expect(page.get_by_label("Live")).to_have_count(0)
