"""Dealing letters, and redrawing the tiles that spoil a board."""

import numpy as np

from puzzlemill.engine.hex.table import Table, tile_bit
from puzzlemill.engine.hex.tiles import HALF
from puzzlemill.engine.hex.tracing import Dictionary, Rarity, Traces, trace_words
from puzzlemill.engine.streams import Stream, random_below


def lay_out(size: int, letters: str, dictionary: Dictionary) -> Table:
    return Table(size, letters, dictionary, trace_words(size, letters, dictionary))


def draw_letters(count: int, bag: str, stream: Stream) -> str:
    """Each letter goes back in the bag before the next is drawn."""
    return "".join([bag[random_below(stream, len(bag))] for _ in range(count)])


def deal(size: int, bag: str, redraws: int, dictionary: Dictionary, stream: Stream) -> Table | None:
    """A board with no dead tile and no forbidden word, or None if the redraws run out."""
    letters = draw_letters(size * size, bag, stream)
    for _ in range(redraws + 1):
        traces = trace_words(size, letters, dictionary)
        spoilt = {*dead_tiles(size, traces, dictionary), *forbidden_tiles(size, traces, dictionary)}
        if not spoilt:
            return Table(size, letters, dictionary, traces)
        redrawn = list(letters)
        for tile in sorted(spoilt):
            redrawn[tile] = draw_letters(1, bag, stream)
        letters = "".join(redrawn)
    return None


def dead_tiles(size: int, traces: Traces, dictionary: Dictionary) -> list[int]:
    """The tiles that are in no word."""
    live = _bits(traces, dictionary, forbidden=False)
    return [tile for tile in range(size * size) if not live & tile_bit(tile, size)]


def forbidden_tiles(size: int, traces: Traces, dictionary: Dictionary) -> list[int]:
    bits = _bits(traces, dictionary, forbidden=True)
    return [tile for tile in range(size * size) if bits & tile_bit(tile, size)] if bits else []


def _bits(traces: Traces, dictionary: Dictionary, forbidden: bool) -> int:
    chosen = (dictionary.rarity[traces.word] == Rarity.FORBIDDEN) == forbidden
    low, high = (int(np.bitwise_or.reduce(half[chosen])) for half in (traces.low, traces.high))
    return low | high << HALF
