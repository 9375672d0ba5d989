"""What a word is worth. The Qu tile counts as two letters."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MIN_LETTERS = 3

# Points for 3 to 8 letters, and for each letter after the eighth.
_TABLES = {"standard": ((1, 2, 4, 6, 9, 12), 3), "classic": ((1, 1, 2, 3, 5, 11), 0)}
SCORINGS = tuple(_TABLES)


@cache
def points_for(letters: int, scoring: str = "standard") -> int:
    if letters < MIN_LETTERS:
        return 0
    table, each_extra = _TABLES[scoring]
    return table[min(letters, 8) - MIN_LETTERS] + each_extra * max(letters - 8, 0)


def total_points(words: Iterable[str], scoring: str = "standard") -> int:
    return sum(points_for(len(word), scoring) for word in words)


LONG_WORD = 5
Counts = TypeVar("Counts", int, "NDArray[np.int64]")


def effort_hundredths(everyday: Counts, long_everyday: Counts, medium_from: int) -> Counts:
    """Effort falls as everyday words grow. A long one is harder to spot, so it counts for 3/4.

    The scale comes from the recipe, so that sizes and vocabularies compare.
    """
    return 20_000 * medium_from // (4 * everyday - long_everyday + 1)
