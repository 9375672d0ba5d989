"""Board text, such as `stre/aqlo/pind/egst`: one letter a tile, with `q` for the Qu tile.

Cells are numbered from 0 in reading order.
"""

import re
from collections.abc import Sequence
from functools import cache
from math import isqrt

from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError

SIZES = (3, 4, 5)
MAX_TILES = max(SIZES) ** 2
MAX_TYPED_LENGTH = 1_000
EXAMPLE = "stre/aqlo/pind/egst"

_TILE_COUNTS = tuple(size * size for size in SIZES)
_BOARD_TEXT = re.compile("|".join("/".join(["[a-z]" * size] * size) for size in SIZES))
_ROW_BREAK = re.compile(r"[/\r\n]")
_TILE_BREAK = re.compile(r"""[\s,;|"'\u2018\u2019\u201c\u201d\ufeff]+""")


def tiles_of(board: str) -> str:
    return board.replace("/", "")


def size_of(board: str) -> int:
    return board.count("/") + 1


def board_of(tiles: str) -> str:
    size = isqrt(len(tiles))
    return "/".join(tiles[start : start + size] for start in range(0, len(tiles), size))


def tile_label(tile: str, alphabet: Alphabet = ENGLISH) -> str:
    return "Qu" if tile == "q" and alphabet.qu else alphabet.upper(tile)


def tile_spelling(word: str, alphabet: Alphabet = ENGLISH) -> str | None:
    """The tiles that spell a word, or None if it has a Q without a U."""
    if "q" not in word or not alphabet.qu:
        return word
    return word.replace("qu", "q") if word.count("q") == word.count("qu") else None


def masked(word: str) -> str:
    """Enough of a blocked word for an editor to know it."""
    return word if len(word) < 3 else word[0] + "*" * (len(word) - 2) + word[-1]


@cache
def neighbours(size: int) -> tuple[tuple[int, ...], ...]:
    """For each cell, the cells that touch it by a side or a corner."""
    places = [divmod(cell, size) for cell in range(size * size)]
    return tuple(
        tuple(cell for cell, (r, c) in enumerate(places) if max(abs(r - row), abs(c - col)) == 1)
        for row, col in places
    )


def canonical(board: str) -> str:
    """The least text of the eight turns and mirror images. Reversing a text is a half turn."""
    rows = board.split("/")
    columns = [board[column :: len(rows) + 1] for column in range(len(rows))]
    a, b, c = "/".join(rows[::-1]), "/".join(columns), "/".join(columns[::-1])
    return min(board, board[::-1], a, a[::-1], b, b[::-1], c, c[::-1])


def parse(typed: str, alphabet: Alphabet = ENGLISH) -> str:
    """The board text of rows, separate tiles or one flat string, in any case."""
    if alphabet.is_english and _BOARD_TEXT.fullmatch(typed):
        return typed
    if len(typed) > MAX_TYPED_LENGTH:
        raise InputError(f"A Word Grid board is at most {MAX_TYPED_LENGTH:,} characters long.")
    rows = typed_rows(alphabet.fold(typed))
    groups = [group for row in rows for group in row]
    if not groups:
        raise InputError(f"The board is empty. Type its rows, as in {EXAMPLE}.")
    if stray := alphabet.stray("".join(groups)):
        raise InputError(not_a_tile(stray, alphabet))

    if len(rows) in SIZES:
        return _square(rows, alphabet)
    if len(groups) in SIZES and len(rows) == 1:
        return _square([[group] for group in groups], alphabet)
    if len(groups) == 1 or (len(rows) in (1, len(groups)) and _are_tiles(groups)):
        return _flat(groups, alphabet)
    count = len(rows) if len(rows) > 1 else len(groups)
    raise InputError(f"A Word Grid board has 3, 4 or 5 rows, as in {EXAMPLE}, not {count}.")


def typed_rows(text: str) -> list[list[str]]:
    """Each row that is not blank, split at its spaces or commas."""
    rows = (_TILE_BREAK.sub(" ", line).split() for line in _ROW_BREAK.split(text))
    return [row for row in rows if row]


def not_a_tile(typed: str, alphabet: Alphabet) -> str:
    letters = "from A to Z" if alphabet.is_english else alphabet.described
    return f"A tile must be a letter {letters}, not {typed!r}."


def _square(rows: Sequence[Sequence[str]], alphabet: Alphabet) -> str:
    read = [_read_tiles(row, [len(rows)], alphabet) for row in rows]
    for number, tiles in enumerate(read, 1):
        if len(tiles) != len(rows):
            shown = " ".join(tile_label(tile, alphabet) for tile in tiles)
            raise InputError(
                f"A board of {len(rows)} rows needs {len(rows)} tiles in each, "
                f"but row {number} ({shown}) has {len(tiles)}."
            )
    return "/".join(read)


def _flat(groups: Sequence[str], alphabet: Alphabet) -> str:
    tiles = _read_tiles(groups, _TILE_COUNTS, alphabet)
    if len(tiles) not in _TILE_COUNTS:
        raise InputError(f"A Word Grid board has 9, 16 or 25 tiles, not {len(tiles)}.")
    return board_of(tiles)


def _are_tiles(groups: Sequence[str]) -> bool:
    return all(len(group) == 1 or group == "qu" for group in groups)


def _read_tiles(groups: Sequence[str], counts: Sequence[int], alphabet: Alphabet) -> str:
    """One letter a tile. In a run, `qu` is one tile unless only Qu then U gives a right count."""
    if not alphabet.qu:
        return "".join(groups)
    if _are_tiles(groups):
        return "".join(group[0] for group in groups)
    letters = "".join(groups)
    merged = "".join(group.replace("qu", "q") for group in groups)
    if len(letters) in counts:
        return letters
    if any(len(merged) < count < len(letters) for count in counts):
        raise InputError(
            f"It is unclear which 'qu' in {letters!r} is one tile. Type q alone for Qu."
        )
    return merged
