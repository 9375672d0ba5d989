"""What a word is worth. The Qu tile counts as two letters."""

from collections.abc import Iterable
from functools import cache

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
