"""Solving any position: its status, each side's witness, and the best moves."""

from contextlib import suppress

import msgspec
from msgspec.structs import asdict, replace

from puzzlemill.engine.hex.board import COLOURS, Colour, move_key, opponent, read_position
from puzzlemill.engine.hex.recipe import MAX_FORESIGHT, Bot, read_recipe
from puzzlemill.engine.hex.records import BestMove, HexRow, HexSolved, Step, Tree, Word
from puzzlemill.engine.hex.solve.compiled.lookahead import WIN
from puzzlemill.engine.hex.solve.compiled.tracing import (
    Rarity,
    TooRichError,
    dictionary_of,
    trace_words,
)
from puzzlemill.engine.hex.solve.explain import explanation
from puzzlemill.engine.hex.solve.grade import puzzle_row
from puzzlemill.engine.hex.solve.reasons import reasons
from puzzlemill.engine.hex.solve.solutions import line_of, main_line
from puzzlemill.engine.hex.solve.traced_board import (
    BUDGET,
    Move,
    TracedBoard,
    Turn,
    status_of,
    trace_board,
)
from puzzlemill.engine.kernels.streams import new_stream, start_stream, stream_key
from puzzlemill.engine.order import Options, RecipeTable
from puzzlemill.wordlists.lexicon import Lexicon

BEST_MOVES = 5
_EXTRAS_BUDGET = BUDGET // 10
"""For each search that the answer can do without: advice, and a witness in commoner words."""


def solve(board: str, lexicon: Lexicon, recipe: RecipeTable, options: Options) -> HexSolved:
    bot, position = read_recipe(recipe).bots.hard, read_position(board)
    traced = trace_board(position.size, position.letters, dictionary_of(lexicon))
    turn = Turn.of(position)
    blue, red = (_witness(traced, turn, colour) for colour in COLOURS)
    solved = HexSolved(
        board=position.text,
        size=position.size,
        alphabet=lexicon.alphabet,
        status=status_of(blue, red),
        to_move=position.mover,
        blue_can_connect=blue is not None,
        red_can_connect=red is not None,
        blue_witness=blue,
        red_witness=red,
        moves=len(traced.legal_moves(turn)),
        win_in=None,
        searched=0,
        best_moves=[],
        line=[],
        difficulty=None,
        effort=None,
        why=None,
        threats=[],
    )
    if position.mover and solved.status == "open":
        solved = _with_advice(solved, traced, turn, bot)
    if solved.win_in and not position.is_opening:
        with suppress(TooRichError):
            if isinstance(row := puzzle_row(position, lexicon, solved.win_in), HexRow):
                solved = _as_puzzle(solved, traced, turn, row)
    if options.get("explain"):
        solved = replace(solved, explanation=explanation(solved, _threats(traced, turn, solved)))
    return solved


def words_on(board: str, lexicon: Lexicon) -> list[str]:
    position = read_position(board)
    traces = trace_words(position.size, position.letters, dictionary_of(lexicon))
    numbers = sorted(set(traces.word.tolist()))
    return [lexicon.words[number] for number in numbers if number < len(lexicon.words)]


def _witness(traced: TracedBoard, turn: Turn, colour: Colour) -> list[Word] | None:
    """A route in the commonest vocabulary that has one, with no word to spare."""
    traced.reset_budget()
    route = traced.route(turn, colour)
    if not route:
        return None if route is None else []
    traced.reset_budget(_EXTRAS_BUDGET)
    with suppress(TooRichError):
        for vocabulary in (Rarity.SHOWN, Rarity.EVERYDAY):
            route = traced.route(turn, colour, vocabulary) or route
    for move in list(route):
        rest = [other for other in route if other != move]
        if traced.joins(turn, colour, rest):
            route = rest
    route.sort(key=lambda move: _distance_along(traced, move, colour))
    return [_word(traced, move) for move in route]


def _distance_along(traced: TracedBoard, move: Move, colour: Colour) -> int:
    return min(divmod(tile, traced.size)[colour == "red"] for tile in traced.path(move))


def _with_advice(solved: HexSolved, traced: TracedBoard, turn: Turn, bot: Bot) -> HexSolved:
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
    best = (shown or _favourites(traced, turn, bot))[:BEST_MOVES]
    return replace(
        solved,
        win_in=searched if wins else None,
        searched=searched,
        best_moves=[BestMove(**asdict(_word(traced, move)), wins=bool(shown)) for move in best],
        line=_steps(traced, turn, line),
    )


def _as_puzzle(solved: HexSolved, traced: TracedBoard, turn: Turn, row: HexRow) -> HexSolved:
    """With the grade, and the very line and reason that the player is given."""
    tree = msgspec.json.decode(row.tree or "", type=Tree)
    paths = list(line_of(tree))
    reason = reasons(traced, turn, tree)[move_key(paths[-3:][0])]
    return replace(
        solved,
        line=_steps(traced, turn, list(map(traced.move_at, paths))),
        difficulty=row.difficulty,
        effort=row.effort,
        why=reason.sentence,
        threats=[_word(traced, traced.move_at(path)) for path in reason.threats],
    )


def _steps(traced: TracedBoard, turn: Turn, line: list[Move]) -> list[Step]:
    sides = turn.mover, opponent(turn.mover)
    return [Step(**asdict(_word(traced, m)), side=sides[ply % 2]) for ply, m in enumerate(line)]


def _favourites(traced: TracedBoard, turn: Turn, bot: Bot) -> list[Move]:
    stream = new_stream()
    start_stream(stream, stream_key(0, "hex advice"), 0)
    weighed = traced.weigh(turn, Rarity.SHOWN, bot.widths, 4 * WIN, stream)
    return [move for move, _ in sorted(weighed, key=lambda pair: -pair[1])]


def _threats(traced: TracedBoard, turn: Turn, solved: HexSolved) -> list[str]:
    """The words that would finish after the winner's last move but one, if nobody replied."""
    line = [traced.move_at(step.tiles) for step in solved.line]
    if len(line) < 3 or len(line) % 2 == 0:
        return []
    for move in line[:-3]:
        turn = traced.after(turn, move)
    traced.reset_budget()
    threats = traced.threats(turn, line[-3], Rarity.SHOWN)
    return list(dict.fromkeys(map(traced.word, threats))) if line[-1] in threats else []


def _word(traced: TracedBoard, move: Move) -> Word:
    everyday = move < traced.known(Rarity.EVERYDAY)
    return Word(word=traced.word(move), tiles=traced.path(move), everyday=everyday)
