"""Word Grid in the board editor."""

from puzzlemill.engine.grid.records import GridSolved
from puzzlemill.engine.grid.solve.solver import contents_of
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.drawing.cells import EMPTY, Mark, WordGroup, by_familiarity

_HOLE = "."


def blank(size: int) -> str:
    return "/".join([EMPTY * size] * size)


def marks(solved: GridSolved) -> list[Mark]:
    return [Mark("dead", "Dead tile: in no everyday word", solved.dead_tiles)]


def words_so_far(pattern: str, ruleset: Ruleset) -> list[WordGroup]:
    """An empty cell is a hole."""
    board = pattern.replace(EMPTY, _HOLE)
    if not board.strip(f"{_HOLE}/"):
        return []
    held = contents_of(board, ruleset.lexicon)
    return [WordGroup("Blocked or screened", held.forbidden), *by_familiarity(held.words, ruleset)]
