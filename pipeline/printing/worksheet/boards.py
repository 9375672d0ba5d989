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
from puzzlemill.pipeline.editorial.files.bans import ALLOWED
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.printing.puzzles import Puzzle, puzzle_of
from puzzlemill.pipeline.printing.worksheet.packing import Group
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import counted, listed

KINDS = {
    game: captions_of(game).FOR_PUPILS
    for game in GAME_NAMES
    if hasattr(captions_of(game), "FOR_PUPILS")
}
_CARE_FOR_ONE_WORD, _CARE_FOR_VERSIONS = 4, 32
"""Times that patience, where a miss would lose a word or cost a board."""


def class_ruleset(decisions: Decisions, game: str) -> Ruleset:
    """An editor's bans and spelling hold, but nothing that they allow passes the screen."""
    house = structs.replace(decisions.settings.house, vocabulary="young")
    strict = decisions.under(each for each in decisions.rulings if each.tier != ALLOWED)
    return strict.screened(
        strict.ruleset(game, house.lists(game, edition_numbered().number)), "all"
    )


@dataclass
class BoardMaker:
    """Finds boards for groups of words. The ruleset's theme is all the words."""

    ruleset: Ruleset
    size: int
    seed: int
    _fitting: dict[Group, bool] = field(default_factory=dict)

    def check_size(self) -> None:
        self.ruleset.game.generator.plan(self._order(()), self.ruleset.lexicon)

    def why_not(self, word: str) -> str | None:
        """A sentence, if no board can hold the word."""
        if word not in self.ruleset.lexicon.everyday_set:
            return f"Cannot include {word.upper()}: it is blocked."
        try:
            is_found = any(self._rows((word,), _CARE_FOR_ONE_WORD))
        except InputError as refusal:
            return str(refusal)
        return None if is_found else f"No board was found that holds {word.upper()}."

    def fits(self, group: Group) -> bool:
        if group not in self._fitting:
            self._fitting[group] = False
            with suppress(InputError):
                self._fitting[group] = any(self._rows(group, 1))
        return self._fitting[group]

    def versions(self, groups: Sequence[Group], count: int) -> list[list[Puzzle]]:
        """Every version shares out the words in the same way, on boards of its own."""
        boards = [rows for group in groups for rows in self._boards(group, count)]
        versions = zip(*boards, strict=True)
        return [[puzzle_of(row, self.ruleset) for row in version] for version in versions]

    def _boards(self, group: Group, count: int) -> list[list[Row]]:
        """Words that fit too seldom to give so many boards are parted in two."""
        rows = list(islice(self._rows(group, _CARE_FOR_VERSIONS), count))
        if len(rows) == count:
            return [rows]
        if len(group) > 1:
            return [*self._boards(group[::2], count), *self._boards(group[1::2], count)]
        raise ShortfallError(
            f"Only {counted(len(rows), 'board')} could be found for {listed(group)}. "
            "Ask for fewer --versions, or try another --seed."
        )

    def _rows(self, group: Group, care: int) -> Iterator[Row]:
        """Distinct boards that pass the checker, until the search gives up."""
        patience = care * KINDS[self.ruleset.game_name].patience
        for board in Search(self._order(group), self.ruleset.lexicon, self.seed, patience).boards():
            verdict = recheck(board, self.ruleset)
            if not verdict.row:
                raise RuntimeError(f"{board} fails its recheck: {verdict.fault}")
            yield verdict.row

    def _order(self, group: Group) -> Order:
        game, options = self.ruleset.game_name, {INCLUDE: list(group)} if group else {}
        return Order(game, self.size, KINDS[game].difficulty, options, self.ruleset.recipe)
