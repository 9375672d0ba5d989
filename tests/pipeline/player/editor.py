"""A folder with a bank of grids and a calendar that draws on it."""

from datetime import date, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.bank import open_bank
from puzzlemill.pipeline.editorial.editing import editing
from puzzlemill.pipeline.editorial.files.bans import Ruling
from puzzlemill.pipeline.editorial.files.calendar import Entry
from puzzlemill.pipeline.runtime.workspace import Workspace
from tests.banks import rows_of
from tests.browser import make_bank

TODAY = date(2027, 3, 15)
GRID = game_named("grid")


@cache
def _bank_of(count):
    with TemporaryDirectory() as folder:
        bank = make_bank(Path(folder), GRID.order(4), count)
        return bank.path.read_bytes(), rows_of(bank)


class Editor:
    def __init__(self, root, count=12):
        self.root, self.workspace = root, Workspace(root)
        content, self.rows = _bank_of(count)
        self.workspace.banks.mkdir(parents=True, exist_ok=True)
        (path := self.workspace.banks / "grid-4x4.parquet").write_bytes(content)
        self.bank = open_bank(path)
        self.configure()
        self.boards = [row["board"] for row in self.rows]

    def schedule(self, days, slot="grid", approved=True):
        """`days` maps days from today to rows of the bank."""
        with editing(self.workspace) as decisions:
            for offset, row in days.items():
                day = TODAY + timedelta(offset)
                decisions.put(Entry(day, slot, "grid", self.boards[row], approved=approved))

    def ban(self, word, tier="never-on-a-board"):
        with editing(self.workspace) as decisions:
            decisions.rulings.append(Ruling(word, tier))

    def ban_every_board(self):
        with editing(self.workspace) as decisions:
            words = {row["everyday_words"][0] for row in self.rows}
            decisions.rulings += [Ruling(word, "never-on-a-board") for word in sorted(words)]

    def reject(self, row):
        """As a rejection stands before its place has been filled again."""
        with editing(self.workspace) as decisions:
            decisions.add_note(Entry(TODAY, "grid", "grid", self.boards[row]), "rejected")

    def set_zone(self, name):
        self.configure(f'timezone = "{name}"')

    def configure(self, settings=""):
        """The house rules are those that every row of the bank passes."""
        (self.root / "puzzlemill.toml").write_text(f'{settings}\n[house]\nscreen = "standard"\n')

    def word_only_on(self, row):
        elsewhere = {
            w for other in self.rows if other is not self.rows[row] for w in other["words"]
        }
        return min(set(self.rows[row]["everyday_words"]) - elsewhere, key=lambda w: (len(w), w))


def mirrored(board):
    return "/".join(row[::-1] for row in board.split("/"))
