"""How a bot judges a position, and which few moves it thinks worth a closer look.

Both rest on a side's shortest routes, counted in words, with overlaps ignored. The nth words of
all those routes make a *stage*. A stage with few words is easy to block.
"""

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.solve.compiled.moves import Lists, move_at, sweep
from puzzlemill.engine.hex.solve.compiled.tiles import Side, grow, meets, spread, union
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.streams import Stream, random_below

MAX_STAGES = 12
Stages = NDArray[np.int64]
"""A row for each stage: the halves of two tile sets that its words all meet, and their number."""
STAGE_FIELDS = 5
_WIDTH = 4

# Lengths of a route, tuned by self-play. A stage `_SAFE_WIDTH` words wide adds half a word.
_WORD, _TEMPO, _BASE, _SAFE_WIDTH = 256, 192, 256, 6
# Merits of a move, each shared out among a side's stages and their samples.
_ON_ROUTE, _LINK, _BLOCK, _FORCED = 512, 192, 1_024, 1 << 20
_SAMPLES = 24


@kernel(allocates=False, inner=True)
def find_stages(lists: Lists, row: int, side: Side, stages: Stages) -> int:
    """Fill in the stages and return their number: 0 if no route is short enough to see."""
    near, count = side.near, 0
    while True:
        stages[count, 0], stages[count, 1] = near
        count += 1
        reached = sweep(lists, row, near, near)[1]
        if meets(reached, side.far):
            break
        wider = spread(near, union(side.own, reached))
        if count == MAX_STAGES or (wider[0] == near[0] and wider[1] == near[1]):
            return 0
        near = wider
    far = side.far
    for stage in range(count - 1, -1, -1):
        width, reached = sweep(lists, row, (stages[stage, 0], stages[stage, 1]), far)
        stages[stage, 2], stages[stage, 3], stages[stage, _WIDTH] = far[0], far[1], width
        far = spread(grow(reached), side.own)
    return count


@kernel(allocates=False, inner=True)
def standing(stages: Stages, count: int, to_move: bool) -> int:
    """How well a side stands, from 0 to 1,000: the inverse of its routes' length."""
    length = _BASE - _TEMPO * to_move
    for stage in range(count):
        length += _WORD + _WORD * _SAFE_WIDTH // (_SAFE_WIDTH + stages[stage, _WIDTH])
    return 1_000 * _WORD // length if count else 0


@kernel(allocates=False, inner=True)
def add_merit(
    lists: Lists,
    row: int,
    stages: Stages,
    count: int,
    own: bool,
    stream: Stream,
    merit: NDArray[np.int64],
) -> None:
    """Credit the moves that link up with a sample of one's own routes, or that cut the foe's."""
    for stage in range(count):
        near, far = (stages[stage, 0], stages[stage, 1]), (stages[stage, 2], stages[stage, 3])
        width = stages[stage, _WIDTH]
        must_block = count == 1 and not own
        samples = min(width, 4 * _SAMPLES if must_block else max(_SAMPLES // count, 2))
        worth = (_FORCED if must_block else _LINK if own else _BLOCK) // (samples * count)
        due = random_below(stream, width)
        for index in range(lists.length[row]):
            word = move_at(lists, row, index)
            if meets(word, near) & meets(word, far):
                merit[index] += own * _ON_ROUTE // count
                due += samples  # evenly spaced, from a random start
                if due >= width:
                    due -= width
                    around = grow(word)
                    for other in range(lists.length[row]):
                        move = move_at(lists, row, other)
                        cuts = meets(move, word)
                        merit[other] += worth * (meets(move, around) & (cuts != own))


@kernel(allocates=False, inner=True)
def take_best(lists: Lists, row: int, merit: NDArray[np.int64]) -> int:
    """The index of the move of most merit. Those that overlap it lose a quarter, for variety."""
    most = 0
    for index in range(lists.length[row]):
        most = max(most, merit[index])
    for best in range(lists.length[row]):
        if merit[best] == most:
            break
    chosen = move_at(lists, row, best)
    for index in range(lists.length[row]):
        merit[index] -= meets(move_at(lists, row, index), chosen) * (max(merit[index], 0) >> 2)
    merit[best] = -1
    return best
