"""Finding one board for one place. This is a worker's task: it reads and writes no file."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from puzzlemill.engine.order import Order
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.results import Row
from puzzlemill.pipeline.editorial.recheck import recheck, remeasure
from puzzlemill.pipeline.editorial.spacing import featured_words
from puzzlemill.pipeline.errors import ShortfallError
from puzzlemill.wordlists.lexicon import Lexicon

MAX_TRIES = 500
"""Boards looked at for one place."""


class Errand(NamedTuple):
    """Take the first of the `banked` boards that suits, or with None search for the order."""

    order: Order
    lexicon: Lexicon
    seed: int
    banked: Sequence[str] | None
    spent_ids: frozenset[str]
    nearby_words: frozenset[str]


class Find(NamedTuple):
    """A board that has passed its recheck, or else why there is none."""

    board: str = ""
    difficulty: str | None = None
    featured: tuple[str, ...] = ()
    failure: str = ""


def find_board(errand: Errand) -> Find:
    game, lexicon = game_named(errand.order.game), errand.lexicon
    failure = "Every board of that kind has been used."
    try:
        for board in islice(_boards(errand), MAX_TRIES):
            if game.board_id(board) in errand.spent_ids:
                continue
            row = remeasure(game.name, board, lexicon).row
            if repeated := errand.nearby_words.intersection(featured_words(row)):
                failure = (
                    f"The boards left repeat a word from nearby days, such as "
                    f"{min(repeated).upper()}. Lower repeat_days in puzzlemill.toml."
                )
            elif fault := recheck(game.name, board, lexicon).fault:
                failure = f"The boards left fail their recheck. {fault}"
            else:
                return found(row)
    except ShortfallError as shortfall:
        failure = str(shortfall)
    return Find(failure=failure)


def found(row: Row) -> Find:
    return Find(row["board"], row["difficulty"], featured_words(row))


def _boards(errand: Errand) -> Iterator[str]:
    from puzzlemill.pipeline.banks.search import found_rows

    if errand.banked is not None:
        return iter(errand.banked)
    return (row["board"] for row in found_rows(errand.order, errand.lexicon, errand.seed))
