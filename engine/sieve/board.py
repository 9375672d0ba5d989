"""A board and its text: `usled/saray/emore/hhwas/eelmu:43433:34334`.

line      a row or a column; lines are numbered from 0, rows first
cell      `row * size + column`
reading   a set of a line's cells, as many as its clue, that spells a word; bit i is its i-th cell
solution  a choice of cells to keep that gives every line a reading, written `11011/11001/...`
"""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from puzzlemill.engine.order import BLANK, with_blank
from puzzlemill.wordlists.alphabet import ANY_LETTERS, ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError

SIZES = range(4, 9)
LEVEL_SIZES = {"easy": SIZES, "medium": SIZES, "hard": SIZES[1:]}
EASY, MEDIUM, HARD = range(3)
"""The levels as kernels number them."""
HIDDEN_LENGTHS = range(3, 7)
MAX_TYPED_LENGTH = 5_000

_EXAMPLE = "usled/saray/emore/hhwas/eelmu:43433:34334"
_BOARD_TEXT = re.compile(r"([^:0-9]+):([0-9]+):([0-9]+)")
# Spacing, quotes, rules and frames, and the brackets round filler in a drawn answer.
_DECORATION = re.compile(r"""[\s,;|+=_.*()\[\]"'`\-\u2018-\u201d\u2500-\u257f]""")
# A spreadsheet may save 4 as 4.0, and a chat may put a fence round a grid.
_ARTEFACTS = re.compile(r"(?<=[0-9])\.0\b|^```[a-z]*\s*$", re.MULTILINE)
_ROW = re.compile(r"([^0-9]+)([0-9]?)")


class Board(NamedTuple):
    rows: tuple[str, ...]
    clues: tuple[int, ...]
    """One for each line. In a pattern, 0 is a clue that is left open."""

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def lines(self) -> tuple[str, ...]:
        return self.rows + tuple(map("".join, zip(*self.rows, strict=True)))

    @property
    def text(self) -> str:
        digits = "".join(map(str, self.clues)).replace("0", BLANK)
        return f"{'/'.join(self.rows)}:{digits[: self.size]}:{digits[self.size :]}"

    def spellings(self, line: int) -> Iterator[tuple[int, str]]:
        """Every way to keep as many of a line's cells as its clue, with the letters kept."""
        clue, bits = self.clues[line], [1 << i for i in range(self.size)]
        cells = map(sum, combinations(bits, clue))
        return zip(cells, map("".join, combinations(self.lines[line], clue)), strict=True)

    def words(self, solution: str) -> list[str]:
        """What a solution leaves in each line."""
        letters, marks = "".join(self.rows), solution.replace("/", "")
        return [
            "".join(letters[cell] for cell in line_cells(self.size, line) if marks[cell] == "1")
            for line in range(2 * self.size)
        ]


def line_cells(size: int, line: int) -> range:
    if line < size:
        return range(line * size, (line + 1) * size)
    return range(line - size, size * size, size)


def line_name(size: int, line: int) -> str:
    return f"row {line + 1}" if line < size else f"column {line - size + 1}"


def hidden_lengths(size: int) -> range:
    """The word lengths that leave a line something to cross out."""
    return range(HIDDEN_LENGTHS.start, min(HIDDEN_LENGTHS.stop, size))


def parse(typed: str, alphabet: Alphabet = ENGLISH) -> str:
    return read_board(typed, alphabet).text


def canonical(text: str) -> str:
    """The lesser of a board's text and its transpose's."""
    rows, across, down = text.split(":")
    columns = "/".join(map("".join, zip(*rows.split("/"), strict=True)))
    return min(text, f"{columns}:{down}:{across}")


def read_board(typed: str, alphabet: Alphabet = ANY_LETTERS) -> Board:
    """Read board text, or a grid with a clue at the end of each row and a row of clues beneath."""
    if len(typed) > MAX_TYPED_LENGTH:
        raise InputError(f"A Word Sieve board is at most {MAX_TYPED_LENGTH:,} characters long.")
    text = _ARTEFACTS.sub("", alphabet.fold(typed))
    # A grid may have a colon before each row's clue.
    is_grid = not 0 < text.count(":") < SIZES[0]
    letters, _, clues = (text.replace(":", " ") if is_grid else text).partition(":")
    pieces = _pieces(letters)
    if stray := alphabet.stray(re.sub("[0-9]", "", "".join(pieces))):
        raise InputError(f"A Word Sieve board holds letters and clues, not {stray!r}.")
    rows, across, down = _from_grid(pieces) if is_grid else _from_board_text(pieces, clues)
    size = len(rows)
    if size not in SIZES:
        raise InputError(
            f"A Word Sieve board has {SIZES[0]} to {SIZES[-1]} rows, and this has {size}. "
            f"Write it like {_EXAMPLE}."
        )
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            raise InputError(
                f"Row {number} has {len(row)} letters, but a board of {size} rows needs {size}."
            )
    for name, clues in ("row", across), ("column", down):
        if len(clues) != size:
            raise InputError(f"The board needs {size} {name} clues, and has {len(clues)}.")
    board = Board(tuple(rows), tuple(map(int, across + down)))
    for line, clue in enumerate(board.clues):
        if not 1 <= clue <= size:
            raise InputError(f"The clue for {line_name(size, line)} is {clue}: use 1 to {size}.")
    return board


def read_pattern(typed: str, alphabet: Alphabet) -> Board:
    """Read board text that has `BLANK` for any letters and clues, or that has no clues."""
    letters, _, clues = typed.partition(":")
    if re.search("[0-9]", letters):
        raise InputError(f"A pattern's clues come after its rows, as in {_EXAMPLE}.")
    unknown = BLANK * len(_pieces(letters))
    across, _, down = (_DECORATION.sub("", part) or unknown for part in clues.partition(":"))
    stand_ins = f"{across}:{down}".replace(BLANK, "1")
    rows = read_board(f"{letters}:{stand_ins}", with_blank(alphabet)).rows
    return Board(rows, tuple(map(int, (across + down).replace(BLANK, "0"))))


def _from_board_text(rows: list[str], clues: str) -> tuple[list[str], str, str]:
    found = _BOARD_TEXT.fullmatch(f"{'/'.join(rows)}:{_DECORATION.sub('', clues)}")
    if not found:
        raise InputError(f"Board text is rows, row clues and column clues, like {_EXAMPLE}.")
    return rows, found[2], found[3]


def _from_grid(pieces: list[str]) -> tuple[list[str], str, str]:
    down = ""
    while pieces and pieces[-1].isdigit():
        down = pieces.pop() + down
    rows, across = [], ""
    for number, piece in enumerate(pieces, 1):
        found = _ROW.fullmatch(piece)
        if not found:
            raise InputError(f"Row {number} should be letters and then one clue, like U S L E D 4.")
        rows.append(found[1])
        across += found[2]
    if rows and not (across and down):
        raise InputError(
            "The board needs a clue at the end of each row and a row of clues beneath, "
            f"or write it like {_EXAMPLE}."
        )
    return rows, across, down


def _pieces(text: str) -> list[str]:
    """The rows without decoration. They end at slashes or line ends, or failing that at spaces."""
    parts = re.split(r"[/\r\n]", text)
    if len(parts) == 1:
        parts = re.findall(r"[^\s,;|]+(?:[\s,;|]+[0-9](?![0-9]))?", text)
    return [piece for part in parts if (piece := _DECORATION.sub("", part))]
