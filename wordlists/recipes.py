"""How each built-in list is made: where its words come from, and the filters that they pass."""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain, filterfalse

from puzzlemill.wordlists import sources
from puzzlemill.wordlists.blocking import blocked_tiers, refused_words, tier_words
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.inflections import regular_forms
from puzzlemill.wordlists.lexicon import Tier

GAMES = ("grid", "sieve", "hex")
LIST_NAMES = tuple(name for game in GAMES for name in (game, f"{game}-everyday"))


@dataclass(frozen=True)
class Filter:
    """`name` describes the words that are dropped, and `keep` yields the others."""

    name: str
    keep: Callable[[Iterable[str]], Iterable[str]]


@dataclass(frozen=True)
class Recipe:
    source: str
    candidates: Callable[[], Iterable[str]]
    filters: tuple[Filter, ...]

    def words(self) -> list[str]:
        """What passes every filter, in no order and perhaps with repeats."""
        words = self.candidates()
        for step in self.filters:
            words = step.keep(words)
        return list(words)


@cache
def recipe(name: str) -> Recipe:
    if name not in _RECIPES:
        raise InputError(f"no word list is called {name!r}: choose from {', '.join(LIST_NAMES)}")
    return _RECIPES[name]()


def _matching(name: str, pattern: str) -> Filter:
    return Filter(name, lambda words: filter(re.compile(pattern).fullmatch, words))


def _within(name: str, kept: Container[str]) -> Filter:
    return Filter(name, lambda words: filter(kept.__contains__, words))


def _without(name: str, dropped: Container[str]) -> Filter:
    return Filter(name, lambda words: filterfalse(dropped.__contains__, words))


def _reviewed(name: str) -> dict[str, str]:
    return sources.labelled_words(f"reviewed/{name}")


def _blocking(blocked: Iterable[str]) -> list[Filter]:
    """One filter for each tier that holds some of the blocked words."""
    words = set(blocked)
    by_tier = {tier: words.intersection(tier_words(tier)) for tier in Tier}
    return [_without(f"blocked: {tier}", held) for tier, held in by_tier.items() if held]


def _dictionary_filters(game: str) -> list[Filter]:
    return _blocking(refused_words(game, blocked_tiers()))


def _everyday_filters() -> list[Filter]:
    return [*_blocking(blocked_tiers()), _without("not everyday", _reviewed("not-everyday"))]


_LETTERS = _matching("not plain a-z", "[a-z]+")
_THREE_OR_MORE = Filter("under 3 letters", lambda words: (w for w in words if len(w) >= 3))
_THREE_TO_SIX = Filter("not 3-6 letters", lambda words: (w for w in words if 3 <= len(w) <= 6))


def _real_words() -> Filter:
    return _without("not a word", _reviewed("not-words"))


def _grid() -> Recipe:
    return Recipe(
        "SCOWL up to size 60, and reviewed additions",
        lambda: chain(sources.scowl(60), _reviewed("everyday")),
        (_LETTERS, _THREE_OR_MORE, _real_words(), *_dictionary_filters("grid")),
    )


def _grid_everyday() -> Recipe:
    return Recipe(
        "SCOWL up to size 35, and reviewed additions",
        lambda: chain(sources.scowl(35), _reviewed("everyday")),
        (_LETTERS, _THREE_OR_MORE, _real_words(), *_everyday_filters()),
    )


def _sieve() -> Recipe:
    return Recipe("ENABLE1", sources.enable, (_THREE_TO_SIX, *_dictionary_filters("sieve")))


def _sieve_everyday() -> Recipe:
    return Recipe(
        "the commonest American SCOWL words, their inflections, and reviewed additions",
        _commonest_words,
        (
            _LETTERS,
            _THREE_TO_SIX,
            _matching("no vowel", ".*[aeiouy].*"),
            _within("not in ENABLE1", set(_THREE_TO_SIX.keep(sources.enable()))),
            _real_words(),
            *_everyday_filters(),
        ),
    )


def _commonest_words() -> set[str]:
    """Sizes up to 20, the 3-letter words of size 35, and their inflections within size 35."""
    familiar = {word for word in sources.scowl(35, sources.AMERICAN) if len(word) <= 6}
    common = {*sources.scowl(20, sources.AMERICAN), *(w for w in familiar if len(w) == 3)}
    inflected = {form for word in common if 3 <= len(word) <= 6 for form in regular_forms(word)}
    return common | (inflected & familiar) | set(_reviewed("everyday"))


def _hex() -> Recipe:
    return Recipe(
        "ENABLE1, the grid list, a and i",
        lambda: chain(sources.enable(), recipe("grid").words(), "ai"),
        (_real_words(), *_dictionary_filters("hex")),
    )


def _hex_everyday() -> Recipe:
    return Recipe(
        "the grid-everyday list, and the common words of one and two letters",
        lambda: chain(recipe("grid-everyday").words(), _reviewed("short-everyday")),
        (),
    )


_RECIPES = {
    "grid": _grid,
    "grid-everyday": _grid_everyday,
    "sieve": _sieve,
    "sieve-everyday": _sieve_everyday,
    "hex": _hex,
    "hex-everyday": _hex_everyday,
}
