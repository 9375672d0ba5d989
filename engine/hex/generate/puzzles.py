"""Puzzles: positions where one move alone wins in N words, and everyday words are enough."""

import json

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.recipe import Recipe
from puzzlemill.engine.hex.records import Rejection
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity
from puzzlemill.engine.hex.solve.solutions import UnshownDefenceError, main_line, solution_tree
from puzzlemill.engine.hex.solve.traced_board import OPENING, TracedBoard, Turn
from puzzlemill.engine.kernels.streams import Stream
from puzzlemill.engine.records import Row

_NEAREST_LAST = (
    Rejection.NO_FORCED_WIN,
    Rejection.SEVERAL_ANSWERS,
    Rejection.SHORT_ANSWER,
    Rejection.UNSHOWN_DEFENCE,
)


def puzzle_from_game(
    traced: TracedBoard, win_in: int, recipe: Recipe, stream: Stream
) -> tuple[Turn, Row] | Rejection:
    """The first puzzle in one game, or how near the game came to holding one."""
    game = play_game(traced, dict.fromkeys(COLOURS, recipe.puzzle_bot), stream)
    turn, nearest = OPENING, Rejection.NO_FORCED_WIN
    for played, move in enumerate(game.moves):
        if played >= recipe.from_word:
            found = puzzle_at(traced, turn, win_in, recipe.min_letters)
            if not isinstance(found, Rejection):
                return turn, found
            nearest = max(nearest, found, key=_NEAREST_LAST.index)
        turn = traced.after(turn, move)
    return nearest


def puzzle_at(
    traced: TracedBoard, turn: Turn, win_in: int, min_letters: int = 1
) -> Row | Rejection:
    """A puzzle's own columns, or why the position is not one."""
    traced.reset_budget()
    if any(traced.wins(turn, within, limit=1) for within in range(1, win_in)):
        return Rejection.NO_FORCED_WIN
    everyday_wins = traced.wins(turn, win_in, Rarity.EVERYDAY, limit=2)  # the cheaper search
    if not everyday_wins:
        return Rejection.NO_FORCED_WIN
    if len(everyday_wins) > 1 or len(traced.wins(turn, win_in, limit=2)) > 1:
        return Rejection.SEVERAL_ANSWERS
    if len(traced.word(everyday_wins[0])) < min_letters:
        return Rejection.SHORT_ANSWER
    line = [traced.word(move) for move in main_line(traced, turn, win_in)]
    if len(line) < 2 * win_in - 1:  # only an unshown word holds out for long enough
        return Rejection.UNSHOWN_DEFENCE
    try:
        tree = solution_tree(traced, turn, win_in)
    except UnshownDefenceError:
        return Rejection.UNSHOWN_DEFENCE
    text = json.dumps(tree, separators=(",", ":"))
    return {"win_in": win_in, "answer": line[0], "line": line, "tree": text}
