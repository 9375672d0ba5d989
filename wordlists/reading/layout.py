"""Working out how a word list is laid out: a run of words, or a table with a column of them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from puzzlemill.wordlists.folding import fold
from puzzlemill.wordlists.reading.entries import before_meaning, is_entry, without_glosses
from puzzlemill.wordlists.reading.headings import (
    OTHER_HEADINGS,
    WORD_HEADINGS,
    frequency_heading,
    is_rank,
    named_column,
)
from puzzlemill.wordlists.reading.meanings import (
    have_meanings,
    titles_above_meanings,
    word_and_meaning,
)
from puzzlemill.wordlists.reading.text import Line, separator_of, split_fields

Cells = list[str]

_TITLE_ROWS = 20
_SAMPLED_CHARACTERS = 1000
_VARIANT_HEADINGS = {"uk", "us", "british", "american", "singular", "plural"}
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
    has_meanings      whether each line is a word and then its meaning
    frequency_column  where a table says how common each word is
    """

    separator: str | None
    column: int | None = None
    header: Cells | None = None
    titles: frozenset[int] = frozenset()
    has_meanings: bool = False
    frequency_column: int | None = None

    @property
    def is_ranked(self) -> bool:
        column = self.frequency_column
        return bool(self.header and column is not None and is_rank(self.header[column]))

    def cells(self, line: str) -> Cells:
        """A line's cells, without the empty ones that a spreadsheet pads it with."""
        if '"' not in line:
            line = _END_COMMENT.sub("", line)
        if self.has_meanings:
            return word_and_meaning(line)
        line = without_glosses(line)
        head = before_meaning(line)
        if head and self.separator is None and not separator_of(head):
            return [head]
        separator = self.separator if self.separator and self.separator in line else None
        if separator == " ":
            line = " ".join(line.split())
            # `cat 0,5` is parted by its space, and `cat, dog` by its comma.
            separator = separator_of(re.sub(r"\d,\d", "", line)) or " "
        cells = split_fields(line, separator)
        while cells and not cells[-1]:
            cells.pop()
        return cells


def has_letters(cell: str) -> bool:
    """Whether a cell might be meant as a word, and is not a score, a bullet or empty."""
    return bool(_LETTER.search(cell)) and not _NUMBER.fullmatch(cell)


def layout_of(sample: Sequence[Line]) -> Layout:
    """The layout that a file's first lines show."""
    lines = {number: text[:_SAMPLED_CHARACTERS] for number, text in sample}
    if have_meanings(list(lines.values())):
        return Layout(None, 0, titles=titles_above_meanings(lines), has_meanings=True)
    layout = Layout(_usual_separator(list(lines.values())))
    written = {number: layout.cells(text) for number, text in lines.items()}
    rows = {number: list(map(fold, cells)) for number, cells in written.items()}
    for place, number in enumerate(list(rows)[:_TITLE_ROWS]):
        header, below = rows[number], list(rows.values())[place + 1 :]
        is_table = _is_header(header, below)
        if is_table or _heads_variants(written[number], list(written.values())[place + 1 :]):
            column = named_column(header)
            if column is None:
                column = _word_column(below) or (0 if is_table else None)
            # A sort can leave entries above the header.
            entry = _shape(below[0]) if below else None
            above = frozenset(n for n in list(rows)[:place] if _shape(rows[n]) != entry)
            separator = layout.separator or separator_of(lines[number])
            counted = frequency_heading(header)
            if counted is None and not any(map(OTHER_HEADINGS.fullmatch, header)):
                counted = _figure_column(below, column)
            counted = counted if counted is None or counted < len(header) else None
            return Layout(separator, column, header, above, frequency_column=counted)
    found = _word_column(list(rows.values()))
    counted = _figure_column(list(rows.values()), found)
    return layout._replace(column=found, titles=_titles(rows, found), frequency_column=counted)


def _usual_separator(lines: Sequence[str]) -> str | None:
    def separator(line: str) -> str | None:
        line = without_glosses(_END_COMMENT.sub("", line)).strip(",;\t")
        if _SPACED_SCORE.fullmatch(line):
            return " "
        if is_entry(line):
            return None
        return separator_of(line) or next((mark for mark in "|:= " if mark in line), None)

    counts = Counter(map(separator, lines))
    if counts.pop(None, 0) >= len(lines) / 2:
        return None
    # A title has spaces too, so they lose a tie.
    return max(counts, key=lambda mark: (counts[mark], mark != " "))


def _shape(row: Cells) -> list[tuple[bool, bool]]:
    return [(is_entry(cell), _is_number(cell)) for cell in row]


def _is_header(row: Cells, below: Sequence[Cells]) -> bool:
    """Of a table, so it has several cells, and is not just words like the rows below it."""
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
    if any(map(WORD_HEADINGS.fullmatch, row)):
        return _word_column(below) is not None or all(len(other) == len(row) for other in below)
    columns = zip(row, _columns(below), strict=False)
    return len(below) > 1 and any(name and _mostly(cells, _is_number) for name, cells in columns)


def _heads_variants(row: Cells, below: Sequence[Cells]) -> bool:
    """As `UK | US` does, above columns that all hold words."""
    names = list(filter(None, row))
    if len(names) < 2 or not below or not all(len(other) <= len(row) for other in below):
        return False
    if all(_VARIANT_HEADINGS.intersection(name.lower().split()) for name in names):
        return True
    if _names_columns(below[0]):
        return False  # group names, with the header still to come
    are_lower = not any(cell[:1].isupper() for other in below for cell in other)
    is_full = len(below) > 1 and len(below[0]) == len(row)
    return is_full and are_lower and all(name[0].isupper() for name in names)


def _could_be_a_name(cell: str) -> bool:
    return has_letters(cell) and not _BROKEN_SCORE.fullmatch(cell)


def _names_columns(row: Cells) -> bool:
    return any(map(WORD_HEADINGS.fullmatch, row)) and any(map(OTHER_HEADINGS.fullmatch, row))


def _word_column(rows: Sequence[Cells]) -> int | None:
    """The first column of words, if another column shows that the rows are a table."""
    filled = {
        place: [cell for cell in cells if cell]
        for place, cells in enumerate(_columns(rows))
        if _mostly(cells, bool)
    }
    words = [place for place, cells in filled.items() if holds_words(cells)]
    return words[0] if 0 < len(words) < len(filled) else None


def holds_words(cells: Cells) -> bool:
    """Labels, such as `noun`, are words too, but they repeat."""
    return sum(map(is_entry, cells)) >= len(cells) / 2 < len(set(cells))


def _titles(rows: dict[int, Cells], column: int | None) -> frozenset[int]:
    """The opening lines that hold a phrase where no other line does."""
    numbers = list(rows)
    phrased = [n for n in numbers if any(map(_is_phrase, rows[n]))]
    only_opening = phrased == numbers[: len(phrased)] and len(phrased) <= 3
    narrow = all(len(rows[number]) == 1 for number in numbers[len(phrased) :])
    fits = column is None and only_opening and narrow and len(phrased) < len(numbers)
    return frozenset(phrased if fits else ())


def _is_phrase(cell: str) -> bool:
    return " " in cell and has_letters(cell) and not is_entry(cell)


def _figure_column(rows: Sequence[Cells], words: int | None) -> int | None:
    """The first column of numbers after the words. One before them may just number the lines."""
    columns = [] if words is None else list(enumerate(_columns(rows)))[words + 1 :]
    return next((place for place, cells in columns if _mostly(cells, _is_number)), None)


def _columns(rows: Sequence[Cells]) -> list[Cells]:
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _mostly(cells: Cells, test: Callable[[str], object]) -> bool:
    return sum(1 for cell in cells if test(cell)) > len(cells) / 2
