"""What an editor types, as the files can hold it: words, notes, titles and blurbs."""

import unicodedata

from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.errors import InputError

MAX_NOTE_LENGTH, MAX_TITLE_LENGTH, MAX_BLURB_LENGTH = 2000, 80, 500
_JOINERS = "\u200c\u200d"
"""Not printable, but emoji and some scripts are spelt with them."""


def typed_words(text: str, alphabet: Alphabet = ENGLISH) -> list[str]:
    """Words with spaces or commas between them, each once."""
    return list(dict.fromkeys(map(alphabet.word, text.replace(",", " ").split())))


def one_line(text: str) -> str:
    """A note or a reason."""
    return _line(text, "note or reason", MAX_NOTE_LENGTH)


def typed_title(text: str) -> str:
    return _line(unicodedata.normalize("NFC", text), "title", MAX_TITLE_LENGTH)


def typed_blurb(text: str) -> str:
    return _line(unicodedata.normalize("NFC", text), "blurb", MAX_BLURB_LENGTH)


def _line(text: str, what: str, most: int) -> str:
    if len(text) > most:
        raise InputError(f"Keep a {what} to {most:,} characters. This one has {len(text):,}.")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise InputError(f"The {what} holds a broken character. Type it again.")
    return " ".join("".join(c if c.isprintable() or c in _JOINERS else " " for c in text).split())
