"""The rules of Word Grid, written from the rules alone.

It imports nothing from the rest of the game, so that a slip there cannot hide itself here. Its
kernels are plain Python, which gives the same answers when it is not compiled.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.wordlists.lexicon import Lexicon

POINTS = (0, 0, 0, 1, 2, 4, 6, 9, 12)
"""By a word's length."""
MAX_STEPS = 1_000_000

_USUAL_STEPS = 10_000
"""Enough for nearly every board, and much quicker to allocate."""
_SPACE = ord(" ")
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
    points: int
    longest_any: int
    longest_everyday: int
    long_everyday: int
    """Everyday words of five letters or more."""


class _Prefixes(NamedTuple):
    """The starts of words, by number. 0 is the empty one."""

    word: Table
    """The number of the word that each one is, or 0."""
    next_letters: Table
    """A bit for each letter that can follow it."""
    longer: Table
    """For each of those letters, the prefix that they make together."""


class _Dictionary(NamedTuple):
    """Words are numbered from 1: those that score, and then the forbidden ones."""

    spellings: NDArray[np.object_]
    first_forbidden: int
    is_everyday: Flags
    letters: NDArray[np.int64]
    prefixes: _Prefixes


def traced_words(tiles: str, size: int, lexicon: Lexicon) -> Traced:
    spellings, first_forbidden, is_everyday, letters, prefixes = _dictionary(lexicon)
    paths = _paths_on(_places(tiles, lexicon.alphabet.letters), size, prefixes)
    found = np.empty(len(paths), np.int64)
    count, live_cells = _read(paths, prefixes.word, is_everyday, found)
    found[:count].sort()
    found = found[: _drop_repeats(found[:count])]
    spelled, scoring = spellings.take(found), found.searchsorted(first_forbidden)
    return Traced(
        spelled[:scoring].tolist(),
        spelled.compress(is_everyday.take(found)).tolist(),
        spelled[scoring:].tolist(),
        live_cells,
        *_measure(found[:scoring], letters, is_everyday),
    )


def _places(text: str, letters: str) -> NDArray[np.uint8]:
    """Each letter's place in the alphabet. A space keeps its code, which is past them all."""
    return np.frombuffer(text.translate(_place_table(letters)).encode("latin-1"), np.uint8)


@cache
def _place_table(letters: str) -> dict[int, int]:
    return {ord(letter): place for place, letter in enumerate(letters)}


def _paths_on(board: NDArray[np.uint8], size: int, prefixes: _Prefixes) -> Table:
    touching = _touching(size)
    for room in _USUAL_STEPS, MAX_STEPS:
        paths = np.empty((room, 3), np.int32)
        if listed := _walk(board, touching, prefixes.next_letters, prefixes.longer, paths):
            return paths[:listed]
    raise OutOfStepsError


@kernel(allocates=False)
def _walk(
    tiles: NDArray[np.uint8], touching: Table, next_letters: Table, longer: Table, paths: Table
) -> int:
    """List every path that begins a word, shortest first. Gives their number, or 0 if out of room.

    A path is its prefix, its last cell, and a bit for each cell that it has used.
    """
    paths[0, 0], paths[0, 1], paths[0, 2] = 0, len(tiles), 0
    done, listed = 0, 1
    while done < listed:
        first_new = listed
        for path in range(done, first_new):
            if listed + len(tiles) > len(paths):
                return 0
            prefix, last, used = paths[path, 0], paths[path, 1], paths[path, 2]
            can_follow = next_letters[prefix]
            for place in range(len(tiles)):
                cell = touching[last, place]
                if cell == _NO_MORE:
                    break
                # Every step is written down, and stays if its letter can follow and it is unused.
                paths[listed, 0], paths[listed, 1] = prefix, cell
                paths[listed, 2] = used | 1 << cell
                listed += (can_follow >> tiles[cell]) & (~used >> cell) & 1
        for path in range(first_new, listed):
            paths[path, 0] = longer[paths[path, 0], tiles[paths[path, 1]]]
        done = first_new
    return listed


@kernel(allocates=False)
def _read(
    paths: Table, word_at: Table, is_everyday: Flags, found: NDArray[np.int64]
) -> tuple[int, int]:
    """List the word of each path that spells one. Gives their number, and the live cells."""
    count = live_cells = 0
    for path in range(len(paths)):
        found[count] = word = word_at[paths[path, 0]]
        count += word != 0
        live_cells |= paths[path, 2] * is_everyday[word]
    return count, live_cells


@kernel(allocates=False)
def _drop_repeats(words: NDArray[np.int64]) -> int:
    """Move one of each of these sorted words to the front, and give their number."""
    count = last = 0
    for word in words:
        words[count] = word
        count += word != last
        last = word
    return count


@kernel(allocates=False)
def _measure(
    words: NDArray[np.int64], letters: NDArray[np.int64], is_everyday: Flags
) -> tuple[int, int, int, int]:
    """The last four fields of `Traced`."""
    points = longest_any = longest_everyday = long_everyday = 0
    for word in words:
        length = letters[word]
        points += POINTS[length] if length <= 8 else POINTS[8] + 3 * (length - 8)
        longest_any = max(longest_any, length)
        if is_everyday[word]:
            longest_everyday = max(longest_everyday, length)
            long_everyday += length >= 5
    return points, longest_any, longest_everyday, long_everyday


@lru_cache(maxsize=2)
def _dictionary(lexicon: Lexicon) -> _Dictionary:
    scoring = [word for word in lexicon.words if len(word) >= 3]
    words = ["", *scoring, *lexicon.forbidden]
    spellings, letters = np.array(words, np.object_), np.array(list(map(len, words)), np.int64)
    # Short words go first, so that the prefixes which most boards meet lie together in memory.
    numbers = np.argsort(letters, kind="stable")
    if lexicon.alphabet.qu:  # the Qu tile is `q`, and no tile shows a Q without a U
        lone_q = [
            n for n, word in enumerate(words) if "q" in word and "q" in word.replace("qu", "")
        ]
        numbers = numbers[~np.isin(numbers, lone_q)]
    tiles = " ".join([*spellings[numbers], ""])
    text = _places(
        tiles.replace("qu", "q") if lexicon.alphabet.qu else tiles, lexicon.alphabet.letters
    )
    # There is room for a prefix at every letter, but memory is only committed as it is written.
    room, width = len(text), len(lexicon.alphabet.letters)
    prefixes = _Prefixes(*(np.zeros(shape, np.int32) for shape in (room, room, (room, width))))
    _number_prefixes(text, numbers, *prefixes)
    is_everyday = np.array([word in lexicon.everyday_set for word in words])
    return _Dictionary(spellings, 1 + len(scoring), is_everyday, letters, prefixes)


@kernel(allocates=False)
def _number_prefixes(
    text: NDArray[np.uint8],
    numbers: NDArray[np.intp],
    word_at: Table,
    next_letters: Table,
    longer: Table,
) -> None:
    """Fill in the tables from the words with these numbers, each followed by a space."""
    prefix = prefixes = words = 0
    for letter in text:
        if letter == _SPACE:
            word_at[prefix] = numbers[words]
            prefix, words = 0, words + 1
            continue
        if not longer[prefix, letter]:
            prefixes += 1
            longer[prefix, letter] = prefixes
            next_letters[prefix] |= 1 << letter
        prefix = longer[prefix, letter]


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
