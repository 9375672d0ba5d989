"""Testing an opening board: cheap screens first, then games until it is in or clearly out."""

from collections import Counter

from msgspec.structs import replace

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import Played, play_game
from puzzlemill.engine.hex.recipe import Fairness, Recipe
from puzzlemill.engine.hex.records import HexRow, Rejection
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity
from puzzlemill.engine.hex.solve.grade import QUICK, has_quick_win, position_row
from puzzlemill.engine.hex.solve.traced_board import OPENING, TracedBoard
from puzzlemill.engine.kernels.streams import Stream

_FEWEST_GAMES = 5
"""A standard error says little about fewer: one draw alone would be 1.5 of them past the limit."""


def fair_opening(traced: TracedBoard, recipe: Recipe, stream: Stream) -> HexRow | Rejection:
    """A fair board's row, with the record of its games, or why the board is not fair."""
    if has_quick_win(traced):
        return Rejection.QUICK_WIN
    bot, limits = recipe.bots.hard, recipe.fair
    weighed = traced.weigh(OPENING, Rarity.SHOWN, bot.widths, 1, stream)
    if abs(max((value for _, value in weighed), default=0)) > limits.max_lead:
        return Rejection.LOPSIDED
    traced.reset_budget()
    if traced.size >= limits.deep_from and traced.wins(OPENING, QUICK + 1, limit=1):
        return Rejection.WIN_IN_THREE

    games: list[Played] = []
    results: Counter[str] = Counter()
    while len(games) < limits.games:
        games.append(play_game(traced, dict.fromkeys(COLOURS, bot), stream))
        results[games[-1].result] += 1
        if rejection := clearly_out(results, limits):
            return rejection
    return replace(
        position_row(traced, OPENING),
        games=len(games),
        blue_wins=results["blue"],
        red_wins=results["red"],
        draws=results["draw"],
        margin=100 * (results["blue"] - results["red"]) / len(games),
        record=[_written(traced, game) for game in games],
    )


def clearly_out(results: Counter[str], limits: Fairness) -> Rejection | None:
    """Whether to stop. After the last game nothing is in doubt, so this is then the exact test."""
    played = results.total()
    if played < _FEWEST_GAMES:
        return None
    # Per game, the standard deviation of the margin is about 90 points, and of the draws 45.
    for rejection, total, limit, deviation in (
        (Rejection.UNBALANCED, abs(results["blue"] - results["red"]), limits.max_margin, 90),
        (Rejection.DRAWISH, results["draw"], limits.max_draws, 45),
    ):
        excess = 100 * total - limit * played
        variance = deviation**2 * played * (limits.games - played) // limits.games
        if excess > 0 and 100 * excess**2 > limits.doubt**2 * variance:
            return rejection
    return None


def _written(traced: TracedBoard, game: Played) -> str:
    return " ".join([game.result, *("-".join(map(str, traced.path(m))) for m in game.moves)])
