"""Valid boards as bank columns, with no Python work for each word."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.batches import Columns, WordColumn
from puzzlemill.engine.grid.recipe import read_recipe
from puzzlemill.engine.grid.scoring import LONG_WORD, effort_hundredths
from puzzlemill.engine.grid.solve.tables import EVERYDAY, Tables, Tiles, decode, points_by_length
from puzzlemill.engine.grid.solve.tally import FoundWords
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import board_id
from puzzlemill.wordlists.alphabet import MOST_LETTERS, Alphabet


def board_columns(
    boards: Tiles, found: FoundWords, order: Order, tables: Tables, alphabet: Alphabet
) -> Columns:
    size, rules = order.size, read_recipe(order.recipe).rules(order.size)
    points = points_by_length(order.options.get("scoring", "standard"))
    offsets, numbers, tallies = found
    words, everyday, _forbidden, longest, dead_cells = np.ascontiguousarray(tallies.T)
    letters, is_everyday = tables.letters.take(numbers), tables.kinds.take(numbers) == EVERYDAY

    def by_board(combine: np.ufunc, values: NDArray[Any]) -> NDArray[np.int64]:
        combined = combine.reduceat(np.append(values, False), offsets[:-1], dtype=np.int64)
        return np.where(words > 0, combined, 0)

    long_everyday = by_board(np.add, is_everyday & (letters >= LONG_WORD))
    everyday_offsets = np.append(0, everyday.cumsum()).astype(np.int32)
    return {
        "id": list(map(board_id, decode(_canonical(boards, size), size, alphabet))),
        "board": decode(boards, size, alphabet),
        "difficulty": [rules.difficulty(count) for count in everyday.tolist()],
        "words": WordColumn(offsets, numbers),
        "everyday_words": WordColumn(everyday_offsets, numbers.compress(is_everyday)),
        "points": by_board(np.add, points.take(letters)),
        "word_count": words,
        "everyday_count": everyday,
        "longest": longest,
        "longest_any": by_board(np.maximum, letters),
        "dead_tiles": np.bitwise_count(dead_cells).astype(np.int64),
        "repeats": repeats_of(boards),
        "effort": effort_hundredths(everyday, long_everyday, rules.medium_from) / 100,
    }


def _canonical(boards: Tiles, size: int) -> Tiles:
    """Each board's least turn or mirror image, as `board.canonical` gives for one."""
    cells = np.arange(size * size).reshape(size, size)
    orders = [np.rot90(side, turns).ravel() for side in (cells, cells.T) for turns in range(4)]
    images = np.take(boards, orders, axis=1)
    least = images.view(f"S{size * size}").argmin(axis=1).ravel()
    return np.asarray(images[np.arange(len(boards)), least])


def repeats_of(boards: Tiles) -> NDArray[np.int64]:
    """For each board, the most tiles that show one letter."""
    places = MOST_LETTERS * np.arange(len(boards))[:, None] + boards
    copies = np.bincount(places.ravel(), minlength=MOST_LETTERS * len(boards))
    return np.asarray(copies.reshape(-1, MOST_LETTERS).max(axis=1))
