"""The tables that a search reads, and the space that it works in, as one argument for kernels."""

from typing import NamedTuple

import numpy as np

from puzzlemill.engine.sieve.fill import Fills, Ways, all_ways, new_fills
from puzzlemill.engine.sieve.grid import Grid, new_grid
from puzzlemill.engine.sieve.lay import Layout, new_layout
from puzzlemill.engine.sieve.tables import (
    FillerTables,
    WordKinds,
    WordLists,
    filler_tables,
    pack,
    word_kinds,
    word_lists,
)
from puzzlemill.engine.streams import Stream, new_stream
from puzzlemill.wordlists.lexicon import Lexicon


class Workshop(NamedTuple):
    kinds: WordKinds
    lists: WordLists
    filler: FillerTables
    ways: Ways
    layout: Layout
    fills: Fills
    grid: Grid
    stream: Stream


def new_workshop(lexicon: Lexicon, size: int, included: list[str]) -> Workshop:
    lists = word_lists(lexicon)
    layout = new_layout(lists, size, pack(included).astype(np.int32))
    tables = word_kinds(lexicon), lists, filler_tables(lexicon), all_ways()
    return Workshop(*tables, layout, new_fills(), new_grid(), new_stream())
