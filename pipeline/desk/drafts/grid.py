"""Word Grid in the board editor."""

from puzzlemill.engine.grid.records import GridSolved
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.desk.drafts.cells import EMPTY, Mark, WordGroup, by_familiarity
from puzzlemill.pipeline.editorial.recheck import words_held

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
    words = ruleset.words_on(board)
    screened = words_held(board, ruleset, ruleset.lexicon.forbidden)
    return [WordGroup("Blocked or screened", screened), *by_familiarity(words, ruleset)]
