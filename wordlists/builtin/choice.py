"""What may be chosen about the built-in lists: their edition, screen, spelling and vocabulary."""

from collections.abc import Iterable, Set
from functools import cache
from itertools import chain
from typing import Literal, get_args

from msgspec import Struct, field

from puzzlemill.wordlists.builtin import sources
from puzzlemill.wordlists.builtin.editions import Edition, edition_numbered, latest_edition
from puzzlemill.wordlists.lexicon import Tier

Screen = Literal["standard", "strict", "all", "none"]
Spelling = Literal["any", "american", "british"]
Vocabulary = Literal["everyday", "common", "young"]

SCREENS: tuple[Screen, ...] = get_args(Screen)
SPELLINGS: tuple[Spelling, ...] = get_args(Spelling)
VOCABULARIES: tuple[Vocabulary, ...] = get_args(Vocabulary)
"""Each holds the next."""

_STRICT_KINDS = ("slur", "offensive", "sexual")
_SHORTEST_SCREENED = 3
"""Screening two letters would bar every word that has them side by side."""
_COMMON_SIZE = 20


class ListChoice(Struct, frozen=True, kw_only=True):
    edition: int = field(default_factory=latest_edition)
    screen: Screen = "standard"
    spelling: Spelling = "any"
    vocabulary: Vocabulary = "everyday"
    widened: bool = False
    """Whether a dictionary that only proves a solution unique takes in the newer words too."""

    @property
    def source(self) -> Edition:
        return edition_numbered(self.edition)


@cache
def screened_words(screen: Screen, edition: Edition) -> frozenset[str]:
    """The words that a screen keeps off boards, beyond the firmest tier."""
    if screen not in ("strict", "all"):
        return frozenset()
    kinds = chain.from_iterable(edition.blocked(tier).items() for tier in Tier)
    words = [word for word, kind in kinds if kind in _STRICT_KINDS]
    if screen == "all":
        words += edition.blocked(Tier.NOT_ACCEPTED)
    return frozenset(word for word in words if len(word) >= _SHORTEST_SCREENED)


def own_spellings(spelling: Spelling) -> Iterable[str]:
    """The commonest words that are spelt so only in that country."""
    return () if spelling == "any" else sources.scowl(_COMMON_SIZE, (spelling,))


def narrowed(everyday: Iterable[str], choice: ListChoice) -> Iterable[str]:
    """Those of the words that are in the chosen spelling and vocabulary."""
    if choice.spelling != "any":
        foreign = _other_spellings(choice.spelling)
        everyday = (word for word in everyday if word not in foreign)
    if choice.vocabulary != "everyday":
        everyday = filter(_vocabulary(choice.vocabulary, choice.source).__contains__, everyday)
    return everyday


@cache
def _other_spellings(spelling: Spelling) -> Set[str]:
    largest, own = sources.SCOWL_SIZES[-1], ("english", spelling)
    others = tuple(name for name in sources.ALL_SPELLINGS if name not in own)
    return set(sources.scowl(largest, others)).difference(sources.scowl(largest, own))


@cache
def _vocabulary(vocabulary: Vocabulary, edition: Edition) -> Set[str]:
    young = {*edition.reviewed("young"), *edition.reviewed("short-everyday")}
    return young if vocabulary == "young" else young.union(sources.scowl(_COMMON_SIZE))
