"""How a bot judges a position: by each side's shortest routes, counted in words.

Overlaps are ignored. The nth words of all those routes make a *stage*, and a stage with few words
is easy to block.
"""

from typing import NamedTuple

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
from puzzlemill.engine.kernels.lanes import as_int, which

MAX_STAGES = 12
_LAST_WORDS = as_int(MAX_STAGES)
"""The row after the stages holds the moves that touch the far edge."""

# Lengths of a route, tuned by self-play. A stage `_SAFE_WIDTH` words wide adds half a word.
_WORD, _TEMPO, _BASE, _SAFE_WIDTH = 256, 192, 256, 6


class Legal(NamedTuple):
    """The moves that can be played at a ply, which are that row of a table, and the free tiles."""

    table: Table
    ply: int
    tiles: Tiles


@kernel(allocates=False, inner=True)
def find_stages(index: Index, legal: Legal, side: Side, stages: Table) -> int:
    """Put a stage in each row and return their number: 0 if no route is short enough to see.

    On the way out, a row gets every move within so many words of the near edge. On the way back,
    it keeps those that lead on.
    """
    through, blocks, free = index.through, index.blocks, legal.tiles
    for block in range(blocks):
        write(stages, _LAST_WORDS, block, using(through, common(side.far, free), block))
    near, fresh, unreached, last = side.near, side.near, free, as_int(0)
    while True:
        arrived = False
        for block in range(blocks):
            words = read(legal.table, legal.ply, block) & using(through, common(fresh, free), block)
            if last:
                words |= read(stages, last - 1, block)
            arrived |= which(words & read(stages, _LAST_WORDS, block)) != 0
            write(stages, last, block, words)
        if arrived:
            break
        for block in range(blocks):
            unreached = unused(through, unreached, block, read(stages, last, block))
        fresh = without(spread(near, union(side.own, without(free, unreached))), near)
        near, last = union(near, fresh), last + 1
        if last == MAX_STAGES or not meets(fresh, free):
            return 0

    for block in range(blocks):
        write(stages, last, block, read(stages, last, block) & read(stages, _LAST_WORDS, block))
    reached = without(free, unreached)
    for stage in range(last, 0, -1):
        tiles = unreached = free if stage == last else reached
        for block in range(blocks):
            unreached = unused(through, unreached, block, read(stages, stage, block))
        far = spread(grow(without(tiles, unreached)), side.own)
        for block in range(blocks):
            onward = using(through, common(far, reached), block)
            write(stages, stage - 1, block, read(stages, stage - 1, block) & onward)
    return last + 1


@kernel(allocates=False, inner=True)
def standing(stages: Table, count: int, blocks: int, to_move: bool) -> int:
    """How well a side stands, from 0 to 1,000: the inverse of its routes' length."""
    length = _BASE - _TEMPO * to_move
    for stage in range(count):
        length += _WORD + _WORD * _SAFE_WIDTH // (_SAFE_WIDTH + size_of(stages, stage, blocks))
    return 1_000 * _WORD // length if count else 0
