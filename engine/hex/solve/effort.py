"""How hard a puzzle is. Points are hundredths of an effort, so all the arithmetic is exact."""

from collections.abc import Sequence
from itertools import pairwise

from puzzlemill.engine.hex.board import Path
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity
from puzzlemill.engine.hex.solve.traced_board import Move, TracedBoard, Turn

_FURTHER_WORD = 2_000
_TEMPTING_MOVE, _MOST_TEMPTING = 20, 40
_LETTER, _BEND, _BACKWARD_STEP = 23, 31, 17
_MEDIUM_FROM, _HARD_FROM = 2_500, 4_500


def tempting_moves(traced: TracedBoard, turn: Turn, answer: Move) -> int:
    """The wrong everyday moves that make a new threat to finish with an everyday word."""
    standing = set(traced.wins(turn, 1, Rarity.EVERYDAY))
    wrong = (move for move in traced.legal_moves(turn, Rarity.EVERYDAY) if move != answer)
    return sum(not standing.issuperset(traced.threats(turn, m, Rarity.EVERYDAY)) for m in wrong)


def rating(paths: Sequence[Path], tempting: int, everyday_moves: int) -> tuple[str, float]:
    """The difficulty and the effort. `paths` are the winner's words in the main line."""
    first, *further = paths
    points = (
        2 * _hard_to_see(first)
        + sum(_FURTHER_WORD + _hard_to_see(path) for path in further)
        + _TEMPTING_MOVE * min(tempting, _MOST_TEMPTING)
        + everyday_moves
    )
    level = "easy" if points < _MEDIUM_FROM else "medium" if points < _HARD_FROM else "hard"
    return level, points / 100


def _hard_to_see(path: Path) -> int:
    """A short, straight word that runs rightwards or down catches the eye first."""
    steps = [after - before for before, after in pairwise(path)]
    bends = sum(before != after for before, after in pairwise(steps))
    return _LETTER * len(path) + _BEND * bends + _BACKWARD_STEP * sum(step < 0 for step in steps)
