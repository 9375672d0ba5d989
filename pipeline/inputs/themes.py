"""Checking the words of a theme, which need not be on any list."""

from difflib import get_close_matches
from functools import lru_cache

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.wordlists.builtin.filters import every_source
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import listed

MAX_THEME_WORDS = 50
_MOST_NAMED_APART = 5
_LIKENESS = 0.8


def refuse_blocked(ruleset: Ruleset, words: tuple[str, ...]) -> None:
    """A themed ruleset has taken every theme word but the blocked ones."""
    if blocked := [word for word in words if word not in ruleset.lexicon.everyday_set]:
        raise InputError(
            f"{blocked[0].upper()} cannot be a theme word: it is blocked. "
            f"`puzzlemill wordlists why {blocked[0]}` says why."
        )


@lru_cache(maxsize=8)  # the board editor asks at every key
def possible_slips(plain: Ruleset, words: tuple[str, ...]) -> tuple[str, ...]:
    """Sentences that point out the words which neither the ruleset nor a built-in source has."""
    if not (strange := [word for word in words if word not in plain.lexicon.word_set]):
        return ()
    built_in = every_source(plain.lists.source) if plain.alphabet.is_english else ()
    known = set(strange).intersection(built_in)
    unlisted = [word for word in strange if word not in known]
    if len(unlisted) > _MOST_NAMED_APART:
        return (f"{listed(unlisted)} are on no word list, so they count for this theme alone.",)
    return tuple(_pointed_out(word, plain) for word in unlisted)


def _pointed_out(word: str, plain: Ruleset) -> str:
    same_start = (other for other in plain.lexicon.everyday if other[0] == word[0])
    alike = [other for other in same_start if abs(len(other) - len(word)) <= 1]
    near = get_close_matches(word, alike, n=1, cutoff=_LIKENESS)
    advice = f"Did you mean {near[0].upper()}?" if near else "Check its spelling."
    return f"{word.upper()} is on no word list, so it counts for this theme alone. {advice}"
