"""What a change to the word lists would do to boards that are already made."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from puzzlemill.engine.game import Game
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.bans import Ruling, lexicon_under
from puzzlemill.pipeline.editorial.files.calendar import PINNED, Entry
from puzzlemill.pipeline.editorial.recheck import Verdict, remeasure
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
        grades = f"; {_grade(self.before)} to {_grade(self.after)}" if self.is_regraded else ""
        return f"{self.kind} ({', '.join(self.words).upper()}{grades})"


def _grade(verdict: Verdict) -> str:
    """The kind of board that it makes, such as `medium` or `win in 2`. Empty if it fails."""
    if not verdict.order:
        return ""
    options = (f"{name.replace('_', ' ')} {value}" for name, value in verdict.order.options.items())
    return ", ".join(filter(None, [verdict.order.difficulty, *options]))


def _grades_differ(before: Verdict, after: Verdict) -> bool:
    return not (before.fault or after.fault) and _grade(before) != _grade(after)


@dataclass(frozen=True)
class Change:
    """One game's lexicon, before and after."""

    game: Game
    before: Lexicon
    after: Lexicon

    @classmethod
    def of(
        cls, game: str, old: Iterable[Ruling], new: Iterable[Ruling], usual: Lexicon | None = None
    ) -> "Change":
        lexicons = (lexicon_under(game, rulings, usual) for rulings in (old, new))
        return cls(game_named(game), *lexicons)

    @cached_property
    def changed(self) -> Lexicon:
        """Just the words whose standing changes. A board without one of them is not affected."""
        parts = "words", "everyday", "unshown", "forbidden"
        words: set[str] = set()
        for part in parts:
            words |= set(getattr(self.before, part)) ^ set(getattr(self.after, part))
        return Lexicon.of(words, words)

    def words_on(self, board: str) -> tuple[str, ...]:
        return tuple(self.game.solver.words_on(board, self.changed)) if self.changed.words else ()

    def effect(self, board: str, words: tuple[str, ...]) -> Effect | None:
        """The effect on a board that holds these changed words. None if players would see none."""
        before, after = (remeasure(self.game.name, board, x) for x in (self.before, self.after))
        if before.row == after.row:
            return None
        return Effect(self._kind(board, words, before, after), words, before, after)

    def _kind(self, board: str, words: tuple[str, ...], before: Verdict, after: Verdict) -> str:
        row = before.row or after.row
        # A puzzle with one solution hides its words; on any other board they are there to trace.
        hides_words = "solution" in row
        if hides_words and not set(words).isdisjoint(row["words"]):
            return HIDDEN
        if _grades_differ(before, after):
            return CHANGED_GRADE
        if hides_words and after.fault and set(words).isdisjoint(self.after.forbidden):
            solved = self.game.solver.solve(board, self.after, self.game.recipe, {})
            return SECOND_SOLUTION if solved["solutions"] > 1 else CHANGED_GRADE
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
    games = {entry.game for entry in decisions.calendar.values()}
    changes = {game: Change.of(game, decisions.rulings, rulings) for game in games}
    affected = []
    for entry in decisions.entries():
        words = changes[entry.game].words_on(entry.board)
        if words and (effect := changes[entry.game].effect(entry.board, words)):
            affected.append(AffectedDay(entry, effect, decisions.is_locked(entry)))
    return affected
