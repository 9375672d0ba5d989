"""Finding one board for one place. This is a worker's task: it reads and writes no file."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from puzzlemill.engine.order import Order
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.recheck import recheck, regrade
from puzzlemill.pipeline.runtime.errors import ShortfallError

MAX_TRIES = 500
"""Boards looked at for one place."""


class SearchTask(NamedTuple):
    """Take the first of the `banked` boards that suits, or with None search for the order."""

    order: Order
    ruleset: Ruleset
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
    ruleset = task.ruleset
    failure = "Every board of that kind has been used."
    try:
        for board in islice(_boards(task), MAX_TRIES):
            if ruleset.game.board_id(board) in task.spent_ids:
                continue
            graded = regrade(board, ruleset)
            if repeated := task.nearby_words.intersection(graded.featured):
                failure = (
                    f"The boards left repeat a word from nearby days, such as "
                    f"{min(repeated).upper()}. Lower repeat_days in puzzlemill.toml."
                )
            elif fault := recheck(board, ruleset).fault:
                failure = f"The boards left fail their recheck. {fault}"
            else:
                return Find(board, graded.difficulty, graded.featured)
    except ShortfallError as shortfall:
        failure = str(shortfall)
    return Find(failure=failure)


def _boards(task: SearchTask) -> Iterator[str]:
    from puzzlemill.pipeline.banks.search import found_boards

    if task.banked is not None:
        return iter(task.banked)
    return found_boards(task.order, task.ruleset.lexicon, task.seed)
