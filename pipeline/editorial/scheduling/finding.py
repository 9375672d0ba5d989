"""Finding one board for one place. This is a worker's task: it reads and writes no file."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Row
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.editorial.recheck import recheck, remeasure
from puzzlemill.pipeline.editorial.scheduling.spacing import featured_words
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.lexicon import Lexicon

MAX_TRIES = 500
"""Boards looked at for one place."""


class SearchTask(NamedTuple):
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


def find_board(task: SearchTask) -> Find:
    game, lexicon = game_named(task.order.game), task.lexicon
    failure = "Every board of that kind has been used."
    try:
        for board in islice(_boards(task), MAX_TRIES):
            if game.board_id(board) in task.spent_ids:
                continue
            row = remeasure(game.name, board, lexicon).row
            if repeated := task.nearby_words.intersection(featured_words(row)):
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


def _boards(task: SearchTask) -> Iterator[str]:
    from puzzlemill.pipeline.banks.search import found_rows

    if task.banked is not None:
        return iter(task.banked)
    return (row["board"] for row in found_rows(task.order, task.lexicon, task.seed))
