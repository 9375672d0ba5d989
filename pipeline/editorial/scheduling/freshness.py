"""A hidden word and its inflections count as one word, which must not come round too soon."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from puzzlemill.wordlists.inflections import inflections
from puzzlemill.wordlists.lexicon import Lexicon


class Families:
    """For each everyday word, the words that are forms of the same one: HOP, HOPS and HOPPED.

    In any other language than English, a word has only itself.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._relatives: Mapping[str, set[str]] = defaultdict(set)
        for word in lexicon.everyday if lexicon.alphabet.is_english else ():
            family = [word, *inflections(word, lexicon.word_set)]
            for member in family:
                self._relatives[member].update(family)

    def of(self, words: Iterable[str]) -> set[str]:
        """The words, and all their relatives."""
        return {kin for word in words for kin in self._relatives.get(word, [word])}

    def pair_among(self, words: Sequence[str]) -> tuple[str, str] | None:
        """Two of the words that are forms of one another."""
        return next(((a, b) for a, b in combinations(words, 2) if b in self.of([a])), None)


@lru_cache(maxsize=4)
def families(lexicon: Lexicon) -> Families:
    return Families(lexicon)
