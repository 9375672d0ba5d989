"""Dealing letters, and redrawing the tiles that spoil a board."""

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.hex.recipe import Recipe
from puzzlemill.engine.hex.solve.compiled.tracing import Dictionary, Rarity, trace_words
from puzzlemill.engine.hex.solve.traced_board import TracedBoard
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.streams import Stream, random_below

Codes = NDArray[np.uint32]
"""Code points, which the kernel only copies."""


def draw_letters(count: int, bag: str, stream: Stream) -> str:
    """Each letter goes back in the bag before the next is drawn."""
    letters = np.empty(count, np.uint32)
    _redraw(letters, np.zeros((len(Rarity), count), np.int64), 0, _codes(bag), stream)
    return _text(letters)


def deal(
    size: int, recipe: Recipe, dictionary: Dictionary, stream: Stream, *, keep_thin: bool = False
) -> TracedBoard | None:
    """A board with no dead tile and no forbidden word, or None if the redraws run out.

    The first rounds also redraw thin tiles, which is where games get stuck and are drawn. That is
    only an aim, so that a word list with few everyday words still gives boards.
    """
    rules, bag = recipe.deal, _codes(recipe.bag)
    letters = _codes(draw_letters(size * size, recipe.bag, stream))
    for redrawn in range(rules.redraws + 1):
        traces = trace_words(size, _text(letters), dictionary)
        thin = 0 if keep_thin or redrawn >= min(rules.thin_redraws, rules.redraws) else rules.thin
        if not _redraw(letters, traces.through, thin, bag, stream):
            return TracedBoard(size, _text(letters), dictionary, traces)
    return None


@kernel(allocates=False)
def _redraw(
    letters: Codes, through: NDArray[np.int64], thin: int, bag: Codes, stream: Stream
) -> int:
    """Draw again each tile that is dead, thin or in a forbidden word, and count them."""
    count = 0
    for tile in range(len(letters)):
        everyday = through[Rarity.EVERYDAY.value, tile]
        words = everyday + through[Rarity.SHOWN.value, tile] + through[Rarity.UNSHOWN.value, tile]
        if words == 0 or everyday < thin or through[Rarity.FORBIDDEN.value, tile]:
            letters[tile] = bag[random_below(stream, len(bag))]
            count += 1
    return count


def _codes(text: str) -> Codes:
    return np.frombuffer(bytearray(text.encode("utf-32-le")), np.uint32)


def _text(codes: Codes) -> str:
    return codes.tobytes().decode("utf-32-le")
