"""What a change to the word lists would do to boards that are already made."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.bans import Ruling, with_rulings
from puzzlemill.pipeline.editorial.files.calendar import PINNED, Entry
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
    """One ruleset, before and after."""

    before: Ruleset
    after: Ruleset

    @classmethod
    def of(cls, usual: Ruleset, old: Iterable[Ruling], new: Iterable[Ruling]) -> "Change":
        return cls(with_rulings(usual, old), with_rulings(usual, new))

    @cached_property
    def changed(self) -> Lexicon:
        """Just the words whose standing changes. A board without one of them is not affected."""
        parts = "words", "everyday", "unshown", "forbidden"
        words: set[str] = set()
        for part in parts:
            words |= set(getattr(self.before.lexicon, part)) ^ set(
                getattr(self.after.lexicon, part)
            )
        return Lexicon.of(words, words)

    def words_on(self, board: str) -> tuple[str, ...]:
        return (
            tuple(self.before.game.solver.words_on(board, self.changed))
            if self.changed.words
            else ()
        )

    def effect(self, board: str, words: tuple[str, ...]) -> Effect | None:
        """The effect on a board that holds these changed words. None if players would see none."""
        before, after = (regrade(board, ruleset) for ruleset in (self.before, self.after))
        if before.row == after.row:
            return None
        return Effect(self._kind(words, before, after), words, before, after)

    def _kind(self, words: tuple[str, ...], before: Verdict, after: Verdict) -> str:
        hides_words = self.before.game.presenter.hides_words
        if hides_words and not set(words).isdisjoint(before.featured or after.featured):
            return HIDDEN
        if _grades_differ(before, after):
            return CHANGED_GRADE
        if hides_words and after.fault and set(words).isdisjoint(self.after.lexicon.forbidden):
            return SECOND_SOLUTION if after.is_ambiguous else CHANGED_GRADE
        return READABLE if hides_words else TRACEABLE


class AffectedDay(NamedTuple):
    entry: Entry
    effect: Effect
    is_locked: bool

    @property
    def needs_replacing(self) -> bool:
        """A board that merely gains or loses a word keeps its place, with its words refreshed."""
        return self.effect.fails or (self.effect.is_regraded and self.entry.source != PINNED)

    @property
    def outcome(self) -> str:
        if self.needs_replacing and not self.is_locked:
            return "to be replaced"
        return "locked, so withheld from players" if self.effect.fails else "kept, words refreshed"


def affected_days(decisions: Decisions, rulings: Sequence[Ruling]) -> list[AffectedDay]:
    """The scheduled boards that would change if these were all the editor's rulings."""
    kinds = {(entry.game, entry.edition) for entry in decisions.calendar.values()}
    changes = {k: Change.of(Ruleset.standard(*k), decisions.rulings, rulings) for k in kinds}
    affected = []
    for entry in decisions.entries():
        change = changes[entry.game, entry.edition]
        words = change.words_on(entry.board)
        if words and (effect := change.effect(entry.board, words)):
            affected.append(AffectedDay(entry, effect, decisions.is_locked(entry)))
    return affected
