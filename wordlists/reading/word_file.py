"""Reading a word list as a person saved it, and saying what was not taken."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.layout import Cells, Layout, has_letters, layout_of
from puzzlemill.wordlists.reading.text import Line, content_lines, read_text
from puzzlemill.wordlists.wording import counted

MAX_LIST_BYTES = 32 * 2**20
MAX_LIST_LINES = 2_000_000
MAX_LIST_LINE_LENGTH = 4_000_000
MAX_WORDS = 1_000_000
MAX_WORD_LENGTH = 128

_SAMPLED_LINES = 200
_LINES_NAMED = 10
_LINES_IN_A_CELL = 20
_OPEN_CELL = re.compile(r'[,;\t] *"')


class Skip(NamedTuple):
    """Something in a file that gave no word: the first such on its line."""

    line: int
    text: str
    cause: str

    def __str__(self) -> str:
        shown = self.text if len(self.text) <= 40 else f"{self.text[:37]}..."
        return f"line {self.line}: {shown!r} {self.cause}"


class WordFile(NamedTuple):
    """A file's sorted, distinct words, the lines that lost something, and what was guessed."""

    source: Path | str
    words: tuple[str, ...]
    skipped: tuple[Skip, ...]
    guess: str

    @property
    def notes(self) -> list[str]:
        """A few lines to show the user; none for a file that was read whole."""
        return self.account(_LINES_NAMED)

    def account(self, named: int) -> list[str]:
        """The guess, the first so many skipped lines, and a count of them all."""
        notes = [f"{self.source}, {note}." for note in (self.guess, *self.skipped[:named]) if note]
        if self.skipped:
            rest = " `puzzlemill wordlists read FILE` names them all." * (len(self.skipped) > named)
            notes.append(
                f"{self.source}: read {counted(len(self.words), 'word')}, and skipped "
                f"{counted(len(self.skipped), 'line')} in whole or in part.{rest}"
            )
        return notes


def read_word_list(path: Path | str, alphabet: Alphabet = ENGLISH) -> WordFile:
    """A file's words, folded. Raises `InputError` if it has none, or is past a limit."""
    return parse_word_list(read_text(path, max_bytes=MAX_LIST_BYTES), path, alphabet)


def parse_word_list(text: str, source: Path | str, alphabet: Alphabet = ENGLISH) -> WordFile:
    if text.count("\n") > MAX_LIST_LINES:
        raise InputError(f"{source} is over the limit of {MAX_LIST_LINES:,} lines.")
    # Big lists are nearly always this plain, and reading them so is ten times as fast.
    plain = f"{text.lower() if alphabet.is_english else alphabet.fold(text)}\n"
    word = f"[{alphabet.letters}]{{1,{MAX_WORD_LENGTH}}}"
    if re.fullmatch(rf'(?:{word}\n|"{word}"\n|\n)*+', plain):
        return _word_file(source, plain.replace('"', "").split())
    lines = _whole_rows(content_lines(_unbracket(text), source, max_length=MAX_LIST_LINE_LENGTH))
    sample = list(islice(lines, _SAMPLED_LINES))
    reader = _Reader(layout_of(sample, alphabet))
    for line in chain(sample, lines):
        reader.read(line)
        _check_count(len(reader.words), source)
    return _word_file(source, reader.words, reader.skipped, reader.guess())


def _unbracket(text: str) -> str:
    """A JSON array of strings as bare lines, each word staying on the line that it was on."""
    if not re.match(r'\s*\[\s*"', text):
        return text
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return text
    return text.replace("[", "", 1).rstrip().removesuffix("]")


def _whole_rows(lines: Iterable[Line]) -> Iterator[Line]:
    """Join up a quoted cell that has line breaks in it, such as a long definition."""
    row: list[Line] = []
    for line in lines:
        odd = line.text.count('"') % 2
        if row and odd and not _OPEN_CELL.search(line.text[:-1]):
            yield Line(row[0].number, " ".join(part.text for part in (*row, line)))
            row = []
        elif row and '"' not in line.text.replace('""', "") and len(row) < _LINES_IN_A_CELL:
            row.append(line)
        else:
            yield from row  # the quote was a stray one
            row = [line] if odd and _OPEN_CELL.search(line.text) else []
            if not row:
                yield line
    yield from row


@dataclass
class _Reader:
    layout: Layout
    words: set[str] = field(default_factory=set)
    skipped: list[Skip] = field(default_factory=list)
    first_crowded: int = 0
    """The first line with text in several cells."""

    def read(self, line: Line) -> None:
        cells = self.layout.cells(line.text)
        if line.number in self.layout.titles:
            self.skipped.append(Skip(*line, "is taken as a title"))
        elif cells == self.layout.header:
            self.skipped.append(Skip(*line, "is taken as a header"))
        else:
            self._take(line, cells)

    def _take(self, line: Line, cells: Cells) -> None:
        entries = list(filter(has_letters, cells))
        if len(entries) > 1:
            self.first_crowded = self.first_crowded or line.number
        column = self.layout.column
        if column is not None and len(cells) > 1:
            entries = list(filter(has_letters, cells[column : column + 1]))
        faults = {
            entry: fault for entry in entries if (fault := _fault(entry, self.layout.alphabet))
        }
        self.words.update(entry for entry in entries if entry not in faults)
        if not entries:
            self.skipped.append(Skip(*line, "has no word"))
        elif faults:
            entry, fault = next(iter(faults.items()))
            more = f" (and {len(faults) - 1:,} more on that line)" * (len(faults) > 1)
            self.skipped.append(Skip(line.number, entry, fault + more))

    def guess(self) -> str:
        """What was guessed, in a file that could be read in two ways."""
        column, header = self.layout.column, self.layout.header
        if not self.first_crowded or (header and header[column or 0] in ("word", "words")):
            return ""
        taken = "all are read as words" if column is None else f"only column {column + 1} is read"
        return (
            f"line {self.first_crowded}: several cells hold text, and {taken}. "
            "To choose a column, add a header such as 'word,notes'"
        )


def _fault(entry: str, alphabet: Alphabet) -> str:
    if not alphabet.is_word(entry):
        return f"is not one word of the letters {alphabet.described}"
    return f"is over {MAX_WORD_LENGTH} letters long" if len(entry) > MAX_WORD_LENGTH else ""


def _check_count(count: int, source: Path | str) -> None:
    if count > MAX_WORDS:
        raise InputError(f"{source} is over the limit of {MAX_WORDS:,} words.")


def _word_file(
    source: Path | str, words: Iterable[str], skipped: Sequence[Skip] = (), guess: str = ""
) -> WordFile:
    distinct = dict.fromkeys(sorted(words))
    _check_count(len(distinct), source)
    if not distinct:
        cause = f" ({skipped[-1]})" if skipped else ""
        raise InputError(f"{source} has no words{cause}. Put one word on each line.")
    return WordFile(source, tuple(distinct), tuple(skipped), guess)
