"""The bank row of a board that came from anywhere."""

from msgspec.structs import asdict

from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.order import Order, RecipeTable
from puzzlemill.engine.records import board_id
from puzzlemill.engine.sieve.board import canonical
from puzzlemill.engine.sieve.checker.rows import check
from puzzlemill.engine.sieve.records import SieveRow
from puzzlemill.engine.sieve.solve.solver import only_answer, solve
from puzzlemill.wordlists.lexicon import Lexicon


def grade(board: str, lexicon: Lexicon, recipe: RecipeTable) -> tuple[Order, SieveRow]:
    solved = solve(board, lexicon, recipe, {})
    answer = only_answer(solved)
    if not solved.measures:
        raise UnfitBoardError(solved.reason)
    order = Order("sieve", solved.size, solved.difficulty, {}, recipe)
    row = SieveRow(
        id=board_id(canonical(solved.board)),
        game=order.game,
        size=solved.size,
        difficulty=solved.difficulty,
        board=solved.board,
        solution=answer.solution,
        words=answer.words,
        **asdict(solved.measures),
    )
    if faults := check(row, order, lexicon):
        raise UnfitBoardError(f"The board breaks the rules: {faults[0]}.")
    return order, row
