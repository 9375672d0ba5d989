"""The lexicons that ship with puzzlemill."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import islice

from puzzlemill.wordlists import sources
from puzzlemill.wordlists.blocking import blocked_tiers, tier_words
from puzzlemill.wordlists.lexicon import Lexicon, Tier
from puzzlemill.wordlists.recipes import LIST_NAMES, check_name, recipe
from puzzlemill.wordlists.text import is_word


@cache
def builtin_lexicon(game: str) -> Lexicon:
    words, everyday = recipe(game).words(), recipe(f"{game}-everyday").words()
    return Lexicon.of(words, everyday, blocked_tiers(), tier_words(Tier.NEVER_ON_A_BOARD))


def named_list(name: str, lexicon_of: Callable[[str], Lexicon]) -> tuple[str, ...]:
    """The part of a game's lexicon that a list's name stands for."""
    check_name(name)
    game, _, everyday = name.partition("-")
    return lexicon_of(game).everyday if everyday else lexicon_of(game).words


def builtin_list(name: str) -> tuple[str, ...]:
    """The sorted words of one list, such as `grid` or `sieve-everyday`."""
    return named_list(name, builtin_lexicon)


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


def sources_of(word: str) -> list[str]:
    """The names of the sources that hold a word."""
    sizes = (size for size in sources.SCOWL_SIZES if word in sources.scowl(size))
    scowl = [f"SCOWL (size {size})" for size in islice(sizes, 1)]
    return scowl + ["ENABLE1"] * (word in sources.enable())


def notices() -> str:
    """The credit and copyright notice that must go wherever the built-in words go."""
    return f"{sources.data_text('CREDITS')}\n{sources.data_text('scowl/Copyright')}"
