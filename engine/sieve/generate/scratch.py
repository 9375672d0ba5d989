"""The tables that a search reads, and the space that it works in, as one argument for kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from puzzlemill.engine.kernels.streams import Stream, new_stream
from puzzlemill.engine.sieve.generate.fill import Fills, Ways, all_ways, new_fills
from puzzlemill.engine.sieve.generate.layout import Layout, new_layout
from puzzlemill.engine.sieve.solve.readings import Grid, new_grid
from puzzlemill.engine.sieve.solve.tables import (
    FillerTables,
    WordKinds,
    WordLists,
    filler_tables,
    pack,
    word_kinds,
    word_lists,
)
from puzzlemill.wordlists.lexicon import Lexicon


class Scratch(NamedTuple):
    kinds: WordKinds
    lists: WordLists
    filler: FillerTables
    ways: Ways
    layout: Layout
    fills: Fills
    grid: Grid
    stream: Stream


def new_scratch(
    lexicon: Lexicon, size: int, included: list[str], avoided: Sequence[str] = ()
) -> Scratch:
    """An avoided word is not laid, but it still counts as an everyday reading."""
    lists = word_lists(lexicon, avoided)
    layout = new_layout(lists, size, pack(included, lexicon.alphabet).astype(np.int32))
    tables = word_kinds(lexicon), lists, filler_tables(lexicon), all_ways()
    return Scratch(*tables, layout, new_fills(), new_grid(), new_stream())
