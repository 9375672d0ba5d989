"""In Chromium: a click is saved once, or is seen not to be, and Cancel cancels."""

import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, centre
from tests.editors_folder import day
from tests.pipeline.desk.steps import (
    another_command_saving,
    chip,
    choose,
    expect_chosen,
    expect_said,
    press,
)

pytestmark = pytest.mark.browser


def test_approvals_land_during_a_fill_which_outlives_a_reload(office, page, held, finish_jobs):
    tray = page.locator("#jobs")
    press(page, "f")
    expect(tray).to_contain_text("Finding boards: 0 of 26")
    press(page, "ArrowRight", "a")
    expect_chosen(page, 1, "sieve")
    press(page, "a")
    page.reload()
    for slot in "grid", "sieve":
        expect(chip(page, 1, slot)).to_have_class("chip approved")
        assert office.entry(1, slot).approved
    expect(tray).to_contain_text("Finding boards: 0 of 26")
    assert_accessible(page)
    tray.get_by_role("button", name="Cancel: Fill").click()
    expect_said(page, "Cancelled. Nothing was saved.")
    held.go.set()
    finish_jobs()
    assert len(office.decisions.calendar) == 8


def test_a_decision_that_fails_stays_on_show_until_it_is_dismissed(office, page):
    choose(page, 1, "grid")
    office.ok("schedule", "replace", "+1", "grid")
    press(page, "a")
    tray, news = page.locator("#jobs"), f"Approve {day(1)} grid Not saved. Someone else"
    expect(tray).to_contain_text(news)
    page.reload()
    expect(tray).to_contain_text(news)
    assert_accessible(page)
    tray.get_by_role("button", name="Dismiss").click()
    expect(tray).to_be_hidden()

    page.expected_errors.append("/desk/jobs/approve")
    page.route("**/desk/jobs/approve", lambda route: route.abort())
    expect_chosen(page, 1, "grid")
    press(page, "a")
    expect(tray).to_contain_text("The desk is not running")
    assert not office.entry(1).approved


@pytest.mark.parametrize("way_out", ["Cancel", pytest.param("Close", marks=pytest.mark.slow)])
def test_closing_the_form_cancels_a_themed_pin(office, page, held, way_out, finish_jobs):
    entry, dialog = office.entry(1), page.get_by_role("dialog")
    choose(page, 1, "grid")
    press(page, "i", "Tab")
    page.keyboard.type("cat\n")
    expect(dialog).to_contain_text("Finding a board")
    dialog.get_by_role("button", name=way_out).click()
    expect_said(page, "Cancelled. Nothing was saved.")
    held.go.set()
    finish_jobs()
    assert office.entry(1) == entry


@pytest.mark.slow
def test_a_ban_is_cancelled_whole_or_says_what_was_saved(office, page, held, finish_jobs):
    entry, dialog = office.entry(2), page.get_by_role("dialog")

    def apply():
        press(page, "b")
        page.keyboard.type(f"{entry.featured[0]}\n")
        dialog.get_by_role("button", name="Apply").click()

    with another_command_saving(office):
        apply()
        press(page, "Escape")
        expect_said(page, "Cancelled. Nothing was saved.")
    finish_jobs()
    assert not office.decisions.rulings

    apply()
    expect(dialog).to_be_hidden()
    page.get_by_role("button", name="Cancel: Apply a ruling").click()
    expect(page.locator("#jobs")).to_contain_text("Cancelled. Already saved: 1 ruling.")
    expect(chip(page, 2, "grid")).to_have_class("chip withheld")
    held.go.set()
    finish_jobs()
    assert office.entry(2).id == entry.id


def test_a_cancel_that_comes_too_late_says_so(office, page, finish_jobs):
    waiting = []
    page.route("**/desk/jobs/note", lambda route: waiting.append(route))
    press(page, "c")
    with page.expect_request("**/desk/jobs/note"):
        page.keyboard.type("Dull\n")
    press(page, "Escape")
    expect(page.locator("dialog")).to_have_count(0)
    answer = waiting[0].fetch()
    finish_jobs()
    waiting[0].fulfill(response=answer)
    expect(page.locator("#jobs")).to_contain_text("Too late to cancel. Saved the note.")
    assert [note.note for note in office.decisions.notes] == ["Dull"]


@pytest.mark.parametrize(
    ("command", "said"),
    [("approve", "Approved"), pytest.param("replace", "1 new board", marks=pytest.mark.slow)],
)
def test_a_double_click_changes_one_board_once(office, page, command, said, finish_jobs):
    choose(page, 1, "grid")
    expect_chosen(page, 1, "grid")
    expect(page.locator("figcaption")).not_to_have_text("Solving…")  # which redraws the buttons
    before, posts = office.decisions.calendar, []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    point = centre(page.locator(f"[data-command={command}]"))
    page.mouse.click(*point)
    expect_said(page, said)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.reload()
    finish_jobs()
    assert len(posts) == 1
    assert office.changed_since(before) == {office.entry(1).place}


def test_a_held_key_approves_one_board(office, page, finish_jobs):
    choose(page, 1, "grid")
    before = office.decisions.calendar
    page.locator("[data-command=approve]").focus()
    page.keyboard.down("Enter")
    expect_chosen(page, 1, "sieve")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.reload()
    finish_jobs()
    assert office.changed_since(before) == {office.entry(1).place}


def test_a_click_lands_though_flags_arrive_while_it_is_down(office, page):
    office.write("editor/bans.csv", f"word,tier\n{office.entry(2).featured[0]},\n")
    waiting, flags = [], f"**/desk/views/flags?days={day(2)}"
    page.route(flags, lambda route: waiting.append(route), times=1)
    with page.expect_request(flags):
        page.reload()
    page.mouse.move(*centre(chip(page, 2, "grid")))
    page.mouse.down()
    with page.expect_request_finished(lambda request: "flags" in request.url):
        waiting[0].continue_()
    page.evaluate("fetch('/desk/progress').then((response) => response.json())")
    page.mouse.up()
    expect_chosen(page, 2, "grid")
    expect(chip(page, 2, "grid")).to_have_class("chip withheld")


def test_a_slow_preview_shows_how_far_it_has_come(office, page, held_probe):
    press(page, "b")
    page.keyboard.type("zq")
    press(page, "Enter")
    expect(page.locator("dialog .progress")).to_have_text("Checking slots: 0 of 2.")
    held_probe.set()
    expect(page.get_by_role("button", name="Apply")).to_be_visible()
