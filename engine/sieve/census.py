"""Count how rare a what-if is, among grids that no level has picked over."""

from typing import NamedTuple

import numpy as np

from puzzlemill.engine.jit import kernel
from puzzlemill.engine.order import Order
from puzzlemill.engine.sieve.deduce import BOTH_RULES, count_solutions, finishes
from puzzlemill.engine.sieve.fill import fill
from puzzlemill.engine.sieve.grid import read_grid
from puzzlemill.engine.sieve.judge import take_grid
from puzzlemill.engine.sieve.lanes import WIDTH
from puzzlemill.engine.sieve.lay import lay_words
from puzzlemill.engine.sieve.settings import Settings, settings_for
from puzzlemill.engine.sieve.workshop import Workshop, new_workshop
from puzzlemill.engine.streams import start_stream, stream_key
from puzzlemill.wordlists.lexicon import Lexicon


class Census(NamedTuple):
    grids: int
    unique: int
    what_if: int


def census(order: Order, lexicon: Lexicon, seed: int, trial: int, unique: int) -> Census:
    """Fill grids until so many have one solution, or a candidate's bounds are reached."""
    settings = settings_for(order)._replace(max_grids=100 * unique)
    key = stream_key(seed, "sieve census", order.size)
    return Census(*_census(new_workshop(lexicon, order.size, []), settings, key, trial, unique))


@kernel(allocates=False)
def _census(
    shop: Workshop, settings: Settings, key: np.uint64, trial: int, wanted: int
) -> tuple[int, int, int]:
    layout, grid, size, stream = shop.layout, shop.grid, settings.size, shop.stream
    start_stream(stream, key, trial)
    grids = unique = what_if = failed = 0
    while unique < wanted and grids < settings.max_grids and failed < settings.max_failed_layouts:
        if not lay_words(shop.lists, layout, settings, stream):
            failed += 1
            continue
        for number in range(settings.fills):
            if number % WIDTH == 0:
                fill(shop.filler, shop.ways, shop.fills, layout, settings, stream)
            take_grid(shop.fills.letters, number % WIDTH, layout.kept, grid)
            read_grid(shop.kinds, grid, size)
            grids += 1
            if count_solutions(grid, grid.dictionary, size) == 1:
                unique += 1
                what_if += not finishes(grid.everyday, size, BOTH_RULES)
                if unique == wanted:
                    break
    return grids, unique, what_if
