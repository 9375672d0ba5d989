"""Working out how a word list is laid out: a run of words, or a table with a column of them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.reading.text import Line, is_word, separator_of, split_fields

Cells = list[str]

_TITLE_ROWS = 20
_SAMPLED_CHARACTERS = 1000
_WORD_HEADINGS = re.compile(
    r"\b(words?|entry|entries|answers?|terms?|lemma|headword|token|spelling|vocabulary)\b"
)
_OTHER_HEADINGS = re.compile(
    r"scores?|points?|count|freq(uency)?|rank|length|id|index|value|weight|level|grade|category"
    r"|theme|type|pos|definition|meaning|clue|notes?|comments?|reason|source|difficulty"
)
_LETTER = re.compile(r"[^\W\d_]")
_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?%?", re.IGNORECASE)
_BROKEN_SCORE = re.compile(r"nan|n/?a|null|none|-?inf(inity)?|#.+|.* [\d.,]+")
_SPACED_SCORE = re.compile(r"\w+ +[\d,]+")
_END_COMMENT = re.compile(r"\s(#|//).*")


class Layout(NamedTuple):
    """How to find the words in a file's lines.

    separator  what parts the cells of most lines; None if most lines have one cell
    column     where a table has its words; None if every cell may be one
    header     the row that names the columns, folded
    titles     the numbers of the lines that are a title, and hold no entry
    """

    separator: str | None
    column: int | None = None
    header: Cells | None = None
    titles: frozenset[int] = frozenset()
    alphabet: Alphabet = ENGLISH

    def cells(self, line: str) -> Cells:
        """A line's cells, folded, without the empty ones that a spreadsheet pads it with."""
        if '"' not in line:
            line = _END_COMMENT.sub("", line)
        separator = self.separator if self.separator and self.separator in line else None
        if separator == " ":
            line = " ".join(line.split())
            # `cat 0,5` is parted by its space, and `cat, dog` by its comma.
            separator = separator_of(re.sub(r"\d,\d", "", line)) or " "
        cells = [self.alphabet.fold(cell) for cell in split_fields(line, separator)]
        while cells and not cells[-1]:
            cells.pop()
        return cells


def has_letters(cell: str) -> bool:
    """Whether a cell might be meant as a word, and is not a score, a bullet or empty."""
    return bool(_LETTER.search(cell)) and not _NUMBER.fullmatch(cell)


def layout_of(sample: Sequence[Line], alphabet: Alphabet = ENGLISH) -> Layout:
    """The layout that a file's first lines show."""
    lines = {number: text[:_SAMPLED_CHARACTERS] for number, text in sample}
    layout = Layout(_usual_separator(list(lines.values())), alphabet=alphabet)
    rows = {number: layout.cells(text) for number, text in lines.items()}
    for place, number in enumerate(list(rows)[:_TITLE_ROWS]):
        header, below = rows[number], list(rows.values())[place + 1 :]
        if _is_header(header, below):
            named = _named_column(header)
            column = (_word_column(below) or 0) if named is None else named
            # A sort can leave entries above the header.
            entry = _shape(below[0]) if below else None
            above = (n for n in list(rows)[:place] if _shape(rows[n]) != entry)
            separator = layout.separator or separator_of(lines[number])
            return Layout(separator, column, header, frozenset(above), alphabet)
    found = _word_column(list(rows.values()))
    return layout._replace(column=found, titles=_titles(rows, found))


def _usual_separator(lines: Sequence[str]) -> str | None:
    def separator(line: str) -> str | None:
        line = _END_COMMENT.sub("", line).strip(",;\t")
        if _SPACED_SCORE.fullmatch(line):
            return " "
        return separator_of(line) or next((mark for mark in "|:= " if mark in line), None)

    counts = Counter(map(separator, lines))
    if counts.pop(None, 0) >= len(lines) / 2:
        return None
    # A title has spaces too, so they lose a tie.
    return max(counts, key=lambda mark: (counts[mark], mark != " "))


def _shape(row: Cells) -> list[tuple[bool, bool]]:
    return [(cell.isalpha(), _is_number(cell)) for cell in row]


def _named_column(header: Cells) -> int | None:
    """`word` beats `word length`, wherever the two stand."""
    for names in _WORD_HEADINGS.fullmatch, _WORD_HEADINGS.search:
        for place, cell in enumerate(header):
            if names(cell.replace("_", " ")):
                return place
    return None


def _is_header(row: Cells, below: Sequence[Cells]) -> bool:
    """A single word is never a header, and nor is a row of words like the rows below it."""
    if len(row) < 2 or not all(map(_could_be_a_name, filter(None, row))):
        return False
    if not below:
        return len(row) == 2 and _names_columns(row)
    if len(below[0]) > len(row) or _names_columns(below[0]):
        return False  # a title, with the header still to come
    if _names_columns(row):
        return True
    if len(below[0]) < len(row) or sum(map(bool, below[0])) < 2:
        return False
    if any(map(_WORD_HEADINGS.fullmatch, row)):
        return _word_column(below) is not None or all(len(other) == len(row) for other in below)
    columns = zip(row, _columns(below), strict=False)
    return len(below) > 1 and any(name and _mostly(cells, _is_number) for name, cells in columns)


def _could_be_a_name(cell: str) -> bool:
    return has_letters(cell) and not _BROKEN_SCORE.fullmatch(cell)


def _names_columns(row: Cells) -> bool:
    return any(map(_WORD_HEADINGS.fullmatch, row)) and any(map(_OTHER_HEADINGS.fullmatch, row))


def _word_column(rows: Sequence[Cells]) -> int | None:
    """The first column of words, if another column shows that the rows are a table."""
    filled = {
        place: [cell for cell in cells if cell]
        for place, cells in enumerate(_columns(rows))
        if _mostly(cells, bool)
    }
    words = [place for place, cells in filled.items() if _holds_words(cells)]
    return words[0] if 0 < len(words) < len(filled) else None


def _holds_words(cells: Cells) -> bool:
    """Labels, such as `noun`, are words too, but they repeat."""
    return sum(map(is_word, cells)) >= len(cells) / 2 < len(set(cells))


def _titles(rows: dict[int, Cells], column: int | None) -> frozenset[int]:
    """The opening lines that hold a phrase where no other line does."""
    numbers = list(rows)
    phrased = [n for n in numbers if any(" " in cell and has_letters(cell) for cell in rows[n])]
    only_opening = phrased == numbers[: len(phrased)] and len(phrased) <= 3
    narrow = all(len(rows[number]) == 1 for number in numbers[len(phrased) :])
    fits = column is None and only_opening and narrow and len(phrased) < len(numbers)
    return frozenset(phrased if fits else ())


def _columns(rows: Sequence[Cells]) -> list[Cells]:
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _mostly(cells: Cells, test: Callable[[str], object]) -> bool:
    return sum(1 for cell in cells if test(cell)) > len(cells) / 2
