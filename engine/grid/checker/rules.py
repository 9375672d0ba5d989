"""The rules of Word Grid, written from the rules alone.

It imports nothing from the rest of the game, so that a slip there cannot hide itself here. The two
kernels are plain Python, which gives the same answers when it is not compiled.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.wordlists.lexicon import Lexicon

POINTS = {3: 1, 4: 2, 5: 4, 6: 6, 7: 9, 8: 12} | {n: 12 + 3 * (n - 8) for n in range(9, 51)}
"""By a word's length, from the shortest that scores to the longest that 25 tiles can spell."""
MAX_STEPS = 1_000_000

_A, _Q, _U, _SPACE = b"aqu "
_NO_MORE = -1

Table = NDArray[np.int32]
Flags = NDArray[np.bool_]


class OutOfStepsError(Exception):
    """The board has too many paths to follow them all."""


class Traced(NamedTuple):
    """What can be traced on a board. The lists are sorted."""

    words: list[str]
    everyday: list[str]
    forbidden: list[str]
    live_cells: int
    """A bit for each cell that is on some path of an everyday word."""


class _Dictionary(NamedTuple):
    """Words and their prefixes are numbered from 1. In a table, 0 says that there is none."""

    spellings: NDArray[np.object_]
    is_forbidden: Flags
    is_everyday: Flags
    longer: Table
    """For each prefix and letter, the prefix that they make together."""
    word_at: Table
    """For each prefix, the word that it is."""


def traced_words(tiles: str, size: int, lexicon: Lexicon) -> Traced:
    spellings, is_forbidden, is_everyday, longer, word_at = _dictionary(lexicon)
    board, is_found = np.frombuffer(tiles.encode(), np.uint8), np.zeros(len(spellings), np.bool_)
    paths = np.empty((MAX_STEPS, 3), np.int32)
    live_cells = _walk(board, _touching(size), longer, word_at, is_everyday, paths, is_found)
    [found] = is_found.nonzero()
    return Traced(
        words=spellings[found[~is_forbidden[found]]].tolist(),
        everyday=spellings[found[is_everyday[found]]].tolist(),
        forbidden=spellings[found[is_forbidden[found]]].tolist(),
        live_cells=live_cells,
    )


@kernel(allocates=False)
def _walk(
    tiles: NDArray[np.uint8],
    touching: Table,
    longer: Table,
    word_at: Table,
    is_everyday: Flags,
    paths: Table,
    is_found: Flags,
) -> int:
    """List every path that begins a word, mark the words that they spell, and give the live cells.

    A path is its prefix, its last cell, and a bit for each cell that it has used.
    """
    paths[0, 0], paths[0, 1], paths[0, 2] = 0, len(tiles), 0
    listed, done, live_cells = 1, 0, 0
    while done < listed:
        if listed + len(tiles) > len(paths):
            raise OutOfStepsError
        prefix, last, used = paths[done, 0], paths[done, 1], paths[done, 2]
        done += 1
        word = word_at[prefix]
        is_found[word] = word != 0
        live_cells |= used * is_everyday[word]
        for cell in touching[last]:
            if cell == _NO_MORE:
                break
            extended = longer[prefix, tiles[cell] - _A]
            if tiles[cell] == _Q and extended:
                extended = longer[extended, _U - _A]
            # Written first and counted only if it is legal, which is quicker than an `if`.
            paths[listed, 0], paths[listed, 1], paths[listed, 2] = extended, cell, used | 1 << cell
            listed += (extended != 0) & (used >> cell & 1 == 0)
    return live_cells


@lru_cache(maxsize=2)
def _dictionary(lexicon: Lexicon) -> _Dictionary:
    scoring = [word for word in lexicon.words if len(word) in POINTS]
    words = ["", *scoring, *lexicon.forbidden]
    text = np.frombuffer((" ".join(words) + " ").encode(), np.uint8)
    # There is room for a prefix at every letter, but memory is only committed as it is written.
    longer, word_at = np.zeros((len(text), 26), np.int32), np.zeros(len(text), np.int32)
    _number_prefixes(text, longer, word_at)
    return _Dictionary(
        spellings=np.array(words, np.object_),
        is_forbidden=np.arange(len(words)) > len(scoring),
        is_everyday=np.array([word in lexicon.everyday_set for word in words]),
        longer=longer,
        word_at=word_at,
    )


@kernel(allocates=False)
def _number_prefixes(text: NDArray[np.uint8], longer: Table, word_at: Table) -> None:
    """Fill in the tables from the words in order, each followed by a space."""
    prefix = prefixes = word = 0
    for character in text:
        if character == _SPACE:
            word_at[prefix] = word
            prefix, word = 0, word + 1
            continue
        if not longer[prefix, character - _A]:
            prefixes += 1
            longer[prefix, character - _A] = prefixes
        prefix = longer[prefix, character - _A]


@cache
def _touching(size: int) -> Table:
    """For each cell, those that touch it. A last row has them all, as a path starts anywhere."""
    places = [divmod(cell, size) for cell in range(size * size)]
    table = np.full((len(places) + 1, len(places)), _NO_MORE, np.int32)
    for cell, (row, column) in enumerate(places):
        near = [n for n, (r, c) in enumerate(places) if max(abs(r - row), abs(c - column)) == 1]
        table[cell, : len(near)] = near
    table[-1] = range(len(places))
    return table


def can_be_shaken(tiles: str, cubes: Sequence[str]) -> bool:
    """Whether each tile can have a cube of its own: a matching, by augmenting paths."""
    cubes_with, shows = _cubes_with(tuple(cubes)), dict[int, str]()

    def place(tile: str, tried: set[int]) -> bool:
        for cube in cubes_with[tile]:
            if cube not in shows:
                shows[cube] = tile
                return True
        for cube in cubes_with[tile]:
            if cube not in tried:
                tried.add(cube)
                if place(shows[cube], tried):
                    shows[cube] = tile
                    return True
        return False

    return all(place(tile, set()) for tile in tiles)


@lru_cache(maxsize=4)
def _cubes_with(cubes: tuple[str, ...]) -> dict[str, list[int]]:
    return {
        tile: [cube for cube, faces in enumerate(cubes) if tile in faces]
        for tile in ascii_lowercase
    }
