"""The three tiers of blocked words, and what each does to a game's lexicon."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import filterfalse
from types import MappingProxyType

from puzzlemill.wordlists.lexicon import Lexicon, Tier
from puzzlemill.wordlists.sources import labelled_words


def tier_words(tier: Tier) -> Mapping[str, str]:
    """The words of one tier, each with the kind of word that it is: `slur`, `sexual`..."""
    return labelled_words(f"blocked/{tier}")


@cache
def blocked_tiers() -> Mapping[str, Tier]:
    """Every built-in blocked word, with its tier."""
    return MappingProxyType({word: tier for tier in Tier for word in tier_words(tier)})


@cache
def slurs() -> frozenset[str]:
    """The blocked words that no dictionary keeps, whatever their tier."""
    kinds = (item for tier in Tier for item in tier_words(tier).items())
    return frozenset(word for word, kind in kinds if kind == "slur")


def refused_words(game: str, tiers: Mapping[str, Tier]) -> set[str]:
    """The blocked words that leave a game's dictionary.

    Nobody plays words from Word Sieve's dictionary: it proves that a solution is unique. A player
    may well read a rude word in a line, so the proof has to count it.
    """
    if game == "sieve":
        return {w for w, tier in tiers.items() if tier == Tier.NEVER_ON_A_BOARD or w in slurs()}
    return {word for word, tier in tiers.items() if tier != Tier.NEVER_SHOWN}


def blocked_lexicon(
    game: str, words: Iterable[str], everyday: Iterable[str], tiers: Mapping[str, Tier]
) -> Lexicon:
    """A lexicon of the words, with each blocked one treated as its tier asks."""
    accepted = filterfalse(refused_words(game, tiers).__contains__, words)
    forbidden = (word for word, tier in tiers.items() if tier == Tier.NEVER_ON_A_BOARD)
    return Lexicon.of(accepted, everyday, tiers, forbidden)
