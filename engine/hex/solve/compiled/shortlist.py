"""Which few moves a bot thinks worth a closer look: those of most *merit*.

A move gains merit by lying on one of its side's shortest routes, by linking up with one, or by
cutting one of the opponent's. A move that is illegal, or has been tried, has a merit of -1.

Merits are laid out to match a set of moves (see movesets.py). Each block has 32 rows of lanes, and
row b holds the merits of the moves at bit b of each lane.
"""

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.solve.compiled.evaluation import Legal
from puzzlemill.engine.hex.solve.compiled.movesets import (
    BLOCK,
    LANE_BITS,
    ROWS,
    Index,
    Table,
    read,
    sample,
    size_of,
    using,
    write,
)
from puzzlemill.engine.hex.solve.compiled.tiles import Tiles
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import (
    WIDTH,
    Ints,
    everywhere,
    lane,
    load,
    lowest_bit,
    most,
    store,
    where,
    which,
)
from puzzlemill.engine.kernels.streams import Stream, random_below

# Merits of a move, each shared out among a side's stages and their samples.
_ON_ROUTE, _LINK, _BLOCK, _FORCED = 512, 192, 1_024, 1 << 20
_SAMPLES, MAX_SAMPLES = 24, 96
_SAMPLE_ROWS = ROWS - MAX_SAMPLES
"""From this row on, a table of stages is scratch: the moves that each sample credits."""


@kernel(allocates=False, inner=True, inline=True)
def clear_merit(legal: Legal, blocks: int, merit: Ints) -> None:
    for block in range(blocks):
        playable = read(legal.table, legal.ply, block)
        for bit in range(LANE_BITS):
            store(merit, block * BLOCK + bit * WIDTH, (playable >> bit & 1) - 1)


@kernel(allocates=False, inner=True)
def add_merit(
    index: Index,
    legal: Legal,
    stages: Table,
    count: int,
    own: bool,
    stream: Stream,
    chosen: NDArray[np.int64],
    merit: Ints,
) -> None:
    """Credit the moves that link up with a sample of one's own routes, or that cut the foe's."""
    blocks, must_block = index.blocks, count == 1 and not own
    for stage in range(count):
        width = size_of(stages, stage, blocks)
        samples = min(width, MAX_SAMPLES if must_block else max(_SAMPLES // count, 2))
        sample(stages, stage, width, random_below(stream, width), samples, chosen)
        for number in range(samples):
            word = index.low[chosen[number]], index.high[chosen[number]]
            for block in range(blocks):
                credited = using(index.through, word, block)
                if own:
                    credited ^= using(index.beside, word, block)
                credited &= read(legal.table, legal.ply, block)
                write(stages, _SAMPLE_ROWS + number, block, credited)
        worth = (_FORCED if must_block else _LINK if own else _BLOCK) // (samples * count)
        _credit(stages, stage, blocks, samples, worth, own * _ON_ROUTE // count, merit)


@kernel(allocates=False, inner=True, inline=True)
def _credit(
    stages: Table, stage: int, blocks: int, samples: int, worth: int, on_route: int, merit: Ints
) -> None:
    """Each byte of a lane counts the samples for one move, so four are counted at once."""
    for block in range(blocks):
        words = read(stages, stage, block)
        for first in range(8):
            counts = everywhere(0)
            for number in range(samples):
                counts += read(stages, _SAMPLE_ROWS + number, block) >> first & 0x01010101
            for byte in range(4):
                bit = first + 8 * byte
                gain = (counts >> 8 * byte & 0xFF) * worth + where(words & 1 << bit, on_route, 0)
                start = block * BLOCK + bit * WIDTH
                store(merit, start, load(merit, start) + gain)


@kernel(allocates=False, inner=True)
def take_best(index: Index, last: Tiles, merit: Ints) -> int:
    """The first move of most merit. Those that overlap the last one lose a quarter, for variety."""
    best, highest = 0, 0
    for block in range(index.blocks):
        overlapping, leaders = using(index.through, last, block), everywhere(0)
        for bit in range(LANE_BITS):
            start = block * BLOCK + bit * WIDTH
            merits = load(merit, start)
            merits -= where(overlapping >> bit & 1 & (merits > 0), merits >> 2, 0)
            store(merit, start, merits)
            ranks = (merits + 1) << 5 | LANE_BITS - 1 - bit  # of equals, the lowest bit leads
            leaders = where(ranks > leaders, ranks, leaders)
        top = most(leaders >> 5)
        if top > highest:
            place = lowest_bit(which(leaders >> 5 == top))
            bit = LANE_BITS - 1 - lane(leaders, place) % LANE_BITS
            best, highest = block * BLOCK + place * LANE_BITS + bit, top
    merit[best // BLOCK * BLOCK + best % LANE_BITS * WIDTH + best % BLOCK // LANE_BITS] = -1
    return best
