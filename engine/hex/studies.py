"""Fresh self-play: the bots' ladder, and kept boards against random ones."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

from msgspec import Struct

from puzzlemill.engine.hex.board import COLOURS, Colour, Position, Result, opponent, read_position
from puzzlemill.engine.hex.recipe import LEVELS, Level, read_recipe
from puzzlemill.engine.measurements import Study
from puzzlemill.engine.order import RecipeTable
from puzzlemill.engine.records import about
from puzzlemill.wordlists.lexicon import Lexicon

if TYPE_CHECKING:
    from puzzlemill.engine.kernels.streams import Stream

LADDER_SIZE = 9
FRESH_GAMES = 100
"""For every board of both groups, so that noise adds the same to each group's absolute margin."""
RANDOM_PER_KEPT = 3

_Result = Annotated[Result, about("blue, red or draw")]
_Words = Annotated[int, about("The words played in the game")]


class LadderGame(Struct, frozen=True, kw_only=True):
    stronger: Annotated[Level, about("The higher level")]
    weaker: Annotated[Level, about("The level below it")]
    board: Annotated[str, about("A board with no dead tile, played once with each colour")]
    stronger_side: Annotated[Colour, about("blue or red")]
    result: _Result
    score: Annotated[float, about("The higher level's: 1 for a win and 0.5 for a draw")]
    words: _Words


class FreshGame(Struct, frozen=True, kw_only=True):
    size: Annotated[int, about("The board's side")]
    group: Annotated[str, about("kept, for a board of the bank, or random, for letters as dealt")]
    board: Annotated[str, about("The board")]
    game: Annotated[int, about("The game's number on that board, from 0")]
    result: _Result
    words: _Words


def run_ladder(lexicon: Lexicon, recipe: RecipeTable, seed: int, trials: range) -> list[LadderGame]:
    """A trial deals a board, where each level meets the one below with both colours."""
    from puzzlemill.engine.hex.bots.players import play_game
    from puzzlemill.engine.hex.generate.letters import deal
    from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
    from puzzlemill.engine.hex.solve.traced_board import OPENING

    settings, rows = read_recipe(recipe), []
    for trial in trials:
        stream = _stream(seed, "ladder", trial)
        traced = deal(LADDER_SIZE, settings, dictionary_of(lexicon), stream)
        if traced is None:
            continue
        board = traced.position(OPENING).text
        for weaker, stronger in pairwise(LEVELS):
            for side in COLOURS:
                bots = {side: settings.bots[stronger], opponent(side): settings.bots[weaker]}
                result, moves = play_game(traced, bots, stream)
                rows.append(
                    LadderGame(
                        stronger=stronger,
                        weaker=weaker,
                        board=board,
                        stronger_side=side,
                        result=result,
                        score=0.5 if result == "draw" else float(result == side),
                        words=len(moves),
                    )
                )
    return rows


def run_fresh(
    lexicon: Lexicon, recipe: RecipeTable, seed: int, trials: range, kept: Sequence[str]
) -> list[FreshGame]:
    """A trial is one board's games. Each kept board is followed by some random ones."""
    from puzzlemill.engine.hex.bots.players import play_game
    from puzzlemill.engine.hex.generate.letters import draw_letters
    from puzzlemill.engine.hex.solve.compiled.tracing import dictionary_of
    from puzzlemill.engine.hex.solve.traced_board import trace_board

    settings, rows = read_recipe(recipe), []
    bots = dict.fromkeys(COLOURS, settings.bots.hard)
    for trial in trials:
        number, is_random = divmod(trial, 1 + RANDOM_PER_KEPT)
        if number >= len(kept):
            break
        position = read_position(kept[number])
        size = position.size
        stream = _stream(seed, f"fresh {size}", trial)
        if is_random:
            position = Position.opening(size, draw_letters(size * size, settings.bag, stream))
        traced = trace_board(size, position.letters, dictionary_of(lexicon))
        group = "random" if is_random else "kept"
        for game in range(FRESH_GAMES):
            result, moves = play_game(traced, bots, stream)
            rows.append(
                FreshGame(
                    size=size,
                    group=group,
                    board=position.text,
                    game=game,
                    result=result,
                    words=len(moves),
                )
            )
    return rows


def _stream(seed: int, study: str, trial: int) -> "Stream":
    from puzzlemill.engine.kernels.streams import new_stream, start_stream, stream_key

    stream = new_stream()
    start_stream(stream, stream_key(seed, "hex study", study), trial)
    return stream


STUDIES = (
    Study("hex-ladder", LadderGame, trials=100, batch_size=50, run=run_ladder),
    Study("hex-fresh-9x9", FreshGame, 12 * (1 + RANDOM_PER_KEPT), 4, run_fresh, "hex-9x9"),
    Study("hex-fresh-11x11", FreshGame, 4 * (1 + RANDOM_PER_KEPT), 2, run_fresh, "hex-11x11"),
)
