"""Laying an editor's words on a board, each along a random path."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.grid.generate.orders import tiles_needed
from puzzlemill.engine.grid.solve.tables import Tiles
from puzzlemill.engine.kernels.jit import kernel
from puzzlemill.engine.kernels.lanes import count_bits, lowest_bit
from puzzlemill.engine.kernels.streams import Stream, random_below
from puzzlemill.engine.letters import END, numbers_of
from puzzlemill.engine.order import BLANK
from puzzlemill.wordlists.alphabet import MOST_LETTERS, Alphabet

MAX_STEPS = 2_000
UNTRIED, CELL, IS_NEW, PATH = range(4)


class Theme(NamedTuple):
    """The words' tiles, end to end, and the working space for laying them."""

    letters: NDArray[np.int64]
    starts_word: NDArray[np.bool_]
    needed: NDArray[np.int64]
    """For each letter, the fewest tiles that must show it."""
    spare: int
    """The cells left over when every letter has only those."""
    fixed: NDArray[np.int64]
    """For each cell, the letter that it must show, or `END`."""
    cells_of: NDArray[np.int64]
    """For each letter, a bit for each cell that it has been laid on."""
    stack: NDArray[np.int64]
    """For each tile: its `UNTRIED` cells, its `CELL`, whether that `IS_NEW`, its word's `PATH`."""


def new_theme(spellings: Sequence[str], fixed: str, alphabet: Alphabet) -> Theme:
    """`fixed` has a character for each cell: its tile, or `BLANK`."""
    letters = numbers_of("".join(spellings), alphabet).astype(np.int64)
    starts = [place == 0 for spelling in spellings for place in range(len(spelling))]
    needed = tiles_needed(spellings, fixed)
    return Theme(
        letters=letters,
        starts_word=np.array(starts, np.bool_),
        needed=np.bincount(
            numbers_of("".join(needed.elements()), alphabet), minlength=MOST_LETTERS
        ),
        spare=len(fixed) - needed.total(),
        fixed=numbers_of(fixed.replace(BLANK, " "), alphabet).astype(np.int64),
        cells_of=np.zeros(MOST_LETTERS, np.int64),
        stack=np.zeros((len(letters), 4), np.int64),
    )


@kernel(allocates=False, inner=True)
def _random_cell(cells: int, stream: Stream) -> int:
    for _ in range(random_below(stream, count_bits(cells))):
        cells &= cells - 1
    return lowest_bit(cells)


@kernel(allocates=False, inner=True)
def lay_words(
    tiles: Tiles, touching: NDArray[np.uint32], theme: Theme, max_repeats: int, stream: Stream
) -> bool:
    """Write the fixed tiles and the words over a board, if `MAX_STEPS` of backtracking find a way.

    A tile goes on an empty cell or shares one that already shows its letter. It must share when
    another copy of its letter would break the limit on repeats or leave a later letter no room.
    """
    letters, cells_of, stack = theme.letters, theme.cells_of, theme.stack
    for letter in range(len(cells_of)):
        cells_of[letter] = 0
    everywhere = (1 << len(tiles)) - 1
    taken, spare, place, advancing = 0, theme.spare, 0, True
    for cell, letter in enumerate(theme.fixed):
        if letter != END:
            tiles[cell] = letter
            cells_of[letter] |= 1 << cell
            taken |= 1 << cell
    for _ in range(MAX_STEPS):
        if place == len(letters) or place < 0:
            break
        letter = letters[place]
        path = 0 if theme.starts_word[place] else stack[place - 1, PATH]
        if advancing:
            copies = count_bits(cells_of[letter])
            may_add = copies < theme.needed[letter] or (spare > 0 and copies < max_repeats)
            reach = touching[stack[place - 1, CELL]] & ~path if path else everywhere
            stack[place, UNTRIED] = reach & (cells_of[letter] | (~taken if may_add else 0))
        elif stack[place, IS_NEW]:
            spare += count_bits(cells_of[letter]) > theme.needed[letter]
            cells_of[letter] ^= 1 << stack[place, CELL]
            taken ^= 1 << stack[place, CELL]

        advancing = stack[place, UNTRIED] != 0
        if advancing:
            cell = _random_cell(stack[place, UNTRIED], stream)
            stack[place, UNTRIED] ^= 1 << cell
            stack[place, CELL], stack[place, PATH] = cell, path | 1 << cell
            stack[place, IS_NEW] = ~taken >> cell & 1
            cells_of[letter] |= 1 << cell
            taken |= 1 << cell
            spare -= stack[place, IS_NEW] * (count_bits(cells_of[letter]) > theme.needed[letter])
        place += 1 if advancing else -1

    if place < len(letters):
        return False
    for place in range(len(letters)):
        tiles[stack[place, CELL]] = letters[place]
    return True
