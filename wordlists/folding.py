"""Typed text without what makes no difference to it: case, accents, quotes and spaces."""

import unicodedata

_QUOTES = "\"'\u2018\u2019\u201c\u201d"
# Letters that Unicode does not split into a base letter and an accent.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"})


def unquote(cell: str) -> str:
    """A cell without the spaces and the pair of straight or curly quotes around it."""
    cell = cell.strip()
    if len(cell) > 1 and cell[0] in _QUOTES and cell[-1] in _QUOTES:
        return cell[1:-1].strip()
    return cell


def fold(word: str) -> str:
    """Lower case without accents or outer spaces: ` Café` gives `cafe`."""
    if word.isascii():
        return word.strip().lower()
    parts = unicodedata.normalize("NFKD", word).casefold().translate(_PLAIN_LETTERS)
    return "".join(part for part in parts if not unicodedata.combining(part)).strip()
