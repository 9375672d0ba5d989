"""The search: shake the cubes, solve, validate, and shake again."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.batches import Batch, Meter
from puzzlemill.engine.grid.generate.columns import board_columns
from puzzlemill.engine.grid.generate.orders import (
    REJECTIONS,
    Target,
    fixed_tiles,
    is_directed,
    read_order,
    theme_of,
)
from puzzlemill.engine.grid.generate.theme import Theme, lay_words, new_theme
from puzzlemill.engine.grid.recipe import FACES, read_recipe
from puzzlemill.engine.grid.solve.paths import TooManyPathsError
from puzzlemill.engine.grid.solve.tables import (
    Tables,
    Tiles,
    decode,
    encode,
    tables_for,
    touching_masks,
)
from puzzlemill.engine.grid.solve.tally import (
    FoundWords,
    Tally,
    collect_words,
    new_seen,
    record,
    tally,
)
from puzzlemill.engine.grid.solve.tracer import TOO_MANY_PATHS, scratch
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import Ints, count_bits
from puzzlemill.engine.kernels.streams import (
    Stream,
    new_stream,
    random_below,
    start_stream,
    stream_key,
)
from puzzlemill.engine.order import Order
from puzzlemill.wordlists.lexicon import Lexicon

MAX_SHAKES = 200
"""For one candidate. About half of all shakes are valid, so only a filter ever uses these up."""

KEPT = -1
(
    NO_LAYOUT,
    REPEATS,
    BLOCKED,
    FEW_EVERYDAY,
    NO_LONG_WORD,
    OTHER_DIFFICULTY,
    WORD_RANGE,
    EVERYDAY_RANGE,
    LONGEST,
    DEAD_TILES,
) = range(len(REJECTIONS))


class Shaker(NamedTuple):
    """What a search needs: the cubes, the board's shape, the limits and its random stream."""

    cubes: Tiles
    touching: NDArray[np.uint32]
    target: Target
    key: np.uint64
    stream: Stream


class Shaken(NamedTuple):
    """For each candidate: its last board, whether that was kept, and its rejections by reason."""

    boards: Tiles
    kept: NDArray[np.bool_]
    rejections: NDArray[np.int64]


def new_shaker(order: Order, lexicon: Lexicon, seed: int, *purpose: str) -> Shaker:
    cubes = encode(read_recipe(order.recipe).rules(order.size).cubes, FACES, lexicon.alphabet)
    # Each difficulty has its own stream, so that its bank is not a part of the standard one.
    key = stream_key(seed, "grid", order.size, order.difficulty, *purpose)
    return Shaker(cubes, touching_masks(order.size), read_order(order), key, new_stream())


def new_shaken(count: int, size: int) -> Shaken:
    return Shaken(
        np.zeros((count, size * size), np.uint8),
        np.zeros(count, np.bool_),
        np.zeros((count, len(REJECTIONS)), np.int64),
    )


def search(order: Order, lexicon: Lexicon, seed: int, candidates: range, meter: Meter) -> Batch:
    size, tables, theme = order.size, tables_for(lexicon), theme_of(order, lexicon)
    shaker = new_shaker(order, lexicon, seed, *theme)
    numbers = np.arange(candidates.start, candidates.stop, candidates.step, dtype=np.int64)
    boards, kept, rejections = shaken = new_shaken(len(numbers), size)
    meter = np.zeros(1, np.int64) if meter is None else meter
    alphabet, seen = lexicon.alphabet, new_seen(tables)
    to_lay = new_theme(theme, fixed_tiles(order), alphabet) if theme else None

    def fill(found: FoundWords) -> None:
        rejections[:] = 0
        done = _search(shaker, to_lay, numbers, tables, scratch(), seen, shaken, found, meter)
        if done < len(numbers):
            raise TooManyPathsError(decode(boards, size, alphabet)[done])

    offsets, words, tallies = collect_words(len(numbers), size, fill)
    found = FoundWords(offsets[np.append(kept, True)], words, tallies[kept])
    attempts = rejections[kept].sum(axis=1) - rejections[kept, NO_LAYOUT] + 1
    return batch_of(order, lexicon, candidates, shaken, found, attempts)


def batch_of(
    order: Order,
    lexicon: Lexicon,
    candidates: range,
    shaken: Shaken,
    found: FoundWords,
    attempts: NDArray[np.int64],
) -> Batch:
    """`found` and `attempts` are for the kept boards alone."""
    boards, kept, rejections = shaken
    columns = {
        **board_columns(boards[kept], found, order, tables_for(lexicon), lexicon.alphabet),
        "candidate": candidates.start + candidates.step * np.flatnonzero(kept),
        "attempts": attempts,
        "shaken": np.full(kept.sum(), not (is_directed(order) or order.options.get("include"))),
    }
    return Batch(columns, rejections)


def shaken_boards(cubes: Tiles, key: np.uint64, count: int) -> Tiles:
    """Shakes, valid or not."""
    boards = np.zeros((count, len(cubes)), np.uint8)
    _shake_each(boards, cubes, key, new_stream())
    return boards


@kernel(allocates=False)
def _shake_each(boards: Tiles, cubes: Tiles, key: np.uint64, stream: Stream) -> None:
    for board in range(len(boards)):
        start_stream(stream, key, board)
        shake(boards[board], cubes, stream)


@kernel(allocates=False, inner=True)
def shake(tiles: Tiles, cubes: Tiles, stream: Stream) -> None:
    """Give each cube a random face and a random cell, by an inside-out Fisher-Yates shuffle."""
    for cube in range(len(cubes)):
        cell = random_below(stream, cube + 1)
        tiles[cube] = tiles[cell]
        tiles[cell] = cubes[cube, random_below(stream, FACES)]


@kernel(allocates=False, inner=True)
def most_repeats(tiles: Tiles) -> int:
    most = 0
    for tile in tiles:
        copies = 0
        for other in tiles:
            copies += other == tile
        most = max(most, copies)
    return most


@kernel(allocates=False, inner=True)
def judge(counts: Tally, target: Target) -> int:
    """The first reason to reject a solved board, or `KEPT`."""
    if counts.forbidden:
        return BLOCKED
    if counts.everyday < target.valid_everyday:
        return FEW_EVERYDAY
    if counts.longest < target.valid_longest:
        return NO_LONG_WORD
    if not target.band[0] <= counts.everyday <= target.band[1]:
        return OTHER_DIFFICULTY
    if not target.words[0] <= counts.words <= target.words[1]:
        return WORD_RANGE
    if not target.everyday[0] <= counts.everyday <= target.everyday[1]:
        return EVERYDAY_RANGE
    if counts.longest < target.min_longest:
        return LONGEST
    return DEAD_TILES if count_bits(counts.dead_cells) > target.max_dead_tiles else KEPT


@kernel(allocates=False)
def _search(
    shaker: Shaker,
    theme: Theme | None,
    candidates: NDArray[np.int64],
    tables: Tables,
    work: Ints,
    seen: NDArray[np.uint8],
    shaken: Shaken,
    found: FoundWords,
    meter: NDArray[np.int64],
) -> int:
    """Run the candidates. Gives how many were done: fewer if a board had too many paths.

    With no theme, Numba leaves out `lay_words`, which is slow to compile.
    """
    cubes, touching, target, key, stream = shaker
    max_repeats = target.max_repeats
    for row in range(len(candidates)):
        tiles = shaken.boards[row]
        found.offsets[row + 1] = found.offsets[row]
        start_stream(stream, key, candidates[row])
        for _ in range(MAX_SHAKES):
            shake(tiles, cubes, stream)
            if theme is not None and not lay_words(tiles, touching, theme, max_repeats, stream):
                shaken.rejections[row, NO_LAYOUT] += 1
                continue
            meter[0] += 1
            if most_repeats(tiles) > max_repeats:
                shaken.rejections[row, REPEATS] += 1
                continue
            counts = tally(tiles, touching, tables, work, seen)
            if counts.words == TOO_MANY_PATHS:
                return row
            verdict = judge(counts, target)
            if verdict == KEPT:
                shaken.kept[row] = True
                record(found, row, counts, work)
                break
            shaken.rejections[row, verdict] += 1
    return len(candidates)
