"""Letter weights for a list in another alphabet."""

from collections import Counter

from puzzlemill.wordlists.lexicon import Lexicon

_TOTAL = 1_000
_LONGEST = 6
"""Longer words are seldom played, and would favour the letters of endings."""


def letter_weights(lexicon: Lexicon) -> dict[str, int]:
    """Each letter's share of the short everyday words, in thousandths."""
    letters = lexicon.alphabet.letters
    counts = Counter("".join(w for w in lexicon.everyday if len(w) <= _LONGEST) or letters)
    return {letter: _TOTAL * counts[letter] // counts.total() for letter in letters}
