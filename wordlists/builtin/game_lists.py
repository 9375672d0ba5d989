"""A game's two lists, and the lexicons that come of them: built in, custom and edited."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import filterfalse

from puzzlemill.wordlists.builtin.editions import Edition, edition_numbered
from puzzlemill.wordlists.builtin.filters import FilteredList, blocking, everyday_filters
from puzzlemill.wordlists.lexicon import Lexicon, Tier


@dataclass(frozen=True)
class GameLists:
    """The two functions say how a game's lists start. The blocking is added here, for all games.

    Where a method takes an edition's number, None is the latest.
    """

    dictionary_source: Callable[[Edition], FilteredList]
    everyday_source: Callable[[Edition], FilteredList]
    only_proves: bool = False
    """Nobody plays words from this dictionary: it only proves that a solution is unique. A player
    may well read a rude word on the board, so it keeps them all but slurs and the firmest tier."""

    def dictionary(self, edition: Edition) -> FilteredList:
        source = self.dictionary_source(edition)
        blocks = blocking(edition, self._refused(edition.tiers, edition))
        return replace(source, filters=(*source.filters, *blocks))

    def everyday(self, edition: Edition) -> FilteredList:
        source = self.everyday_source(edition)
        return replace(source, filters=(*source.filters, *everyday_filters(edition)))

    def lexicon(self, edition: int | None = None) -> Lexicon:
        return _builtin_lexicon(self, edition_numbered(edition))

    def custom_lexicon(
        self,
        words: Iterable[str] | None,
        everyday: Iterable[str] | None,
        edition: int | None = None,
        *,
        block: bool,
    ) -> Lexicon:
        """The lexicon with either part replaced. The everyday part is cut down to the words.

        Without `block`, a user's dictionary is taken whole. The built-in one is always blocked.
        """
        if words is None and everyday is None:
            return self.lexicon(edition)
        chosen = edition_numbered(edition)
        return self._blocked(
            self.lexicon(edition).words if words is None else words,
            self.everyday(chosen).words() if everyday is None else everyday,
            chosen.tiers if block or words is None else {},
            chosen,
        )

    def edited_lexicon(
        self,
        lexicon: Lexicon,
        bans: Mapping[str, Tier],
        additions: Iterable[str],
        edition: int | None = None,
    ) -> Lexicon:
        """Add an editor's words to the dictionary, lifting any block on them, then apply the bans.

        An added word is not everyday. A ban wins over an addition, and never softens a block.
        """
        added = set(additions)
        if not bans and not added:
            return lexicon
        tiers = {word: Tier.NEVER_SHOWN for word in lexicon.unshown if word not in added}
        tiers |= bans
        tiers |= {word: Tier.NEVER_ON_A_BOARD for word in lexicon.forbidden if word not in added}
        words = [*lexicon.words, *added]
        return self._blocked(words, lexicon.everyday, tiers, edition_numbered(edition))

    def _refused(self, tiers: Mapping[str, Tier], edition: Edition) -> set[str]:
        """The blocked words that leave the dictionary."""
        if self.only_proves:
            return {w for w, t in tiers.items() if t == Tier.NEVER_ON_A_BOARD or w in edition.slurs}
        return {word for word, tier in tiers.items() if tier != Tier.NEVER_SHOWN}

    def _blocked(
        self,
        words: Iterable[str],
        everyday: Iterable[str],
        tiers: Mapping[str, Tier],
        edition: Edition,
    ) -> Lexicon:
        """A lexicon of the words, with each blocked one treated as its tier asks."""
        accepted = filterfalse(self._refused(tiers, edition).__contains__, words)
        forbidden = (word for word, tier in tiers.items() if tier == Tier.NEVER_ON_A_BOARD)
        return Lexicon.of(accepted, everyday, tiers, forbidden)


@cache
def _builtin_lexicon(lists: GameLists, edition: Edition) -> Lexicon:
    words, everyday = lists.dictionary(edition).words(), lists.everyday(edition).words()
    return Lexicon.of(words, everyday, edition.tiers, edition.blocked(Tier.NEVER_ON_A_BOARD))
