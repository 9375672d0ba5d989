"""Dealing letters, and redrawing the tiles that spoil a board."""

import numpy as np

from puzzlemill.engine.hex.recipe import Recipe
from puzzlemill.engine.hex.solve.compiled.tracing import Dictionary, Rarity, trace_words
from puzzlemill.engine.hex.solve.traced_board import TracedBoard
from puzzlemill.engine.kernels.streams import Stream, random_below


def draw_letters(count: int, bag: str, stream: Stream) -> str:
    """Each letter goes back in the bag before the next is drawn."""
    return "".join([bag[random_below(stream, len(bag))] for _ in range(count)])


def deal(
    size: int, recipe: Recipe, dictionary: Dictionary, stream: Stream, *, keep_thin: bool = False
) -> TracedBoard | None:
    """A board with no dead tile and no forbidden word, or None if the redraws run out.

    The first rounds also redraw thin tiles, which is where games get stuck and are drawn. That is
    only an aim, so that a word list with few everyday words still gives boards.
    """
    rules, bag = recipe.deal, recipe.bag
    letters = list(draw_letters(size * size, bag, stream))
    for redrawn in range(rules.redraws + 1):
        traces = trace_words(size, "".join(letters), dictionary)
        spoilt = {*traces.dead_tiles(), *traces.forbidden_tiles()}
        if not keep_thin and redrawn < min(rules.thin_redraws, rules.redraws):
            spoilt.update(np.flatnonzero(traces.through[Rarity.EVERYDAY] < rules.thin).tolist())
        if not spoilt:
            return TracedBoard(size, "".join(letters), dictionary, traces)
        for tile in sorted(spoilt):
            letters[tile] = draw_letters(1, bag, stream)
    return None
