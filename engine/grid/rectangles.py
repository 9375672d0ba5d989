"""Boards that can be solved but not played: any rectangle, with holes and longer tiles.

In board text `.` is a hole and `(th)` is one tile, as in `sta./e(th)in/lode`. A board of one row
ends with a slash. Text that would be read as a plain square starts with its size: `1x9/abcdefghi/`.
"""

import re
from collections import Counter
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from puzzlemill.engine.grid import board as squares
from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import counted

MAX_CELLS = 400
MAX_TILE_LETTERS = 8
MAX_TYPED_LENGTH = 10_000
HOLE = ""

_SIZE = re.compile(r"""[\s,;"]*(\d{1,3})(?:[\s,;"x×]+(\d{1,3}))?[\s,;":/]+(?!\d)""")
_TILE = re.compile(r"\([^()]+\)|.")
_TILE_OR_QU = re.compile(rf"qu|{_TILE.pattern}")

_Groups = Sequence[str]
"""One row as typed, split at its spaces or commas."""
_Tiles = list[str]
"""Tiles as typed, such as `a`, `qu`, `(th)` or `.`."""


class Rectangle(NamedTuple):
    """Any board. `cells` has each tile's letters in reading order, with `qu` for Qu."""

    rows: int
    columns: int
    cells: tuple[str, ...]

    @classmethod
    def of(cls, board: str, alphabet: Alphabet = ENGLISH) -> "Rectangle":
        rows = [_TILE.findall(row) for row in board.split("/") if row and not row[0].isdigit()]
        return cls(len(rows), len(rows[0]), _cells(rows, alphabet))

    def text(self, alphabet: Alphabet = ENGLISH) -> str:
        tiles = [_written(letters, alphabet) for letters in self.cells]
        text = "/".join(map("".join, _in_rows(tiles, self.columns))) + "/" * (self.rows == 1)
        try:
            is_misread = squares.parse(text, alphabet) != text
        except InputError:
            return text
        return f"{self.rows}x{self.columns}/{text}" if is_misread else text


def is_plain_square(board: str) -> bool:
    """Whether the board is 3x3 to 5x5 with a letter or Qu on every tile, as the kernels need."""
    rows = board.split("/")
    return len(rows) in squares.SIZES and all(len(r) == len(rows) and r.isalpha() for r in rows)


def parse(typed: str, alphabet: Alphabet = ENGLISH) -> str:
    """The board text of a rectangle, which may start with its height and width."""
    if len(typed) > MAX_TYPED_LENGTH:
        raise InputError(f"A Word Grid board is at most {MAX_TYPED_LENGTH:,} characters long.")
    text = alphabet.fold(typed)
    size = _SIZE.match(text)
    rows = squares.typed_rows(text[size.end() :] if size else text)
    _check_tiles([tile for row in rows for group in row for tile in _TILE.findall(group)], alphabet)
    if size:
        tiles = _of_size(rows, int(size[1]), int(size[2] or size[1]))
    elif len(rows) == 1 and not text.endswith("/"):
        tiles = _on_one_line(rows[0])
    else:
        tiles = _as_drawn(rows)
    cells = _cells(tiles, alphabet)
    if len(cells) > MAX_CELLS:
        raise InputError(f"A Word Grid board has at most {MAX_CELLS} tiles, not {len(cells):,}.")
    if len(longest := max(cells, key=len)) > MAX_TILE_LETTERS:
        raise InputError(f"A tile has at most {MAX_TILE_LETTERS} letters, unlike {longest[:40]!r}.")
    return Rectangle(len(tiles), len(tiles[0]), cells).text(alphabet)


def _check_tiles(tiles: _Tiles, alphabet: Alphabet) -> None:
    lettered = [tile for tile in tiles if tile != "."]
    if not lettered:
        raise InputError(f"The board is empty. Type its rows, as in {squares.EXAMPLE}.")
    for tile in lettered:
        if not alphabet.is_word(tile.strip("()")):
            advice = "Write a hole as a full stop, and a longer tile as (th)."
            raise InputError(f"{squares.not_a_tile(tile[:40], alphabet)} {advice}")


def _of_size(rows: Sequence[_Groups], height: int, width: int) -> list[_Tiles]:
    if len(rows) > 1 and len(rows) in (height, width):
        # Some files give the width first. The drawing shows which is which.
        return _as_drawn(rows, width if len(rows) == height else height)
    readings = _readings([group for row in rows for group in row])
    for tiles in readings:
        if len(tiles) == height * width and len(rows) in (1, len(tiles)):
            return _in_rows(tiles, width)
    found = counted(len(rows), "row") if len(rows) > 1 else counted(len(readings[0]), "tile")
    raise InputError(f"The size is given as {height}x{width}, but the board has {found}.")


def _on_one_line(groups: _Groups) -> list[_Tiles]:
    if len(groups) > 2 and not _are_tiles(groups):
        return _as_drawn([[group] for group in groups])
    readings = _readings(groups)
    for tiles in readings if len(groups) != 2 else ():
        if (side := isqrt(len(tiles))) > 2 and side * side == len(tiles):
            return _in_rows(tiles, side)
    count = len(readings[0])
    # One tile more or less than a usual board is more likely a slip than a row.
    if len(groups) > 2 and all(abs(count - size * size) > 1 for size in squares.SIZES):
        return [readings[0]]
    raise InputError(
        f"A line of {counted(count, 'tile')} does not show the board's shape. Part the rows with "
        f"slashes, as in {squares.EXAMPLE}, and end a board of one row with a slash."
    )


def _as_drawn(rows: Sequence[_Groups], width: int | None = None) -> list[_Tiles]:
    """The tiles of each row. If no width is given, it is the one that suits the most rows.

    Of two widths that suit as many, the one that makes a square is taken.
    """
    are_parted = _are_tiles([group for row in rows if len(row) > 1 for group in row])
    readings = [_readings(row, are_parted) for row in rows]
    if width is None:
        suited = Counter(n for row in readings for n in dict.fromkeys(map(len, row)))
        width = max(suited, key=lambda count: (suited[count], count == len(rows) > 2))
    drawn = []
    for number, row in enumerate(readings, 1):
        tiles = next((tiles for tiles in row if len(tiles) == width), None)
        if tiles is None:
            shown = " ".join(tile.title() for tile in row[0][:30])
            unclear = len(row[-1]) < width < len(row[0])
            advice = "Type q alone for Qu." if unclear else "Write a hole as a full stop."
            raise InputError(
                f"Each row needs {counted(width, 'tile')}, but row {number} ({shown}) has "
                f"{len(row[0])}. {advice}"
            )
        drawn.append(tiles)
    return drawn


def _are_tiles(groups: _Groups) -> bool:
    """Whether each group is one tile, as in `S Th A R`, and not a run of them."""
    return 2 * sum(bool(_TILE_OR_QU.fullmatch(group)) for group in groups) > len(groups)


def _readings(groups: _Groups, are_parted: bool = False) -> list[_Tiles]:
    """The ways to take a row, likeliest first. In a run of letters `qu` may be one tile or two."""
    is_run = len(groups) == 1 or not (are_parted or _are_tiles(groups))
    if not is_run and all(group.isalpha() or _TILE.fullmatch(group) for group in groups):
        return [list(groups)]
    return [[t for group in groups for t in tile.findall(group)] for tile in (_TILE, _TILE_OR_QU)]


def _in_rows(tiles: _Tiles, width: int) -> list[_Tiles]:
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]


def _cells(rows: Sequence[_Tiles], alphabet: Alphabet) -> tuple[str, ...]:
    short = {".": HOLE, "q": "qu" if alphabet.qu else "q"}
    return tuple(short.get(tile, tile.strip("()")) for row in rows for tile in row)


def _written(letters: str, alphabet: Alphabet) -> str:
    if alphabet.qu and letters in ("q", "qu"):
        return "q" if letters == "qu" else "(q)"
    return f"({letters})" if len(letters) > 1 else letters or "."
