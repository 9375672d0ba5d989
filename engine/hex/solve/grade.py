"""The exact tests of an opening and of a puzzle, and the row of a board that passes them."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.hex.board import FREE, Position, canonical, read_position, tile_name
from puzzlemill.engine.hex.records import WIN_INS, HexRow, Rejection
from puzzlemill.engine.hex.solve.compiled.tracing import Rarity, dictionary_of, trace_words
from puzzlemill.engine.hex.solve.effort import rating, tempting_moves
from puzzlemill.engine.hex.solve.solutions import UnshownDefenceError, line_of, solution_tree
from puzzlemill.engine.hex.solve.traced_board import OPENING, Move, TracedBoard, Turn, trace_board
from puzzlemill.engine.order import Order, RecipeTable
from puzzlemill.engine.records import board_id
from puzzlemill.wordlists.lexicon import Lexicon

QUICK = 2
"""In an opening, no side may be able to force a win within this many words."""


def grade(board: str, lexicon: Lexicon, recipe: RecipeTable) -> tuple[Order, HexRow]:
    """An opening is held to the exact tests alone: no games are played on it."""
    position, dictionary = read_position(board), dictionary_of(lexicon)
    size, letters = position.size, position.letters
    traces = trace_words(size, letters, dictionary)
    if tiles := traces.forbidden_tiles():
        raise UnfitBoardError(f"A forbidden word can be traced on {_named(tiles, size)}.")
    traced = TracedBoard(size, letters, dictionary, traces)
    if not position.is_opening:
        row = _graded_puzzle(traced, position, lexicon)
        return Order("hex", size, None, {"win_in": row.win_in}, recipe), row
    if tiles := traces.dead_tiles():
        raise UnfitBoardError(f"No word can be traced through {_named(tiles, size)}.")
    if has_quick_win(traced):
        raise UnfitBoardError(f"It is not fair: {Rejection.QUICK_WIN.value}.")
    if traced.status(OPENING) == "draw":
        raise UnfitBoardError("It is drawn before the first move: neither side can connect.")
    return Order("hex", size, None, {}, recipe), position_row(traced, OPENING)


def has_quick_win(traced: TracedBoard) -> bool:
    """Blue needs one first move that wins; Red needs a win against every first move."""
    if traced.wins(OPENING, QUICK, limit=1):
        return True
    openings = traced.legal_moves(OPENING)
    return all(traced.wins(traced.after(OPENING, move), QUICK, limit=1) for move in openings)


def position_row(traced: TracedBoard, turn: Turn) -> HexRow:
    """A row with neither games nor a solution."""
    position, everyday = traced.position(turn), traced.legal_moves(turn, Rarity.EVERYDAY)
    return HexRow(
        id=board_id(canonical(position.text)),
        game="hex",
        size=position.size,
        difficulty=None,
        board=position.text,
        to_move=turn.mover,
        free_tiles=position.owners.count(FREE),
        moves=len(traced.legal_moves(turn)),
        everyday_moves=len(everyday),
        longest_word=min(map(traced.word, everyday), key=lambda w: (-len(w), w), default=None),
    )


def everyday_wins(
    traced: TracedBoard, turn: Turn, win_in: int, letters: int, limit: int
) -> list[Move]:
    """First moves that win in everyday words of so many letters or more, if none wins sooner."""
    traced.reset_budget()
    if any(traced.wins(turn, within, limit=1) for within in range(1, win_in)):
        return []
    return traced.wins(turn, win_in, Rarity.EVERYDAY, limit, letters)


def only_answer(traced: TracedBoard, turn: Turn, win_in: int, letters: int = 1) -> Move | Rejection:
    """In a puzzle, one move alone wins in `win_in` words, and everyday words are enough."""
    answers = everyday_wins(traced, turn, win_in, letters, limit=2)  # the cheaper search
    if not answers:
        return Rejection.NO_FORCED_WIN
    if len(answers) > 1 or len(traced.wins(turn, win_in, limit=2)) > 1:
        return Rejection.SEVERAL_ANSWERS
    return answers[0]


@lru_cache(maxsize=16)
def puzzle_row(position: Position, lexicon: Lexicon, win_in: int) -> HexRow | Rejection:
    """Cached, because a puzzle that is found is next graded, and then solved or played."""
    traced = trace_board(position.size, position.letters, dictionary_of(lexicon))
    turn = Turn.of(position)
    answer = only_answer(traced, turn, win_in)
    if isinstance(answer, Rejection):
        return answer
    try:
        tree = solution_tree(traced, turn, win_in)
    except UnshownDefenceError:
        return Rejection.UNSHOWN_DEFENCE
    paths = list(line_of(tree))
    if len(paths) < 2 * win_in - 1:  # only an unshown word holds out for long enough
        return Rejection.UNSHOWN_DEFENCE
    line = ["".join(position.letters[tile] for tile in path) for path in paths]
    row, tempting = position_row(traced, turn), tempting_moves(traced, turn, answer)
    difficulty, effort = rating(paths[::2], tempting, row.everyday_moves)
    return replace(
        row,
        difficulty=difficulty,
        effort=effort,
        win_in=win_in,
        answer=line[0],
        line=line,
        tree=msgspec.json.encode(tree).decode(),
    )


def _graded_puzzle(traced: TracedBoard, position: Position, lexicon: Lexicon) -> HexRow:
    if position.mover is None:
        raise UnfitBoardError("A puzzle must say who moves: end it with :b or :r.")
    turn = Turn.of(position)
    if traced.status(turn) != "open":
        raise UnfitBoardError("It is not a puzzle: the game is already over.")
    win_in = next((n for n in WIN_INS if traced.wins(turn, n, limit=1)), None)
    if win_in is None:
        raise UnfitBoardError(f"It is not a puzzle: nothing forces a win in {WIN_INS[-1]} words.")
    found = puzzle_row(position, lexicon, win_in)
    if isinstance(found, Rejection):
        needs_rare = found is Rejection.NO_FORCED_WIN
        reason = "everyday words do not force the win" if needs_rare else found.value
        raise UnfitBoardError(f"It is not a win-in-{win_in} puzzle: {reason}.")
    return found


def _named(tiles: list[int], size: int) -> str:
    return ", ".join(tile_name(tile, size) for tile in tiles)
