"""Where one word lies on a board, in plain Python."""

from collections import Counter
from collections.abc import Iterator

from puzzlemill.engine.grid.board import neighbours, size_of, tile_spelling, tiles_of
from puzzlemill.engine.grid.records import Path
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError

MAX_STEPS = 1_000_000


class TooManyPathsError(InputError):
    def __init__(self, board: str) -> None:
        super().__init__(
            f"The board {board} has too many paths that spell the same letters to search them all "
            "with this word list. Use fewer repeated letters, or a shorter list."
        )


class PathFinder:
    """Looks for words one at a time, within one allowance of steps for them all.

    It stops at a word's first path, so it copes with a board of one letter, where there are
    billions of paths but the first that it tries will do.
    """

    def __init__(self, board: str, alphabet: Alphabet = ENGLISH) -> None:
        self._board, self._tiles, self._alphabet = board, tiles_of(board), alphabet
        self._touching = neighbours(size_of(board))
        self._copies = Counter(self._tiles)
        self._letters = frozenset(self._tiles)
        self._steps_left = MAX_STEPS

    def find(self, word: str, through: int | None = None) -> Path | None:
        """A path that spells the word, and that takes in the cell `through` if one is given."""
        spelling = tile_spelling(word, self._alphabet)
        if not spelling or not self._letters.issuperset(spelling):
            return None
        if through is not None and self._tiles[through] not in spelling:
            return None
        if any(spelling.count(tile) > self._copies[tile] for tile in set(spelling)):
            return None
        for start in range(len(self._tiles)) if through is None else self._nearest_first(through):
            if self._tiles[start] == spelling[0]:
                for path in self._extend([start], spelling):
                    if through is None or through in path:
                        return path
        return None

    def _nearest_first(self, cell: int) -> list[int]:
        return list(dict.fromkeys([cell, *self._touching[cell], *range(len(self._tiles))]))

    def _extend(self, path: Path, spelling: str) -> Iterator[Path]:
        self._steps_left -= 1
        if self._steps_left < 0:
            raise TooManyPathsError(self._board)
        if len(path) == len(spelling):
            yield path
            return
        tile = spelling[len(path)]
        for cell in self._touching[path[-1]]:
            if self._tiles[cell] == tile and cell not in path:
                yield from self._extend([*path, cell], spelling)


def find_path(board: str, word: str, alphabet: Alphabet = ENGLISH) -> Path | None:
    return PathFinder(board, alphabet).find(word)
