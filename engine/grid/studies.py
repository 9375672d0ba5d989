"""How the computer levels score on the banked boards."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from puzzlemill.engine.grid.board import size_of
from puzzlemill.engine.grid.recipe import PLAYED_SIZES, read_recipe
from puzzlemill.engine.grid.scoring import total_points
from puzzlemill.engine.measurements import Study
from puzzlemill.engine.order import RecipeTable
from puzzlemill.engine.records import about
from puzzlemill.wordlists.lexicon import Lexicon

LONG_WORD = 6


class ComputerScore(Struct, frozen=True, kw_only=True):
    size: Annotated[int, about("Tiles along a side")]
    board: Annotated[str, about("The board played")]
    level: Annotated[str, about("The computer's level")]
    words: Annotated[int, about("Words that it found")]
    points: Annotated[int, about("Their points, without the bonus for the longest word")]
    rare_words: Annotated[int, about("Words that it found which are not everyday")]
    long_words: Annotated[int, about(f"Words of {LONG_WORD} letters or more that it found")]
    long_words_on_board: Annotated[int, about(f"Words of {LONG_WORD} letters or more on the board")]


def computer_scores(
    lexicon: Lexicon, recipe: RecipeTable, seed: int, trials: range, boards: Sequence[str]
) -> list[ComputerScore]:
    """A row for each level on each board. Trial i is board i, so a short bank has fewer rows."""
    from puzzlemill.engine.grid.bots.players import computer_rounds
    from puzzlemill.engine.grid.solve.solver import words_on

    rows, settings = [], read_recipe(recipe)
    for board in boards[trials.start : trials.stop]:
        words = words_on(board, lexicon)
        long_words_on_board = _count_long(words)
        for level, finds in computer_rounds(board, words, lexicon, settings, seed).items():
            found = [word for _, word in finds]
            score = ComputerScore(
                size=size_of(board),
                board=board,
                level=level,
                words=len(found),
                points=total_points(found),
                rare_words=sum(word not in lexicon.everyday_set for word in found),
                long_words=_count_long(found),
                long_words_on_board=long_words_on_board,
            )
            rows.append(score)
    return rows


def _count_long(words: Sequence[str]) -> int:
    return sum(len(word) >= LONG_WORD for word in words)


STUDIES = tuple(
    Study(f"grid-computer-{n}x{n}", ComputerScore, 2_000, 1_000, computer_scores, f"grid-{n}x{n}")
    for n in PLAYED_SIZES
)
