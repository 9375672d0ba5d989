"""Looking for a puzzle among the positions of a game between two bots."""

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.recipe import Recipe
from puzzlemill.engine.hex.records import HexRow, Rejection
from puzzlemill.engine.hex.solve.grade import puzzle_row
from puzzlemill.engine.hex.solve.traced_board import OPENING, TracedBoard
from puzzlemill.engine.kernels.streams import Stream

_NEAREST_LAST = (
    Rejection.NO_FORCED_WIN,
    Rejection.SEVERAL_ANSWERS,
    Rejection.SHORT_ANSWER,
    Rejection.UNSHOWN_DEFENCE,
)


def puzzle_from_game(
    traced: TracedBoard, win_in: int, recipe: Recipe, stream: Stream
) -> HexRow | Rejection:
    """The first puzzle in one game, or how near the game came to holding one."""
    rules = recipe.puzzles
    game = play_game(traced, dict.fromkeys(COLOURS, recipe.bots[rules.bot]), stream)
    turn, nearest = OPENING, Rejection.NO_FORCED_WIN
    for played, move in enumerate(game.moves):
        if played >= rules.from_word:
            found = puzzle_row(traced, turn, win_in, rules.min_letters)
            if isinstance(found, HexRow):
                return found
            nearest = max(nearest, found, key=_NEAREST_LAST.index)
        turn = traced.after(turn, move)
    return nearest
