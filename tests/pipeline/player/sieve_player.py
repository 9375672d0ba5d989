"""Word Sieve boards with known hints, and the means to read one off the page."""

import json
from pathlib import Path

HINTS = json.loads((Path(__file__).parents[2] / "fixtures" / "sieve-hints.json").read_text())
MEDIUM = "usled/saray/emore/hhwas/eelmu:43433:34334"
HARD = "wtrap/badio/malid/odile/oddee:33333:33333"


def deal(text):
    """The play data of a board in the fixture, which does not change with the word lists."""
    return next({"game": "sieve", **e["play"]} for e in HINTS if e["play"]["board"] == text)


def tiles(page):
    return page.locator("button.sieve-tile")


def marks(page):
    """As the engine writes them: 1 ringed, 0 crossed out, . open."""
    states = tiles(page).evaluate_all("all => all.map(tile => tile.dataset.mark)")
    return "".join({"open": ".", "cross": "0", "ring": "1"}[state] for state in states)


def cells_with(page, name):
    script = "(all, name) => all.flatMap((tile, i) => tile.classList.contains(name) ? [i] : [])"
    return tiles(page).evaluate_all(script, name)


def filler(board):
    return [cell for cell, mark in enumerate(board["solution"].replace("/", "")) if mark == "0"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
