"""What a change to the word lists would do to boards that are already made."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.recheck import Verdict, regrade
from puzzlemill.wordlists.lexicon import Lexicon

HIDDEN, TRACEABLE, READABLE = "a hidden word", "a traceable word", "a word that a line can spell"
SECOND_SOLUTION, CHANGED_GRADE = "a second solution", "a changed grade"


class Effect(NamedTuple):
    """What the change does to one board, and which of the changed words are on it."""

    kind: str
    words: tuple[str, ...]
    before: Verdict
    after: Verdict

    @property
    def is_seen(self) -> bool:
        """Whether players would meet any difference."""
        return self.before.row != self.after.row

    @property
    def fails(self) -> bool:
        return bool(self.after.fault)

    @property
    def is_regraded(self) -> bool:
        return _grades_differ(self.before, self.after)

    def __str__(self) -> str:
        grades = f"; {self.before.kind} to {self.after.kind}" if self.is_regraded else ""
        return f"{self.kind} ({', '.join(self.words).upper()}{grades})"


def _grades_differ(before: Verdict, after: Verdict) -> bool:
    return not (before.fault or after.fault) and before.kind != after.kind


@dataclass(frozen=True)
class Change:
    """One ruleset, before and after some `ruled` words are given other rulings.

    The `named` words are looked for even if they stay as they are.
    """

    before: Ruleset
    after: Ruleset
    ruled: frozenset[str]
    named: frozenset[str] = frozenset()

    @property
    def sought(self) -> Lexicon:
        """The named words, and those whose standing changes. A board with none is not affected."""
        return _sought(self)

    def effect_on(self, board: str) -> Effect | None:
        """None if the board holds no word that is sought."""
        return _effect_on(self, board) if self.sought.words else None

    def kind_of(self, words: tuple[str, ...], before: Verdict, after: Verdict) -> str:
        hides_words = self.before.game.presenter.hides_words
        if hides_words and not set(words).isdisjoint(before.featured or after.featured):
            return HIDDEN
        if _grades_differ(before, after):
            return CHANGED_GRADE
        if hides_words and after.fault and set(words).isdisjoint(self.after.lexicon.forbidden):
            return SECOND_SOLUTION if after.is_ambiguous else CHANGED_GRADE
        return READABLE if hides_words else TRACEABLE


@lru_cache(maxsize=16)
def _sought(change: Change) -> Lexicon:
    old, new, alphabet = change.before.lexicon, change.after.lexicon, change.before.alphabet
    ruled = map(alphabet.fold, change.ruled)
    words = change.named.union(w for w in ruled if _standing(w, old) != _standing(w, new))
    return Lexicon.of(filter(alphabet.is_word, words), words, alphabet=alphabet)


def _standing(word: str, lexicon: Lexicon) -> list[bool]:
    """Whether it is in each of the lexicon's parts, which are sorted."""
    parts = lexicon.words, lexicon.everyday, lexicon.unshown, lexicon.forbidden
    return [bisect_left(part, word) != bisect_right(part, word) for part in parts]


# Room for ten years of three slots, so that applying a preview does not work it out again.
@lru_cache(maxsize=2**14)
def _effect_on(change: Change, board: str) -> Effect | None:
    if not (words := tuple(change.before.words_held(board, change.sought))):
        return None
    before, after = regrade(board, change.before), regrade(board, change.after)
    return Effect(change.kind_of(words, before, after), words, before, after)
