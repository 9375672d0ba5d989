"""Word Sieve in the browser."""

import json
import re
from functools import cache

import msgspec
import pytest
from playwright.sync_api import expect

from puzzlemill.engine.sieve.game import GAME
from puzzlemill.engine.sieve.records import SievePlay
from puzzlemill.engine.sieve.solve import sentences
from puzzlemill.engine.sieve.solve.explain import next_step
from puzzlemill.pipeline.player import pages
from tests.browser import (
    Fingers,
    announced,
    assert_accessible,
    assert_fits,
    centre,
    centres,
    click,
    hide,
    show,
)
from tests.pipeline.player.views.controls import LAPTOP, press
from tests.pipeline.player.views.sieve_player import (
    HARD,
    HINTS,
    MEDIUM,
    board_data,
    cells_with,
    filler,
    marks,
    tap,
    tiles,
)

pytestmark = pytest.mark.browser


def open_board(page, playtest, text):
    page.goto(playtest(board_data(text)))
    expect(tiles(page).first).to_be_visible()


def test_a_whole_game_by_touch_outlasts_a_reload_and_a_locked_screen(page, site):
    board = site.boards("sieve")[-1]
    first, *rest = filler(board)
    page.goto(site.link(board))
    tap(page, first)
    page.clock.fast_forward(65_000)
    before = marks(page)

    hide(page)
    expect(tiles(page).first).to_be_hidden()
    page.clock.fast_forward(600_000)
    show(page)
    page.reload()
    press(page, "Resume")
    assert marks(page) == before
    expect(page.get_by_role("timer")).to_have_text("1:05")
    press(page, "Undo")
    assert set(marks(page)) == {"."}

    tap(page, first, *rest)
    expect(page.get_by_role("heading", name="Solved in 1:05")).to_be_focused()
    assert ", ".join(board["words"]) in announced(page)
    page.clock.fast_forward(10_000)
    page.reload()
    expect(page.locator(".result")).to_contain_text("Solved in 1:05No hints, no checks")
    press(page, "Next board")
    expect(page.locator(".sieve-note")).to_contain_text("Tap a letter to cross it out")
    assert page.url != site.link(board)


@pytest.mark.parametrize("site", ["served"], indirect=True)
def test_whole_games_by_keyboard_and_by_mouse(page, site):
    page.set_viewport_size(LAPTOP)
    first, second = site.boards("sieve")[:2]
    page.goto(site.home)
    page.get_by_role("link", name="Play: Word Sieve").press("Enter")
    expect(page).to_have_url(site.link(first))
    expect(tiles(page).first).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(tiles(page).first).to_be_focused()
    row = column = 0
    for next_row, next_column in (divmod(cell, first["size"]) for cell in filler(first)):
        keys = ["ArrowDown"] * (next_row - row) + ["ArrowRight"] * (next_column - column)
        for key in [*keys, *["ArrowLeft"] * (column - next_column), "x"]:
            page.keyboard.press(key)
        row, column = next_row, next_column
    expect(page.get_by_role("heading", name="Solved in 0:00")).to_be_focused()
    page.get_by_role("button", name="Next board").press("Enter")

    expect(page.locator(".result")).to_have_count(0)
    tiles(page).nth(second["solution"].replace("/", "").index("1")).click(button="right")
    for point in centres(tiles(page), filler(second)):
        page.mouse.click(*point)
    expect(page.locator(".result")).to_contain_text(second["words"][0].upper())


def test_marks_counts_undo_and_check(page, playtest):
    open_board(page, playtest, MEDIUM)
    tile, count = tiles(page).first, page.locator(".sieve-count").first
    expect(count).to_have_text("5")
    for state, ticks in [("crossed out", 1), ("ringed", 0), ("open", 0)]:
        tile.tap()
        expect(tile).to_have_accessible_name(f"U, row 1, column 1, {state}")
        expect(count.locator(".icon")).to_have_count(ticks)
    assert "Row 1 needs 4 letters and has 5: U S L E D" in announced(page)
    press(page, "Check")
    assert "Nothing to check yet" in announced(page)

    tile.click(button="right")
    for key, expected in [("x", "0."), ("x", ".."), ("K", "1."), ("Space", ".."), ("u", "1.")]:
        page.keyboard.press(key)
        assert marks(page)[:2] == expected, key
    press(page, "Check")
    assert "Your one mark is right" in announced(page)

    tap(page, 1)
    tiles(page).nth(2).click(button="right")
    page.keyboard.press("c")
    assert cells_with(page, "wrong") == [1, 2]
    expect(page.locator(".sieve-note")).to_contain_text("2 marks are wrong")
    expect(tiles(page).nth(2)).to_have_accessible_name("L, row 1, column 3, ringed, wrong")
    assert_accessible(page)
    tap(page, 1)
    assert cells_with(page, "wrong") == [2]

    press(page, "Clear")
    assert set(marks(page)) == {"."}
    page.keyboard.press("Control+z")
    assert marks(page)[:4] == "111."


def test_ticks_on_every_line_are_not_a_solution(page, playtest):
    open_board(page, playtest, MEDIUM)
    swapped = {*filler(board_data(MEDIUM))} ^ {0, 2, 10, 12}
    tap(page, *swapped)
    expect(page.locator(".sieve-count .icon")).to_have_count(10)
    expect(page.locator(".sieve-note")).to_contain_text("not every line is the right word")
    expect(page.locator(".result")).to_have_count(0)


def test_a_hint_mends_a_mistake_first_and_then_lights_its_line(page, playtest):
    open_board(page, playtest, MEDIUM)
    tap(page, 1)
    press(page, "Hint")
    assert "The S in row 1, column 2 is crossed out, but it stays." in announced(page)
    assert cells_with(page, "wrong") == [1]
    press(page, "Fix it")
    assert marks(page)[:2] == ".1"

    press(page, "Hint")
    expect(page.get_by_role("region", name="Hint")).to_contain_text("MORE")
    assert cells_with(page, "lit") == [10, 11, 12, 13, 14]
    page.keyboard.press("Escape")
    assert marks(page) == ".1" + "." * 23
    expect(tiles(page).nth(1)).to_be_focused()

    # Crossing out its first E finishes row 3, so the next hint does not ask for its rings.
    tap(page, 10)
    press(page, "Hint")
    assert 10 not in cells_with(page, "lit")
    press(page, "Mark it")
    assert marks(page)[10:15] == "01111"


def test_a_hint_stays_until_it_is_done_by_hand_and_counts_once(page, playtest):
    open_board(page, playtest, MEDIUM)
    card = page.get_by_role("region", name="Hint")
    press(page, "Hint")
    for _ in "crossed out", "ringed":
        tap(page, 11)
        expect(card).to_contain_text("MORE")
    page.keyboard.press("Escape")
    page.clock.fast_forward(5_000)
    page.reload()
    press(page, "Resume")
    press(page, "Hint")
    expect(card).to_contain_text("MORE")
    tap(page, 10)
    expect(card).to_have_count(0)
    tap(page, *set(filler(board_data(MEDIUM))) - {10})
    expect(page.locator(".result")).to_contain_text("With 1 hint")


def test_the_clues_of_the_biggest_board_keep_apart_on_a_low_screen(page, playtest):
    page.set_viewport_size({"width": 360, "height": 512})
    open_board(page, playtest, next(e["play"]["board"] for e in HINTS if e["play"]["size"] == 8))
    strays = page.locator(".sieve-clue, .sieve-clue > *").evaluate_all(
        """(all) => all.filter((each) => {
          const own = each.getBoundingClientRect();
          const room = each.closest("[role=row] > *").getBoundingClientRect();
          return Math.max(room.top - own.top, own.bottom - room.bottom,
                          room.left - own.left, own.right - room.right) > 0.5;
        }).length"""
    )
    assert strays == 0
    assert_fits(page, page.locator("button.sieve-tile, .tool"))


def test_hints_alone_finish_a_hard_board_in_the_dark(page, playtest):
    page.emulate_media(color_scheme="dark")
    open_board(page, playtest, HARD)
    card, said = page.get_by_role("region", name="Hint"), []
    while len(said) < 40 and not page.locator(".result").count():
        page.keyboard.press("h")
        said.append(card.inner_text())
        assert card.locator("p").evaluate("text => text.scrollHeight <= text.clientHeight + 1")
        if "That leaves" in said[-1]:
            assert_accessible(page)
        page.keyboard.press("Enter")
    assert any(text.startswith("Suppose the") for text in said)
    assert any(text.startswith("That leaves") for text in said)
    expect(page.locator(".result")).to_contain_text("hints")
    assert_accessible(page)


def test_the_biggest_board_fits_a_small_phone_and_a_drag_moves_nothing(page, playtest):
    text = next(entry["play"]["board"] for entry in HINTS if entry["play"]["size"] == 8)
    page.goto(playtest(board_data(text)))
    press(page, "How to play")
    expect(page.get_by_role("dialog")).to_contain_text("A word hides in every line")
    page.keyboard.press("Escape")
    expect(tiles(page).first).to_be_visible()
    assert_fits(page, page.locator("button.sieve-tile, .tool, .sieve-clue"))
    corner = centre(tiles(page).first)
    Fingers(page).swipe([corner, centre(tiles(page).nth(24)), centre(tiles(page).nth(56))])
    assert centre(tiles(page).first) == corner
    assert set(marks(page)) == {"."}

    press(page, "Settings")
    click(page.get_by_label("Hidden"))
    page.keyboard.press("Escape")
    expect(tiles(page).first).to_be_visible()
    page.clock.run_for(200)
    expect(page.get_by_role("timer")).to_be_hidden()


def browser_hints(page, playtest):
    """The browser's step for each case in the fixture."""
    open_board(page, playtest, MEDIUM)
    steps = page.evaluate(
        """async (text) => {
          const { marksOf, Puzzle } = await siteModule("views/sieve/puzzle.js");
          const { nextStep } = await siteModule("views/sieve/hints/steps.js");
          const { passages } = await siteModule("views/sieve/hints/passages.js");
          await (await siteModule("views/sieve/hints/phrases.js")).loadPhrases();
          return JSON.stringify(JSON.parse(text).flatMap(({ play, cases }) => cases.map((each) => {
            const puzzle = new Puzzle(play);
            const step = nextStep(puzzle, marksOf(each.marks));
            const sentences = step && passages(puzzle, step).flatMap((page) => page.sentences);
            return step && { ...step, sentences };
          })));
        }""",
        json.dumps(HINTS),
    )
    return json.loads(steps)


def test_hints_are_the_engines(page, playtest):
    assert browser_hints(page, playtest) == [c["step"] for entry in HINTS for c in entry["cases"]]


def test_rewording_one_file_rewords_the_engine_and_the_browser(
    new_page, playtest, tmp_path, monkeypatch
):
    """Each phrase becomes its number and its blanks, so any wording kept in code would show."""
    [source] = GAME.presenter.shared_files
    assert source == sentences.PHRASES
    numbered = {
        name: f"<{number}{''.join(re.findall(r'{[a-z]+}', phrase))}>"
        for number, (name, phrase) in enumerate(json.loads(source.read_text()).items())
    }
    reworded = tmp_path / source.name
    reworded.write_text(json.dumps(numbered))
    monkeypatch.setattr(sentences, "PHRASES", reworded)
    monkeypatch.setattr(GAME.presenter, "shared_files", [reworded])
    for name in "site_files", "release", "_sources":  # each is worked out once
        monkeypatch.setattr(pages, name, cache(getattr(pages, name).__wrapped__))

    steps = (
        next_step(msgspec.convert(entry["play"], SievePlay), case["marks"])
        for entry in HINTS
        for case in entry["cases"]
    )
    said = [step.sentences for step in steps if step]
    assert [step["sentences"] for step in browser_hints(new_page(), playtest) if step] == said
    assert re.fullmatch(r"(<[0-9A-Z<>, ]+>\.)+", "".join(map("".join, said)))
