"""The space in which words are laid on a mask.

A slot is a position in a line's word, numbered `line * 8 + position`. A kept cell has two, one in
each of its lines. Each depth of the search has a frame, which holds the letters that each slot
allows, and each line's list of candidate words as a start and a count in the arena. The arena
begins with the lexicon's own lists, which are never changed. Shorter lists are stacked above them
as the search goes down.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.kernels.lanes import WIDTH, Ints, aligned
from puzzlemill.engine.letters import END, numbers_of
from puzzlemill.engine.order import BLANK
from puzzlemill.engine.sieve.generate.masks import row_patterns
from puzzlemill.engine.sieve.solve.tables import SIDE, WordLists
from puzzlemill.wordlists.alphabet import Alphabet

SLOTS = WIDTH * SIDE
FREE = -1
"""In place of a letter or a line that has not been chosen."""

# After its slots, a frame has these four for each line.
STARTS = SLOTS
COUNTS = STARTS + WIDTH
STALE = COUNTS + WIDTH
"""The positions that have lost letters since the line's words were filtered."""
EXPECTED = STALE + WIDTH
"""A guess at how many of its words are left."""

# Then the top of the arena, the line that is being laid, and how many of its words are untried.
TOP = EXPECTED + WIDTH
LINE, UNTRIED = TOP + 1, TOP + 2
FRAME = TOP + WIDTH


class Layout(NamedTuple):
    kept: Ints
    """By line: the cells that stay."""
    words: Ints
    """By line: the packed word laid there."""
    included: Ints
    """Packed words that every layout must hold."""
    broken_lines: Ints
    """One entry: the set of lines whose words the filler must break up."""
    fixed: Ints
    """By `line * 8 + position`: the letter that a cell must have, kept or not, or `FREE`."""
    patterns: Ints
    """As `row_patterns` gives them."""
    shortest: Ints
    longest: Ints
    """Both by line: the range of its clue."""
    partners: NDArray[np.uint8]
    """By slot: the other slot of its cell. A slot past the end of a word is its own partner."""
    frames: Ints
    """A row for each depth."""
    arena: Ints


def new_layout(lists: WordLists, size: int, included: Ints) -> Layout:
    # At each depth, each line adds one list at most.
    arena = aligned(len(lists.words) + WIDTH * (WIDTH + 1) * (int(lists.counts.max()) + 2 * WIDTH))
    arena[: len(lists.words)] = lists.words
    return Layout(
        kept=aligned(WIDTH),
        words=aligned(WIDTH),
        included=included,
        broken_lines=np.zeros(1, np.int32),
        fixed=np.full(WIDTH * SIDE, FREE, np.int32),
        patterns=row_patterns(size),
        shortest=aligned(WIDTH),
        longest=aligned(WIDTH),
        partners=np.zeros(SLOTS, np.uint8),
        frames=aligned(FRAME * (WIDTH + 1)).reshape(-1, FRAME),
        arena=arena,
    )


def fix_letters(layout: Layout, lines: Sequence[str], alphabet: Alphabet) -> None:
    """From a pattern's rows and then its columns."""
    size = len(lines) // 2
    letters = numbers_of("".join(lines).replace(BLANK, " "), alphabet).astype(np.int32)
    fixed = np.where(letters == END, FREE, letters).reshape(2, size, size)
    layout.fixed.reshape(2, SIDE, SIDE)[:, :size, :size] = fixed
