"""A game's two lists, and the lexicons that come of them: built in, custom and edited."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain

from msgspec import structs

from puzzlemill.wordlists.alphabet import ENGLISH, Alphabet
from puzzlemill.wordlists.builtin.choice import (
    ListChoice,
    Screen,
    Spelling,
    narrowed,
    own_spellings,
    screened_words,
)
from puzzlemill.wordlists.builtin.editions import FIRST_EDITION, Edition, edition_numbered
from puzzlemill.wordlists.builtin.filters import FilteredList, blocking, everyday_filters
from puzzlemill.wordlists.lexicon import Lexicon, Tier, sorted_distinct


@dataclass(frozen=True)
class GameLists:
    """The functions say how a game's lists start. Blocking is added here, for all games."""

    dictionary_source: Callable[[Edition], FilteredList]
    everyday_source: Callable[[Edition], FilteredList]
    only_proves: bool = False
    """Nobody plays words from this dictionary: it only proves that a solution is unique. A player
    may well read a rude word on the board, so it keeps them all but slurs and the firmest tier."""
    wider_source: Callable[[Edition], Iterable[str]] | None = None
    """More words that a player may know, for a `widened` dictionary."""
    screen: Screen = "standard"

    def usual(self, edition: int | None = None) -> ListChoice:
        """The lists of a standard bank. The first edition's all had the standard screen."""
        number = edition_numbered(edition).number
        screen = "standard" if number == FIRST_EDITION else self.screen
        return ListChoice(edition=number, screen=screen)

    def dictionary(self, edition: Edition) -> FilteredList:
        source = self.dictionary_source(edition)
        blocks = blocking(edition, self._refused(edition.tiers, edition))
        return replace(source, filters=(*source.filters, *blocks))

    def everyday(self, edition: Edition) -> FilteredList:
        source = self.everyday_source(edition)
        return replace(source, filters=(*source.filters, *everyday_filters(edition)))

    def lexicon(self, choice: ListChoice | None = None) -> Lexicon:
        """By default the latest edition, with the standard screen."""
        return _builtin_lexicon(self, choice or ListChoice())

    def custom_lexicon(
        self,
        words: Iterable[str] | None,
        everyday: Iterable[str] | None,
        choice: ListChoice,
        alphabet: Alphabet = ENGLISH,
    ) -> Lexicon:
        """The lexicon with either part replaced. The everyday part is cut down to the words.

        The screen `none` takes a user's dictionary whole. The built-in one is always blocked.
        Another alphabet takes nothing from the built-in lists, and so has no blocked words.
        """
        if not alphabet.is_english:
            return _own_lexicon(tuple(words or ()), tuple(everyday or ()), alphabet)
        if words is None and everyday is None:
            return self.lexicon(choice)
        is_whole = choice.screen == "none" and words is not None
        unblocked = Lexicon.of(
            self.lexicon(choice).words if words is None else words,
            narrowed(
                _everyday_words(self, choice.source, choice.spelling)
                if everyday is None
                else everyday,
                choice,
            ),
        )
        lexicon = self._blocked(unblocked, {} if is_whole else choice.source.tiers, choice.source)
        return lexicon.barring(screened_words(choice.screen, choice.source))

    def edited_lexicon(
        self, lexicon: Lexicon, bans: Mapping[str, Tier], additions: Iterable[str], edition: Edition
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
        return self._blocked(lexicon.with_words(added), tiers, edition)

    def _refused(self, tiers: Mapping[str, Tier], edition: Edition) -> set[str]:
        """The blocked words that leave the dictionary."""
        if self.only_proves:
            return {w for w, t in tiers.items() if t == Tier.NEVER_ON_A_BOARD or w in edition.slurs}
        return {word for word, tier in tiers.items() if tier != Tier.NEVER_SHOWN}

    def _blocked(self, lexicon: Lexicon, tiers: Mapping[str, Tier], edition: Edition) -> Lexicon:
        """The lexicon, with each blocked word treated as its tier asks."""
        forbidden = (word for word, tier in tiers.items() if tier == Tier.NEVER_ON_A_BOARD)
        return lexicon.blocking(self._refused(tiers, edition), tiers, forbidden)


@cache
def _everyday_words(lists: GameLists, edition: Edition, spelling: Spelling) -> tuple[str, ...]:
    """A source in one country's spelling gains the chosen country's."""
    usual = lists.everyday(edition)
    spelt = replace(usual, candidates=lambda: own_spellings(spelling))
    return *usual.words(), *spelt.words()


@lru_cache(maxsize=4)
def _own_lexicon(words: tuple[str, ...], everyday: tuple[str, ...], alphabet: Alphabet) -> Lexicon:
    return Lexicon.of(words, everyday, alphabet=alphabet)


@cache
def _builtin_lexicon(lists: GameLists, choice: ListChoice) -> Lexicon:
    edition = choice.source
    if choice.screen != "standard":
        unscreened = _builtin_lexicon(lists, structs.replace(choice, screen="standard"))
        return unscreened.barring(screened_words(choice.screen, edition))
    words = _sorted_dictionary(lists, edition, choice.widened)
    everyday = narrowed(_everyday_words(lists, edition, choice.spelling), choice)
    return lists._blocked(Lexicon.of_sorted(words, everyday), edition.tiers, edition)


@cache
def _sorted_dictionary(lists: GameLists, edition: Edition, widened: bool) -> tuple[str, ...]:
    """Every spelling and vocabulary shares it."""
    wider = lists.wider_source(edition) if widened and lists.wider_source else ()
    return sorted_distinct(chain(lists.dictionary_source(edition).words(), wider))
