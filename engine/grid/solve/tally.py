"""From a board's paths to its words and measures."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.grid.solve.tables import EVERYDAY, FORBIDDEN, Tables, Tiles, touching_masks
from puzzlemill.engine.grid.solve.tracer import HITS, TOO_MANY_PATHS, Scratch, scratch, trace
from puzzlemill.engine.kernels.jit import kernel


class Tally(NamedTuple):
    """One board's counts. `words` is `TOO_MANY_PATHS` if the tracer gave up."""

    words: int
    everyday: int
    forbidden: int
    longest: int
    dead_cells: int
    """A bit for each cell that is on no path of an everyday word."""


class FoundWords(NamedTuple):
    """The words of several boards: board i has `numbers[offsets[i]:offsets[i + 1]]`, in order."""

    offsets: NDArray[np.int32]
    numbers: NDArray[np.int32]
    tallies: NDArray[np.int64]
    """A row for each board, with the fields of `Tally`."""


def new_seen(tables: Tables) -> NDArray[np.uint8]:
    """A flag for each word, which `tally` needs clear and leaves clear."""
    return np.zeros(len(tables.kinds), np.uint8)


def tally_boards(boards: Tiles, size: int, tables: Tables) -> FoundWords:
    offsets = np.zeros(len(boards) + 1, np.int32)
    tallies = np.empty((len(boards), len(Tally._fields)), np.int64)
    room = 16 * size * size * len(boards)
    while True:
        result = FoundWords(offsets, np.empty(room, np.int32), tallies)
        _tally_boards(boards, touching_masks(size), tables, scratch(), new_seen(tables), result)
        if offsets[-1] <= room:
            return FoundWords(offsets, result.numbers[: offsets[-1]], tallies)
        room = int(offsets[-1])


@kernel(allocates=False, inner=True)
def tally(
    tiles: Tiles,
    touching: NDArray[np.uint32],
    tables: Tables,
    work: Scratch,
    seen: NDArray[np.uint8],
) -> Tally:
    """Trace a board, and leave the numbers of its distinct words in place of the hits."""
    paths = trace(tiles, touching, tables.nodes, work)
    if paths == TOO_MANY_PATHS:
        return Tally(TOO_MANY_PATHS, 0, 0, 0, 0)
    hits = work.lists[HITS:]
    found = everyday = forbidden = longest = live = 0
    for path in range(paths):
        hit = np.int64(hits[path])
        word = np.uint32(tables.word_at[np.uint32(hit)])
        is_new, is_everyday = 1 - seen[word], tables.kinds[word] == EVERYDAY
        seen[word] = 1
        hits[found] = word
        found += is_new
        everyday += is_new * is_everyday
        forbidden += is_new * (tables.kinds[word] == FORBIDDEN)
        longest = max(longest, tables.letters[word] * is_everyday)
        live |= (~hit >> 32) * is_everyday
    for place in range(found):
        seen[hits[place]] = 0
    return Tally(found - forbidden, everyday, forbidden, longest, ~live & (1 << len(tiles)) - 1)


@kernel(allocates=False)
def _tally_boards(
    boards: Tiles,
    touching: NDArray[np.uint32],
    tables: Tables,
    work: Scratch,
    seen: NDArray[np.uint8],
    result: FoundWords,
) -> None:
    """Fill in the result. Numbers that have no room are left out, but the offsets count them."""
    hits, numbers = work.lists[HITS:], result.numbers
    for board in range(len(boards)):
        counts = tally(boards[board], touching, tables, work, seen)
        for field in range(len(counts)):
            result.tallies[board, field] = counts[field]
        start, found = result.offsets[board], max(counts.words, 0) + counts.forbidden
        result.offsets[board + 1] = start + found
        if start + found <= len(numbers):
            _sort_into(numbers[start:], hits[:found])


@kernel(allocates=False, inner=True)
def _sort_into(target: NDArray[np.int32], distinct: NDArray[np.uint64]) -> None:
    """Place each value by counting the smaller ones, which vector code does faster than a sort."""
    for value in distinct:
        smaller = 0
        for other in range(len(distinct)):
            smaller += distinct[other] < value
        target[smaller] = value
