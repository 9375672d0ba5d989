"""Cubes and thresholds for a list in another alphabet.

Each threshold stands at about the percentile of shakes where the English recipe has its own.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.grid.generate.columns import repeats_of
from puzzlemill.engine.grid.generate.cubes import cubes_for
from puzzlemill.engine.grid.generate.search import shaken_boards
from puzzlemill.engine.grid.recipe import FACES
from puzzlemill.engine.grid.scoring import MIN_LETTERS
from puzzlemill.engine.grid.solve.tables import encode, tables_for
from puzzlemill.engine.grid.solve.tally import Tally, tally_boards
from puzzlemill.engine.kernels.streams import stream_key
from puzzlemill.engine.order import RecipeTable, standard_recipe
from puzzlemill.wordlists.lexicon import Lexicon

SHAKES = 4_000


class _Percentiles(NamedTuple):
    """The first is of all shakes, and the rest are of those within the limit on repeats."""

    max_repeats: int
    min_longest: int
    min_everyday: int
    medium_from: int
    easy_from: int


_PERCENTILES = {4: _Percentiles(70, 30, 24, 54, 79), 5: _Percentiles(80, 25, 11, 46, 75)}


def fitted_tables(lexicon: Lexicon) -> RecipeTable:
    return {f"{size}x{size}": _fitted_rules(lexicon, size) for size in _PERCENTILES}


def _fitted_rules(lexicon: Lexicon, size: int) -> RecipeTable:
    cubes, at = cubes_for(lexicon, size * size), _PERCENTILES[size]
    key = stream_key(0, "grid fitting", size)
    boards = shaken_boards(encode(cubes, FACES, lexicon.alphabet), key, SHAKES)
    repeats = repeats_of(boards)
    max_repeats = _percentile(repeats, at.max_repeats)
    found = tally_boards(boards[repeats <= max_repeats], size, tables_for(lexicon))
    tallies = dict(zip(Tally._fields, found.tallies.T, strict=True))
    # A short list leaves most shakes with next to no words, yet each band must have some boards.
    least = max(_percentile(tallies["everyday"], at.min_everyday), 1)
    medium_from = max(_percentile(tallies["everyday"], at.medium_from), least + 1)
    return {
        **standard_recipe("grid")[f"{size}x{size}"],
        "cubes": cubes,
        "min_everyday": least,
        "min_longest": max(_percentile(tallies["longest"], at.min_longest), MIN_LETTERS),
        "max_repeats": max_repeats,
        "medium_from": medium_from,
        "easy_from": max(_percentile(tallies["everyday"], at.easy_from), medium_from + 1),
    }


def _percentile(values: NDArray[Any], percent: int) -> int:
    return int(np.sort(values)[len(values) * percent // 100])
