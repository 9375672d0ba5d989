"""Valid boards as bank columns, with no Python work for each word."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.batches import Columns, WordColumn
from puzzlemill.engine.grid.recipe import Rules
from puzzlemill.engine.grid.scoring import LONG_WORD, effort_hundredths
from puzzlemill.engine.grid.solve.tables import EVERYDAY, Tables, Tiles, decode, points_by_length
from puzzlemill.engine.grid.solve.tally import tally_boards


def board_columns(boards: Tiles, size: int, tables: Tables, rules: Rules) -> Columns:
    offsets, numbers, tallies = tally_boards(boards, size, tables)
    words, everyday, _forbidden, longest, dead_cells = np.ascontiguousarray(tallies.T)
    letters = tables.letters[numbers]
    points = points_by_length("standard")[letters]
    longest_any = np.maximum.reduceat(np.append(letters, np.uint8(0)), offsets[:-1])
    is_everyday = tables.kinds[numbers] == EVERYDAY
    long_everyday = np.diff(_running_total(is_everyday & (letters >= LONG_WORD))[offsets])
    return {
        "board": decode(boards, size),
        "difficulty": [rules.difficulty(count) for count in everyday.tolist()],
        "words": WordColumn(offsets, numbers),
        "everyday_words": WordColumn(
            _running_total(everyday).astype(np.int32), numbers[is_everyday]
        ),
        "points": np.diff(_running_total(points)[offsets]),
        "word_count": words,
        "everyday_count": everyday,
        "longest": longest,
        "longest_any": np.where(words > 0, longest_any, np.int64(0)),
        "dead_tiles": np.bitwise_count(dead_cells).astype(np.int64),
        "repeats": (boards[:, :, None] == boards[:, None, :]).sum(axis=2).max(axis=1),
        "effort": effort_hundredths(everyday, long_everyday, rules.medium_from) / 100,
    }


def _running_total(values: NDArray[Any]) -> NDArray[np.int64]:
    return np.concatenate(([0], np.cumsum(values)))
