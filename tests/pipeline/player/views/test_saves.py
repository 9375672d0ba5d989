"""A saved game that makes no sense costs only itself."""

import pytest
from playwright.sync_api import expect

from tests.browser import announced
from tests.pipeline.player.views import hex_player, sieve_player

pytestmark = pytest.mark.browser

SIEVE = sieve_player.board_data(sieve_player.MEDIUM)
HEX = hex_player.board_data(hex_player.STRIPES)
SHEET = {"history": ["0" + "." * 24], "flagged": [], "hints": 0, "checks": 0}
GAME = {
    "terms": {"mode": "device", "level": "easy", "minutes": 5, "bonus": 10},
    "you": "red",
    "used": {"blue": 0, "red": 0},
    "outcome": None,
    "moves": "a1xx",
}


def open_with_save(page, link, board, saved):
    page.goto(link.partition("#")[0] + "#/no-page")
    page.evaluate(
        """async ([board, saved]) => {
          const { stateKey } = await siteModule("shell/saves.js");
          const { remember } = await siteModule("shell/storage.js");
          const { saveVersion } = await siteModule(`views/${board.game}/view.js`);
          remember(stateKey(board), saved, saveVersion);
        }""",
        [board, saved],
    )
    page.goto(link)


@pytest.mark.parametrize(
    ("board", "saved", "is_sound"),
    [
        (SIEVE, {"sheet": SHEET, "elapsed": 5}, True),
        (SIEVE, {"sheet": SHEET | {"history": ["0"]}, "elapsed": 5}, False),
        (SIEVE, {"sheet": SHEET, "elapsed": "soon"}, False),
        (HEX, GAME, True),
        (HEX, GAME | {"moves": "a1xx.a1xx"}, False),
        (HEX, GAME | {"outcome": {"winner": "green", "by": "joined"}}, False),
    ],
)
def test_only_a_sound_save_is_taken_up(page, playtest, board, saved, is_sound):
    open_with_save(page, playtest(board), board, saved)
    expect(page.locator(".stage")).to_be_attached()
    assert ("could not be read" not in announced(page)) == is_sound
    expect(page.get_by_role("button", name="Resume")).to_have_count(int(is_sound))


def test_a_puzzle_starts_afresh_from_words_that_do_not_solve_it(page, playtest):
    tree = {"left": 2, "hint": [6], "wins": [], "refutations": []}
    board = HEX | {"puzzle": {"win_in": 2, "tree": tree}}
    open_with_save(page, playtest(board), board, {"found": [[6]]})
    expect(page.locator(".hex-bar")).to_contain_text("Join the blue edges in 2 words")
    assert "could not be read" in announced(page)
