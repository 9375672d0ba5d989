"""What a search hands back. It stays in columns, since a run may have millions of rows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class WordColumn(NamedTuple):
    """A `text list` column that makes no Python strings.

    Row i holds `lexicon.words[n]` for each n in `numbers[offsets[i]:offsets[i + 1]]`.
    """

    offsets: NDArray[np.int32]
    numbers: NDArray[np.int32]


Columns: TypeAlias = "Mapping[str, Sequence[Any] | NDArray[Any] | WordColumn]"

Meter: TypeAlias = "NDArray[np.int64] | None"
"""One number that a search raises with each complete board tried, for another thread to show."""


class Batch(NamedTuple):
    """What a range of candidates gave: at most one row each, in order.

    `columns` has every field of the game's row, but may leave out `id`, `game` and `size`.
    `rejections[i, r]` counts what the range's candidate i threw away for the game's reason r.
    """

    columns: Columns
    rejections: NDArray[np.int64]


class Plan(NamedTuple):
    """How to run the search for one order."""

    batch_size: int
    """Candidates to a task: about half a second's work, or one."""
    patience: int
    """Give up after this many candidates in a row with no new board: under a minute's work."""
    mean_attempts: float
    """The preset's measured attempts a board, which the progress bar's odds rest on."""
    notes: tuple[str, ...] = ()
    """Sentences for the user about any part of the order that cannot be used."""
