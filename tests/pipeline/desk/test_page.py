"""The desk in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from puzzlemill.pipeline.desk import views
from puzzlemill.pipeline.editorial.review.flags import Flag
from tests.browser import assert_accessible
from tests.pipeline.desk.steps import chip, choose, expect_chosen, expect_said, press

pytestmark = pytest.mark.browser


def test_reviewing_by_keyboard(office, page):
    expect(page.get_by_role("heading", level=1)).to_have_text("March 2027")
    expect(page.locator(".days-left")).to_contain_text("Running low: 4 days left")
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


def test_a_play_test_leads_back_to_its_board_at_the_desk(office, page):
    choose(page, 2, "grid")
    with page.context.expect_page() as opened:
        press(page, "p")
    tab = opened.value
    expect(tab.locator(".stage.grid")).to_be_visible()
    assert tab.url.endswith(office.entry(2).board)
    tab.locator(".play-bar a").first.click()
    expect_chosen(tab, 2, "grid")


def test_a_ban_is_previewed_and_then_applied(office, page):
    spoilt = office.entry(2)
    word, dialog = spoilt.featured[0], page.get_by_role("dialog")
    choose(page, 2, "grid")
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


@pytest.mark.slow
def test_locked_days_refusals_and_filling(office, page):
    today = office.entry(0)
    press(page, "x")
    page.get_by_role("button", name="Cancel").click()
    assert office.entry(0) == today

    choose(page, 5, "grid")
    press(page, "i")
    page.keyboard.type("xxxx/xxxx/xxxx/xxxx\n")
    expect(page.get_by_role("dialog")).to_contain_text("That board cannot run")
    press(page, "Escape", "m")
    expect(chip(page, 5, "grid")).to_have_class("chip draft")

    press(page, "f")
    expect(page.locator(".days-left")).to_contain_text("17 days left")

    press(page, "t")
    expect_chosen(page, 0, "grid")
    press(page, "x")
    page.get_by_role("button", name="Change it anyway").click()
    expect(page.locator(".notes")).to_contain_text(today.id)
    assert office.entry(0).id != today.id


def test_a_stale_preview_is_shown_afresh_and_marks_the_editors_work(office, page):
    moved, dialog = office.entry(2), page.get_by_role("dialog")
    office.ok("schedule", "replace", "+2", "grid")
    press(page, "b")
    page.keyboard.type(f"{max(moved.featured, key=len)}\n")
    expect(dialog).to_contain_text("Scheduled boards: 0")
    office.ok("schedule", "pin", "+3", "grid", moved.board)
    office.ok("schedule", "approve", "+3", "grid")
    press(page, "Enter")
    expect(dialog).to_contain_text("nothing was applied")
    expect(dialog.locator(".mark")).to_have_text(["approved", "pinned"])
    assert not office.decisions.rulings
    press(page, "Enter")
    expect_said(page, "saved")
    assert office.entry(3).id != moved.id


@pytest.mark.slow
def test_a_banned_word_leaves_the_days_label(office, page):
    word = chip(page, 2, "grid").inner_text()
    press(page, "b")
    page.keyboard.type(word)
    page.get_by_label("Tier").select_option("not-accepted")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Apply").click()
    expect_said(page, "saved")
    expect(chip(page, 2, "grid")).not_to_have_text(word)


def test_hidden_answers_show_nowhere(office, page, monkeypatch):
    entry, flags = office.entry(1, "sieve"), views.flags
    scripts = Path(views.__file__).parent.glob("static/*.js")
    labels = set(re.findall("[a-z]+", "".join(script.read_text() for script in scripts).lower()))
    answers = [word for word in office.decisions.recheck(entry).row.words if word not in labels]
    word, *others = sorted(answers, key=len, reverse=True)
    novel = Flag("house-rule", f"{others[0].upper()} is against the rules.")
    monkeypatch.setattr(views, "flags", lambda *about: [*flags(*about), novel])
    office.ok("schedule", "note", "+1", "sieve", f"Is {word} fair?")
    office.write("editor/bans.csv", f"word,tier\n{word},\n")
    page.reload()
    choose(page, 1, "sieve")
    expect(page.locator(".flags")).to_contain_text(novel.text)
    press(page, "s", "a")
    expect(page.locator(".flags")).to_contain_text("House rule.")
    expect(page.locator("#jobs")).to_contain_text("Not saved")
    press(page, "b")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert not re.search(rf"\b({word}|{others[0]})\b", page.content(), re.IGNORECASE)
    press(page, "Escape")
    page.get_by_role("button", name="Show why").click()
    expect(page.locator("#jobs")).to_contain_text(word.upper())


def test_unapproving_a_locked_day_asks_first(office, page):
    press(page, "a")
    expect_chosen(page, 0, "sieve")
    press(page, "k", "u")
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert office.entry(0).approved
    press(page, "u")
    page.get_by_role("button", name="Change it anyway").click()
    expect_said(page, "is a draft again")
    assert not office.entry(0).approved


@pytest.mark.slow
def test_a_pin_that_changes_a_days_level_says_so_until_dismissed(office, page):
    easy = office.entry(0, "sieve")
    office.ok("schedule", "replace", "today", "sieve", "--force")
    choose(page, 5, "sieve")
    press(page, "i")
    page.keyboard.type(f"{easy.board}\n")
    expect(page.locator("#jobs")).to_contain_text("This changes the day's level")
    assert office.entry(5, "sieve").id == easy.id
