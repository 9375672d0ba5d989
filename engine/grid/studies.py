"""How the computer levels score on the banked boards."""

from collections.abc import Sequence

from puzzlemill.engine.batches import Columns
from puzzlemill.engine.grid.board import size_of
from puzzlemill.engine.grid.recipe import PLAYED_SIZES
from puzzlemill.engine.grid.scoring import total_points
from puzzlemill.engine.measurements import Study
from puzzlemill.engine.records import Column, Json
from puzzlemill.wordlists.lexicon import Lexicon

LONG_WORD = 6

COLUMNS = (
    Column("size", "int", "Tiles along a side"),
    Column("board", "text", "The board played"),
    Column("level", "text", "The computer's level"),
    Column("words", "int", "Words that it found"),
    Column("points", "int", "Their points, without the bonus for the longest word"),
    Column("rare_words", "int", "Words that it found which are not everyday"),
    Column("long_words", "int", f"Words of {LONG_WORD} letters or more that it found"),
    Column("long_words_on_board", "int", f"Words of {LONG_WORD} letters or more on the board"),
)


def computer_scores(
    lexicon: Lexicon, recipe: Json, seed: int, trials: range, boards: Sequence[str]
) -> Columns:
    """A row for each level on each board. Trial i is board i, so a short bank has fewer rows."""
    from puzzlemill.engine.grid.bots.players import computer_rounds
    from puzzlemill.engine.grid.solve.solver import contents_of

    rows = []
    for board in boards[trials.start : trials.stop]:
        words = contents_of(board, lexicon).words
        on_board = _count_long(words)
        for level, finds in computer_rounds(board, words, lexicon, recipe, seed).items():
            found = [word for _, word in finds]
            rare = sum(word not in lexicon.everyday_set for word in found)
            scores = len(found), total_points(found), rare, _count_long(found), on_board
            rows.append((size_of(board), board, level, *scores))
    return {column.name: [row[place] for row in rows] for place, column in enumerate(COLUMNS)}


def _count_long(words: Sequence[str]) -> int:
    return sum(len(word) >= LONG_WORD for word in words)


STUDIES = tuple(
    Study(f"grid-computer-{n}x{n}", COLUMNS, 2_000, 1_000, computer_scores, bank=f"grid-{n}x{n}")
    for n in PLAYED_SIZES
)
