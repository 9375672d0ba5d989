"""One board given to the kernels, and their answers brought back."""

from typing import NamedTuple

import msgspec
import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH, load
from puzzlemill.engine.letters import numbers_of
from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.engine.sieve.board import EASY, HARD, MEDIUM, Board
from puzzlemill.engine.sieve.recipe import Weights
from puzzlemill.engine.sieve.records import Measures
from puzzlemill.engine.sieve.solve.deduce import (
    BOTH_RULES,
    GAVE_UP,
    MAX_GUESSES,
    ONLY_WORD,
    count_solutions,
    finishes,
)
from puzzlemill.engine.sieve.solve.measures import MEASURE_COUNT, measure, measure_columns
from puzzlemill.engine.sieve.solve.readings import Grid, new_grid, read_grid
from puzzlemill.engine.sieve.solve.tables import SIDE, Longs, WordKinds, word_kinds
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

_BETWEEN_LEVELS, _NESTED = HARD + 1, HARD + 2
_NO_LEVEL = {
    _BETWEEN_LEVELS: (
        "Only-word lines finish it with everyday words, which is too easy for Medium, "
        "but not with the whole dictionary, which Easy requires."
    ),
    _NESTED: "Single what-ifs do not finish it: it needs one what-if inside another.",
}


class Level(NamedTuple):
    difficulty: str
    measures: Measures


class CompiledBoard:
    def __init__(self, board: Board, alphabet: Alphabet) -> None:
        self._grid, self._size = grid, size = new_grid(), board.size
        letters = numbers_of("".join(board.lines), alphabet).reshape(2, size, size)
        grid.letters.reshape(2, SIDE, SIDE)[:, :size, :size] = letters
        grid.clues.reshape(2, SIDE)[:, :size] = board.clues[:size], board.clues[size:]

    def solutions(self, lexicon: Lexicon) -> list[str]:
        """Up to two."""
        count = _count(word_kinds(lexicon), self._grid, self._size)
        if count == GAVE_UP:
            raise InputError(
                f"Gave up on this board after {MAX_GUESSES:,} guesses: "
                "its lines read in too many ways."
            )
        return [self._solution_text(number) for number in range(count)]

    def level(self, weights: Weights) -> Level | str:
        """The level, or why it has none, once `solutions` has found one of everyday words."""
        counts = np.zeros((1, MEASURE_COUNT), np.int64)
        level = _grade(self._grid, self._size, weights, counts[0])
        if level in _NO_LEVEL:
            return _NO_LEVEL[level]
        values = {name: column[0] for name, column in measure_columns(counts, self._size).items()}
        return Level(DIFFICULTIES[level], msgspec.convert(values, Measures))

    def _solution_text(self, number: int) -> str:
        rows = self._grid.solutions[WIDTH * number :][: self._size].tolist()
        return "/".join(f"{marks:016b}"[: -self._size - 1 : -1] for marks in rows)


@kernel(allocates=False)
def _count(kinds: WordKinds, grid: Grid, size: int) -> int:
    read_grid(kinds, grid, size)
    return count_solutions(grid, grid.dictionary, size)


@kernel(allocates=False)
def _grade(grid: Grid, size: int, weights: Weights, measures: Longs) -> int:
    """The level of a grid just counted, whose one solution is all everyday words."""
    if not measure(grid, size, load(grid.solutions, 0), weights, measures):
        return _NESTED
    if finishes(grid.dictionary, size, ONLY_WORD):
        return EASY
    if finishes(grid.everyday, size, ONLY_WORD):
        return _BETWEEN_LEVELS
    return MEDIUM if finishes(grid.everyday, size, BOTH_RULES) else HARD
