"""A Hexwords puzzle in the browser: what it says and marks after a miss or a solve."""

import pytest
from playwright.sync_api import expect

from puzzlemill.wordlists.lexicon import Lexicon
from tests.browser import announced, assert_accessible
from tests.pipeline.player.views.controls import press
from tests.pipeline.player.views.hex_player import Player

pytestmark = pytest.mark.browser

WORDS = ["be", "cat", "do", "go", "hi", "up"]
WIN_IN_TWO = (
    "xxxxxbe/xxxxxxx/xxxxxxx/xxxxxxx/hixcatx/uxxdxgx/pxxoxox"
    ":...B.../...B.../...B.../BBBB.../......./......./.......:b"
)
"""CAT threatens both DO and GO. HI threatens only UP."""


def start(page, playtest, board):
    page.goto(playtest("hex", board, Lexicon.of(WORDS, WORDS)))
    player = Player(page)
    player.settle()
    return player


def test_a_miss_names_and_marks_the_threat_that_is_blocked(page, playtest):
    player = start(page, playtest, WIN_IN_TWO)
    player.type([28, 29])
    expect(player.bar).to_contain_text("HI threatens UP, but Red’s UP blocks it.")
    assert player.having("threat") == [35, 42]
    assert "UP from row 6, column 1 to row 7, column 1" in announced(page)
    expect(page.get_by_role("button", name="marked for UP")).to_have_count(2)
    assert_accessible(page)
    page.keyboard.press("Enter")
    assert player.having("threat") == []

    player.type([5, 6])
    expect(player.bar).to_contain_text("BE makes no threat to finish")
    assert len(player.having("gap")) == 3


def test_a_miss_names_no_threat_from_outside_the_everyday_words(page, playtest):
    page.goto(playtest("hex", WIN_IN_TWO, Lexicon.of(WORDS, {*WORDS} - {"up"})))
    player = Player(page)
    player.settle()
    player.type([28, 29])
    expect(player.bar).to_contain_text("HI makes a threat, but")
    assert player.having("threat") == []


def test_a_solve_names_and_marks_the_threats_and_keeps_them(page, playtest):
    page.set_viewport_size({"width": 360, "height": 600})
    player = start(page, playtest, WIN_IN_TWO)
    player.type([31, 32, 33])
    expect(player.bar).to_contain_text("Now finish it.")
    player.type([38, 45] if 40 in player.owned("red") else [40, 47])
    expect(player.result).to_be_visible()
    player.settle()
    (left, top), (right, bottom) = player.points([0, 48])
    assert bottom - top > right - left, "the result's card has not turned the board"
    assert_accessible(page)
    for is_reloaded in False, True:
        if is_reloaded:
            page.reload()
        expect(player.result).to_contain_text("CAT threatens to finish with")
        expect(player.result).to_contain_text("and Red cannot block both.")
        assert player.having("threat") == [38, 40, 45, 47]


def test_a_win_in_one_never_marks_its_answer_after_a_miss(page, playtest):
    board = "xxxbe/xxxxx/cxxxx/axxxx/txxxx:B..../BR.../.R.../.R.../.....:b"
    player = start(page, playtest, board)
    expect(player.bar).to_contain_text("Join the blue edges in 1 word")
    player.type([3, 4])
    expect(player.bar).to_contain_text("BE leaves you 3 tiles short.")
    assert player.having("gap") == []
    press(page, "Try again")
    player.type([10, 15, 20])
    expect(player.result).to_contain_text("CAT is the only word that closes the gap")
