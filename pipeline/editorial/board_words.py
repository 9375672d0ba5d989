"""Cutting a ruleset down to the words that one board has the letters for.

A theme makes a new lexicon, and each lexicon needs its own tables for the solver and the checker.
Those of a whole dictionary take a third of a second to build. Those of one board's words take a few
milliseconds, and give that board the same answers.
"""

from dataclasses import replace
from functools import lru_cache

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.wordlists.lexicon import Lexicon


def cut_to(board: str, ruleset: Ruleset) -> Ruleset:
    """The result suits this board alone, however it is turned."""
    letters = "".join(sorted(board.replace("q", "qu")))  # a Q may stand for Qu
    return replace(ruleset, lexicon=_spelt_from(letters, ruleset.lexicon))


@lru_cache(maxsize=512)
def _spelt_from(letters: str, whole: Lexicon) -> Lexicon:
    words = list(filter(frozenset(letters).issuperset, whole.words))
    for letter in set(letters):
        most = letters.count(letter)
        words = [word for word in words if word.count(letter) <= most]
    everyday = whole.everyday_set.intersection(words)
    return Lexicon.of(words, everyday, whole.unshown, whole.forbidden, whole.alphabet)
