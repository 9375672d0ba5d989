"""Every way to trace a word over a board's letters."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.solve.compiled.tiles import STRIDE, only
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import count_bits
from puzzlemill.engine.kernels.trie import FIRST_CHILD_SHIFT, WORD_BIT, build_trie
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

MAX_TRACES = 100_000
MAX_STEPS = 100_000_000
_USUAL_TRACES = 4_096
_OFF_BOARD = -1


class TooRichError(InputError):
    """A board that would take too long. No answer is given, rather than a guess."""


class Rarity(IntEnum):
    """A vocabulary is all the words up to one rarity."""

    EVERYDAY = 0
    SHOWN = 1
    UNSHOWN = 2
    FORBIDDEN = 3


class Dictionary(NamedTuple):
    """A lexicon's words followed by its forbidden ones, and the trie of them all."""

    words: tuple[str, ...]
    rarity: NDArray[np.int8]
    nodes: NDArray[np.int64]
    word_at: NDArray[np.int32]


class Traces(NamedTuple):
    """For each trace: its word's number, the two halves of its tile set, and its path, padded."""

    word: NDArray[np.int64]
    low: NDArray[np.int64]
    high: NDArray[np.int64]
    path: NDArray[np.uint8]
    through: NDArray[np.int64]
    """For each rarity and each tile, how many traces use it."""

    def dead_tiles(self) -> list[int]:
        """The tiles that are in no word."""
        return list(np.flatnonzero(~self.through[: Rarity.FORBIDDEN].any(axis=0)).tolist())

    def forbidden_tiles(self) -> list[int]:
        return list(np.flatnonzero(self.through[Rarity.FORBIDDEN]).tolist())


@lru_cache(maxsize=4)
def dictionary_of(lexicon: Lexicon) -> Dictionary:
    words = lexicon.words + lexicon.forbidden
    everyday, unshown = lexicon.everyday_set, lexicon.unshown_set
    rarity = np.full(len(words), Rarity.SHOWN, np.int8)
    rarity[[i for i, word in enumerate(lexicon.words) if word in everyday]] = Rarity.EVERYDAY
    rarity[[i for i, word in enumerate(lexicon.words) if word in unshown]] = Rarity.UNSHOWN
    rarity[len(lexicon.words) :] = Rarity.FORBIDDEN
    trie = build_trie(words)
    return Dictionary(words, rarity, trie.nodes.view(np.int64), trie.word_at)


def trace_words(size: int, letters: str, dictionary: Dictionary) -> Traces:
    codes = np.frombuffer(letters.encode(), np.uint8).astype(np.int64) - ord("a")
    for room in (_USUAL_TRACES, MAX_TRACES):
        word, low, high = np.empty((3, room), np.int64)
        path = np.empty((room, len(letters)), np.uint8)
        through = np.zeros((len(Rarity), len(letters)), np.int64)
        count = _trace(
            codes,
            *_geometry(size),
            dictionary.nodes,
            dictionary.word_at,
            dictionary.rarity,
            Traces(word, low, high, path, through),
            np.empty((3, len(letters) + 1), np.int64),
        )
        if count >= 0:
            return Traces(word[:count], low[:count], high[:count], path[:count], through)
    raise TooRichError(
        f"This board is past the limit of {MAX_TRACES:,} ways to trace a word, or "
        f"{MAX_STEPS:,} steps to find them. Use more varied letters or a smaller word list."
    )


@cache
def _geometry(size: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each tile's bit, and its neighbours up to an `_OFF_BOARD`. A last row neighbours them all."""
    count = size * size
    neighbours = np.full((count + 1, count + 1), _OFF_BOARD, np.int64)
    for tile in range(count):
        r, c = divmod(tile, size)
        around = (r - 1, c), (r - 1, c + 1), (r, c - 1), (r, c + 1), (r + 1, c - 1), (r + 1, c)
        inside = [row * size + col for row, col in around if 0 <= row < size and 0 <= col < size]
        neighbours[tile, : len(inside)] = inside
    neighbours[count, :count] = range(count)
    rows, columns = np.divmod(np.arange(count, dtype=np.int64), size)
    return rows * STRIDE + columns, neighbours


@kernel(allocates=False)
def _trace(
    letters: NDArray[np.int64],
    bit_of: NDArray[np.int64],
    neighbours: NDArray[np.int64],
    nodes: NDArray[np.int64],
    word_at: NDArray[np.int32],
    rarity: NDArray[np.int8],
    found: Traces,
    stack: NDArray[np.int64],
) -> int:
    """Walk board and trie together. Returns the number of traces, or -1 if past a limit.

    At each depth the stack holds the tile, its trie node and the next neighbour to try.
    """
    depth, count, low, high = 0, 0, 0, 0
    stack[0, 0], stack[1, 0], stack[2, 0] = len(letters), nodes[0], 0
    for _ in range(MAX_STEPS):
        here, node = stack[0, depth], stack[1, depth]
        tile = neighbours[here, stack[2, depth]]
        if tile == _OFF_BOARD:
            if depth == 0:
                return count
            left = only(bit_of[here])
            depth, low, high = depth - 1, low ^ left[0], high ^ left[1]
            continue
        stack[2, depth] += 1
        letter_bit, entered = 1 << letters[tile], only(bit_of[tile])
        if not node & letter_bit or low & entered[0] | high & entered[1]:
            continue
        child = (node >> FIRST_CHILD_SHIFT) + count_bits(node & (letter_bit - 1))
        depth, low, high = depth + 1, low | entered[0], high | entered[1]
        stack[0, depth], stack[1, depth], stack[2, depth] = tile, nodes[child], 0
        if nodes[child] >> WORD_BIT & 1:
            if count == len(found.word):
                break
            found.word[count], found.low[count], found.high[count] = word_at[child], low, high
            for step in range(depth):
                found.path[count, step] = stack[0, step + 1]
                found.through[rarity[word_at[child]], stack[0, step + 1]] += 1
            count += 1
    return -1
