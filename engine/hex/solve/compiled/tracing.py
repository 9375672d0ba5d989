"""Every way to trace a word over a board's letters."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.board import neighbours
from puzzlemill.engine.hex.solve.compiled.tiles import halves, tile_bit
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import as_int, count_bits
from puzzlemill.engine.kernels.trie import FIRST_CHILD_SHIFT, WORD_BIT, build_trie
from puzzlemill.engine.letters import END, numbers_of, word_numbers
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon

MAX_TRACES = 100_000
MAX_PREFIXES = 2_000_000
_USUAL_TRACES, _USUAL_PREFIXES = 4_096, 2_048
_NEIGHBOURS = 6
_LETTER_BITS = np.append(1 << np.arange(END), 0)

# A row of the queue is a path that begins some word: its last tile, with the row that it extends
# above the low byte; its trie node; and its tiles. A last column lists the rows that end a word.
_STEP, _NODE, _LOW, _HIGH, _ENDING = _FIELDS = range(5)
_at = np.uint64
"""As an index, it spares a kernel the test for a negative one."""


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
    alphabet: Alphabet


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
    trie = build_trie(word_numbers(words, lexicon.alphabet))
    return Dictionary(words, rarity, trie.nodes.view(np.int64), trie.word_at, lexicon.alphabet)


def trace_words(size: int, letters: str, dictionary: Dictionary) -> Traces:
    letter_bits = _LETTER_BITS[numbers_of(f"{letters} ", dictionary.alphabet)]
    for room, prefixes in (_USUAL_TRACES, _USUAL_PREFIXES), (MAX_TRACES, MAX_PREFIXES):
        word, low, high = np.empty((3, room), np.int64)
        path = np.empty((room, len(letters)), np.uint8)
        through = np.zeros((len(Rarity), len(letters)), np.int64)
        count = _trace(
            letter_bits,
            _geometry(size),
            dictionary.nodes,
            dictionary.word_at,
            dictionary.rarity,
            Traces(word, low, high, path, through),
            np.empty((prefixes + _NEIGHBOURS, len(_FIELDS)), np.int64),
        )
        if count >= 0:
            return Traces(word[:count], low[:count], high[:count], path[:count], through)
    raise TooRichError(
        f"This board is past the limit of {MAX_TRACES:,} ways to trace a word, or "
        f"{MAX_PREFIXES:,} ways to begin one from a tile. "
        "Use more varied letters or a smaller word list."
    )


@cache
def _geometry(size: int) -> NDArray[np.int64]:
    """Each tile's six neighbours, and the halves of its bit.

    A missing neighbour is one more tile, past the last, which has no letter.
    """
    rows = [
        [*near, *[size**2] * (_NEIGHBOURS - len(near)), *halves(tile_bit(tile, size))]
        for tile, near in enumerate(neighbours(size))
    ]
    return np.array(rows, np.int64)


@kernel(allocates=False)
def _trace(
    letter_bits: NDArray[np.int64],
    geometry: NDArray[np.int64],
    nodes: NDArray[np.int64],
    word_at: NDArray[np.int32],
    rarity: NDArray[np.int8],
    found: Traces,
    queue: NDArray[np.int64],
) -> int:
    """Walk board and trie together. Returns the number of traces, or -1 if past a limit.

    The walk from each tile is breadth first, which needs no branch that a CPU could guess wrong.
    It writes each row of the queue before it knows whether to keep it.
    """
    count = 0
    queue[0, _NODE], queue[0, _LOW], queue[0, _HIGH] = nodes[0], 0, 0
    for first in range(len(geometry)):
        queue[1, _STEP] = first
        head, tail, words = 1, 1 + (nodes[0] & letter_bits[first] != 0), 0
        while head < tail:
            if tail + _NEIGHBOURS > len(queue):
                return -1
            step = queue[_at(head), _STEP]
            before, tile = _at(step >> 8), _at(step & 0xFF)
            node, low, high = queue[before, _NODE], queue[before, _LOW], queue[before, _HIGH]
            child = (node >> FIRST_CHILD_SHIFT) + count_bits(node & (letter_bits[tile] - 1))
            is_new = low & geometry[tile, -2] | high & geometry[tile, -1] == 0
            node = nodes[_at(child)] * is_new
            queue[_at(head), _NODE] = node
            queue[_at(head), _LOW] = low | geometry[tile, -2]
            queue[_at(head), _HIGH] = high | geometry[tile, -1]
            queue[_at(words), _ENDING] = child << 32 | head
            words += node >> WORD_BIT & 1
            for side in range(_NEIGHBOURS):
                onward = geometry[tile, side]
                queue[_at(tail), _STEP] = head << 8 | onward
                tail += node & letter_bits[_at(onward)] != 0
            head += 1

        if count + words > len(found.word):
            return -1
        for ending in range(words):
            word, row = word_at[queue[ending, _ENDING] >> 32], queue[ending, _ENDING] & 0xFFFFFFFF
            low, high = queue[row, _LOW], queue[row, _HIGH]
            found.word[count], found.low[count], found.high[count] = word, low, high
            for place in range(count_bits(low) + count_bits(high) - 1, -1, -1):
                row, tile = queue[_at(row), _STEP] >> 8, _at(queue[_at(row), _STEP] & 0xFF)
                found.path[count, place] = tile
                found.through[rarity[word], tile] += 1
            count += 1
    return count


@kernel(allocates=False)
def keep_commonest(
    traces: Traces, rarity: NDArray[np.int8], order: NDArray[np.intp], ranks: NDArray[np.int16]
) -> int:
    """Cut `order`, which is sorted by tiles, down to one trace a move, and return how many.

    Each gets a rank: by rarity, and then longest first.
    """
    count, last, commonest = 0, (0, 0), 0
    for trace in order:
        if rarity[trace] == Rarity.FORBIDDEN.value:
            continue
        tiles = traces.low[trace], traces.high[trace]
        spelling = as_int(rarity[trace]) << 32 | traces.word[trace]
        is_new = tiles[0] != last[0] or tiles[1] != last[1]
        if is_new or spelling < commonest:
            count, last, commonest = count + is_new, tiles, spelling
            order[count - 1] = trace
            letters = count_bits(tiles[0]) + count_bits(tiles[1])
            ranks[count - 1] = 256 * as_int(rarity[trace]) - letters
    return count
