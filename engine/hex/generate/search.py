"""The search for rows: fair opening boards, or puzzles."""

import numpy as np
from msgspec.structs import replace

from puzzlemill.engine.batches import Batch, Meter
from puzzlemill.engine.hex.board import COLOURS, MIN_SIZE
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.generate.fairness import fair_opening
from puzzlemill.engine.hex.generate.letters import deal, draw_letters
from puzzlemill.engine.hex.generate.orders import Target, read_order
from puzzlemill.engine.hex.generate.puzzles import puzzle_from_games
from puzzlemill.engine.hex.recipe import Recipe
from puzzlemill.engine.hex.records import HexRow, Rejection
from puzzlemill.engine.hex.solve.compiled.tracing import TooRichError, dictionary_of
from puzzlemill.engine.hex.solve.traced_board import trace_board
from puzzlemill.engine.kernels.streams import Stream, new_stream, start_stream, stream_key
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import as_columns
from puzzlemill.wordlists.lexicon import Lexicon


def search(order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter) -> Batch:
    """A candidate deals boards until one gives a row, or its attempts run out."""
    target = read_order(order)
    if not candidates:
        _compile(target.recipe)
    key, stream = stream_key(seed, "hex", target.size, target.win_in), new_stream()
    rejections = np.zeros((len(candidates), len(Rejection)), np.int64)
    rows = []
    for counts, candidate in zip(rejections, candidates, strict=True):
        start_stream(stream, key, candidate)
        for attempt in range(1, target.attempts + 1):
            found = _attempt(target, lexicon, stream)
            if meter is not None:
                meter[0] += 1
            if isinstance(found, HexRow):
                rows.append(replace(found, candidate=candidate, attempts=attempt))
                break
            counts[list(Rejection).index(found)] += 1
            if found is Rejection.TOO_RICH:  # it has had all the time that a candidate may take
                break
    return Batch(as_columns(HexRow, rows), rejections)


def _attempt(target: Target, lexicon: Lexicon, stream: Stream) -> HexRow | Rejection:
    size, win_in, _, recipe = target
    try:
        # Thin tiles lead to draws, which spoil no puzzle.
        traced = deal(size, recipe, dictionary_of(lexicon), stream, keep_thin=win_in is not None)
        if traced is None:
            return Rejection.DEAD_TILES
        if win_in is None:
            return fair_opening(traced, recipe, stream)
        return puzzle_from_games(traced, win_in, target, lexicon, stream)
    except TooRichError:
        return Rejection.TOO_RICH


def _compile(recipe: Recipe) -> None:
    """One small game calls every kernel."""
    stream = new_stream()
    start_stream(stream, stream_key(0), 0)
    letters = draw_letters(MIN_SIZE**2, "a", stream)
    traced = trace_board(MIN_SIZE, letters, dictionary_of(Lexicon.of(["a"], ["a"])))
    play_game(traced, dict.fromkeys(COLOURS, recipe.bots.easy), stream)
