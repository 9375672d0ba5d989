"""The lexicons that ship with puzzlemill."""

from collections.abc import Mapping
from functools import cache

from puzzlemill.wordlists import sources
from puzzlemill.wordlists.blocking import blocked_lexicon, blocked_tiers
from puzzlemill.wordlists.lexicon import Lexicon
from puzzlemill.wordlists.recipes import LIST_NAMES, recipe
from puzzlemill.wordlists.text import is_word


@cache
def builtin_lexicon(game: str) -> Lexicon:
    words, everyday = recipe(game).words(), recipe(f"{game}-everyday").words()
    return blocked_lexicon(game, words, everyday, blocked_tiers())


def builtin_list(name: str) -> tuple[str, ...]:
    """The sorted words of one list, such as `grid` or `sieve-everyday`."""
    return tuple(sorted(set(recipe(name).words())))


def list_sizes() -> dict[str, int]:
    return {name: len(builtin_list(name)) for name in LIST_NAMES}


@cache
def scowl_sizes() -> Mapping[str, int]:
    """The smallest SCOWL size that holds each word: 10 is the commonest, and 60 the rarest."""
    return {
        word: size
        for size in reversed(sources.SCOWL_SIZES)
        for spelling in sources.ALL_SPELLINGS
        for word in sources.scowl_file(spelling, size)
        if is_word(word)
    }


def notices() -> str:
    """The credit and copyright notice that must go wherever the built-in words go."""
    return f"{sources.data_text('CREDITS')}\n{sources.data_text('scowl/Copyright')}"
