"""Boards that hold a class's words, in young vocabulary and under the widest screen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from msgspec import structs

from puzzlemill.engine.order import INCLUDE, Order
from puzzlemill.engine.records import Row
from puzzlemill.engine.registry import GAME_NAMES
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.search import Search
from puzzlemill.pipeline.drawing.captions import captions_of
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.bans import ALLOWED, with_screen
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.printing.puzzles import Puzzle, puzzle_of
from puzzlemill.pipeline.printing.worksheet.packing import Group
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.builtin.choice import Screen, screened_words
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import counted, listed

FOR_PUPILS = {
    game: captions_of(game).FOR_PUPILS
    for game in GAME_NAMES
    if hasattr(captions_of(game), "FOR_PUPILS")
}
"""The games that can have a worksheet, each with its settings."""

_SCREEN: Screen = "all"
_PATIENCE_FOR_ONE_WORD, _PATIENCE_FOR_VERSIONS = 4, 32
"""Multiples of a game's usual patience. Giving up here would lose a word, or add a board."""


def class_ruleset(decisions: Decisions, game: str) -> Ruleset:
    """Young vocabulary, under the editor's bans and spelling. Their allowed words are left out."""
    house = structs.replace(decisions.settings.house, vocabulary="young")
    bans_only = decisions.under(each for each in decisions.rulings if each.tier != ALLOWED)
    return bans_only.ruleset(game, house.lists(game, edition_numbered().number))


@dataclass
class BoardMaker:
    """Finds screened boards for groups of words. The ruleset's theme is all the words."""

    ruleset: Ruleset
    size: int
    seed: int
    keep_words: bool = False
    """Whether a word such as CLASS is kept, although its own letters spell a screened word."""
    _spared: dict[str, set[str]] = field(default_factory=dict)
    """For each such word, the screened words that its board cannot avoid."""
    _fitting: dict[Group, bool] = field(default_factory=dict)

    def check_size(self) -> None:
        self.ruleset.game.generator.plan(self._order(()), self._screened(()).lexicon)

    def admit(self, word: str) -> str | None:
        """Make a word ready to go in groups, or give the reason that no board can hold it."""
        if not (reason := self._why_not(word)):
            return None
        screened = screened_words(_SCREEN, edition_numbered()) - {word}
        self._spared[word] = {each for each in screened if each in word or each in word[::-1]}
        if not self._spared[word] or self._why_not(word):
            return reason
        if self.keep_words:
            return None
        return (
            f"Cannot include {word.upper()}: its own letters spell a screened word, forwards or "
            "backwards. To use it anyway, add --keep-words."
        )

    def fits(self, group: Group) -> bool:
        if group not in self._fitting:
            self._fitting[group] = False
            with suppress(InputError):
                self._fitting[group] = any(self._rows(group, 1))
        return self._fitting[group]

    def versions(self, groups: Sequence[Group], count: int) -> list[list[Puzzle]]:
        """Every version shares out the words in the same way, on boards of its own."""
        boards = [puzzles for group in groups for puzzles in self._boards(group, count)]
        return [list(version) for version in zip(*boards, strict=True)]

    def _why_not(self, word: str) -> str | None:
        if word not in self._screened((word,)).lexicon.everyday_set:
            return f"Cannot include {word.upper()}: it is blocked."
        try:
            is_found = any(self._rows((word,), _PATIENCE_FOR_ONE_WORD))
        except InputError as refusal:
            return str(refusal)
        return None if is_found else f"No board was found that holds {word.upper()}."

    def _boards(self, group: Group, count: int) -> list[list[Puzzle]]:
        """One list of `count` puzzles, or more lists if the group must be split to give so many."""
        rows = list(islice(self._rows(group, _PATIENCE_FOR_VERSIONS), count))
        if len(rows) == count:
            return [[puzzle_of(row, self._screened(group)) for row in rows]]
        if len(group) > 1:
            return [*self._boards(group[::2], count), *self._boards(group[1::2], count)]
        raise ShortfallError(
            f"Only {counted(len(rows), 'board')} could be found for {listed(group)}. "
            "Ask for fewer --versions, or try another --seed."
        )

    def _rows(self, group: Group, times_usual: int) -> Iterator[Row]:
        """Distinct boards that pass the checker, until the search runs out of patience."""
        ruleset = self._screened(group)
        patience = times_usual * FOR_PUPILS[ruleset.game_name].patience
        for board in Search(self._order(group), ruleset.lexicon, self.seed, patience).boards():
            verdict = recheck(board, ruleset)
            if not verdict.row:
                raise RuntimeError(f"{board} fails its recheck: {verdict.fault}")
            yield verdict.row

    def _screened(self, group: Group) -> Ruleset:
        spared = frozenset(each for word in group for each in self._spared.get(word, ()))
        return with_screen(self.ruleset, _SCREEN, spared)

    def _order(self, group: Group) -> Order:
        game, options = self.ruleset.game_name, {INCLUDE: list(group)} if group else {}
        return Order(game, self.size, FOR_PUPILS[game].difficulty, options, self.ruleset.recipe)
