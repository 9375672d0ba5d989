"""Count how rare a what-if is, among grids that no level has picked over."""

import numpy as np

from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import WIDTH
from puzzlemill.engine.kernels.streams import start_stream, stream_key
from puzzlemill.engine.order import Order
from puzzlemill.engine.sieve.generate.fill import fill
from puzzlemill.engine.sieve.generate.judge import take_grid
from puzzlemill.engine.sieve.generate.lay import lay_words
from puzzlemill.engine.sieve.generate.orders import Target, read_order
from puzzlemill.engine.sieve.generate.scratch import Scratch, new_scratch
from puzzlemill.engine.sieve.solve.deduce import BOTH_RULES, count_solutions, finishes
from puzzlemill.engine.sieve.solve.readings import read_grid
from puzzlemill.wordlists.lexicon import Lexicon


def count_what_ifs(
    order: Order, lexicon: Lexicon, seed: int, trial: int, unique: int
) -> tuple[int, int, int]:
    """Fill grids until so many have one solution, or a candidate's bounds are reached.

    Returns the grids filled, those with one solution, and those of them that need a what-if.
    """
    target = read_order(order)._replace(max_grids=100 * unique)
    key = stream_key(seed, "sieve census", order.size)  # another label would give other grids
    return _count_what_ifs(new_scratch(lexicon, order.size, []), target, key, trial, unique)


@kernel(allocates=False)
def _count_what_ifs(
    scratch: Scratch, target: Target, key: np.uint64, trial: int, wanted: int
) -> tuple[int, int, int]:
    layout, grid, size, stream = scratch.layout, scratch.grid, target.size, scratch.stream
    start_stream(stream, key, trial)
    grids = unique = what_if = failed = 0
    while unique < wanted and grids < target.max_grids and failed < target.max_failed_layouts:
        if not lay_words(scratch.lists, layout, target, stream):
            failed += 1
            continue
        for number in range(target.fills):
            if number % WIDTH == 0:
                fill(scratch.filler, scratch.ways, scratch.fills, layout, target, stream)
            take_grid(scratch.fills.letters, number % WIDTH, layout.kept, grid)
            read_grid(scratch.kinds, grid, size)
            grids += 1
            if count_solutions(grid, grid.dictionary, size) == 1:
                unique += 1
                what_if += not finishes(grid.everyday, size, BOTH_RULES)
                if unique == wanted:
                    break
    return grids, unique, what_if
