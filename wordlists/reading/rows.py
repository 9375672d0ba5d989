"""What the reader of each format hands on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Row(NamedTuple):
    """A line of a file, or an item of its JSON."""

    number: int
    text: str
    entries: Sequence[str]
    """As written. Each may stand for several words, or for none."""
    frequency: str = ""
    role: str = ""
    """`title` or `header`, for a row that holds no entry."""


class Listing(NamedTuple):
    rows: Iterable[Row]
    guesses: list[str]
    """How the file was read, where there was a choice. Complete once the rows are used up."""
    unit: str = "line"
    is_ranked: bool = False
    """Whether a lower frequency is a commoner word."""
