"""Bank rows: searching for them, and measuring one for a board from anywhere."""

import numpy as np

from puzzlemill.engine.batches import Batch, Meter
from puzzlemill.engine.errors import UnfitBoardError
from puzzlemill.engine.hex.board import FREE, MIN_SIZE, Position, tile_name
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.generate.fairness import fair_record, has_quick_win
from puzzlemill.engine.hex.generate.letters import dead_tiles, deal, forbidden_tiles, lay_out
from puzzlemill.engine.hex.generate.orders import WIN_INS, Target
from puzzlemill.engine.hex.generate.puzzles import puzzle_at, puzzle_from_game
from puzzlemill.engine.hex.recipe import Recipe
from puzzlemill.engine.hex.records import COLUMNS, REJECTIONS, Rejection
from puzzlemill.engine.hex.solve.compiled.tracing import (
    Dictionary,
    Rarity,
    TooRichError,
    dictionary_of,
    trace_words,
)
from puzzlemill.engine.hex.solve.traced_board import OPENING, TracedBoard, Turn
from puzzlemill.engine.kernels.streams import Stream, new_stream, start_stream, stream_key
from puzzlemill.engine.records import Row
from puzzlemill.wordlists.lexicon import Lexicon


def search(target: Target, lexicon: Lexicon, seed: int, candidates: range, meter: Meter) -> Batch:
    """A candidate deals boards until one gives a row, or its attempts run out."""
    if not candidates:
        _compile(target.recipe)
    key, stream = stream_key(seed, "hex", target.size, target.win_in), new_stream()
    rejections = np.zeros((len(candidates), len(REJECTIONS)), np.int64)
    rows = []
    for counts, candidate in zip(rejections, candidates, strict=True):
        start_stream(stream, key, candidate)
        for attempt in range(1, target.attempts + 1):
            found = _attempt(target, dictionary_of(lexicon), stream)
            if meter is not None:
                meter[0] += 1
            if not isinstance(found, Rejection):
                rows.append(found | {"candidate": candidate, "attempts": attempt})
                break
            counts[list(REJECTIONS).index(found)] += 1
            if found is Rejection.TOO_RICH:  # it has had all the time that a candidate may take
                break
    names = ["board", "difficulty", "candidate", "attempts", *(column.name for column in COLUMNS)]
    return Batch({name: [row[name] for row in rows] for name in names}, rejections)


def measure(position: Position, lexicon: Lexicon) -> Row:
    """An opening is held to the exact tests alone, and gets no record."""
    size, dictionary = position.size, dictionary_of(lexicon)
    traces = trace_words(size, position.letters, dictionary)
    if tiles := forbidden_tiles(traces):
        raise UnfitBoardError(f"A forbidden word can be traced on {_named(tiles, size)}.")
    traced = TracedBoard(size, position.letters, dictionary, traces)
    if not position.is_opening:
        return _row(traced, Turn.of(position), _typed_puzzle(traced, position))
    if tiles := dead_tiles(traces):
        raise UnfitBoardError(f"No word can be traced through {_named(tiles, size)}.")
    if has_quick_win(traced):
        raise UnfitBoardError(f"It is not fair: {REJECTIONS[Rejection.QUICK_WIN]}.")
    if traced.status(OPENING) == "draw":
        raise UnfitBoardError("It is drawn before the first move: neither side can connect.")
    return _row(traced, OPENING, {})


def _attempt(target: Target, dictionary: Dictionary, stream: Stream) -> Row | Rejection:
    recipe = target.recipe
    rules = recipe.deal._replace(thin=0) if target.win_in else recipe.deal  # draws spoil no puzzle
    try:
        traced = deal(target.size, rules, dictionary, stream)
        if traced is None:
            return Rejection.DEAD_TILES
        if target.win_in is None:
            record = fair_record(traced, recipe, stream)
            return record if isinstance(record, Rejection) else _row(traced, OPENING, record)
        mined = puzzle_from_game(traced, target.win_in, recipe, stream)
        return mined if isinstance(mined, Rejection) else _row(traced, *mined)
    except TooRichError:
        return Rejection.TOO_RICH


def _typed_puzzle(traced: TracedBoard, position: Position) -> Row:
    if position.mover is None:
        raise UnfitBoardError("A puzzle must say who moves: end it with :b or :r.")
    turn = Turn.of(position)
    if traced.status(turn) != "open":
        raise UnfitBoardError("It is not a puzzle: the game is already over.")
    win_in = next((n for n in (1, *WIN_INS) if traced.wins(turn, n, limit=1)), None)
    if win_in is None:
        raise UnfitBoardError(f"It is not a puzzle: nothing forces a win in {WIN_INS[-1]} words.")
    if win_in not in WIN_INS:
        raise UnfitBoardError("It is not a puzzle: one word wins at once.")
    found = puzzle_at(traced, turn, win_in)
    if isinstance(found, Rejection):
        needs_rare = found is Rejection.NO_FORCED_WIN
        reason = "everyday words do not force the win" if needs_rare else REJECTIONS[found]
        raise UnfitBoardError(f"It is not a win-in-{win_in} puzzle: {reason}.")
    return found


def _row(traced: TracedBoard, turn: Turn, found: Row) -> Row:
    position = traced.position(turn)
    return {
        **dict.fromkeys(["difficulty", *(column.name for column in COLUMNS)]),
        "board": position.text,
        "to_move": turn.mover,
        "free_tiles": position.owners.count(FREE),
        "moves": len(traced.legal_moves(turn)),
        "everyday_moves": len(everyday := traced.legal_moves(turn, Rarity.EVERYDAY)),
        "longest_word": min(map(traced.word, everyday), key=lambda w: (-len(w), w), default=None),
        **found,
    }


def _named(tiles: list[int], size: int) -> str:
    return ", ".join(tile_name(tile, size) for tile in tiles)


def _compile(recipe: Recipe) -> None:
    """One small game calls every kernel."""
    traced = lay_out(MIN_SIZE, "a" * MIN_SIZE**2, dictionary_of(Lexicon.of(["a"], ["a"])))
    stream = new_stream()
    start_stream(stream, stream_key(0), 0)
    play_game(traced, {"blue": recipe.bots["easy"], "red": recipe.bots["easy"]}, stream)
