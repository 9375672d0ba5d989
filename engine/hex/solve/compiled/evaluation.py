"""How a bot judges a position: by each side's shortest routes, counted in words.

A *stage* is all the words that come at one place in such a route: the first stage holds every word
that can come first, and so on. A stage with few words is easy to block. This is an estimate, which
ignores that words of different stages may overlap.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.solve.compiled.movesets import (
    Index,
    Table,
    read,
    size_of,
    unused,
    using,
    write,
)
from puzzlemill.engine.hex.solve.compiled.tiles import (
    Side,
    Tiles,
    common,
    grow,
    meets,
    spread,
    union,
    without,
)
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import which

MAX_STAGES = 12
_LAST_WORDS, _UNSEEN = MAX_STAGES, MAX_STAGES + 1
"""The rows after the stages: the moves that touch the far edge, and those in no stage so far."""

# What makes up a route's length, tuned by self-play. Each stage counts as one `_WORD`, and up to
# one more if it is narrow: half a word more at `_SAFE_WIDTH` words. Moving next saves `_TEMPO`.
_WORD, _TEMPO, _BASE, _SAFE_WIDTH = 256, 192, 256, 6


class Legal(NamedTuple):
    """The moves that can be played at a ply, which are that row of a table, and the free tiles."""

    table: Table
    ply: int
    tiles: Tiles


@kernel(allocates=False, inner=True)
def find_stages(
    index: Index, legal: Legal, side: Side, stages: Table, borders: NDArray[np.int64]
) -> int:
    """Put each stage in a row of `stages`, and count them: 0 if no route is short enough to see.

    The first pass works out from the near edge. Row n gets the moves that can be reached after n
    words, and row n of `borders` gets the tiles at which they are reached. The second pass works
    back from the far edge, and keeps only the moves that lead on to the next row.
    """
    through, blocks, free = index.through, index.blocks, legal.tiles
    for block in range(blocks):
        write(stages, _UNSEEN, block, read(legal.table, legal.ply, block))
        write(stages, _LAST_WORDS, block, using(through, common(side.far, free), block))
    near, border, unreached, last = side.near, common(side.near, free), free, 0
    while True:
        arrived = False
        for block in range(blocks):
            words = read(stages, _UNSEEN, block) & using(through, border, block)
            write(stages, last, block, words)
            write(stages, _UNSEEN, block, read(stages, _UNSEEN, block) ^ words)
            arrived |= which(words & read(stages, _LAST_WORDS, block)) != 0
        if arrived:
            break
        for block in range(blocks):
            unreached = unused(through, unreached, block, read(stages, last, block))
        wider = spread(near, union(side.own, without(free, unreached)))
        near, border, last = wider, common(without(wider, near), free), last + 1
        if last == MAX_STAGES or not meets(border, border):
            return 0
        borders[last, 0], borders[last, 1] = border

    for block in range(blocks):
        write(stages, last, block, read(stages, last, block) & read(stages, _LAST_WORDS, block))
    for stage in range(last, 0, -1):
        border = idle = borders[stage, 0], borders[stage, 1]
        for block in range(blocks):
            idle = unused(through, idle, block, read(stages, stage, block))
        links = common(spread(grow(without(border, idle)), side.own), without(free, unreached))
        for block in range(blocks):
            leading_on = read(stages, stage - 1, block) & using(through, links, block)
            write(stages, stage - 1, block, leading_on)
    return last + 1


@kernel(allocates=False, inner=True)
def standing(stages: Table, count: int, blocks: int, to_move: bool) -> int:
    """How well a side stands, from 0 to 1,000: the inverse of its routes' length."""
    length = _BASE - _TEMPO * to_move
    for stage in range(count):
        length += _WORD + _WORD * _SAFE_WIDTH // (_SAFE_WIDTH + size_of(stages, stage, blocks))
    return 1_000 * _WORD // length if count else 0
