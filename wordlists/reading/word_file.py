"""Reading a word list as a person saved it, and saying what was not taken."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading import diagnosis, hunspell
from puzzlemill.wordlists.reading.entries import spellings
from puzzlemill.wordlists.reading.frequencies import frequencies_of
from puzzlemill.wordlists.reading.json_lists import is_json, json_listing
from puzzlemill.wordlists.reading.layout import has_letters
from puzzlemill.wordlists.reading.lines import text_listing
from puzzlemill.wordlists.reading.rows import Listing, Row
from puzzlemill.wordlists.reading.text import decode, read_bytes
from puzzlemill.wordlists.wording import counted

MAX_LIST_BYTES = 32 * 2**20
MAX_LIST_LINES = 2_000_000
MAX_WORDS = 1_000_000
MAX_WORD_LENGTH = 128

_LINES_NAMED = 10
_WORD = rf"[^\W\d_]{{1,{MAX_WORD_LENGTH}}}"
_ONLY_WORDS = re.compile(rf'(?:{_WORD}\n|"{_WORD}"\n|\n)*+')
_IS_POSSESSIVE = "ends in 's"
_POSSESSIVE = re.compile(r"[^\W\d_]+['\u2019][sS]")


class Skip(NamedTuple):
    """Something in a file that gave no word: the first such on its line."""

    line: int
    text: str
    cause: str
    unit: str = "line"

    def __str__(self) -> str:
        shown = self.text if len(self.text) <= 40 else f"{self.text[:37]}..."
        return f"{self.unit} {self.line}: {shown!r} {self.cause}"


class WordFile(NamedTuple):
    """A file's sorted, distinct words, and what its owner should know about how it was read."""

    source: Path | str
    words: tuple[str, ...]
    skipped: tuple[Skip, ...]
    guesses: tuple[str, ...]
    names: tuple[str, ...]
    """The words that come only with capitals, in a list that is mostly lower case."""
    frequencies: Mapping[str, float]
    """Higher is commoner. Empty if the list has no such column."""

    @property
    def notes(self) -> list[str]:
        """A few lines to show the user; none for a file that was read whole."""
        return self.account(_LINES_NAMED)

    def account(self, named: int) -> list[str]:
        """The guesses, the first so many skipped lines, and a count of them all."""
        names = [diagnosis.names_note(list(map(str.upper, self.names)))] if self.names else []
        skips = list(self.skipped)
        if len(skips) > named:  # one possessive will do for them all
            first = next((skip for skip in skips if skip.cause == _IS_POSSESSIVE), None)
            skips = [skip for skip in skips if skip is first or skip.cause != _IS_POSSESSIVE]
        notes = [
            f"{self.source}{',' if guess.startswith('line ') else ':'} {guess}."
            for guess in self.guesses
        ]
        notes += [f"{self.source}, {skip}." for skip in skips[:named]]
        notes += [f"{self.source}: {note}." for note in names]
        if self.skipped:
            rest = " `puzzlemill wordlists read FILE` names them all." * (len(self.skipped) > named)
            what = "line" if self.skipped[0].unit == "line" else "item"
            notes.append(
                f"{self.source}: read {counted(len(self.words), 'word')}, and skipped "
                f"{counted(len(self.skipped), what)} in whole or in part.{rest}"
            )
        return notes

    def without_names(self) -> "WordFile":
        names = set(self.names)
        return self._replace(words=tuple(w for w in self.words if w not in names), names=())


def read_word_list(path: Path | str, alphabet: Alphabet = ENGLISH) -> WordFile:
    """A file's words, folded. Raises `InputError` if most of it is no words, or past a limit."""
    data = read_bytes(path, max_bytes=MAX_LIST_BYTES)
    if affix_file := hunspell.affix_file_of(Path(path)):
        return _Reader(path, alphabet).read(
            hunspell.inflected_listing(data, Path(path), affix_file)
        )
    return parse_word_list(decode(data, path), path, alphabet)


def parse_word_list(text: str, source: Path | str, alphabet: Alphabet = ENGLISH) -> WordFile:
    if text.count("\n") > MAX_LIST_LINES:
        raise InputError(f"{source} is over the limit of {MAX_LIST_LINES:,} lines.")
    text, reader = unicodedata.normalize("NFC", text), _Reader(source, alphabet)
    if reader.take_plain(text):
        return reader.read(Listing((), []))
    if is_json(text):
        return reader.read(json_listing(text, source))
    if hunspell.is_hunspell(text, source):
        return reader.read(hunspell.stems_listing(text, source))
    if kind := diagnosis.foreign_format(text):
        raise InputError(f"{source} is not a word list. {kind}")
    return reader.read(text_listing(text, source))


@dataclass
class _Reader:
    source: Path | str
    alphabet: Alphabet
    words: dict[str, str] = field(default_factory=dict)
    """Each word, under every spelling that the file gives it."""
    skipped: list[Skip] = field(default_factory=list)
    figures: list[tuple[str, str]] = field(default_factory=list)
    entries_taken: int = 0
    entries_lost: list[str] = field(default_factory=list)

    def take_plain(self, text: str) -> bool:
        """Big lists are nearly always one word a line, and reading them so is ten times as fast."""
        if not _ONLY_WORDS.fullmatch(f"{text}\n"):
            return False
        bare = text.replace('"', "")
        written, folded = bare.split(), self.alphabet.fold(bare).split()
        if len(written) != len(folded) or self._fault(max(folded, key=len, default="")):
            return False
        if self.alphabet.stray("".join(set("".join(folded)))):
            return False
        self.words = dict(zip(written, folded, strict=True))
        return True

    def read(self, listing: Listing) -> WordFile:
        for row in listing.rows:
            if skip := self._take(row):
                self.skipped.append(Skip(row.number, *skip, listing.unit))
            if len(self.words) > 2 * MAX_WORDS:
                break
        words = tuple(dict.fromkeys(sorted(self.words.values())))
        self._check(words)
        accented = filterfalse(str.isascii, self.words)
        guesses = filter(None, [*listing.guesses, diagnosis.folding_note(accented, self.alphabet)])
        frequencies = frequencies_of(self.figures, listing.is_ranked)
        return WordFile(
            self.source, words, tuple(self.skipped), tuple(guesses), self._names(words), frequencies
        )

    def _take(self, row: Row) -> tuple[str, str] | None:
        """Gives the first thing in the row that is no word, and why."""
        if not row.entries:
            self.entries_lost += [row.text] * (not row.role and has_letters(row.text))
            return row.text, f"is taken as a {row.role}" if row.role else "has no word"
        faults = {entry: fault for entry in row.entries if (fault := self._add(entry, row))}
        if not faults:
            return None
        entry, fault = next(iter(faults.items()))
        return entry, fault + f" (and {len(faults) - 1:,} more on that line)" * (len(faults) > 1)

    def _add(self, entry: str, row: Row) -> str:
        words = {spelling: self.alphabet.fold(spelling) for spelling in spellings(entry)}
        if fault := next(filter(None, map(self._fault, words.values())), ""):
            # A spelling checker's list has a possessive for each noun, and is no worse for it.
            if _POSSESSIVE.fullmatch(entry):
                return _IS_POSSESSIVE
            self.entries_lost.append(entry)
            return fault
        self.words |= words
        self.entries_taken += 1
        if row.frequency:
            self.figures += [(word, row.frequency) for word in words.values()]
        return ""

    def _fault(self, word: str) -> str:
        if not self.alphabet.is_word(word):
            return f"is not one word of the letters {self.alphabet.described}"
        return f"is over {MAX_WORD_LENGTH} letters long" if len(word) > MAX_WORD_LENGTH else ""

    def _check(self, words: tuple[str, ...]) -> None:
        if len(words) > MAX_WORDS or len(self.words) > 2 * MAX_WORDS:
            raise InputError(f"{self.source} is over the limit of {MAX_WORDS:,} words.")
        lost = self.entries_lost
        if len(lost) > self.entries_taken:
            raise InputError(
                f"{self.source} is mostly not words: {len(lost):,} of its "
                f"{len(lost) + self.entries_taken:,} entries would be skipped, such as "
                f"{lost[0][:40]!r}. {diagnosis.likely_format(lost, self.alphabet)}"
            )
        if not words:
            cause = f" ({self.skipped[-1]})" if self.skipped else ""
            raise InputError(f"{self.source} has no words{cause}. Put one word on each line.")

    def _names(self, words: tuple[str, ...]) -> tuple[str, ...]:
        # German gives every noun a capital.
        if self.alphabet.language == "de" or all(map(str.islower, self.words)):
            return ()
        lower = {word for spelling, word in self.words.items() if spelling == spelling.lower()}
        return tuple(w for w in words if w not in lower) if 2 * len(lower) > len(words) else ()
