"""Readers see a day's title, and count its theme words without being told them."""

import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, click
from tests.editors_folder import EditorsFolder
from tests.pipeline.player.grid_player import run_out, start, type_words
from tests.pipeline.player.views.sieve_player import tiles

pytestmark = pytest.mark.browser

TITLE, BLURB = "<b>Fen</b> day", "Flat & <i>wet</i>."
SETTINGS = '[slots.sieve]\ntitle = "The Riddle"\n'
SIEVE = "sffree/cooill/nrnevf/okndem/aaddok/plloty:443334:344433"


@pytest.fixture
def site(host, tmp_path, monkeypatch):
    office = EditorsFolder.opened(tmp_path, monkeypatch, SETTINGS)
    told = "--title", TITLE, "--blurb", BLURB
    office.ok(
        "schedule", "pin", "today", "grid", "elyb/ouse/dram/hetn", "--theme", "ely,ouse", *told
    )
    office.ok("schedule", "pin", "today", "sieve", SIEVE, "--theme", "ely")
    office.ok("publish", tmp_path / "site")
    return office, host.serve_folder(tmp_path / "site")


def test_titles_are_plain_text_and_theme_words_are_counted_and_then_marked(site, page):
    office, url = site
    count, body = page.locator(".theme-count"), page.locator("body")
    for address, holder in ("#/archive", ".month-titles"), ("#/", ".game-cards"):
        page.goto(url + address)
        expect(page.locator(holder)).to_contain_text(TITLE + BLURB)
        assert_accessible(page)

    click(page.get_by_role("link", name="Play: Word Grid"))
    expect(page.locator(".play-headline")).to_have_text(f"{TITLE} {BLURB}")
    start(page)
    expect(count).to_have_text("★ 0 of 2")
    type_words(page, "ely", "use")
    expect(count).to_have_text("★ 1 of 2")
    assert not any("ouse" in text.lower() for text in body.locator("li, p").all_text_contents())
    run_out(page)
    theme = page.locator(".grid-missed", has_text="1 of 2 theme words")
    expect(theme.locator(".grid-chip:has(.theme-mark)")).to_contain_text(["ely", "ouse"])
    assert_accessible(page)
    page.get_by_role("button", name="Share").press("Enter")
    shared = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert {TITLE, BLURB, "★ 1 of 2 theme words"} <= set(shared)

    page.goto(f"{url}#/")
    click(page.get_by_role("link", name="Play: The Riddle"))
    expect(page.locator("h1")).to_have_text("The Riddle")
    expect(count).to_have_text("★ 0 of 1")
    solution = office.decisions.recheck(office.entry(0, "sieve")).row.solution.replace("/", "")
    filler = [cell for cell, mark in enumerate(solution) if mark == "0"]
    in_ely = [cell for cell in filler if cell % 6 == 5]
    for cell in in_ely:
        click(tiles(page).nth(cell))
    expect(count).to_have_text("★ 1 of 1")
    for cell in set(filler) - set(in_ely):
        click(tiles(page).nth(cell))
    expect(page.locator(".sieve-words dd > .theme-mark")).to_have_text("★ELY")
