"""Positions and their board text: `letters[:owners[:b|r]]`, with `/` between rows."""

import re
from functools import cache
from typing import Literal, NamedTuple

from puzzlemill.wordlists.alphabet import ANY_LETTERS, ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError

MIN_SIZE, MAX_SIZE = 5, 11
MAX_TYPED = 2_000
"""The most characters that one typed board may have, spaces included."""

Colour = Literal["blue", "red"]
Result = Literal["blue", "red", "draw"]
Status = Literal["open", "blue", "red", "draw"]
Path = tuple[int, ...]
"""Tiles in spelling order. A tile is `row * size + column`."""

COLOURS: tuple[Colour, Colour] = ("blue", "red")
FREE = "."

_EXAMPLE = "mtler/ogoet/fypeb/diavw/aaiap"
_SMALL = str.maketrans(ENGLISH.letters.upper(), ENGLISH.letters)
"""Accents on an English board are refused, as they suggest that `--language` was left out."""
_MOVERS: dict[str, Colour] = {"b": "blue", "blue": "blue", "r": "red", "red": "red"}


def opponent(colour: Colour) -> Colour:
    return "red" if colour == "blue" else "blue"


class Position(NamedTuple):
    """A letter and an owner (`B`, `R` or `.`) for each tile, and who moves, if that is known."""

    size: int
    letters: str
    owners: str
    mover: Colour | None

    @classmethod
    def opening(cls, size: int, letters: str) -> "Position":
        return cls(size, letters, FREE * len(letters), "blue")

    @property
    def is_opening(self) -> bool:
        return self == Position.opening(self.size, self.letters)

    @property
    def text(self) -> str:
        """The shortest board text that says it all: an opening is its letters alone."""
        parts = [self.letters] if self.is_opening else [self.letters, self.owners]
        starts = range(0, len(self.letters), self.size)
        text = ":".join("/".join(part[i : i + self.size] for i in starts) for part in parts)
        return f"{text}:{self.mover[0]}" if self.mover and not self.is_opening else text

    def half_turn(self) -> "Position":
        return self._replace(letters=self.letters[::-1], owners=self.owners[::-1])


def tile_name(tile: int, size: int) -> str:
    """The column's letter and the row's number, from `a1` at the top left."""
    row, column = divmod(tile, size)
    return f"{chr(ord('a') + column)}{row + 1}"


@cache
def neighbours(size: int) -> tuple[tuple[int, ...], ...]:
    """For each tile, the tiles that touch it. Each row lies half a tile right of the one above."""
    steps, inside = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)), range(size)
    return tuple(
        tuple((r + dr) * size + c + dc for dr, dc in steps if r + dr in inside and c + dc in inside)
        for r in inside
        for c in inside
    )


def move_key(path: Path) -> str:
    """What every spelling of the same tiles has in common."""
    return ",".join(map(str, sorted(path)))


def parse(typed: str, alphabet: Alphabet = ENGLISH) -> str:
    return read_position(typed, alphabet).text


def canonical(board: str) -> str:
    """The half turn is the only symmetry that leaves each side its own edges."""
    position = read_position(board)
    return min(position.text, position.half_turn().text)


def read_position(typed: str, alphabet: Alphabet = ANY_LETTERS) -> Position:
    """Read board text, or a board as people type it: any case, spaced out, or a row to a line."""
    if len(typed) > MAX_TYPED:
        raise InputError(f"That is too long for a Hexwords board: over {MAX_TYPED:,} characters.")
    text = typed.translate(_SMALL) if alphabet.is_english else alphabet.fold(typed)
    letters, *rest = re.sub("[\"']", "", text).split(":")
    for part, allowed in (letters, alphabet), ("".join(rest), ENGLISH):
        if stray := allowed.stray(re.sub(r"[./,;|\s]", "", part)):
            raise InputError(f"A Hexwords board cannot hold {stray!r}. Write it like {_EXAMPLE}.")
    rest = [part.strip() for part in rest if part.strip()]
    mover = _MOVERS[rest.pop()] if rest and rest[-1] in _MOVERS else None
    if len(rest) > 1:
        raise InputError("After the letters and the owners, say who moves with :b or :r.")

    rows = _rows(letters)
    size = len(rows)
    if FREE in "".join(rows):
        raise InputError("Every tile needs a letter. Owners come second, after a colon.")
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise InputError(
            f"A Hexwords board has {MIN_SIZE} to {MAX_SIZE} rows, and this has {size}. "
            f"Write it like {_EXAMPLE}."
        )
    _require_rhombus(rows, size, "letters")
    owners = _owners(rest[0], size) if rest else FREE * size * size
    if mover is None and owners == FREE * size * size:
        mover = "blue"
    return Position(size, "".join(rows), owners, mover)


def _rows(part: str) -> list[str]:
    """Split at the strongest separator present, or cut one run of tiles into a square."""
    part = part.strip()
    separator = next((mark for mark in ("[/|\r\n]", ";", ",") if re.search(mark, part)), r"\s")
    rows = [row for text in re.split(separator, part) if (row := re.sub(r"[\s,;]", "", text))]
    tiles = "".join(rows)
    if len(rows) in (1, len(tiles)):
        for size in range(MIN_SIZE, MAX_SIZE + 1):
            if size * size == len(tiles):
                return [tiles[i : i + size] for i in range(0, len(tiles), size)]
    return rows


def _owners(part: str, size: int) -> str:
    rows = _rows(part)
    if stray := re.search("[^br.]", "".join(rows)):
        raise InputError(f"Owners are B, R or a full stop, not {stray[0]!r}.")
    if len(rows) != size:
        raise InputError(f"The letters have {size} rows, but the owners have {len(rows)}.")
    _require_rhombus(rows, size, "owners")
    return "".join(rows).upper()


def _require_rhombus(rows: list[str], size: int, what: str) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            raise InputError(
                f"A board of {size} rows needs {size} {what} in each, "
                f"but row {number} has {len(row)}."
            )
