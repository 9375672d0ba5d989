"""`editor/calendar.csv`: which board runs in which slot on which day."""

import re
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache
from typing import NamedTuple

from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.pipeline.editorial.files.formats.dates import proven_order, read_date
from puzzlemill.pipeline.editorial.files.formats.sheets import Cells, Layout, Sheet, choice
from puzzlemill.pipeline.editorial.files.rulesets import ruleset_name
from puzzlemill.pipeline.editorial.files.settings.house import MAX_FRESH_DAYS
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.editorial.files.settings.settings_file import SLOT_NAME
from puzzlemill.pipeline.editorial.files.typed_text import typed_blurb, typed_title, typed_words
from puzzlemill.wordlists.alphabet import ANY_LETTERS, ENGLISH, Alphabet
from puzzlemill.wordlists.builtin.choice import SPELLINGS, VOCABULARIES, ListChoice
from puzzlemill.wordlists.builtin.editions import FIRST_EDITION, edition_numbered
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.text import fold

IMPLIED_WORDS = (("edition", str(FIRST_EDITION)), ("lists", ""), ("ruleset", ""))
"""The columns that say which words a board is played with, and what they are if left out."""
# An editor may have a private column called `title` or `theme`, which must stay private.
THEME, TITLE, BLURB = "theme_words", "public_title", "public_blurb"
IMPLIED_EXTRAS = ((THEME, ""), (TITLE, ""), (BLURB, ""))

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
    ),
    required=("date", "slot", "board"),
    prose=("source", TITLE, BLURB),
    implied=(*IMPLIED_WORDS, ("fresh_days", ""), *IMPLIED_EXTRAS),
    doubtful=(THEME,),
)
GENERATED, PINNED = "generated", "pinned"
_Pairs = tuple[tuple[str, str], ...]
_WIDENED = "widened"
_YES, _NO = ("yes", "y", "true", "1", "x"), ("", "no", "n", "false", "0")


class Place(NamedTuple):
    """Room for one board."""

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
    `title` and `blurb` are plain text for its readers.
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
        }


# The files are read afresh for every change, and mostly hold the same boards.
@lru_cache(maxsize=2**16)
def board_id(game: str, board: str) -> str:
    return game_named(game).board_id(board)


@lru_cache(maxsize=2**16)
def read_board(game: str, typed: str, alphabet: Alphabet) -> str:
    if not typed:
        raise InputError("The board is missing.")
    return game_named(game).parse(typed, alphabet)


def letters_of(cells: Cells, settings: Settings) -> Alphabet:
    """How to read a line's board and words. Its recheck holds them to its own alphabet."""
    slot = settings.slot(fold(cells["slot"]))
    is_english = not cells["ruleset"] and (not slot or slot.alphabet.is_english)
    return ENGLISH if is_english else ANY_LETTERS


def read_entries(sheet: Sheet, settings: Settings) -> dict[Place, Entry]:
    order = proven_order(cells["date"] for cells in sheet.rows.values()) or settings.date_order
    games = tuple((slot.name, slot.game) for slot in settings.slots)
    lines: dict[Place, int] = {}

    def read(cells: Cells, line: int) -> Entry:
        entry = _entry(tuple(cells.items()), order, games, letters_of(cells, settings))
        if (first := lines.setdefault(entry.place, line)) != line:
            remedy = "Delete one of the two, or after a Git merge run `puzzlemill schedule merge`."
            raise InputError(f"{entry.place} is also on line {first}. {remedy}")
        return entry

    return {entry.place: entry for entry in sheet.records(read)}


@lru_cache(maxsize=2**16)
def _entry(line: _Pairs, date_order: str, games: _Pairs, alphabet: Alphabet) -> Entry:
    """`games` has each slot's. A change reads the calendar three times, and few lines differ."""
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
        fresh_days=_number(cells, "fresh_days", MAX_FRESH_DAYS),
        ruleset=ruleset_name(cells),
        theme=theme,
        title=title,
        blurb=blurb,
        cells=cells,
    )


def _number(cells: Cells, column: str, most: int) -> int | None:
    if not (typed := cells[column]):
        return None
    number = re.fullmatch(r"(\d{1,3})([.,]0+)?", typed)  # a spreadsheet may save 1.00
    if not number or int(number[1]) > most:
        raise InputError(f"The {column} cannot be {typed[:40]!r}. Give a number up to {most}.")
    return int(number[1])


def _edition(cells: Cells) -> int:
    number = _number(cells, "edition", 999)
    return FIRST_EDITION if number is None else edition_numbered(number).number


def extras_as_cells(theme: tuple[str, ...], title: str, blurb: str) -> Cells:
    return {THEME: " ".join(theme), TITLE: title, BLURB: blurb}


def read_extras(cells: Cells, alphabet: Alphabet) -> tuple[tuple[str, ...], str, str]:
    """A line's theme, title and blurb."""
    theme = tuple(typed_words(cells[THEME], alphabet))
    return theme, typed_title(cells[TITLE]), typed_blurb(cells[BLURB])


def lists_as_cells(lists: ListChoice) -> Cells:
    return {"edition": str(lists.edition), "lists": " ".join(_tags(lists))}


def read_lists(cells: Cells) -> ListChoice:
    return _lists(_edition(cells), cells["lists"])


def _tags(lists: ListChoice) -> list[str]:
    """How the lists differ from the plain ones of their edition."""
    tags = [lists.spelling, lists.vocabulary, *[_WIDENED] * lists.widened]
    return [tag for tag in tags if tag not in (SPELLINGS[0], VOCABULARIES[0])]


@lru_cache(maxsize=64)
def _lists(edition: int, typed: str) -> ListChoice:
    tags = fold(typed).split()
    lists = ListChoice(
        edition=edition,
        spelling=next((tag for tag in SPELLINGS if tag in tags), SPELLINGS[0]),
        vocabulary=next((tag for tag in VOCABULARIES if tag in tags), VOCABULARIES[0]),
        widened=_WIDENED in tags,
    )
    if sorted(tags) != sorted(_tags(lists)):
        raise InputError(
            f"The lists cannot be {typed[:40]!r}. Give at most a spelling (american, british), "
            f"a vocabulary (common, young) and {_WIDENED}."
        )
    return lists
