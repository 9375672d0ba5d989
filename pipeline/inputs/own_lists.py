"""A user's own dictionary and everyday words, in any alphabet."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.reading.word_file import WordFile, read_word_list
from puzzlemill.wordlists.wording import counted

MOST_EVERYDAY = 40_000
"""About as many as the largest English everyday list has."""


class OwnLists(NamedTuple):
    """None leaves a list to the game. Another alphabet than English always has both."""

    words: tuple[str, ...] | None
    everyday: tuple[str, ...] | None


def read_own_lists(
    words: Path | None, everyday: Path | None, alphabet: Alphabet, note: Callable[[str], None]
) -> OwnLists:
    """`note` is told of every line that a file loses, and of what another alphabet goes without."""

    def read(path: Path) -> WordFile:
        listed = read_word_list(path, alphabet)
        alphabet.check_size(listed.words)
        for line in listed.notes:
            note(line)
        return listed

    if alphabet.is_english:
        return OwnLists(*(read(path).words if path else None for path in (words, everyday)))
    if not words:
        alphabet.check_size()
        raise InputError(
            f"The built-in lists are English. For the letters {alphabet.described}, "
            "give your own with --words FILE."
        )
    dictionary = read(words)
    if everyday:
        common = read(everyday).words
        if set(common).isdisjoint(dictionary.words):
            raise InputError(f"None of the everyday words in {everyday} is in {words}.")
    elif dictionary.frequencies:
        common = _commonest(dictionary.frequencies)
        note(
            f"The everyday words are the commonest {len(common):,} of {words}, by its own figures."
        )
    else:
        common = dictionary.words
        note(
            f"{words} gives no frequencies and there is no everyday list, "
            f"so all of its {counted(len(common), 'word')} count as everyday words, "
            "however rare. Give an everyday list for puzzles that you publish."
        )
    note(
        "The English block lists do not apply in another alphabet. To keep a word off the "
        "calendar and the site: puzzlemill ban WORD"
    )
    return OwnLists(dictionary.words, common)


def _commonest(frequencies: Mapping[str, float]) -> tuple[str, ...]:
    """The commoner half, within the limit. Words with the same figure are in or out together."""
    figures = sorted(frequencies.values(), reverse=True)
    first_out = figures[min(len(figures) // 2, MOST_EVERYDAY)]
    least = min((figure for figure in figures if figure > first_out), default=first_out)
    return tuple(sorted(word for word, figure in frequencies.items() if figure >= least))
