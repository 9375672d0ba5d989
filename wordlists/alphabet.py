"""Which letters a language tells apart, and how typed text becomes those letters."""

import tomllib
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from importlib.resources import files
from string import ascii_lowercase

from msgspec import Struct

from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.folding import fold as plain_fold
from puzzlemill.wordlists.folding import unquote

FEWEST_LETTERS, MOST_LETTERS = 6, 32
"""A cube has six faces, and a kernel holds a set of letters in 32 bits."""

_LANGUAGES = files("puzzlemill.wordlists") / "data" / "languages"
_FINAL_SIGMA, _SIGMA = "\N{GREEK SMALL LETTER FINAL SIGMA}", "\N{GREEK SMALL LETTER SIGMA}"
_DOTLESS_I, _DOTTED_I = "\u0131", "\u0130"


class Alphabet(Struct, frozen=True, kw_only=True, dict=True):
    """A bank stores the whole of one, so no change to a language's file can change a board."""

    language: str = ""
    """The code of a shipped language, or nothing for letters that a user gave."""
    name: str = ""
    letters: str
    """Lower case, in Unicode NFC, and in the order of their code points."""
    vowels: str = ""
    """Empty if they are not known."""
    qu: bool = False
    """Whether Q comes with U, so that a `q` cube is the Qu tile."""
    folds: dict[str, str] = {}
    """What other letters are read as. A letter that is not here just loses its accents."""

    def __hash__(self) -> int:
        return hash(self.letters)

    def __reduce__(self) -> str | tuple[object, ...]:
        """JSON leaves out a default only if it is the very same object."""
        return "ENGLISH" if self.is_english else super().__reduce__()

    @property
    def is_english(self) -> bool:
        """Whether the built-in lists and blocked words are in it."""
        return self.language == "en"

    @property
    def described(self) -> str:
        """Goes on from `the letters`."""
        if self.is_english:
            return "A to Z"
        return f"of {self.name}" if self.name else self.upper(self.letters) or "of an alphabet"

    def fold(self, text: str) -> str:
        """In lower case, without outer spaces, and with each letter that folds folded."""
        if self.is_english or (text.isascii() and not self._changes_ascii):
            return plain_fold(text)
        return unicodedata.normalize("NFKC", text).translate(self._folding).strip()

    def stray(self, text: str) -> str:
        """The first character that is not one of the letters, if there is one."""
        if self.letters:
            return text.lstrip(self.letters)[:1]
        return next((character for character in text if not character.isalpha()), "")

    def is_word(self, text: str) -> bool:
        return bool(text) and not self.stray(text)

    def word(self, typed: str) -> str:
        """One word as a person typed it, folded."""
        word = self.fold(unquote(typed))
        if not self.is_word(word):
            raise InputError(
                f"{typed[:40]!r} is not a word. Use only the letters {self.described}."
            )
        return word

    def upper(self, text: str) -> str:
        """One capital for each letter, and never the same one for two."""
        return upper(text.replace("i", _DOTTED_I) if _DOTLESS_I in self.letters else text)

    def check_letters(self, text: str, holder: str) -> None:
        if stray := self.stray(text):
            raise InputError(f"{holder} has {stray!r}. Use only the letters {self.described}.")

    def check_size(self, words: Iterable[str] = ()) -> None:
        """Refuse more letters than fit, naming those that the fewest of the words have."""
        if (excess := len(self.letters) - MOST_LETTERS) <= 0:
            return
        uses = Counter(letter for word in words for letter in set(word))
        rarest = sorted(self.letters, key=uses.__getitem__)[: min(excess + 2, 12)]
        named = ", ".join(f"{self.upper(letter)} ({uses[letter]:,})" for letter in rarest)
        advice = f" The rarest, with the words that have each, are {named}." if uses else ""
        raise InputError(
            f"The alphabet has {len(self.letters)} letters, and the limit is {MOST_LETTERS}. "
            f"Leave out {excess}.{advice}"
        )

    @cached_property
    def _folding(self) -> "_Folding":
        return _Folding(self._folded)

    @cached_property
    def _changes_ascii(self) -> bool:
        return _DOTLESS_I in self.letters or any(map(str.isascii, self.folds))

    def _folded(self, character: str) -> str:
        if character == "I" and _DOTLESS_I in self.letters:
            return _DOTLESS_I
        small = _lower(character)
        if small in self.letters or (not self.letters and small.isalpha()):
            return small
        if small in self.folds:
            return self.folds[small]
        # Accents come off one at a time, since what is left may be a letter: ǘ is a German ü.
        parts = unicodedata.normalize("NFD", small)
        if len(parts) > 1:
            return self._folded(unicodedata.normalize("NFC", parts[:-1]))
        return plain_fold(small) if small.isalpha() or unicodedata.combining(small) else small


class _Folding(dict[int, str]):
    """A table for `str.translate`, filled in as characters are met."""

    def __init__(self, folded: Callable[[str], str]) -> None:
        self._folded = folded

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._folded(chr(code)))


ENGLISH = Alphabet(language="en", name="English", letters=ascii_lowercase, vowels="aeiou", qu=True)
ANY_LETTERS = Alphabet(letters="", qu=True)
"""Keeps every letter apart. It reads text whose own alphabet is not at hand."""


def upper(text: str) -> str:
    """Like `str.upper`, but a letter never becomes two: ß is ẞ."""
    if len(capitals := text.upper()) == len(text):
        return capitals
    return "".join(c if len(c.upper()) > 1 else c.upper() for c in text.replace("ß", "ẞ"))


def _lower(character: str) -> str:
    return character.lower()[0].replace(_FINAL_SIGMA, _SIGMA)


@cache
def language_codes() -> tuple[str, ...]:
    names = (file.name for file in _LANGUAGES.iterdir() if file.name.endswith(".toml"))
    return tuple(sorted([ENGLISH.language, *(name.removesuffix(".toml") for name in names)]))


@cache
def alphabet_of_language(typed: str) -> Alphabet:
    """A region, as in `pt-BR`, makes no difference."""
    code = typed.strip().lower().replace("_", "-").partition("-")[0]
    if code not in language_codes():
        raise InputError(
            f"There is no language {typed[:40]!r}. Choose from {', '.join(language_codes())}, "
            "or give its letters as an alphabet."
        )
    if code == ENGLISH.language:
        return ENGLISH
    table = tomllib.loads((_LANGUAGES / f"{code}.toml").read_text(encoding="utf-8"))
    table.update(language=code, letters="".join(sorted(table["letters"])))
    return Alphabet(**table)


def alphabet_of_letters(typed: str) -> Alphabet:
    """In any order and case, and perhaps spaced out. `check_size` is left until a list is read."""
    given = "".join(unicodedata.normalize("NFKC", typed).replace(",", " ").split())
    if stray := ANY_LETTERS.stray(given):
        raise InputError(f"An alphabet is letters, each one character, and {stray!r} is not one.")
    if _DOTTED_I in given:
        given = given.replace("I", _DOTLESS_I)
    letters = "".join(sorted(set(map(_lower, given))))
    if len(letters) < FEWEST_LETTERS:
        raise InputError(
            f"An alphabet has {FEWEST_LETTERS} to {MOST_LETTERS} letters, "
            f"and {typed[:40]!r} has {len(letters)}."
        )
    return Alphabet(letters=letters)


@cache
def joined(alphabets: frozenset[Alphabet]) -> Alphabet:
    """One that tells apart whatever any of them does, for words that may be meant for any."""
    if len(alphabets) == 1:
        return next(iter(alphabets))
    letters = {letter for alphabet in alphabets for letter in alphabet.letters}
    return Alphabet(letters="".join(sorted(letters)))


def chosen_alphabet(language: str | None, letters: str | None) -> Alphabet:
    """From `--language` or `--alphabet`, or the settings of the same names."""
    if language is not None and letters is not None:
        raise InputError("Give a language or an alphabet, not both.")
    if letters is not None:
        return alphabet_of_letters(letters)
    return ENGLISH if language is None else alphabet_of_language(language)
