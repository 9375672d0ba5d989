"""The one place where letters become the numbers that kernels take, and numbers become letters.

A letter's number is its place in the alphabet, from 0 to 31. So numbers sort as letters do.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlemill.wordlists.alphabet import MOST_LETTERS, Alphabet
from puzzlemill.wordlists.errors import InputError

Numbers = NDArray[np.uint8]

END = MOST_LETTERS
"""The number of a space, which follows each word."""


def numbers_of(text: str, alphabet: Alphabet) -> Numbers:
    """Kernels trust these as indices, so anything but a letter or a space is refused."""
    table = _numbers_by_code(alphabet.letters)
    numbers = table.take(np.frombuffer(text.encode("utf-32-le"), "<u4"), mode="clip")
    if numbers.max(initial=0) > END:
        stray = text[int(np.argmax(numbers > END))]
        raise InputError(f"{stray!r} is not one of the letters {alphabet.described}.")
    return numbers


def word_numbers(words: Sequence[str], alphabet: Alphabet, width: int = 0) -> Numbers:
    """A row for each word, padded with at least one `END` to at least `width` numbers."""
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    rows = np.full((len(words), max(lengths.max(initial=0) + 1, width)), END, np.uint8)
    rows[np.arange(rows.shape[1]) < lengths[:, None]] = numbers_of("".join(words), alphabet)
    return rows


def codes_of(numbers: NDArray[Any], alphabet: Alphabet) -> NDArray[np.uint32]:
    """The code points, in the same shape. `END` gives 0, which ends a NumPy string."""
    return _codes_by_number(alphabet.letters).take(numbers)


def texts_of(codes: NDArray[Any]) -> NDArray[np.str_]:
    """One string for each run of code points along the last axis."""
    return np.ascontiguousarray(codes, np.uint32).view(f"U{codes.shape[-1]}")[..., 0]


def rows_text(codes: NDArray[Any], separator: str = "/") -> NDArray[np.str_]:
    """For each board, its rows of code points as one string."""
    count, rows, length = codes.shape
    text = np.full((count, rows, length + 1), ord(separator), np.uint32)
    text[:, :, :length] = codes
    text[:, -1, -1] = 0
    return texts_of(text.reshape(count, rows * (length + 1)))


@cache
def _numbers_by_code(letters: str) -> Numbers:
    """Its last entry stands for every later code point."""
    table = np.full(ord(max(letters)) + 2, END + 1, np.uint8)
    table[_codes_by_number(letters)[: len(letters)]] = range(len(letters))
    table[ord(" ")] = END
    return table


@cache
def _codes_by_number(letters: str) -> NDArray[np.uint32]:
    return np.array([ord(letter) for letter in letters.ljust(END + 1, "\0")], np.uint32)
