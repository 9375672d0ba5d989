"""Dealing letters, and redrawing the tiles that spoil a board."""

import numpy as np

from puzzlemill.engine.hex.recipe import Deal
from puzzlemill.engine.hex.solve.compiled.tracing import Dictionary, Rarity, Traces, trace_words
from puzzlemill.engine.hex.solve.traced_board import TracedBoard
from puzzlemill.engine.kernels.streams import Stream, random_below


def lay_out(size: int, letters: str, dictionary: Dictionary) -> TracedBoard:
    return TracedBoard(size, letters, dictionary, trace_words(size, letters, dictionary))


def draw_letters(count: int, bag: str, stream: Stream) -> str:
    """Each letter goes back in the bag before the next is drawn."""
    return "".join([bag[random_below(stream, len(bag))] for _ in range(count)])


def deal(size: int, rules: Deal, dictionary: Dictionary, stream: Stream) -> TracedBoard | None:
    """A board with no dead tile and no forbidden word, or None if the redraws run out.

    The first rounds also redraw thin tiles, which is where games get stuck and are drawn. That is
    only an aim, so that a word list with few everyday words still gives boards.
    """
    letters = list(draw_letters(size * size, rules.bag, stream))
    for redrawn in range(rules.redraws + 1):
        traces = trace_words(size, "".join(letters), dictionary)
        spoilt = {*dead_tiles(traces), *forbidden_tiles(traces)}
        if redrawn < min(rules.thin_redraws, rules.redraws):
            spoilt.update(np.flatnonzero(traces.through[Rarity.EVERYDAY] < rules.thin).tolist())
        if not spoilt:
            return TracedBoard(size, "".join(letters), dictionary, traces)
        for tile in sorted(spoilt):
            letters[tile] = draw_letters(1, rules.bag, stream)
    return None


def dead_tiles(traces: Traces) -> list[int]:
    """The tiles that are in no word."""
    return list(np.flatnonzero(~traces.through[: Rarity.FORBIDDEN].any(axis=0)).tolist())


def forbidden_tiles(traces: Traces) -> list[int]:
    return list(np.flatnonzero(traces.through[Rarity.FORBIDDEN]).tolist())
