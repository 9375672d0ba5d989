"""The computer players, and games between them."""

from collections.abc import Mapping
from typing import NamedTuple

from puzzlemill.engine.hex.board import Colour, Result, opponent
from puzzlemill.engine.hex.recipe import Bot
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity
from puzzlemill.engine.hex.solve.traced_board import OPENING, Move, TracedBoard, Turn
from puzzlemill.engine.kernels.streams import Stream, random_below


class Played(NamedTuple):
    result: Result
    moves: list[Move]


def choose_move(traced: TracedBoard, turn: Turn, bot: Bot, stream: Stream) -> Move | None:
    """The bot's move, or None if it knows no word that can be played."""
    vocabulary = Rarity.EVERYDAY if bot.everyday_only else Rarity.SHOWN
    for within in range(1, bot.foresight + 1):
        if wins := traced.wins(turn, within, vocabulary, limit=1):
            return wins[0]
    weighed = traced.weigh(turn, vocabulary, bot.widths, bot.noise, stream)
    blurred = [(value + random_below(stream, bot.noise), move) for move, value in weighed]
    return max(blurred)[1] if blurred else None


def play_game(traced: TracedBoard, bots: Mapping[Colour, Bot], stream: Stream) -> Played:
    """One game from the opening. Nobody may pass, so a bot with no word runs out of time."""
    traced.reset_budget()
    turn = OPENING
    moves: list[Move] = []
    while True:
        last = opponent(turn.mover)
        route = traced.route(turn, last)
        if route == []:
            return Played(last, moves)
        if route is None and traced.route(turn, turn.mover) is None:
            return Played("draw", moves)
        move = choose_move(traced, turn, bots[turn.mover], stream)
        if move is None:
            return Played(traced.out_of_time(turn), moves)
        moves.append(move)
        turn = traced.after(turn, move)
