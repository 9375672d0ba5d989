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
from puzzlemill.wordlists.lexicon import sorted_distinct
from puzzlemill.wordlists.reading import diagnosis, hunspell
from puzzlemill.wordlists.reading.entries import spellings
from puzzlemill.wordlists.reading.frequencies import frequencies_of
from puzzlemill.wordlists.reading.headings import lone_heading, total_row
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
_QUOTED_WORDS = re.compile(rf'(?:{_WORD}\n|"{_WORD}"\n|\n)*+')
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
    if is_json(text):
        return reader.read(json_listing(text, source))
    text = reader.without_heading_and_total(text)
    if plain := reader.read_plain(text):
        return plain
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
    guesses: list[str] = field(default_factory=list)
    figures: list[tuple[str, str]] = field(default_factory=list)
    entries_taken: int = 0
    entries_lost: list[str] = field(default_factory=list)

    def without_heading_and_total(self, text: str) -> str:
        """Blank a one-word header and a row of totals, and note them as skipped."""
        roles = {total_row(text): "total"}
        if heading := lone_heading(text):
            line, is_sure = heading
            if is_sure:
                roles[line] = "header"
            else:
                self.guesses.append(
                    f"line {line.number}: {line.text!r} is read as a word. "
                    "If it is a header, put # before it"
                )
        for found, role in roles.items():
            if found:
                self.skipped.append(Skip(*found, f"is taken as a {role}"))
                lines = text.split("\n", found.number)
                lines[found.number - 1] = ""
                text = "\n".join(lines)
        return text

    def read_plain(self, text: str) -> WordFile | None:
        """Big lists are nearly always one word a line, and reading them so is ten times as fast."""
        if '"' in text and _QUOTED_WORDS.fullmatch(f"{text}\n"):
            text = text.replace('"', "")
        if not text.replace("\n", "").isalpha():
            return None
        written, folded_text = text.split(), self.alphabet.fold(text)
        folded = written if folded_text == text.strip() else folded_text.split()
        if len(written) != len(folded) or self._fault(max(folded, key=len)):
            return None
        if self.alphabet.stray(folded_text.replace("\n", "")):
            return None
        return self._word_file(written, folded, Listing((), []))

    def read(self, listing: Listing) -> WordFile:
        for row in listing.rows:
            if skip := self._take(row):
                self.skipped.append(Skip(row.number, *skip, listing.unit))
            if len(self.words) > 2 * MAX_WORDS:
                break
        return self._word_file(list(self.words), list(self.words.values()), listing)

    def _word_file(self, written: list[str], folded: list[str], listing: Listing) -> WordFile:
        """From each spelling in the file, and the word that it folds to."""
        words = sorted_distinct(folded)
        self._check(words)
        folding = diagnosis.folding_note(filterfalse(str.isascii, written), self.alphabet)
        return WordFile(
            self.source,
            words,
            skipped=tuple(sorted(self.skipped)),
            guesses=tuple(filter(None, [*self.guesses, *listing.guesses, folding])),
            names=self._names(written, folded, words),
            frequencies=frequencies_of(self.figures, listing.is_ranked),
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
        # A spelling checker's list has a possessive for each noun, and is no worse for it.
        if not entry.isalpha() and _POSSESSIVE.fullmatch(entry):
            return _IS_POSSESSIVE
        words = {spelling: self.alphabet.fold(spelling) for spelling in spellings(entry)}
        for word in words.values():
            if fault := self._fault(word):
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
            cause = f" ({max(self.skipped)})" if self.skipped else ""
            raise InputError(f"{self.source} has no words{cause}. Put one word on each line.")

    def _names(
        self, written: list[str], folded: list[str], words: tuple[str, ...]
    ) -> tuple[str, ...]:
        # German gives every noun a capital.
        if self.alphabet.language == "de" or all(map(str.islower, written)):
            return ()
        pairs = zip(written, folded, strict=True)
        lower = {word for spelling, word in pairs if spelling == spelling.lower()}
        return tuple(w for w in words if w not in lower) if 2 * len(lower) > len(words) else ()
