"""The test that a board passes before it is scheduled, served, printed or published."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from puzzlemill.engine.errors import AmbiguousBoardError
from puzzlemill.engine.order import Order
from puzzlemill.engine.records import Row
from puzzlemill.engine.registry import game_named
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.editorial.files.calendar import PINNED, Entry
from puzzlemill.pipeline.runtime.cancellation import stop_if_cancelled
from puzzlemill.wordlists.alphabet import Alphabet
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.lexicon import Lexicon


@dataclass(frozen=True)
class Verdict:
    """A board's refreshed bank row and the order that it fills, or the reason that it fails."""

    row: Row | None = None
    order: Order | None = None
    fault: str = ""
    is_ambiguous: bool = False
    """Whether the fault is a second solution."""

    @property
    def difficulty(self) -> str | None:
        return self.row.difficulty if self.row else None

    @property
    def kind(self) -> str:
        """Empty if it fails."""
        return kind_of(self.order) if self.order else ""

    @property
    def effort(self) -> float | None:
        return game_named(self.row.game).presenter.effort(self.row) if self.row else None

    @property
    def answers(self) -> list[str]:
        return list(game_named(self.row.game).presenter.answers(self.row)) if self.row else []

    @property
    def featured(self) -> tuple[str, ...]:
        if not self.row:
            return ()
        return tuple(dict.fromkeys(game_named(self.row.game).presenter.featured_words(self.row)))

    def labelling(self, entry: Entry, banned: Collection[str]) -> Entry:
        """The entry with its featured words up to date. If it fails, it only loses the `banned`.

        Only a pinned board takes the new grade too. Any other is flagged if its grade changes.
        """
        if self.fault:
            return replace(entry, featured=tuple(w for w in entry.featured if w not in banned))
        difficulty = self.difficulty if entry.source == PINNED else entry.difficulty
        return replace(entry, featured=self.featured, difficulty=difficulty)


def kind_of(order: Order) -> str:
    """The kind of board that an order asks for, such as `medium` or `win in 2`."""
    options = (f"{name.replace('_', ' ')} {n}" for name, n in order.options.items())
    return ", ".join(filter(None, [order.difficulty, *options]))


@lru_cache(maxsize=1024)
def regrade(board: str, ruleset: Ruleset) -> Verdict:
    """Grade a board without the checker. That is enough to choose one, or to preview a change."""
    stop_if_cancelled()
    try:
        order, row = ruleset.game.solver.grade(board, ruleset.lexicon, ruleset.recipe)
    except InputError as unfit:
        return Verdict(fault=str(unfit), is_ambiguous=isinstance(unfit, AmbiguousBoardError))
    return Verdict(row, order)


@lru_cache(maxsize=4096)
def recheck(board: str, ruleset: Ruleset) -> Verdict:
    """Grade a board afresh, then hold the result to the game's independent checker."""
    verdict = regrade(board, ruleset)
    faults = verdict.order and ruleset.game.checker.check(
        verdict.row, verdict.order, ruleset.lexicon
    )
    return Verdict(fault="; ".join(faults)) if faults else verdict


def theme_on(board: str, ruleset: Ruleset) -> tuple[str, ...]:
    """Those of the ruleset's theme words that a player can find on the board, or that it hides."""
    if not ruleset.theme:
        return ()
    hides_words = ruleset.game.presenter.hides_words
    held = regrade(board, ruleset).featured if hides_words else ruleset.words_on(board)
    return tuple(w for w in ruleset.theme if w in held and w not in ruleset.lexicon.unshown_set)


def words_held(board: str, ruleset: Ruleset, words: Sequence[str]) -> Sequence[str]:
    """Those of the words that would spoil the board if they were forbidden."""
    return ruleset.words_held(board, _lexicon_of(tuple(words), ruleset.alphabet)) if words else ()


@lru_cache(maxsize=16)
def _lexicon_of(words: tuple[str, ...], alphabet: Alphabet) -> Lexicon:
    return Lexicon.of(words, words, alphabet=alphabet)
