"""`editor/calendar.csv`: which board runs in which slot on which day."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache
from typing import NamedTuple

from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.engine.registry import GAME_NAMES, game_named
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
    number_in,
    read_board,
    read_extras,
    read_lists,
)
from puzzlemill.pipeline.editorial.files.formats.conflicts import MERGE_COMMAND
from puzzlemill.pipeline.editorial.files.formats.dates import proven_order, read_date
from puzzlemill.pipeline.editorial.files.formats.sheets import Cells, Layout, Sheet, choice
from puzzlemill.pipeline.editorial.files.rulesets import ruleset_name
from puzzlemill.pipeline.editorial.files.settings.house import MAX_FRESH_DAYS
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.editorial.files.settings.settings_file import SLOT_NAME
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.builtin.choice import ListChoice
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold

MODE = "play_mode"
# There is no id column: a spreadsheet would read an id such as 12e4 as a number.
CALENDAR = Layout(
    "calendar",
    (
        "date",
        "slot",
        "game",
        "difficulty",
        "status",
        "published",
        "source",
        "featured",
        "board",
        "edition",
        "lists",
        "fresh_days",
        "ruleset",
        THEME,
        TITLE,
        BLURB,
        MODE,
    ),
    required=("date", "slot", "board"),
    prose=("source", TITLE, BLURB),
    implied=(*IMPLIED_WORDS, ("fresh_days", ""), *IMPLIED_EXTRAS, (MODE, "")),
    doubtful=(THEME,),
)
GENERATED, PINNED = "generated", "pinned"
_Pairs = tuple[tuple[str, str], ...]
_YES, _NO = ("yes", "y", "true", "1", "x"), ("", "no", "n", "false", "0")


class Place(NamedTuple):
    """One slot on one date. It holds one board."""

    date: date
    slot: str

    def __str__(self) -> str:
        return f"{self.date} {self.slot}"


@dataclass(frozen=True)
class Entry:
    """A board in its place. `difficulty` and `featured` are as they were when it was put there.

    `source` is `generated`, `pinned` or a bank's name. `cells` is the line that it was read from.
    `lists` are the word lists that it is checked and played under. `fresh_days` is set only if its
    slot could not keep hidden words apart for as long as the house asked. `ruleset` names the copy
    of its bank's words and recipe, if those are not built in, and then stands in for `lists`.

    `theme` are the words that it was built round, which are everyday words on this board alone.
    `title` and `blurb` are plain text for its readers. `mode` is its slot's mode when the line was
    last saved; `Decisions.slot_of` says which mode it is played in.
    """

    date: date
    slot: str
    game: str
    board: str
    difficulty: str | None = None
    approved: bool = False
    published: bool = False
    source: str = GENERATED
    featured: tuple[str, ...] = ()
    lists: ListChoice = field(default_factory=ListChoice)
    fresh_days: int | None = None
    ruleset: str = ""
    theme: tuple[str, ...] = ()
    title: str = ""
    blurb: str = ""
    mode: str = field(default="", compare=False)
    cells: Cells = field(default_factory=dict, compare=False, repr=False)

    @property
    def place(self) -> Place:
        return Place(self.date, self.slot)

    @cached_property
    def id(self) -> str:
        return board_id(self.game, self.board)

    @property
    def is_bare(self) -> bool:
        """Whether it is a line that was typed into the file, and names no words of its own."""
        is_typed = self.source == PINNED and self.cells.get("source") == ""
        return is_typed and not self.ruleset

    @property
    def is_special(self) -> bool:
        """Whether the editor has given it a theme, a title or a blurb of its own."""
        return bool(self.title or self.blurb or (self.theme and self.source == PINNED))

    @property
    def status(self) -> str:
        return "approved" if self.approved else "draft"

    def as_cells(self) -> Cells:
        return {
            **self.cells,
            "date": self.date.isoformat(),
            "slot": self.slot,
            "game": self.game,
            "difficulty": self.difficulty or "",
            "status": self.status,
            "published": "yes" if self.published else "",
            "source": self.source,
            "featured": " ".join(self.featured),
            "board": self.board,
            **lists_as_cells(self.lists),
            "fresh_days": "" if self.fresh_days is None else str(self.fresh_days),
            "ruleset": self.ruleset,
            **extras_as_cells(self.theme, self.title, self.blurb),
            MODE: self.mode,
        }


def read_entries(sheet: Sheet, settings: Settings) -> dict[Place, Entry]:
    order = proven_order(cells["date"] for cells in sheet.rows.values()) or settings.date_order
    games = tuple((slot.name, slot.game) for slot in settings.slots)
    lines: dict[Place, int] = {}

    def read(cells: Cells, line: int) -> Entry:
        entry = _entry(tuple(cells.items()), order, games, letters_of(cells, settings))
        if (first := lines.setdefault(entry.place, line)) != line:
            remedy = f"Delete one of the two, or after a Git merge run `{MERGE_COMMAND}`."
            raise InputError(f"{entry.place} is also on line {first}. {remedy}")
        return entry

    return {entry.place: entry for entry in sheet.records(read)}


@lru_cache(maxsize=2**16)
def _entry(line: _Pairs, date_order: str, games: _Pairs, alphabet: Alphabet) -> Entry:
    """`games` pairs each slot with its game. This is cached because a change reads the calendar
    three times, and few lines differ."""
    cells = dict(line)
    day = read_date(cells["date"], date_order)
    name = fold(cells["slot"])
    if not SLOT_NAME.fullmatch(name):
        raise InputError(f"{cells['slot'][:40]!r} is not the name of a slot.")
    game = choice(cells, "game", GAME_NAMES, dict(games).get(name, ""))
    source, (theme, title, blurb) = cells["source"] or PINNED, read_extras(cells, alphabet)
    return Entry(
        day,
        name,
        game,
        read_board(game, cells["board"], alphabet),
        choice(cells, "difficulty", ("", *DIFFICULTIES)) or None,
        approved=choice(cells, "status", ("draft", "approved"), "draft") == "approved",
        published=choice(cells, "published", _YES + _NO) in _YES,
        source=fold(source) if fold(source) in (GENERATED, PINNED) else source,
        featured=tuple(alphabet.fold(cells["featured"]).split()),
        lists=read_lists(cells),
        fresh_days=number_in(cells, "fresh_days", MAX_FRESH_DAYS),
        ruleset=ruleset_name(cells),
        theme=theme,
        title=title,
        blurb=blurb,
        mode=choice(cells, MODE, ("", *game_named(game).modes)),
        cells=cells,
    )
