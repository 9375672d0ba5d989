"""Hexwords boards that bring their own words, and the means to play them on a page."""

from msgspec.structs import replace
from playwright.sync_api import expect

from puzzlemill.engine.hex.game import GAME
from puzzlemill.pipeline.banks.bank import write_bank
from puzzlemill.pipeline.banks.columns import records_table
from puzzlemill.pipeline.banks.origin import Origin
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.lexicon import Lexicon
from tests.browser import Fingers, centres, click
from tests.pipeline.player.views.controls import having, press

STRIPES = "/".join(("catdogi" * 2)[row : row + 7] for row in range(7))
"""Its top row and its left column both spell CAT, DOG, I."""
WORDS = ["a", "at", "cat", "do", "dog", "go", "god", "i", "tac"]
LEXICON = Lexicon.of(WORDS, WORDS)
DOWN_THE_LEFT = [[0, 7, 14], [21, 28, 35], [42]]
OUT_OF_THE_WAY = [[3, 4, 5], [43, 44, 45]]
SHORT = "cxxxa/axxxx/txxxx/gxxxx/oxxxx"
SHORT_GAME = [[0, 5, 10], [4], [15, 20]]
"""Blue wins it with CAT and GO."""


def bank_opening(root, board):
    """Write a bank of one board, as a search for a fair one is slow."""
    order, row = GAME.solver.grade(board, LEXICON, GAME.recipe)
    table = records_table(GAME.row_type, [replace(row, candidate=0, attempts=1)])
    origin, record = Origin.of(order, LEXICON, 1), {"candidates": 1, "rejections": {}}
    path = Workspace(root).banks / f"{origin.bank_name}.parquet"
    write_bank(path, origin, [table], lambda: record, LEXICON)
    return row.board


def board_data(board, words=WORDS, **more):
    size = board.split(":")[0].count("/") + 1
    lists = {"words": words, "everyday": words, "unshown": [], "bots": GAME.recipe["bots"]}
    return {"game": "hex", "board": board, "size": size, **lists, "puzzle": None, **more}


class Player:
    def __init__(self, page):
        self.page = page
        self.tiles = page.locator(".arena .hex-tile")
        self.bar = page.locator(".hex-bar")
        self.result = page.locator(".result")

    def start(self, opponent, side="blue", **terms):
        """From the lobby. The draw for colours is fixed so that it gives `side`."""
        click(self.page.get_by_label(opponent))
        for legend, label in terms.items():
            click(self.page.get_by_role("group", name=legend).get_by_label(label, exact=True))
        draw = {"blue": 0.25, "red": 0.75}[side]
        self.page.evaluate("(draw) => { Math.random = () => draw; }", draw)
        press(self.page, "Start")
        self.settle()

    def settle(self):
        """Wait for the board to be turned to fit, which happens before it is first painted."""
        expect(self.tiles.first).to_be_visible()
        self.page.locator(".hex-board").evaluate(
            "(board) => new Promise((done) => new ResizeObserver(() => done()).observe(board))"
        )

    def points(self, path):
        return centres(self.tiles, path)

    def tap(self, path):
        for point in self.points(path):
            self.page.touchscreen.tap(*point)
        press(self.page, "Play")

    def swipe(self, path):
        Fingers(self.page).swipe(self.points(path))
        press(self.page, "Play")

    def drag(self, path):
        first, *rest = self.points(path)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()
        press(self.page, "Play")

    def type(self, path):
        """Type a path's word, and arrow through its places to the one that is meant."""
        letters = self.tiles.all_text_contents()
        self.page.keyboard.type("".join(letters[tile] for tile in path).lower())
        for _ in range(200):
            if self.having("selected") == sorted(path):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("ArrowRight")
        raise AssertionError(f"The arrows never reach {path}")

    def having(self, name):
        return having(self.tiles, name)

    def owned(self, side):
        script = "(all, side) => all.flatMap((tile, i) => tile.dataset.owner === side ? [i] : [])"
        return self.tiles.evaluate_all(script, side)

    def clock(self, side):
        return self.page.get_by_role("timer", name=side)
