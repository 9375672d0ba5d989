"""A game's words, with the everyday part and the blocked words, as one value."""

import hashlib
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache

import msgspec

from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet

_ALL = "*"
"""Stands for an everyday part that is the whole dictionary, which halves a stored copy."""


class Tier(StrEnum):
    """How firmly a word is blocked, firmest first."""

    NEVER_ON_A_BOARD = "never-on-a-board"
    NOT_ACCEPTED = "not-accepted"
    NEVER_SHOWN = "never-shown"


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Sorted words. Two lexicons with the same words are equal, so tables can be cached on one.

    words      the dictionary: what scores, or what a solution must be unique under
    everyday   the part of `words` that needs no dictionary; none of it is blocked
    unshown    the part of `words` that is never hidden, hinted, played by a bot or listed as missed
    forbidden  words that no board may hold; none of them is in `words`
    alphabet   the letters that they are all written in
    """

    words: tuple[str, ...]
    everyday: tuple[str, ...]
    unshown: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    alphabet: Alphabet = ENGLISH

    @classmethod
    def of(
        cls,
        words: Iterable[str],
        everyday: Iterable[str],
        unshown: Iterable[str] = (),
        forbidden: Iterable[str] = (),
        alphabet: Alphabet = ENGLISH,
    ) -> "Lexicon":
        """Sort the parts and cut each down so that the invariants above hold."""
        barred = set(forbidden)
        # Sorting before de-duplicating is nearly free for lists that come sorted.
        kept = dict.fromkeys(sorted(words))
        for word in barred:
            kept.pop(word, None)
        quiet = kept.keys() & unshown
        common = dict.fromkeys(filter(kept.__contains__, sorted(everyday)))
        for word in quiet:
            common.pop(word, None)
        alphabet.check_size(kept)
        parts = tuple(kept), tuple(common), tuple(sorted(quiet)), tuple(sorted(barred))
        return cls(*parts, alphabet)

    def barring(self, words: Set[str]) -> "Lexicon":
        """This lexicon, with more words that no board may hold."""
        if not words:
            return self
        forbidden = {*self.forbidden, *words}
        return Lexicon.of(self.words, self.everyday, self.unshown, forbidden, self.alphabet)

    def with_everyday(self, words: Set[str]) -> "Lexicon":
        """This lexicon, with more everyday words. Those that it blocks stay blocked."""
        if not (new := words and words - self.everyday_set - {*self.unshown, *self.forbidden}):
            return self
        everyday = tuple(sorted([*self.everyday, *new]))
        return replace(
            self, words=tuple(sorted([*self.words, *new - self.word_set])), everyday=everyday
        )

    @staticmethod
    @lru_cache(maxsize=4)
    def from_text(text: str) -> "Lexicon":
        """The inverse of `text`. Cached, so that a worker unpacks each lexicon once."""
        lines = text.split("\n", 4)
        words, everyday, unshown, forbidden = (tuple(line.split()) for line in lines[:4])
        everyday = words if everyday == (_ALL,) else everyday
        alphabet = msgspec.json.decode(lines[4], type=Alphabet) if lines[4:] else ENGLISH
        return Lexicon(words, everyday, unshown, forbidden, alphabet)

    @cached_property
    def text(self) -> str:
        """The four parts, one a line, and then any alphabet but English."""
        parts = self.words, self.everyday, self.unshown, self.forbidden
        lines = [" ".join(part) for part in parts]
        if not self.alphabet.is_english:
            lines[1] = _ALL if lines[1] == lines[0] else lines[1]
            lines.append(msgspec.json.encode(self.alphabet).decode())
        return "\n".join(lines)

    @cached_property
    def digests(self) -> dict[str, str]:
        """The SHA-256 of each line of `text`."""
        names = "words", "everyday", "unshown", "forbidden", "alphabet"
        parts = zip(names, self.text.split("\n"), strict=False)
        return {name: hashlib.sha256(part.encode()).hexdigest() for name, part in parts}

    @cached_property
    def word_set(self) -> frozenset[str]:
        return frozenset(self.words)

    @cached_property
    def everyday_set(self) -> frozenset[str]:
        return frozenset(self.everyday)

    @cached_property
    def unshown_set(self) -> frozenset[str]:
        return frozenset(self.unshown)

    @cached_property
    def as_forbidden(self) -> "Lexicon":
        """A lexicon that has no words, and forbids this one's."""
        return Lexicon((), (), (), self.words, self.alphabet)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Lexicon) and self.text == other.text)

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Lexicon.from_text, (self.text,)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self.words):,} words, {len(self.everyday):,} everyday>"
