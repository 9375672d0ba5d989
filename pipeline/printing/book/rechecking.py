"""Rechecking and solving a book's boards, on every core if they turn out to be slow."""

from collections.abc import Sequence
from itertools import chain
from time import monotonic

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.printing.puzzles import Puzzle, puzzle_of
from puzzlemill.pipeline.runtime.workers import Workers

SECONDS_ALONE = 3.0
"""About what workers take to start. They get only the boards that are left after this long."""
_BOARDS_A_TASK = 4


def rechecked(boards: Sequence[str], ruleset: Ruleset, workers: Workers) -> list[Puzzle | None]:
    """Each board's puzzle, or None if it fails."""
    done: list[Puzzle | None] = []
    deadline = monotonic() + SECONDS_ALONE
    while len(done) < len(boards) and monotonic() < deadline:
        done.append(_puzzle(boards[len(done)], ruleset))
    starts = range(len(done), len(boards), _BOARDS_A_TASK)
    tasks = ((boards[start : start + _BOARDS_A_TASK], ruleset) for start in starts)
    return [*done, *chain.from_iterable(workers.map(_puzzles, tasks))]


def _puzzles(boards: Sequence[str], ruleset: Ruleset) -> list[Puzzle | None]:
    return [_puzzle(board, ruleset) for board in boards]


def _puzzle(board: str, ruleset: Ruleset) -> Puzzle | None:
    """Solved straight after its recheck, while the engine still has its solution cached."""
    row = recheck(board, ruleset).row
    return puzzle_of(row, ruleset) if row else None
