"""Plays Word Grid in a page, as a person would."""

from playwright.sync_api import expect

from tests.browser import centres, click

COUNTDOWN_MS = 3000
POINTS = {3: 1, 4: 2, 5: 4, 6: 6, 7: 9, 8: 12}


def points(*words):
    return sum(POINTS.get(len(word), 3 * len(word) - 12) for word in words)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def start(page, *choices, button="Start"):
    """Choose, start, and sit through the countdown."""
    for name in choices:
        click(page.get_by_role("radio", name=name, exact=True))
    press(page, button)
    expect(page.locator(".grid-countdown").first).to_be_visible()
    page.clock.fast_forward(COUNTDOWN_MS)


def run_out(page):
    page.clock.fast_forward(181_000)


def type_words(page, *words):
    for word in words:
        page.keyboard.type(f"{word}\n")


class Player:
    """One player's part of the screen."""

    def __init__(self, page, index=0):
        self.page = page
        self.element = page.locator(".grid-side").nth(index)
        self.tiles = self.element.locator(".grid-tile")
        self.line = self.element.locator(".grid-word")
        self.clock = self.element.get_by_role("timer")
        self.score = self.element.locator(".mine b")
        self.rival = self.element.locator(".theirs")

    def letters(self):
        return [text.lower() for text in self.tiles.all_text_contents()]

    def lit(self):
        return lit_cells(self.tiles)

    def found(self):
        return [text.split()[0] for text in self.element.locator("li").all_text_contents()]

    def at(self, *cells):
        return centres(self.tiles, cells)

    def route(self, word):
        return self.at(*path_of(self.letters(), word))

    def drag(self, spots, release=True):
        self.page.mouse.move(*spots[0])
        self.page.mouse.down()
        for spot in spots[1:]:
            self.page.mouse.move(*spot)
        if release:
            self.page.mouse.up()


def lit_cells(tiles):
    return tiles.evaluate_all("all => all.flatMap((t, i) => t.matches('.lit') ? [i] : [])")


def path_of(tiles, word, path=()):
    size = round(len(tiles) ** 0.5)
    if not word:
        return path
    for cell, tile in enumerate(tiles):
        steps = zip(divmod(cell, size), divmod(path[-1], size), strict=True) if path else ()
        fits = cell not in path and word.startswith(tile) and all(abs(a - b) < 2 for a, b in steps)
        if fits and (whole := path_of(tiles, word[len(tile) :], (*path, cell))):
            return whole
    return None


def shared_text(page, button="Share"):
    press(page, button)
    expect(page.locator(".toast")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")
