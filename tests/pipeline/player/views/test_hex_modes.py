"""Whole games of Hexwords and its puzzles, from real banks."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from puzzlemill.engine.registry import game_named
from tests.browser import announced, assert_accessible, click, hide, served_app, show
from tests.pipeline.player.views.controls import LAPTOP, press
from tests.pipeline.player.views.hex_player import (
    DOWN_THE_LEFT,
    LEXICON,
    OUT_OF_THE_WAY,
    SHORT,
    SHORT_GAME,
    STRIPES,
    Player,
    bank_opening,
    board_data,
)

pytestmark = pytest.mark.browser

HEX = game_named("hex")


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    root = tmp_path_factory.mktemp("hex-bank")
    return root, bank_opening(root, STRIPES)


@pytest.fixture
def link(host, opening):
    """The link of a banked opening."""
    root, board = opening
    return f"{host.serve(served_app(root))}#/hex/{board}"


def test_two_players_by_touch_through_a_reload_and_a_locked_screen(page, link):
    page.goto(link)
    player = Player(page)
    player.start("Two players", "red")
    expect(player.bar).to_contain_text("Player 2 to play, as Blue")
    page.clock.fast_forward(20_000)
    player.swipe(DOWN_THE_LEFT[0])
    assert "Blue played CAT from row 1, column 1 to row 3, column 1." in announced(page)
    page.clock.fast_forward(3_000)

    hide(page)
    expect(player.tiles.first).to_be_hidden()
    page.clock.fast_forward(600_000)
    show(page)
    page.reload()
    press(page, "Resume")
    player.settle()
    expect(player.clock("Blue")).to_have_text("4:50")
    expect(player.clock("Red")).to_have_text("4:57")
    assert player.owned("blue") == DOWN_THE_LEFT[0]

    for red, blue in zip(OUT_OF_THE_WAY, DOWN_THE_LEFT[1:], strict=True):
        player.tap(red)
        player.swipe(blue)
    expect(page.get_by_role("heading", name="Player 2 wins")).to_be_focused()
    assert "Blue joined both edges, in 3 words." in announced(page)
    assert player.having("chain") == list(range(0, 49, 7))

    page.reload()
    press(page, "Words")
    words = page.get_by_role("dialog").get_by_role("link")
    expect(words).to_have_text(["CAT", "DOG", "DOG", "CAT", "I"])
    expect(words.first).to_have_attribute("href", "https://www.wordnik.com/words/cat")
    page.keyboard.press("Escape")
    press(page, "Rematch")
    expect(page.get_by_label("Two players")).to_be_checked()


def test_a_played_opening_is_dealt_again_unless_its_game_is_under_way(page, link):
    deal = f"{link.split('#')[0]}#/hex?new"
    page.goto(deal)
    Player(page).start("Two players")
    page.goto(deal)
    expect(page.get_by_role("heading", name="You have played them all")).to_be_visible()

    page.goto(link)
    press(page, "Resume")
    press(page, "Resign")
    press(page.get_by_role("dialog"), "Resign")
    press(page, "Next board")
    expect(page.get_by_role("dialog", name="You have played them all")).to_be_visible()
    page.goto(deal)
    expect(page.get_by_label("Two players")).to_be_checked()
    page.goto(f"{link.split('#')[0]}#/record")
    expect(page.get_by_role("table", name="Hexwords")).to_be_visible()


def test_against_the_computer_by_keyboard(page, link):
    """The player spells short words wherever they first fit, and the engine judges the end."""
    page.goto(link)
    player = Player(page)
    player.start("Computer", "red", Level="Hard")
    turn_or_end = page.locator(".result, .hex-picture[data-mover=red]").first
    for word in ["i"] * 7 + ["a"] * 8 + ["go"] * 12 + ["do"] * 12:
        expect(turn_or_end).to_be_visible()
        page.keyboard.type(word)
        page.keyboard.press("Enter")
        page.keyboard.press("Escape")
        if player.result.count():
            break
    expect(player.result).to_be_visible()
    owners = dict.fromkeys(player.owned("blue"), "B") | dict.fromkeys(player.owned("red"), "R")
    rows = ["".join(owners.get(7 * r + c, ".") for c in range(7)) for r in range(7)]
    status = HEX.solver.solve(f"{STRIPES}:{'/'.join(rows)}", LEXICON, HEX.recipe, {}).status
    title = {"blue": "Computer wins", "red": "You win", "draw": "A draw"}[status]
    expect(player.result.get_by_role("heading")).to_have_text(title)


def test_by_link_with_a_mouse(page, friend, playtest):
    page.set_viewport_size(LAPTOP)
    blue, red = Player(page), Player(friend)

    def send(sender, receiver):
        press(sender.page, "Send the link")
        expect(sender.page.locator(".toast")).to_be_visible()
        address = sender.page.evaluate("navigator.clipboard.readText()")
        assert address == sender.page.url
        receiver.page.goto(address)
        expect(receiver.page.locator(".hex-words a")).to_have_count(
            sender.page.locator(".hex-words a").count()
        )
        receiver.settle()
        return address

    red.page.goto(playtest(board_data(SHORT)))
    red.start("By link", "red")
    expect(red.page.get_by_role("timer")).to_have_count(0)
    invitation = send(red, blue)
    blue.drag(SHORT_GAME[0])

    # An old link undoes nothing, and gives nobody a second turn.
    blue.page.goto(invitation)
    expect(blue.page).to_have_url(re.compile(r"moves=a1xx$"))
    blue.page.keyboard.type("go")
    assert blue.having("selected") == []

    send(blue, red)
    red.drag(SHORT_GAME[1])
    send(red, blue)
    blue.drag(SHORT_GAME[2])
    expect(blue.result).to_contain_text("You win")
    send(blue, red)
    expect(red.result).to_contain_text("Your friend wins")


def test_a_puzzle_answers_a_wrong_try_and_is_solved_by_touch(page, site):
    board = site.boards("hex")[0]
    tree = board["puzzle"]["tree"]
    (win,) = tree["wins"]
    page.goto(site.link(board))
    player = Player(page)
    player.settle()
    before = player.owned("none")
    refutation = next(
        r
        for r in tree["refutations"]
        if r["reply"]
        and sorted(r["reply"]) != sorted(tree["hint"])
        and any(key.count(",") < 2 for key in r["tries"])
    )
    path = [
        int(tile) for tile in min(refutation["tries"], key=lambda key: key.count(",")).split(",")
    ]
    letters = board["board"].replace("/", "")
    player.tap(path if "".join(letters[tile] for tile in path) in board["words"] else path[::-1])
    expect(player.bar).to_contain_text("Not that one")
    assert set(before) - set(player.owned("none")) == {*path, *refutation["reply"]}
    press(page, "Try again")
    assert player.owned("none") == before

    press(page, "Hint")
    assert player.having("suggested") == tree["hint"][:1]
    player.swipe(tree["hint"])
    expect(player.bar).to_contain_text("Now finish it.")
    page.reload()
    player.settle()
    assert player.having("latest") == sorted(win["reply"])
    player.type(win["next"]["hint"])
    expect(page.get_by_role("heading", name="Solved on try 2, with 1 hint")).to_be_focused()
    assert_accessible(page)


def test_home_offers_puzzles_beside_the_match(page, host, tiny_banks, tmp_path):
    bank_opening(shutil.copytree(tiny_banks, tmp_path, dirs_exist_ok=True), STRIPES)
    url = host.serve(served_app(tmp_path))
    for card, text in ("Hexwords puzzles", "to win in 2"), ("Hexwords", "Bridge the board"):
        page.goto(f"{url}#/")
        click(page.get_by_role("link", name=f"Play: {card}, "))
        expect(page.locator(".stage")).to_contain_text(text)
