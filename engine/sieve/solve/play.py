"""What players and editors are shown of a board."""

from puzzlemill.engine.order import RecipeTable
from puzzlemill.engine.sieve.board import read_board
from puzzlemill.engine.sieve.records import SievePlay
from puzzlemill.engine.sieve.solve.solver import only_answer, solve, with_readings
from puzzlemill.wordlists.lexicon import Lexicon


def play(board: str, lexicon: Lexicon, recipe: RecipeTable) -> SievePlay:
    return with_readings(read_board(board), only_answer(solve(board, lexicon, recipe, {})), lexicon)
