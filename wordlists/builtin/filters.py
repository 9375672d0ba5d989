"""How a built-in list is made: where its words come from, and the filters that they pass.

Each game puts its own lists together from these parts, in its `word_lists.py`.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, filterfalse
from typing import NamedTuple

from puzzlemill.wordlists.builtin import sources
from puzzlemill.wordlists.builtin.editions import Edition
from puzzlemill.wordlists.lexicon import Tier


class Filter(NamedTuple):
    """`name` describes the words that are dropped, and `keep` yields the others."""

    name: str
    keep: Callable[[Iterable[str]], Iterable[str]]


@dataclass(frozen=True)
class FilteredList:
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


def without(name: str, dropped: Container[str]) -> Filter:
    return Filter(name, lambda words: filterfalse(dropped.__contains__, words))


def short_only_if(name: str, allowed: Container[str]) -> Filter:
    return Filter(name, lambda words: (w for w in words if len(w) >= 3 or w in allowed))


PLAIN_LETTERS = Filter(
    "not plain a-z", lambda words: filter(str.islower, filter(str.isalpha, words))
)
THREE_OR_MORE = short_only_if("under 3 letters", ())


def real_words(edition: Edition) -> Filter:
    return without("reviewed: not a word", edition.reviewed("not-words"))


def blocking(edition: Edition, blocked: Iterable[str]) -> list[Filter]:
    """One filter for each tier that holds some of the blocked words."""
    words = set(blocked)
    by_tier = {tier: words.intersection(edition.blocked(tier)) for tier in Tier}
    return [without(f"blocked: {tier}", held) for tier, held in by_tier.items() if held]


def everyday_filters(edition: Edition) -> list[Filter]:
    plain = without("reviewed: not everyday", edition.reviewed("not-everyday"))
    return [real_words(edition), *blocking(edition, edition.tiers), plain]


def scowl_and_additions(edition: Edition, size: int) -> Iterable[str]:
    return chain(
        sources.scowl(size), edition.reviewed("everyday"), edition.reviewed("everyday-if-traced")
    )


def every_source(edition: Edition) -> Iterable[str]:
    """ENABLE1, all of SCOWL and the reviewed additions."""
    # SCOWL's shorter entries are the letters of the alphabet, and their plurals.
    scowl = THREE_OR_MORE.keep(PLAIN_LETTERS.keep(scowl_and_additions(edition, 60)))
    return chain(sources.enable(), scowl)


@cache
def known_words(edition: Edition) -> frozenset[str]:
    """Every word that some game may accept."""
    refused = [word for word, tier in edition.tiers.items() if tier != Tier.NEVER_SHOWN]
    return frozenset(real_words(edition).keep(every_source(edition))).difference(refused)
