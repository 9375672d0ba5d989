"""The desk in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from puzzlemill.pipeline.desk.app import desk_app
from tests.browser import assert_accessible, serving
from tests.office import day

pytestmark = pytest.mark.browser


@pytest.fixture
def page(office, new_page):
    with serving(desk_app(office.workspace, jobs=1)) as url:
        page = new_page(viewport={"width": 1280, "height": 800}, has_touch=False)
        page.goto(url)
        expect_chosen(page, 0, "grid")
        yield page
        page.goto("about:blank")


def chip(page, offset, slot):
    return page.locator(f'[data-place="{day(offset)} {slot}"]')


def expect_chosen(page, offset, slot):
    expect(chip(page, offset, slot)).to_have_attribute("aria-pressed", "true")


def expect_said(page, text):
    expect(page.locator("#announcer p").last).to_contain_text(text)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_reviewing_by_keyboard(office, page):
    expect(page.get_by_role("heading", level=1)).to_have_text("March 2027")
    expect(page.locator(".runway")).to_contain_text("Running low: 4 days left")
    press(page, "ArrowRight", "a")
    expect_chosen(page, 1, "sieve")
    assert office.entry(1).approved

    rejected, board = office.entry(1, "sieve"), page.locator("#board")
    hidden = office.decisions.recheck(rejected).row.words
    expect(board.locator(".words.leading button")).to_have_text(hidden)
    expect(board.locator("summary", has_text=re.compile("steps", re.I))).to_be_visible()
    assert board.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)")
    assert_accessible(page)

    press(page, "s")
    expect(board.locator(".words")).to_have_count(0)
    press(page, "s", "r")
    page.keyboard.type("<b>Too easy</b>\n")
    expect(board.locator(".notes")).to_contain_text("<b>Too easy</b>")
    expect_said(page, "Rejected")
    assert office.decisions.rejection(rejected.id).note == "<b>Too easy</b>"
    expect(board).to_contain_text(office.entry(1, "sieve").board)

    press(page, "j")
    expect_chosen(page, 2, "grid")
    replaced = office.entry(2)
    press(page, "x")
    expect(board.locator(".notes")).to_contain_text(replaced.id)
    assert office.entry(2).id != replaced.id
    board.get_by_role("button", name="Bring it back").click()
    expect_said(page, "Pinned")
    assert office.entry(2).id == replaced.id

    with page.context.expect_page() as opened:
        press(page, "p")
    expect(opened.value.locator(".stage.grid")).to_be_visible()
    assert opened.value.url.endswith(replaced.board)


def test_a_ban_is_previewed_and_then_applied(office, page):
    spoilt = office.entry(2)
    word, dialog = spoilt.featured[0], page.get_by_role("dialog")
    chip(page, 2, "grid").click()
    page.locator(".words.leading").get_by_role("button", name=word, exact=True).click()
    press(page, "Enter")
    expect(dialog).to_contain_text(
        f"{spoilt.place}: a traceable word ({word.upper()}), to be replaced"
    )
    assert not office.decisions.rulings
    assert_accessible(page)
    press(page, "Enter")
    expect_said(page, "saved")
    assert [ruling.word for ruling in office.decisions.rulings] == [word]
    assert office.entry(2).id != spoilt.id

    press(page, "l")
    dialog.get_by_role("button", name=f"Lift {word}").click()
    dialog.get_by_role("button", name="Apply").click()
    expect_said(page, "Lift the ruling")
    assert not office.decisions.rulings


def test_locked_days_refusals_and_filling(office, page):
    page.expected_errors += ["423", "409"]
    today = office.entry(0)
    press(page, "x")
    page.get_by_role("button", name="Cancel").click()
    assert office.entry(0) == today

    chip(page, 5, "grid").click()
    press(page, "i")
    page.keyboard.type("xxxx/xxxx/xxxx/xxxx\n")
    expect(page.get_by_role("dialog")).to_contain_text("That board cannot run")
    press(page, "Escape", "m")
    expect(chip(page, 5, "grid")).to_have_class("chip draft")

    press(page, "f")
    expect(page.locator(".runway")).to_contain_text("17 days left")

    press(page, "t")
    expect_chosen(page, 0, "grid")
    press(page, "x")
    page.get_by_role("button", name="Change it anyway").click()
    expect(page.locator(".notes")).to_contain_text(today.id)
    assert office.entry(0).id != today.id
