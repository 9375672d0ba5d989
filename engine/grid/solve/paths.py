"""Where words lie on a board of any shape, in plain Python.

A *walk* is a path that may use a tile twice. All the walks that spell some letters can be followed
at once, as a mask with a bit for each cell. They rule out nearly every word and every wrong turn,
so that the search for a true path has little left to try.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from puzzlemill.engine.grid.records import Path
from puzzlemill.engine.grid.rectangles import Rectangle
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError

MAX_STEPS = 1_000_000
"""The most wrong turns on one board."""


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
        self._board = board
        rows, self._width, self._cells = Rectangle.of(board, alphabet)
        self._all = (1 << len(self._cells)) - 1
        first_column = sum(1 << row * self._width for row in range(rows))
        self._has_left = self._all & ~first_column
        self._has_right = self._has_left >> 1
        self._showing: dict[str, int] = defaultdict(int)
        for cell, letters in enumerate(self._cells):
            if letters:
                self._showing[letters] |= 1 << cell
        self._tile_lengths = sorted(set(map(len, self._showing)))
        self._copies = Counter("".join(self._cells))
        self._steps_left = MAX_STEPS

    def found_among(self, words: Sequence[str]) -> list[str]:
        """Those of some sorted words that have a path."""
        return sorted(word for word in self._walked(words) if self.find(word))

    def find(self, word: str) -> Path | None:
        """The first path, in reading order, that spells the word."""
        if not word or any(word.count(letter) > self._copies[letter] for letter in set(word)):
            return None
        return next(self._paths(self._ahead(word), 0, self._all, 0), None)

    def unused_by(self, words: Sequence[str]) -> list[int]:
        """The tiles that are on no path of any of the words."""
        unused = sum(self._showing.values())
        for word in words:
            if not unused:
                break
            ahead = self._ahead(word)
            for cell in _cells_in(unused & self._on_walks(ahead)):
                if unused >> cell & 1 and (path := self._path_through(cell, ahead)):
                    unused &= ~sum(1 << step for step in path)
        return list(_cells_in(unused))

    def _walked(self, words: Sequence[str]) -> Iterator[str]:
        """The words that some walk spells. Each prefix is extended once, shortest first."""
        ends: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int), {0: {"": 0}})
        while ends:
            for prefix, last in ends.pop(min(ends)).items():
                start = bisect_left(words, prefix)
                if prefix and words[start] == prefix:
                    yield prefix
                around = self._around(last) if prefix else self._all
                for letters, cells in self._showing.items():
                    if cells & around:
                        longer = prefix + letters
                        at = bisect_left(words, longer, start)
                        if at < len(words) and words[at].startswith(longer):
                            ends[len(longer)][longer] |= cells & around

    def _ahead(self, word: str) -> list[int]:
        """For each letter, the cells where a walk can start that spells the word from there on."""
        ahead = [0] * len(word)
        for at in reversed(range(len(word))):
            for end in (at + length for length in self._tile_lengths):
                if end <= len(word) and (cells := self._showing.get(word[at:end])):
                    ahead[at] |= cells if end == len(word) else cells & self._around(ahead[end])
        return ahead

    def _on_walks(self, ahead: list[int]) -> int:
        """The cells that some walk of the whole word takes in."""
        reached, taken = defaultdict(int, {0: self._all}), 0
        for at, cells in enumerate(ahead):
            taken |= cells & reached[at]
            for letters, showing in self._showing.items():
                if here := cells & reached[at] & showing:
                    reached[at + len(letters)] |= self._around(here)
        return taken

    def _path_through(self, cell: int, ahead: list[int]) -> Path | None:
        """Starts are tried outwards from the cell, as far as the word could reach."""
        tried, near = 0, 1 << cell
        for _ in ahead:
            for path in self._paths(ahead, 0, near & ~tried, 0):
                if cell in path:
                    return path
                self._take_wrong_turn()
            tried, near = near, self._around(near)
        return None

    def _paths(self, ahead: list[int], at: int, open_cells: int, used: int) -> Iterator[Path]:
        if at == len(ahead):
            yield []
            return
        for cell in _cells_in(ahead[at] & open_cells & ~used):
            after, bit = at + len(self._cells[cell]), 1 << cell
            for rest in self._paths(ahead, after, self._around(bit), used | bit):
                yield [cell, *rest]
            self._take_wrong_turn()

    def _around(self, cells: int) -> int:
        """The cells, and all that touch them."""
        row = cells | (cells & self._has_left) >> 1 | (cells & self._has_right) << 1
        return (row | row >> self._width | row << self._width) & self._all

    def _take_wrong_turn(self) -> None:
        self._steps_left -= 1
        if self._steps_left < 0:
            raise TooManyPathsError(self._board)


def find_path(board: str, word: str, alphabet: Alphabet = ENGLISH) -> Path | None:
    return PathFinder(board, alphabet).find(word)


def _cells_in(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1
