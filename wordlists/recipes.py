"""How each built-in list is made: where its words come from, and the filters that they pass."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain, filterfalse
from typing import NamedTuple

from puzzlemill.wordlists import sources
from puzzlemill.wordlists.blocking import blocked_tiers, refused_words, tier_words
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.inflections import regular_forms
from puzzlemill.wordlists.lexicon import Tier

GAMES = ("grid", "sieve", "hex")
LIST_NAMES = tuple(name for game in GAMES for name in (game, f"{game}-everyday"))


class Filter(NamedTuple):
    """`name` describes the words that are dropped, and `keep` yields the others."""

    name: str
    keep: Callable[[Iterable[str]], Iterable[str]]


@dataclass(frozen=True)
class Recipe:
    source: str
    candidates: Callable[[], Iterable[str]]
    filters: tuple[Filter, ...]

    def words(self) -> Iterable[str]:
        """What passes every filter, in no order and perhaps with repeats."""
        words = self.candidates()
        for step in self.filters:
            words = step.keep(words)
        return words

    def removals(self) -> Iterator[tuple[str, int]]:
        """Each filter, and how many distinct entries it takes from what the earlier ones left."""
        words = set(self.candidates())
        for step in self.filters:
            kept = set(step.keep(words))
            yield step.name, len(words) - len(kept)
            words = kept

    def objection(self, word: str) -> str | None:
        """Why the list lacks a word, or None if it holds it."""
        for step in self.filters:
            if word not in step.keep([word]):
                return step.name
        return None if word in self.candidates() else f"not in its source: {self.source}"


def check_name(name: str) -> None:
    if name not in LIST_NAMES:
        raise InputError(f"No word list is called {name!r}. Choose from {', '.join(LIST_NAMES)}.")


@cache
def recipe(name: str) -> Recipe:
    check_name(name)
    return _RECIPES[name]()


def _reviewed(name: str) -> Mapping[str, str]:
    return sources.labelled_words(f"reviewed/{name}")


def _without(name: str, dropped: Container[str]) -> Filter:
    return Filter(name, lambda words: filterfalse(dropped.__contains__, words))


def _short_only_if(name: str, allowed: Container[str]) -> Filter:
    return Filter(name, lambda words: (w for w in words if len(w) >= 3 or w in allowed))


def _blocking(blocked: Iterable[str]) -> list[Filter]:
    """One filter for each tier that holds some of the blocked words."""
    words = set(blocked)
    by_tier = {tier: words.intersection(tier_words(tier)) for tier in Tier}
    return [_without(f"blocked: {tier}", held) for tier, held in by_tier.items() if held]


def _dictionary_blocking(game: str) -> list[Filter]:
    return _blocking(refused_words(game, blocked_tiers()))


def _real_words() -> Filter:
    return _without("reviewed: not a word", _reviewed("not-words"))


def _everyday_filters() -> list[Filter]:
    plain = _without("reviewed: not everyday", _reviewed("not-everyday"))
    return [_real_words(), *_blocking(blocked_tiers()), plain]


def _scowl_and_additions(size: int) -> Iterable[str]:
    return chain(sources.scowl(size), _reviewed("everyday"))


_LETTERS = Filter("not plain a-z", lambda words: filter(str.islower, filter(str.isalpha, words)))
_THREE_OR_MORE = _short_only_if("under 3 letters", ())
_THREE_TO_SIX = Filter("not 3-6 letters", lambda words: (w for w in words if 3 <= len(w) <= 6))
_HAS_VOWEL = Filter("no vowel", lambda words: filterfalse(set("aeiouy").isdisjoint, words))


def _grid() -> Recipe:
    return Recipe(
        "SCOWL up to size 60, and reviewed additions",
        lambda: _scowl_and_additions(60),
        (_LETTERS, _THREE_OR_MORE, _real_words(), *_dictionary_blocking("grid")),
    )


def _grid_everyday() -> Recipe:
    return Recipe(
        "SCOWL up to size 35, and reviewed additions",
        lambda: _scowl_and_additions(35),
        (_LETTERS, _THREE_OR_MORE, *_everyday_filters()),
    )


def _sieve() -> Recipe:
    return Recipe("ENABLE1", sources.enable, (_THREE_TO_SIX, *_dictionary_blocking("sieve")))


def _sieve_everyday() -> Recipe:
    known = set(_THREE_TO_SIX.keep(sources.enable()))
    in_enable = Filter("not in ENABLE1", lambda words: filter(known.__contains__, words))
    return Recipe(
        "SCOWL's commonest American words, their inflections, and reviewed additions",
        _commonest_words,
        (_LETTERS, _THREE_TO_SIX, _HAS_VOWEL, in_enable, *_everyday_filters()),
    )


def _commonest_words() -> set[str]:
    """Sizes up to 20, the 3-letter words of size 35, and their inflections within size 35."""
    familiar = set(_THREE_TO_SIX.keep(sources.scowl(35, sources.AMERICAN)))
    common = {*sources.scowl(20, sources.AMERICAN), *(w for w in familiar if len(w) == 3)}
    inflected = chain.from_iterable(map(regular_forms, common & familiar))
    return common | familiar.intersection(inflected) | set(_reviewed("everyday"))


def _hex() -> Recipe:
    def candidates() -> Iterable[str]:
        # SCOWL's shorter entries are the letters of the alphabet, and their plurals.
        grid_words = _THREE_OR_MORE.keep(_LETTERS.keep(_scowl_and_additions(60)))
        return chain(sources.enable(), grid_words, "ai")

    return Recipe(
        "ENABLE1, the words that grid starts from, a and i",
        candidates,
        (_real_words(), *_dictionary_blocking("hex")),
    )


def _hex_everyday() -> Recipe:
    short = _reviewed("short-everyday")
    return Recipe(
        "SCOWL up to size 35, and reviewed additions",
        lambda: chain(_scowl_and_additions(35), short),
        (_LETTERS, _short_only_if("short and uncommon", short), *_everyday_filters()),
    )


_RECIPES = {
    "grid": _grid,
    "grid-everyday": _grid_everyday,
    "sieve": _sieve,
    "sieve-everyday": _sieve_everyday,
    "hex": _hex,
    "hex-everyday": _hex_everyday,
}
