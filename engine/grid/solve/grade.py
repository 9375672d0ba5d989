"""The bank row of a board from anywhere."""

from collections import Counter

from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.grid.board import canonical, tiles_of
from puzzlemill.engine.grid.recipe import read_recipe
from puzzlemill.engine.grid.records import GridRow
from puzzlemill.engine.grid.scoring import LONG_WORD, effort_hundredths
from puzzlemill.engine.grid.solve.solver import solve
from puzzlemill.engine.order import Order, RecipeTable
from puzzlemill.engine.records import board_id
from puzzlemill.wordlists.lexicon import Lexicon


def grade(board: str, lexicon: Lexicon, recipe: RecipeTable) -> tuple[Order, GridRow]:
    solved = solve(board, lexicon, recipe, {})
    if solved.valid is None:
        raise UnfitBoardError(
            "Word Grid is played at 4x4 and 5x5 only, with no holes or longer tiles."
        )
    if not solved.valid:
        raise UnfitBoardError(". ".join(solved.reasons) + ".")
    long_everyday = sum(len(word) >= LONG_WORD for word in solved.everyday)
    medium_from = read_recipe(recipe).rules(solved.size).medium_from
    row = GridRow(
        id=board_id(canonical(board)),
        game="grid",
        size=solved.size,
        difficulty=solved.difficulty,
        board=board,
        words=solved.words,
        everyday_words=solved.everyday,
        points=solved.points,
        word_count=len(solved.words),
        everyday_count=len(solved.everyday),
        longest=solved.longest,
        longest_any=max(map(len, solved.words), default=0),
        dead_tiles=len(solved.dead_tiles),
        repeats=max(Counter(tiles_of(board)).values()),
        effort=effort_hundredths(len(solved.everyday), long_everyday, medium_from) / 100,
    )
    return Order(row.game, row.size, row.difficulty, {}, recipe), row
