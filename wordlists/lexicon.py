"""A game's words, with the everyday part and the blocked words, as one value."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import chain, compress
from operator import ne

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
        distinct = sorted_distinct(words)
        alphabet.check_size(distinct)
        return cls.of_sorted(distinct, everyday, alphabet).blocking((), unshown, forbidden)

    @classmethod
    def of_sorted(
        cls, words: tuple[str, ...], everyday: Iterable[str], alphabet: Alphabet = ENGLISH
    ) -> "Lexicon":
        """From words that are sorted and distinct already, with none blocked."""
        return cls(words, tuple(filter(set(everyday).__contains__, words)), alphabet=alphabet)

    def blocking(
        self, refused: Iterable[str], unshown: Iterable[str], forbidden: Iterable[str]
    ) -> "Lexicon":
        """This lexicon without the refused words, and with these blocked in place of its own."""
        quiet, barred = set(unshown), set(forbidden)
        dropped = barred.union(refused)
        words, everyday = _without(self.words, dropped), _without(self.everyday, dropped | quiet)
        kept_quiet = tuple(words[place] for place in _places(words, quiet))
        return Lexicon(words, everyday, kept_quiet, tuple(sorted(barred)), self.alphabet)

    def barring(self, words: Set[str]) -> "Lexicon":
        """This lexicon, with more words that no board may hold."""
        return self.blocking((), self.unshown, [*self.forbidden, *words]) if words else self

    def with_words(self, words: Set[str]) -> "Lexicon":
        """This lexicon, with more words in its dictionary. A forbidden one is so no longer."""
        forbidden = _without(self.forbidden, words)
        return replace(self, words=_with(self.words, words), forbidden=forbidden)

    def with_everyday(self, words: Set[str]) -> "Lexicon":
        """This lexicon, with more everyday words. Those that it blocks stay blocked."""
        if not (new := words and words - self.everyday_set - {*self.unshown, *self.forbidden}):
            return self
        return replace(self, words=_with(self.words, new), everyday=_with(self.everyday, new))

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
    def forbidden_set(self) -> frozenset[str]:
        return frozenset(self.forbidden)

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


def sorted_distinct(words: Iterable[str]) -> tuple[str, ...]:
    """Much quicker than sorting a set, for words that come nearly in order."""
    ordered = sorted(words)
    return tuple(compress(ordered, map(ne, ordered, chain([None], ordered))))


def _places(words: tuple[str, ...], sought: Set[str]) -> list[int]:
    """Where the sought words are in a sorted list, in order. Few are sought, so it bisects."""
    found = ((bisect_left(words, word), word) for word in sought)
    return sorted(place for place, word in found if words[place : place + 1] == (word,))


def _without(words: tuple[str, ...], dropped: Set[str]) -> tuple[str, ...]:
    if not (places := _places(words, dropped)):
        return words
    kept: list[str] = []
    for after, before in zip([-1, *places], [*places, len(words)], strict=True):
        kept += words[after + 1 : before]
    return tuple(kept)


def _with(words: tuple[str, ...], added: Set[str]) -> tuple[str, ...]:
    new = added - {words[place] for place in _places(words, added)}
    return tuple(sorted([*words, *new])) if new else words
