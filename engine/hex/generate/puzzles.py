"""Looking for a puzzle among the positions of games between two bots."""

from collections.abc import Iterator
from itertools import accumulate

from puzzlemill.engine.hex.board import COLOURS
from puzzlemill.engine.hex.bots.players import play_game
from puzzlemill.engine.hex.generate.letters import draw_letters
from puzzlemill.engine.hex.generate.orders import Target
from puzzlemill.engine.hex.recipe import Recipe
from puzzlemill.engine.hex.records import HexRow, Rejection
from puzzlemill.engine.hex.solve.compiled.tracing import Dictionary, dictionary_of, trace_words
from puzzlemill.engine.hex.solve.effort import tempting_moves
from puzzlemill.engine.hex.solve.grade import everyday_wins, only_answer, puzzle_row
from puzzlemill.engine.hex.solve.traced_board import OPENING, TracedBoard, Turn
from puzzlemill.engine.kernels.streams import Stream, random_below
from puzzlemill.wordlists.lexicon import Lexicon

_NEAREST_LAST = (
    Rejection.NO_FORCED_WIN,
    Rejection.SEVERAL_ANSWERS,
    Rejection.SHORT_ANSWER,
    Rejection.GIVE_AWAY,
    Rejection.UNSHOWN_DEFENCE,
)
"""A deal is counted under the reason of the position that came nearest to being a puzzle."""
_FEWEST_LETTERS, _FEWEST_TEMPTING = 4, 5
"""A win in 1 with a shorter answer, or with fewer tempting moves, is a give-away."""
_GAMES, _REDRAWS = 4, 24
"""Wins without short words are scarce. A search for them plays several games on each deal, and
redraws tiles to rid a position of its rival answers."""


def puzzle_from_games(
    traced: TracedBoard, win_in: int, target: Target, lexicon: Lexicon, stream: Stream
) -> HexRow | Rejection:
    """The first puzzle in a board's games, or how near they came to holding one."""
    nearest, is_scarce = Rejection.NO_FORCED_WIN, target.min_letters > 1
    for turn in _positions(traced, target.recipe, _GAMES if is_scarce else 1, stream):
        board, rejection = traced, _rejection(traced, turn, win_in, target)
        if rejection is Rejection.SEVERAL_ANSWERS and is_scarce:
            board = _without_rivals(traced, turn, win_in, target, dictionary_of(lexicon), stream)
            rejection = _rejection(board, turn, win_in, target)
        found = rejection or puzzle_row(board.position(turn), lexicon, win_in)
        if isinstance(found, HexRow):
            return found
        nearest = max(nearest, found, key=_NEAREST_LAST.index)
    return nearest


def _positions(traced: TracedBoard, recipe: Recipe, games: int, stream: Stream) -> Iterator[Turn]:
    """The positions of some games at which a puzzle may start."""
    bots = dict.fromkeys(COLOURS, recipe.bots[recipe.puzzles.bot])
    for _ in range(games):
        turns = accumulate(play_game(traced, bots, stream).moves, traced.after, initial=OPENING)
        yield from list(turns)[recipe.puzzles.from_word : -1]


def _without_rivals(
    traced: TracedBoard,
    turn: Turn,
    win_in: int,
    target: Target,
    dictionary: Dictionary,
    stream: Stream,
) -> TracedBoard:
    """Redraw a tile that one of two answers needs, and keep the change if a win is left."""
    answers = traced.wins(turn, win_in, limit=2)
    for _ in range(_REDRAWS):
        if len(answers) < 2:
            break
        tiles = sorted(set(traced.path(answers[0])) ^ set(traced.path(answers[1])))
        tile, letters = tiles[random_below(stream, len(tiles))], traced.letters
        letters = letters[:tile] + draw_letters(1, target.recipe.bag, stream) + letters[tile + 1 :]
        traces = trace_words(traced.size, letters, dictionary)
        if traces.dead_tiles() or traces.forbidden_tiles():
            continue
        redrawn = TracedBoard(traced.size, letters, dictionary, traces)
        if everyday_wins(redrawn, turn, win_in, target.min_letters, limit=1):
            traced, answers = redrawn, redrawn.wins(turn, win_in, limit=2)
    return traced


def _rejection(traced: TracedBoard, turn: Turn, win_in: int, target: Target) -> Rejection | None:
    """The tests that can be made before the solution tree, which costs as much as twenty games."""
    answer = only_answer(traced, turn, win_in, target.min_letters)
    if isinstance(answer, Rejection):
        return answer
    letters = len(traced.word(answer))
    if letters < target.recipe.puzzles.min_letters:
        return Rejection.SHORT_ANSWER
    if win_in == 1 and (
        letters < _FEWEST_LETTERS or tempting_moves(traced, turn, answer) < _FEWEST_TEMPTING
    ):
        return Rejection.GIVE_AWAY
    return None
