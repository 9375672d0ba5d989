"""The columns that describe a board, which the calendar and the notes both have."""

import re
from functools import lru_cache

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.editorial.files.formats.sheets import Cells
from puzzlemill.pipeline.editorial.files.settings.settings import Settings
from puzzlemill.pipeline.editorial.files.typed_text import typed_blurb, typed_title, typed_words
from puzzlemill.wordlists.alphabet import ANY_LETTERS, ENGLISH, Alphabet
from puzzlemill.wordlists.builtin.choice import SPELLINGS, VOCABULARIES, ListChoice
from puzzlemill.wordlists.builtin.editions import FIRST_EDITION, edition_numbered
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold

IMPLIED_WORDS = (("edition", str(FIRST_EDITION)), ("lists", ""), ("ruleset", ""))
"""The columns that say which words a board is played with, and what they are if left out."""
# An editor may have a private column called `title` or `theme`, which must stay private.
THEME, TITLE, BLURB = "theme_words", "public_title", "public_blurb"
IMPLIED_EXTRAS = ((THEME, ""), (TITLE, ""), (BLURB, ""))
_WIDENED = "widened"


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


def number_in(cells: Cells, column: str, most: int) -> int | None:
    if not (typed := cells[column]):
        return None
    number = re.fullmatch(r"(\d{1,3})([.,]0+)?", typed)  # a spreadsheet may save 1.00
    if not number or int(number[1]) > most:
        raise InputError(f"The {column} cannot be {typed[:40]!r}. Give a number up to {most}.")
    return int(number[1])


def _edition(cells: Cells) -> int:
    number = number_in(cells, "edition", 999)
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
