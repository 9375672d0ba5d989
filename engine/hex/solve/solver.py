"""Solving any position: its status, each side's witness, and the best moves."""

from contextlib import suppress

from puzzlemill.engine.hex.board import COLOURS, Colour, Position, opponent
from puzzlemill.engine.hex.generate.letters import lay_out
from puzzlemill.engine.hex.recipe import MAX_FORESIGHT, Bot
from puzzlemill.engine.hex.solve.compiled.lookahead import WIN
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity, TooRichError, dictionary_of
from puzzlemill.engine.hex.solve.explain import explanation
from puzzlemill.engine.hex.solve.solutions import main_line
from puzzlemill.engine.hex.solve.traced_board import BUDGET, Move, TracedBoard, Turn
from puzzlemill.engine.kernels.streams import new_stream, start_stream, stream_key
from puzzlemill.engine.records import Json
from puzzlemill.wordlists.lexicon import Lexicon

BEST_MOVES = 5
_EXTRAS_BUDGET = BUDGET // 10
"""For each extra that can be left out, where the status cannot."""


def solve(position: Position, lexicon: Lexicon, bot: Bot, explain: bool) -> Json:
    traced, turn = (
        lay_out(position.size, position.letters, dictionary_of(lexicon)),
        Turn.of(position),
    )
    witnesses = {colour: _witness(traced, turn, colour) for colour in COLOURS}
    winner = next((colour for colour in COLOURS if witnesses[colour] == []), None)
    solved: Json = {
        "board": position.text,
        "size": position.size,
        "status": winner or ("open" if any(witnesses.values()) else "draw"),
        "to_move": position.mover,
        **{f"{colour}_can_connect": route is not None for colour, route in witnesses.items()},
        **{
            f"{colour}_witness": route and [_word(traced, move) for move in route]
            for colour, route in witnesses.items()
        },
        "moves": len(traced.legal_moves(turn)),
        "win_in": None,
        "searched": 0,
        "best_moves": [],
        "line": [],
    }
    if position.mover and solved["status"] == "open":
        solved |= _advice(traced, turn, bot)
    if explain:
        solved["explanation"] = explanation(solved, _threats(traced, turn, solved))
    return solved


def _witness(traced: TracedBoard, turn: Turn, colour: Colour) -> list[Move] | None:
    """A route in the commonest vocabulary that has one, with no word to spare."""
    traced.reset_budget()
    route = traced.route(turn, colour)
    if not route:
        return route
    traced.reset_budget(_EXTRAS_BUDGET)
    with suppress(TooRichError):
        for vocabulary in (Rarity.SHOWN, Rarity.EVERYDAY):
            route = traced.route(turn, colour, vocabulary) or route
    for move in list(route):
        rest = [other for other in route if other != move]
        if traced.joins(turn, colour, rest):
            route = rest
    return sorted(route, key=lambda move: _distance_along(traced, move, colour))


def _distance_along(traced: TracedBoard, move: Move, colour: Colour) -> int:
    return min(divmod(tile, traced.size)[colour == "red"] for tile in traced.path(move))


def _advice(traced: TracedBoard, turn: Turn, bot: Bot) -> Json:
    """The shortest forced win, if the search reaches one, and otherwise the bot's favourites."""
    wins: list[Move] = []
    searched, line = 0, []
    traced.reset_budget(_EXTRAS_BUDGET)
    with suppress(TooRichError):
        while not wins and searched < MAX_FORESIGHT:
            wins = traced.wins(turn, searched + 1, limit=BEST_MOVES)
            searched += 1
        traced.reset_budget()
        line = main_line(traced, turn, searched) if wins else []
    shown = [move for move in dict.fromkeys(line[:1] + wins) if move < traced.known(Rarity.SHOWN)]
    sides = turn.mover, opponent(turn.mover)
    return {
        "win_in": searched if wins else None,
        "searched": searched,
        "best_moves": [
            _word(traced, move) | {"wins": bool(shown)}
            for move in (shown or _favourites(traced, turn, bot))[:BEST_MOVES]
        ],
        "line": [_word(traced, move) | {"side": sides[ply % 2]} for ply, move in enumerate(line)],
    }


def _favourites(traced: TracedBoard, turn: Turn, bot: Bot) -> list[Move]:
    stream = new_stream()
    start_stream(stream, stream_key(0, "hex advice"), 0)
    weighed = traced.weigh(turn, Rarity.SHOWN, bot.widths, 4 * WIN, stream)
    return [move for move, _ in sorted(weighed, key=lambda pair: -pair[1])]


def _threats(traced: TracedBoard, turn: Turn, solved: Json) -> list[str]:
    """The words that would finish after the winner's last move but one, if nobody replied."""
    line = [traced.move_at(step["tiles"]) for step in solved["line"]]
    if len(line) < 3 or len(line) % 2 == 0:
        return []
    for move in line[:-2]:
        turn = traced.after(turn, move)
    traced.reset_budget()
    threats = traced.wins(turn.passed(), 1, Rarity.SHOWN)
    return list(dict.fromkeys(map(traced.word, threats))) if line[-1] in threats else []


def _word(traced: TracedBoard, move: Move) -> Json:
    everyday = move < traced.known(Rarity.EVERYDAY)
    return {"word": traced.word(move), "tiles": list(traced.path(move)), "everyday": everyday}
