"""Whole games of Word Grid, from real banks."""

import pytest
from playwright.sync_api import expect

from tests.browser import Fingers, announced, assert_accessible, assert_fits, click
from tests.pipeline.player.grid_player import (
    Player,
    lit_cells,
    path_of,
    points,
    press,
    run_out,
    start,
    type_words,
)

pytestmark = pytest.mark.browser

DESKTOP = {"width": 1024, "height": 640}


@pytest.fixture
def boards(site):
    return {board["board"]: board for board in site.boards("grid")}


def first_of_size(boards, size):
    return next(board for board in boards.values() if board["size"] == size)


def of_length(board, length):
    return [word for word in board["everyday"] if len(word) == length]


def words_in(locator):
    return [text.split()[0] for text in locator.locator("li").all_text_contents()]


@pytest.mark.parametrize("site", ["served"], indirect=True)
def test_alone_by_keyboard(page, site, boards):
    page.goto(site.home)
    page.get_by_role("link", name="Play: Word Grid").press("Enter")
    board = first_of_size(boards, 4)
    expect(page).to_have_url(site.link(board))
    start(page)
    player, longest = Player(page), max(board["everyday"], key=len)
    found = [*of_length(board, 3)[:2], longest]
    type_words(page, *found)
    page.clock.fast_forward(30_000)

    page.reload()
    press(page, "Resume")
    expect(player.clock).to_have_text("1:30")
    expect(player.rival).to_have_text(f"Everyday 3 of {len(board['everyday'])}")
    assert_fits(page, player.tiles)
    tiles = player.letters()
    run_out(page)

    assert f"{points(*found) + 5} points · 3 of" in announced(page)
    page.get_by_role("button", name="Show all").press("Enter")
    assert set(words_in(page.locator(".grid-missed"))) == set(board["everyday"]) - set(found)
    page.get_by_role("button", name=f"{longest},").press("Enter")
    assert lit_cells(page.locator(".grid-tile")) == sorted(path_of(tiles, longest))
    press(page, "Next board")
    expect(page).to_have_url(site.link(list(boards.values())[1]))


def test_against_the_computer_by_mouse(page, site, boards):
    board = first_of_size(boards, 5)
    page.set_viewport_size(DESKTOP)
    page.goto(site.link(board))
    start(page, "Computer", "Hard")
    player, finds = Player(page), board["computer"]["hard"]
    expect(player.clock).to_have_text("3:00")
    shared = next(word for _, word in finds if len(word) < 5)

    page.clock.fast_forward(60_000)
    so_far = [word for time, word in finds if time <= 60_000]
    expect(player.rival).to_have_text(f"Computer {points(*so_far)} · {len(so_far)} words")
    expect(page.locator(".grid-chip")).to_have_count(0)
    player.drag(player.route(shared))
    run_out(page)

    expect(page.get_by_role("heading", name="Computer wins")).to_be_visible()
    theirs = [word for _, word in finds]
    computer = page.locator(".grid-player").nth(1)
    expect(computer.get_by_role("heading")).to_have_text(f"Computer {points(*theirs) + 5}")
    assert sorted(words_in(computer)) == sorted(theirs)
    expect(page.locator(".grid-chip:has(.grid-dot)")).to_have_text(
        [f"{shared} {points(shared)}"] * 2
    )
    assert set(words_in(page.locator(".grid-missed"))) <= set(board["everyday"]) - set(theirs)


def test_two_at_once_by_touch(page, site, boards):
    board = first_of_size(boards, 5)
    page.goto(site.link(board))
    start(page, "Two players", "At the same time")
    near, far, fingers = Player(page, 0), Player(page, 1), Fingers(page)
    assert_fits(page, page.locator(".grid-tile"))
    assert far.at(24)[0][1] < far.at(0)[0][1] < near.at(0)[0][1]  # on top, and turned round

    words = [word for word in of_length(board, 4) if "q" not in word][:2]
    routes = near.route(words[0]), far.route(words[1])
    held = [fingers.down(route[0]) for route in routes]
    for step in 1, 2, 3:
        for finger, route in zip(held, routes, strict=True):
            fingers.move(finger, route[step])
    fingers.up(held[0])
    expect(far.rival).to_have_text("Player 1 2")
    expect(far.line).to_have_text(words[1])
    fingers.up(held[1])
    expect(near.rival).to_have_text("Player 2 2")
    type_words(page, words[1])
    assert (near.found(), far.found()) == (words[:1], words[1:])

    page.set_viewport_size(DESKTOP)
    (left, top), (right, other_top) = near.at(0)[0], far.at(0)[0]
    assert (left < right, top) == (True, other_top)
    run_out(page)
    expect(page.get_by_role("heading", name="It’s a tie")).to_be_visible()
    expect(page.locator(".grid-player h3")).to_have_text(["Player 1 7", "Player 2 7"])


def test_three_rounds_in_turns_with_the_signal_lost(page, site, boards):
    page.goto(f"{site.url}#/grid")
    for name in "3", "Two players", "Take turns":
        click(page.get_by_role("radio", name=name, exact=True))
    press(page, "Start")
    expect(page.get_by_role("heading", name="Player 1’s turn")).to_be_visible()
    page.expected_errors.append(".svg")  # pictures that may still be on their way
    page.context.set_offline(True)
    player, played = Player(page), set()
    for round_, first in enumerate([1, 2, 1]):
        if round_:
            press(page, "Next round")
        expect(page.get_by_role("heading", name=f"Player {first}’s turn")).to_be_visible()
        start(page, button="I’m ready")
        tiles = player.letters()
        rows = [tiles[row : row + 4] for row in range(0, 16, 4)]
        board = boards["/".join("".join(tile[0] for tile in row) for row in rows)]
        played.add(board["id"])
        type_words(page, of_length(board, 4)[0])
        run_out(page)

        expect(page.get_by_text("The score to beat is 7 points, with the bonus")).to_be_visible()
        start(page, button="I’m ready")
        assert player.letters() == [tile for line in zip(*rows[::-1], strict=True) for tile in line]
        expect(player.rival).to_have_text("To beat 7")
        assert player.found() == []
        type_words(page, of_length(board, 3)[0])
        run_out(page)
    assert len(played) == 3
    expect(page.get_by_role("heading", name="Player 1 wins", exact=True)).to_be_visible()
    expect(page.locator(".grid-rounds td")).to_have_text(["7", "1", "7", "15", "1", "7", "1", "9"])


def test_every_word_that_the_engine_lists_is_accepted(page, site, boards):
    page.goto(site.link(first_of_size(boards, 4)))
    refused = page.evaluate(
        """async (boards) => {
          const {refusalOf, tilesOf} = await siteModule("views/grid/rules.js");
          return boards.flatMap(({board, words}) =>
            words.filter((word) => refusalOf(word, tilesOf(board), words, [])));
        }""",
        list(boards.values()),
    )
    assert refused == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_is_accessible(page, site, boards, scheme):
    board = first_of_size(boards, 4)
    page.emulate_media(color_scheme=scheme)
    page.goto(site.link(board))
    press(page, "How to play")
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
    assert_accessible(page)
    press(page, "Close")
    assert_accessible(page)
    assert_fits(page, page.locator("button, a, input").filter(visible=True))
    start(page, "Computer")
    type_words(page, board["everyday"][0])
    assert_accessible(page)
    press(page, "Finish now")
    press(page, "Finish")
    expect(page.locator(".grid-results")).to_be_visible()
    assert_accessible(page)
