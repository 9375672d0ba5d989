"""`editor/notes.csv`: review notes, and every board that has left the calendar, with the reason."""

from contextlib import suppress
from dataclasses import dataclass, field

from puzzlemill.engine.registry import GAME_NAMES
from puzzlemill.pipeline.editorial.files.board_columns import (
    BLURB,
    IMPLIED_EXTRAS,
    IMPLIED_WORDS,
    THEME,
    TITLE,
    board_id,
    extras_as_cells,
    letters_of,
    lists_as_cells,
    read_board,
    read_extras,
    read_lists,
)
from puzzlemill.pipeline.editorial.files.formats.dates import proven_order, read_date
from puzzlemill.pipeline.editorial.files.formats.sheets import Cells, Layout, Sheet, choice
from puzzlemill.pipeline.editorial.files.rulesets import ruleset_name
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold

_PLAIN = "written", "date", "slot", "game", "action", "note", "board"
NOTES = Layout(
    "notes",
    (*_PLAIN, "edition", "lists", "ruleset", THEME, TITLE, BLURB),
    required=("game", "action", "board"),
    prose=("note", TITLE, BLURB),
    implied=(*IMPLIED_WORDS, *IMPLIED_EXTRAS),
)
ACTIONS = "approved", "rejected", "replaced", "removed", "noted"
APPROVED, REJECTED, REPLACED, REMOVED, NOTED = ACTIONS


@dataclass(frozen=True)
class Note:
    """No rule rests on `written` or `date`, so one that is ambiguous is kept as it was typed.

    The fields from `lists` on are as the board had them on the calendar, for when it is pinned
    again.
    """

    written: str
    date: str
    slot: str
    game: str
    action: str
    note: str
    board: str
    lists: ListChoice
    ruleset: str
    theme: tuple[str, ...] = ()
    title: str = ""
    blurb: str = ""
    cells: Cells = field(default_factory=dict, compare=False, repr=False)

    @property
    def id(self) -> str:
        return board_id(self.game, self.board)

    def as_cells(self) -> Cells:
        plain = {column: getattr(self, column) for column in _PLAIN}
        words = {**lists_as_cells(self.lists), "ruleset": self.ruleset}
        return {
            **self.cells,
            **plain,
            **words,
            **extras_as_cells(self.theme, self.title, self.blurb),
        }


def read_notes(sheet: Sheet, settings: Settings) -> list[Note]:
    dates = (cells[column] for cells in sheet.rows.values() for column in ("written", "date"))
    order = proven_order(dates) or settings.date_order

    def day(typed: str) -> str:
        with suppress(InputError):
            return read_date(typed, order).isoformat()
        return typed

    def read(cells: Cells, _line: int) -> Note:
        game, action = choice(cells, "game", GAME_NAMES), choice(cells, "action", ACTIONS)
        written, when, slot = day(cells["written"]), day(cells["date"]), fold(cells["slot"])
        alphabet = letters_of(cells, settings)
        board = read_board(game, cells["board"], alphabet)
        kept = board, read_lists(cells), ruleset_name(cells), *read_extras(cells, alphabet)
        return Note(written, when, slot, game, action, cells["note"], *kept, cells)

    return sheet.records(read)
