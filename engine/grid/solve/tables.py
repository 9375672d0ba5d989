"""A lexicon, a board's shape and its tiles as the arrays that the kernels read."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.grid.board import MAX_TILES, neighbours, tile_spelling
from puzzlemill.engine.grid.scoring import MIN_LETTERS, points_for
from puzzlemill.engine.kernels.trie import build_trie
from puzzlemill.engine.letters import codes_of, numbers_of, rows_text, word_numbers
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.lexicon import Lexicon

Tiles = NDArray[np.uint8]
"""A board as a letter's number for each cell; or several boards, one to a row."""

MAX_LETTERS = 2 * MAX_TILES
RARE, EVERYDAY, FORBIDDEN = range(3)


class Tables(NamedTuple):
    """Words are numbered as in `lexicon.words`, and the forbidden ones follow."""

    nodes: NDArray[np.uint64]
    """The trie of every word's tiles."""
    word_at: NDArray[np.int32]
    letters: NDArray[np.uint8]
    """Each word's length."""
    kinds: NDArray[np.uint8]
    """Each word's kind: `RARE`, `EVERYDAY` or `FORBIDDEN`."""


@lru_cache(maxsize=4)
def tables_for(lexicon: Lexicon) -> Tables:
    words = lexicon.words + lexicon.forbidden
    kinds = np.full(len(words), FORBIDDEN, np.uint8)
    everyday = lexicon.everyday_set
    kinds[: len(lexicon.words)] = [EVERYDAY if w in everyday else RARE for w in lexicon.words]
    letters = np.fromiter(map(len, words), np.int64, len(words))

    spellings = [tile_spelling(word, lexicon.alphabet) or "" for word in words]
    tiles = np.fromiter(map(len, spellings), np.int64, len(words))
    counts = (letters >= MIN_LETTERS) | (kinds == FORBIDDEN)
    traceable = np.flatnonzero(counts & (tiles > 0) & (tiles <= MAX_TILES))
    spellings = [spellings[number] for number in traceable.tolist()]
    trie = build_trie(word_numbers(spellings, lexicon.alphabet))
    word_at = np.append(traceable, -1).astype(np.int32)[trie.word_at]
    return Tables(trie.nodes, word_at, letters.clip(max=MAX_LETTERS).astype(np.uint8), kinds)


@cache
def touching_masks(size: int) -> NDArray[np.uint32]:
    """For each cell, a bit for each cell that touches it."""
    return np.array([sum(1 << cell for cell in cells) for cells in neighbours(size)], np.uint32)


@cache
def points_by_length(scoring: str) -> NDArray[np.int64]:
    return np.array([points_for(letters, scoring) for letters in range(MAX_LETTERS + 1)], np.int64)


def encode(texts: Sequence[str], width: int, alphabet: Alphabet) -> Tiles:
    """Boards or cubes of `width` letters each, with or without slashes, one to a row."""
    return numbers_of("".join(texts).replace("/", ""), alphabet).reshape(len(texts), width)


def decode(boards: Tiles, size: int, alphabet: Alphabet) -> list[str]:
    """The board text of each row."""
    return list(rows_text(codes_of(boards, alphabet).reshape(-1, size, size)).tolist())
