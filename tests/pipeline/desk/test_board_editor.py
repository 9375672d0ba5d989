"""The board editor: what the server says of a draft, and the page, by keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.editors_folder import day
from tests.pipeline.desk.steps import press, seen

SIEVE = "usled/saray/emore/hhwas/eelmu:43433:34334"
TWO_WAYS = "ttea/ttan/herk/enud:3333:3333"


def feedback(desk, slot, pattern, theme=""):
    query = {"date": str(day(9)), "slot": slot, "pattern": pattern, "theme": theme}
    return desk.get("/desk/views/draft", params=query).json()


def words(said):
    return {group["title"]: group["words"] for group in said["words"]}


def marks(said):
    return {mark["look"]: mark["cells"] for mark in said["marks"]}


def flag_texts(said):
    return " ".join(flag["text"] for flag in said["flags"])


def board_in(page):
    return "".join(page.locator(".cells input").evaluate_all("all => all.map(c => c.value || '?')"))


def test_a_draft_is_judged_as_pinning_would_judge_it(office, desk):
    unfinished = feedback(desk, "grid", "ely?/rape/????/????", "ely")
    assert (unfinished["summary"], unfinished["can_pin"]) == ("9 cells to fill", False)
    assert "ely" in words(unfinished)["Everyday words"]
    assert "rape" in words(unfinished)["Blocked or screened"]
    assert "ELY is on no word list" in flag_texts(unfinished)

    whole = feedback(desk, "grid", "rape/stin/ledx/oxzj")
    assert (whole["can_pin"], "effort" in whole["summary"]) == (True, True)
    assert 15 in marks(whole)["dead"]
    assert "RAPE" in flag_texts(whole)
    assert not feedback(desk, "grid", "rape/stin/ledx/oxzj", "ely")["can_pin"]
    assert "already on the calendar" in flag_texts(feedback(desk, "grid", office.entry(1).board))

    sieve = feedback(desk, "sieve", SIEVE)
    assert (sieve["can_pin"], len(marks(sieve)["crossed"])) == (True, 8)
    assert len(words(sieve)["Hidden words"]) == 10
    assert "used" in words(feedback(desk, "sieve", SIEVE.replace("mu", "??")))["Row 1"]
    ambiguous = feedback(desk, "sieve", TWO_WAYS)
    assert (ambiguous["can_pin"], marks(ambiguous)) == (False, {"differs": [0, 1, 4, 5]})
    assert "TEA both ways" in ambiguous["marks"][0]["lines"][0]
    assert not ambiguous["flags"]

    for pattern in "", "abc", "ab1d/????/????/????", SIEVE, "????/????/????/???:":
        assert feedback(desk, "grid", pattern)["error"]
    for pattern in SIEVE.replace("4", "0"), SIEVE.replace("4", "9").replace("u", "?"), "a:b:c":
        assert not feedback(desk, "sieve", pattern).get("can_pin")


def test_fills_are_distinct_and_repeatable_and_change_nothing(office, desk):
    before, request = office.decisions.calendar, seen(office.entry(1))
    request |= {"pattern": "snow/????/????/????", "theme": "ely", "difficulty": "hard"}
    replies = [desk.post("/desk/actions/complete", json=request | {"number": n}) for n in "0120"]
    boards = [reply.json()["board"] for reply in replies]
    assert (len(set(boards)), boards[0]) == (3, boards[-1])
    for board in boards:
        said = feedback(desk, "grid", board, "ely")
        assert (board[:4], said["can_pin"], "hard" in said["summary"]) == ("snow", True, True)
    assert not office.changed_since(before)


@pytest.mark.browser
def test_a_board_is_built_filled_and_pinned_by_keyboard(office, page):
    summary, cells = page.locator(".editor .summary"), page.locator(".cells input")
    press(page, "ArrowRight", "s", "e")
    expect(summary).to_have_text("16 cells to fill")
    page.keyboard.type("quit")
    expect(summary).to_have_text("13 cells to fill")
    press(page, "Escape", "e")
    expect(page.locator(".cells .locked")).to_have_count(3)
    assert board_in(page).startswith("QuIT?")

    fills = []
    for _ in range(2):
        with page.expect_response("**/views/draft*"):
            press(page, "Enter")
        expect(summary).to_contain_text("Valid")
        fills.append(board_in(page))
    assert fills[0] != fills[1]
    assert all(board.startswith("QuIT") for board in fills)
    press(page, "Shift+Enter")
    assert board_in(page) == fills[0]
    press(page, "ArrowDown", "Shift+Space")
    expect(page.locator(".cells .locked")).to_have_count(7)
    press(page, "Backspace")
    expect(cells.nth(4)).to_have_value("")
    press(page, *["Control+z"] * 3)
    assert board_in(page) == fills[1]

    page.get_by_label("Title").last.fill("<b>Quits</b>")
    press(page, "Control+Enter")
    expect(page.locator("#board h3")).to_have_text("<b>Quits</b>")
    assert office.entry(1).board.replace("/", "").replace("q", "qu") == fills[1].lower()


@pytest.mark.slow
@pytest.mark.browser
def test_a_word_sieve_is_filled_round_its_theme_and_locks_by_keyboard(office, page):
    summary, locked = page.locator(".editor .summary"), page.locator(".cells .locked")

    def next_fill():
        expect(summary).to_have_attribute("aria-busy", "false")
        with page.expect_response("**/views/draft*"):
            press(page, "Enter")
        expect(summary).to_have_attribute("aria-busy", "false")
        expect(summary).to_contain_text("Easy")
        return board_in(page)

    press(page, "ArrowRight", "j", "s", "e")
    page.get_by_label("Size").select_option("5")
    page.get_by_label("Fill at grade").select_option("easy")
    page.get_by_label("Theme words").press_sequentially("Ely\n")
    page.keyboard.type("ely")
    press(page, "ArrowRight", "ArrowRight", "3")
    expect(summary).to_have_text("31 cells to fill")

    first, second = next_fill(), next_fill()
    assert first != second
    assert {(board[:3], board[25]) for board in (first, second)} == {("ELY", "3")}
    press(page, "Shift+Enter", "Shift+Space")
    expect(locked).to_have_count(10)
    third = next_fill()
    assert (third[5:10], third[26]) == (first[5:10], first[26])
    press(page, "Control+z")
    assert board_in(page) == first

    page.get_by_label("Title").last.fill("Fens")
    press(page, "Control+Enter")
    expect(page.locator("#board h3")).to_have_text("Fens")
    entry = office.entry(1, "sieve")
    assert (entry.theme, entry.difficulty) == (("ely",), "easy")
    assert "".join(filter(str.isalnum, entry.board)) == first.lower()


@pytest.mark.browser
def test_a_locked_day_is_given_a_title_without_a_question(office, page):
    press(page, "h")
    page.keyboard.type("Fen day")
    press(page, "Tab")
    page.keyboard.type("Flat.\n")
    expect(page.locator("#board .board-title")).to_have_text("Fen dayFlat.")
    assert (office.entry(0).title, office.entry(0).blurb) == ("Fen day", "Flat.")
