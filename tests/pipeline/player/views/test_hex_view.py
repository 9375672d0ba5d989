"""Hexwords in the browser: spelling, fitting the screen, and every way to end."""

import pytest
from playwright.sync_api import expect

from tests.browser import Fingers, announced, assert_accessible, assert_fits, click
from tests.pipeline.player.views.controls import press
from tests.pipeline.player.views.hex_player import SHORT, SHORT_GAME, STRIPES, Player, board_data

pytestmark = pytest.mark.browser

BLUE_ONLY = "axxxx/axxxx/ixxxx/axxxx/axxxx"
"""Only the left column holds words, so Red never has a path."""


def sit(page, playtest, board, opponent="Two players", side="blue", **terms):
    page.goto(playtest(board))
    player = Player(page)
    player.start(opponent, side, **terms)
    return player


def test_fingers(page, playtest):
    player, fingers = sit(page, playtest, board_data(STRIPES)), Fingers(page)
    fingers.swipe(player.points([0, 2]))
    assert player.having("selected") == [0, 1, 2], "a fast swipe keeps the middle tile"
    fingers.swipe(player.points([2, 3, 2, 1]))
    assert player.having("selected") == [0, 1], "a drag goes on from the last tile, and back"
    fingers.swipe(player.points([24, 32]))
    assert player.having("selected") == [24], "a drag between two tiles picks up neither"

    finger = fingers.down(*player.points([0]))
    fingers.move(finger, *player.points([2]))
    fingers.cancel()
    assert (player.having("selected"), player.owned("blue")) == ([24], []), "a cancelled touch"

    for tile, selected in [
        (25, [24, 25]),
        (26, [24, 25, 26]),
        (26, [24, 25]),
        (24, [24]),
        (3, [3]),
    ]:
        page.touchscreen.tap(*player.points([tile])[0])
        assert player.having("selected") == selected
    press(page, "Play")
    assert "D: Not on the word list." in announced(page)
    player.tiles.nth(4).dispatch_event("click")  # as a screen reader does
    press(page, "Play")
    assert player.owned("blue") == [3, 4]
    page.touchscreen.tap(*player.points([3])[0])
    assert player.having("selected") == [], "a claimed tile cannot be used again"
    assert page.evaluate("[scrollX, scrollY]") == [0, 0]


def test_keys(page, playtest):
    player = sit(page, playtest, board_data(STRIPES))
    page.keyboard.type("catz")
    page.keyboard.press("Enter")
    assert "CATZ: Not on free tiles." in announced(page)
    page.keyboard.press("Backspace")
    first = player.having("selected")
    assert len(player.having("suggested")) > 3
    assert_accessible(page)
    click(page.get_by_role("button", name="next place"))
    assert player.having("selected") != first
    page.keyboard.press("ArrowLeft")
    assert player.having("selected") == first
    page.keyboard.press("Escape")

    for key in ["ArrowUp"] * 6 + ["ArrowLeft"] * 6:
        page.keyboard.press(key)
    expect(player.tiles.first).to_be_focused()
    expect(player.tiles.first).to_have_accessible_name(
        "C, row 1, column 1, free, Blue’s top edge, Red’s left edge"
    )
    for key in ["Space", "ArrowDown", "Space", "ArrowRight", "Space", "Enter"]:
        page.keyboard.press(key)
    assert player.owned("blue") == [0, 7, 8]


@pytest.mark.parametrize("size", [11, pytest.param(9, marks=pytest.mark.slow)])
def test_a_board_fits_a_small_phone_however_it_is_turned(page, playtest, size):
    player = sit(page, playtest, board_data("/".join(["a" * size] * size)))
    corners = player.points([0, size * size - 1])
    (top_x, top_y), (bottom_x, bottom_y) = corners
    assert bottom_y - top_y > bottom_x - top_x > 0, "the long way is down the screen"
    seen = []
    while not seen or player.points([0, size * size - 1]) != corners:
        seen.append(player.points([0]))
        assert len(seen) <= 6
        assert_fits(page, page.locator(".arena .hex-tile, .tool"))
        press(page, "Rotate")
    assert len(seen) >= 4
    press(page, "Rotate")
    player.tap([size - 1])
    assert player.owned("blue") == [size - 1]


def test_blocking_the_last_path_draws(page, playtest):
    page.emulate_media(color_scheme="dark")
    player = sit(page, playtest, board_data(BLUE_ONLY))
    expect(player.bar).to_contain_text("Red has no path left, but can still block.")
    player.tap([0])
    player.tap([10])
    expect(player.result).to_contain_text("A drawNo words are left")
    assert_accessible(page)


def test_running_out_of_time_draws_or_loses_as_the_opponent_has_a_path(page, playtest):
    player = sit(page, playtest, board_data(BLUE_ONLY), Minutes="1", Seconds="30")
    page.clock.fast_forward(59_000)
    expect(player.clock("Blue")).to_have_class("hex-clock numeral low")
    page.clock.fast_forward(1_000)
    expect(player.result).to_contain_text("A drawBlue ran out of time, and Red had no path.")

    press(page, "Rematch")
    player.start("Two players")
    player.tap([0])
    expect(player.clock("Blue")).to_have_text("1:30")
    page.clock.fast_forward(60_000)
    expect(player.result).to_contain_text("Player 1 winsRed ran out of time, and Blue still had")


def test_resigning_loses_even_to_a_side_with_no_path(page, playtest):
    player = sit(page, playtest, board_data(BLUE_ONLY), "Computer", Minutes="No clock")
    press(page, "Resign")
    press(page, "Cancel")
    expect(player.bar).to_contain_text("Your turn")
    press(page, "Resign")
    click(page.get_by_role("dialog").get_by_role("button", name="Resign"))
    expect(player.result).to_contain_text("Computer winsBlue resigned.")


def test_a_computer_that_knows_no_word_fares_as_if_out_of_time(page, playtest):
    page.emulate_media(reduced_motion="no-preference")
    player = sit(page, playtest, board_data(BLUE_ONLY, everyday=[]), "Computer")
    player.type([0])
    expect(player.bar).to_contain_text("The computer is thinking")
    page.clock.run_for(700)
    expect(player.result).to_contain_text("You winThe computer knows none of the words left")


def test_links_that_are_resigned_or_broken(page, playtest):
    link, player = playtest(board_data(STRIPES)), Player(page)
    page.goto(f"{link}?moves=a1xx")
    press(page, "Resign")
    click(page.get_by_role("dialog").get_by_role("button", name="Resign"))
    expect(player.result).to_contain_text("Your friend winsRed resigned.")
    assert page.url.endswith("moves=a1xx.resign")
    page.goto(f"{link}?game=other&moves=a1xx.resign")
    expect(player.result).to_contain_text("You winRed resigned.")
    press(page, "Rematch")
    expect(player.bar).to_contain_text("Play Blue here")

    page.goto(f"{link}?moves=")
    expect(player.bar).to_contain_text("Your turn, as Blue")
    player.settle()
    player.tap([6])
    press(page, "Play Red here")
    page.reload()
    press(page, "Back to Blue")
    expect(page.get_by_role("button", name="Send the link")).to_be_visible()
    press(page, "Play Red here")
    player.settle()
    player.tap([12])
    assert (player.owned("blue"), player.owned("red")) == ([6], [12])

    page.goto(f"{link}?moves=<img src=x onerror=alert(1)>")
    expect(page.get_by_role("heading", name="This link is broken")).to_be_visible()


def test_two_tabs_keep_their_sides_of_a_game_by_link(page, playtest):
    blue, red = sit(page, playtest, board_data(SHORT), "By link"), Player(page.context.new_page())
    for turn, path in enumerate(SHORT_GAME):
        mover, other = (red, blue) if turn % 2 else (blue, red)
        mover.settle()
        mover.type(path)
        other.page.goto(mover.page.url)
        expect(other.page.locator(".hex-words li")).to_have_count(turn + 1)
        if turn == 0:
            press(red.page, "Play Red here")
    page.reload()
    expect(blue.result).to_contain_text("You win")
    expect(red.result).to_contain_text("Your friend wins")
    red.page.close()


def test_a_rematch_by_link_leaves_the_boards_own_game_alone(page, playtest):
    link = playtest(board_data(STRIPES))
    player = sit(page, playtest, board_data(STRIPES), Minutes="No clock")
    player.tap([6])
    page.goto(f"{link}?game=friend&moves=a1xx.resign")
    press(page, "Rematch")
    expect(player.bar).to_contain_text("Play Blue here")
    assert player.owned("blue") == []
    click(page.get_by_role("link", name="Home"))
    page.goto(link)
    expect(player.bar).to_contain_text("Player 2 to play")
    assert player.owned("blue") == [6]


def test_no_clock_runs_while_the_computer_will_not_load(new_page, playtest):
    page = new_page()
    page.expected_errors += ["worker.js", "ERR_INTERNET_DISCONNECTED"]
    page.goto(playtest(board_data(STRIPES)))
    player = Player(page)
    expect(page.get_by_label("Computer")).to_be_visible()
    page.context.set_offline(True)
    player.start("Computer", "red")
    expect(player.bar).to_contain_text("The computer did not load")
    page.clock.fast_forward(600_000)
    expect(player.clock("Blue")).to_have_text("5:00")
    page.context.set_offline(False)
    press(page, "Try again")
    expect(player.bar).to_contain_text("Your turn, as Red")


def test_a_puzzle_keeps_its_answer_until_it_is_asked_for(page, playtest):
    """A made-up tree, in which the reply to a wrong word takes the very tiles of the right one."""
    last = {"left": 1, "hint": [21, 28, 35], "refutations": []}
    last["wins"] = [{"key": "21,28,35", "reply": None, "next": None}]
    tree = {
        "left": 2,
        "hint": [0, 7, 14],
        "wins": [{"key": "0,7,14", "reply": [6], "next": last}],
        "refutations": [{"reply": [0, 7, 14], "tries": ["12"]}],
    }
    board = f"{STRIPES}:{'......./' * 6}B......:b"
    page.goto(playtest(board_data(board, puzzle={"win_in": 2, "tree": tree})))
    player = Player(page)
    player.settle()
    player.tap([12])
    expect(player.bar).to_contain_text("Red can stop you after that.")
    assert player.owned("red") == []
    press(page, "Try again")

    player.tap([0, 7, 14])
    player.tap([12])
    expect(player.bar).to_contain_text("It does not join your edges.")
    press(page, "Try again")
    expect(player.bar).to_contain_text("Word 2 of 2")
    press(page, "Answer")
    press(page, "Show it")
    expect(player.result).to_contain_text("Answer shownCATIDOG")


def test_the_slides_and_the_lobby(page, playtest):
    page.goto(playtest(board_data(STRIPES)))
    press(page, "How to play")
    expect(page.get_by_role("dialog")).to_contain_text("Spell a word")
    page.keyboard.press("Escape")
    for label in ["Computer", "Easy"]:
        expect(page.get_by_label(label)).to_be_checked()
    assert_fits(page, page.locator(".hex-lobby input, .hex-lobby button"))
    assert_accessible(page)
