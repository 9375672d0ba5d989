"""Fresh self-play: the bots' ladder, and kept boards against random ones."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from puzzlemill.engine.batches import Columns
from puzzlemill.engine.hex.board import COLOURS, opponent
from puzzlemill.engine.hex.recipe import LEVELS, read_recipe
from puzzlemill.engine.measurements import Study
from puzzlemill.engine.records import Column, Json

if TYPE_CHECKING:
    from puzzlemill.engine.kernels.streams import Stream
    from puzzlemill.wordlists.lexicon import Lexicon

LADDER_SIZE = 9
FRESH_GAMES = 100
"""For every board of both groups, so that noise adds the same to each group's absolute margin."""
RANDOM_PER_KEPT = 3

_RESULT = Column("result", "text", "blue, red or draw")
_WORDS = Column("words", "int", "The words played in the game")
_LADDER_COLUMNS = (
    Column("stronger", "text", "The higher level"),
    Column("weaker", "text", "The level below it"),
    Column("board", "text", "A board with no dead tile, played once with each colour"),
    Column("stronger_side", "text", "blue or red"),
    _RESULT,
    Column("score", "float", "The higher level's: 1 for a win and 0.5 for a draw"),
    _WORDS,
)
_FRESH_COLUMNS = (
    Column("size", "int", "The board's side"),
    Column("group", "text", "kept, for a board of the bank, or random, for letters as dealt"),
    Column("board", "text", "The board"),
    Column("game", "int", "The game's number on that board, from 0"),
    _RESULT,
    _WORDS,
)


def run_ladder(lexicon: Lexicon, recipe: Json, seed: int, trials: range) -> Columns:
    """A trial deals a board, where each level meets the one below with both colours."""
    from puzzlemill.engine.hex.bots.players import play_game
    from puzzlemill.engine.hex.generate.letters import deal
    from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
    from puzzlemill.engine.hex.solve.traced_board import OPENING

    settings, rows = read_recipe(recipe), []
    for trial in trials:
        stream = _stream(seed, "ladder", trial)
        traced = deal(LADDER_SIZE, settings.deal, dictionary_of(lexicon), stream)
        if traced is None:
            continue
        board = traced.position(OPENING).text
        for weaker, stronger in pairwise(LEVELS):
            for side in COLOURS:
                bots = {side: settings.bots[stronger], opponent(side): settings.bots[weaker]}
                result, moves = play_game(traced, bots, stream)
                score = 0.5 if result == "draw" else float(result == side)
                rows.append((stronger, weaker, board, side, result, score, len(moves)))
    return _by_column(_LADDER_COLUMNS, rows)


def run_fresh(
    lexicon: Lexicon, recipe: Json, seed: int, trials: range, kept: Sequence[str]
) -> Columns:
    """A trial is one board's games. Each kept board is followed by some random ones."""
    from puzzlemill.engine.hex.board import Position, read_position
    from puzzlemill.engine.hex.bots.players import play_game
    from puzzlemill.engine.hex.generate.letters import draw_letters, lay_out
    from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of

    settings, rows = read_recipe(recipe), []
    bots = dict.fromkeys(COLOURS, settings.bots["hard"])
    for trial in trials:
        number, is_random = divmod(trial, 1 + RANDOM_PER_KEPT)
        if number >= len(kept):
            break
        position = read_position(kept[number])
        size = position.size
        stream = _stream(seed, f"fresh {size}", trial)
        if is_random:
            position = Position.opening(size, draw_letters(size * size, settings.deal.bag, stream))
        traced = lay_out(size, position.letters, dictionary_of(lexicon))
        group = "random" if is_random else "kept"
        for game in range(FRESH_GAMES):
            result, moves = play_game(traced, bots, stream)
            rows.append((size, group, position.text, game, result, len(moves)))
    return _by_column(_FRESH_COLUMNS, rows)


def _stream(seed: int, study: str, trial: int) -> Stream:
    from puzzlemill.engine.kernels.streams import new_stream, start_stream, stream_key

    stream = new_stream()
    start_stream(stream, stream_key(seed, "hex study", study), trial)
    return stream


def _by_column(columns: Sequence[Column], rows: Sequence[Sequence[object]]) -> Columns:
    return {column.name: [row[n] for row in rows] for n, column in enumerate(columns)}


STUDIES = (
    Study("hex-ladder", _LADDER_COLUMNS, trials=100, batch_size=50, run=run_ladder),
    Study("hex-fresh-9x9", _FRESH_COLUMNS, 12 * (1 + RANDOM_PER_KEPT), 4, run_fresh, "hex-9x9"),
    Study("hex-fresh-11x11", _FRESH_COLUMNS, 4 * (1 + RANDOM_PER_KEPT), 2, run_fresh, "hex-11x11"),
)
