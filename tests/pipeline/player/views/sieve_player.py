"""Word Sieve boards with known hints, and the means to read one off the page."""

import json
from pathlib import Path

from tests.browser import centres
from tests.pipeline.player.views.controls import having

HINTS = json.loads((Path(__file__).parents[3] / "fixtures" / "sieve-hints.json").read_text())
MEDIUM = "usled/saray/emore/hhwas/eelmu:43433:34334"
HARD = "wtrap/badio/malid/odile/oddee:33333:33333"


def board_data(text):
    """The play data of a board in the fixture, which does not change with the word lists."""
    return next({"game": "sieve", **e["play"]} for e in HINTS if e["play"]["board"] == text)


def tiles(page):
    return page.locator("button.sieve-tile")


def tap(page, *cells):
    tiles(page).first.wait_for()
    for point in centres(tiles(page), cells):
        page.touchscreen.tap(*point)


def marks(page):
    """As the engine writes them: 1 ringed, 0 crossed out, . open."""
    states = tiles(page).evaluate_all("all => all.map(tile => tile.dataset.mark)")
    return "".join({"open": ".", "cross": "0", "ring": "1"}[state] for state in states)


def cells_with(page, name):
    return having(tiles(page), name)


def filler(board):
    return [cell for cell, mark in enumerate(board["solution"].replace("/", "")) if mark == "0"]
