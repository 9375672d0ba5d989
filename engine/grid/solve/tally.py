"""From a board's paths to its words and measures."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.grid.solve.tables import EVERYDAY, FORBIDDEN, Tables, Tiles, touching_masks
from puzzlemill.engine.grid.solve.tracer import HIT_NODE, HIT_UNUSED, TOO_MANY_PATHS, scratch, trace
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH, Ints, everywhere, load, store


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


def collect_words(boards: int, size: int, fill: Callable[[FoundWords], None]) -> FoundWords:
    """Have `fill` call `record` for each board in turn, and run it again if the words overflow."""
    offsets = np.zeros(boards + 1, np.int32)
    tallies = np.empty((boards, len(Tally._fields)), np.int64)
    room = 16 * size * size * boards
    while True:
        fill(found := FoundWords(offsets, np.empty(room, np.int32), tallies))
        if offsets[-1] <= room:
            return FoundWords(offsets, found.numbers[: offsets[-1]], tallies)
        room = int(offsets[-1])


def tally_boards(boards: Tiles, size: int, tables: Tables) -> FoundWords:
    def fill(found: FoundWords) -> None:
        _tally_boards(boards, touching_masks(size), tables, scratch(), new_seen(tables), found)

    return collect_words(len(boards), size, fill)


@kernel(allocates=False, inner=True)
def tally(
    tiles: Tiles,
    touching: NDArray[np.uint32],
    tables: Tables,
    work: Ints,
    seen: NDArray[np.uint8],
) -> Tally:
    """Trace a board, and leave the numbers of its distinct words in place of the hits."""
    paths = trace(tiles, touching, tables.nodes, work)
    if paths == TOO_MANY_PATHS:
        return Tally(TOO_MANY_PATHS, 0, 0, 0, 0)
    hits, unused = work[HIT_NODE:], work[HIT_UNUSED:]
    found = everyday = forbidden = longest = live = 0
    for path in range(paths):
        word = np.uint32(tables.word_at[np.uint32(hits[path])])
        is_new, is_everyday = 1 - seen[word], tables.kinds[word] == EVERYDAY
        seen[word] = 1
        hits[np.uint32(found)] = word
        found += is_new
        everyday += is_new * is_everyday
        forbidden += is_new * (tables.kinds[word] == FORBIDDEN)
        longest = max(longest, tables.letters[word] * is_everyday)
        live |= ~unused[path] * is_everyday
    for place in range(found):
        seen[np.uint32(hits[place])] = 0
    return Tally(found - forbidden, everyday, forbidden, longest, ~live & (1 << len(tiles)) - 1)


@kernel(allocates=False, inner=True)
def record(found: FoundWords, board: int, counts: Tally, work: Ints) -> None:
    """Keep the last tally. Numbers that have no room are left out, but the offsets count them."""
    for field in range(len(counts)):
        found.tallies[board, field] = counts[field]
    start, words = found.offsets[board], max(counts.words, 0) + counts.forbidden
    found.offsets[board + 1] = start + words
    if start + words > len(found.numbers):
        return
    # A number's place is the count of smaller ones, which lanes find faster than a sort does.
    hits, places = work[HIT_NODE:], work[HIT_UNUSED:]
    for at in range(0, words, WIDTH):
        numbers, place = load(hits, at), everywhere(start)
        for other in range(words):
            place -= numbers > hits[other]
        store(places, at, place)
    for word in range(words):
        found.numbers[np.uint32(places[word])] = hits[word]


@kernel(allocates=False)
def _tally_boards(
    boards: Tiles,
    touching: NDArray[np.uint32],
    tables: Tables,
    work: Ints,
    seen: NDArray[np.uint8],
    found: FoundWords,
) -> None:
    for board in range(len(boards)):
        record(found, board, tally(boards[board], touching, tables, work, seen), work)
