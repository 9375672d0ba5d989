"""Making words on one board that the tests bring with them."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzlemill.wordlists.lexicon import Lexicon
from tests.browser import Fingers, announced, hide, show
from tests.pipeline.player.grid_player import Player, press, run_out, start, type_words

pytestmark = pytest.mark.browser

BOARD = "qiet/atsr/nope/lldg"
"""  Qu I E T    0  1  2  3
     A  T S R    4  5  6  7
     N  O P E    8  9 10 11
     L  L D G   12 13 14 15"""
WORDS = ["doll", "nop", "pot", "quiet", "quit", "stop", "test", "top", "tpg"]


@pytest.fixture
def player(page, playtest):
    page.goto(playtest("grid", BOARD, Lexicon.of(WORDS, WORDS)))
    start(page)
    return Player(page)


def test_the_rules_match_the_engines_fixture(page, playtest):
    cases = json.loads((Path(__file__).parents[2] / "fixtures/grid-rules.json").read_text())
    page.goto(playtest("grid", BOARD))
    answers = page.evaluate(
        """async ({scores, touching, traces, paths}) => {
          const rules = await siteModule("views/grid/rules.js");
          const {touches} = rules;
          const cellsOf = (size) => [...Array(size * size).keys()];
          const spelled = (tiles, cells) =>
            cells.every((cell, i) => rules.mayFollow(rules.sizeOf(tiles), cells.slice(0, i), cell))
              ? rules.spell(tiles, cells) : null;
          return {
            scores: scores.map(({word}) => ({word, points: rules.pointsFor(word)})),
            touching: touching.map(({size, cell}) =>
              ({size, cell, neighbours: cellsOf(size).filter((c) => touches(size, cell, c))})),
            traces: traces.map(({board, word}) =>
              ({board, word, traceable: rules.pathOf(rules.tilesOf(board), word) !== null})),
            paths: paths.map(({board, cells}) =>
              ({board, cells, word: spelled(rules.tilesOf(board), cells)})),
          };
        }""",
        cases,
    )
    assert answers == cases


def test_sliding_with_a_mouse(player):
    player.drag(player.at(0, 1, 2, 3))
    expect(player.line).to_have_text("quiet+4")

    player.drag(player.at(6, 5, 4, 5, 9, 10))  # a wrong letter, undone
    expect(player.line).to_have_text("stop+2")

    player.drag(player.at(14, 9, 13, 12, 9))  # a tile cannot be used twice
    expect(player.line).to_have_text("doll+2")

    for back_to_the_start in (10, 9, 5, 9, 10), (10, 9, 5, 10):
        player.drag(player.at(*back_to_the_start))
        expect(player.line).to_be_empty()

    for cells, refusal in [
        ((5, 9), "Too short"),
        ((12, 13, 14), "Not on the list"),
        ((0, 1, 2, 3), "Found already"),
    ]:
        player.drag(player.at(*cells))
        expect(player.line).to_contain_text(refusal)
        assert refusal.lower() in announced(player.page)
    assert player.found() == ["doll", "stop", "quiet"]
    expect(player.score).to_have_text("8")


def test_sliding_and_tapping_with_a_finger(player):
    page, fingers = player.page, Fingers(player.page)
    fingers.swipe(player.at(8, 10))  # so fast that the middle tile is never reported
    expect(player.line).to_have_text("nop+1")

    (x, y), (far_x, far_y) = player.at(5, 15)
    wobbles = [(x + (far_x - x) * i / 8 + 9 * (i % 2), y + (far_y - y) * i / 8) for i in range(9)]
    fingers.swipe(wobbles)  # corner to corner, past four side tiles
    expect(player.line).to_have_text("tpg+1")

    first, *rest = player.at(5, 9, 10)
    finger = fingers.down(first)
    for spot in rest:
        fingers.move(finger, spot)
    expect(player.line).to_have_text("top")
    fingers.cancel()
    expect(player.line).to_be_empty()

    for spot in player.at(15, 6, 5, 4, 5, 9, 10, 10):  # a false start, a step back, then twice on P
        fingers.swipe([spot])
    expect(player.line).to_have_text("stop+2")
    for spot in player.at(10, 9, 5):
        fingers.swipe([spot])
    page.get_by_role("button", name="Try the word").tap()
    expect(player.score).to_have_text("5")
    assert player.found() == ["pot", "stop", "tpg", "nop"]
    assert page.evaluate("[scrollY, visualViewport.offsetTop]") == [0, 0]


def test_the_keyboard(player):
    page = player.page
    for keys, lit in [("q", [0]), ("U", [0]), ("ie", [0, 1, 2]), ("z", [])]:
        page.keyboard.type(keys)
        assert player.lit() == lit
    page.keyboard.press("Backspace")
    assert player.lit() == [0, 1, 2]
    page.keyboard.press("Escape")
    assert player.lit() == []

    for word, verdict in [("qit", "Not in the grid"), ("quit", "+2")]:
        type_words(page, word)
        expect(player.line).to_contain_text(verdict)

    for key in ["Down", "Down", "Right", "_", "Down", "_", "Right", "_"]:
        page.keyboard.press("Space" if key == "_" else f"Arrow{key}")
    expect(page.get_by_role("button", name="P, row 3, column 3", pressed=True)).to_be_focused()
    page.keyboard.press("Enter")
    assert player.found() == ["top", "quit"]
    assert "top, 1 point." in announced(page)


def test_words_that_mean_something_to_javascript_are_only_words(page, playtest):
    words = ["constructor", "nan", "null", "true"]
    page.goto(playtest("grid", "consx/curtx/torue/nanll/xxxxx", Lexicon.of(words, words)))
    start(page)
    type_words(page, *words)
    page.reload()
    press(page, "Resume")
    assert Player(page).found() == words[::-1]
    expect(Player(page).score).to_have_text("26")


def test_the_clock(page, playtest):
    page.goto(playtest("grid", BOARD, Lexicon.of(WORDS, WORDS)))
    press(page, "Start")
    player = Player(page)
    page.clock.fast_forward(2900)
    type_words(page, "top")
    assert (set(player.letters()), player.found()) == ({""}, [])
    page.clock.fast_forward(100)
    expect(player.line).to_have_text("Go!")
    expect(player.clock).to_have_text("2:00")

    page.clock.fast_forward(20_000)
    player.drag(player.at(5, 9, 10), release=False)
    hide(page)
    page.mouse.up()
    page.clock.fast_forward(600_000)
    show(page)
    expect(player.tiles.first).to_be_hidden()
    press(page, "Resume")
    press(page, "How to play")
    page.clock.fast_forward(600_000)
    page.keyboard.press("Escape")
    expect(player.tiles.first).to_be_visible()

    page.clock.fast_forward(89_900)
    expect(player.clock).to_have_text("0:11")
    expect(player.clock).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    page.clock.fast_forward(100)
    expect(player.clock).to_have_css("background-color", "rgb(208, 47, 31)")

    page.clock.fast_forward(9_900)
    player.drag(player.at(10, 9, 5))  # let go before zero
    player.drag(player.at(0, 1, 2, 3), release=False)
    run_out(page)
    page.mouse.up()
    expect(page.locator(".grid-player li")).to_have_text(["pot 1"])
