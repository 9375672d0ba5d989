"""Boards that hold a class's words, in young vocabulary and under the widest screen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import structs

from puzzlemill.engine.order import INCLUDE, Order
from puzzlemill.engine.records import Row
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.search import found_boards
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.files.bans import ALLOWED
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.printing.puzzles import Puzzle, puzzle_of
from puzzlemill.pipeline.printing.worksheet.packing import Group
from puzzlemill.pipeline.runtime.errors import ShortfallError
from puzzlemill.wordlists.builtin.editions import edition_numbered
from puzzlemill.wordlists.errors import InputError


class Kind(NamedTuple):
    """The boards that a game's worksheets have."""

    size: int
    difficulty: str | None
    patience: int
    """The candidates that are tried before words are taken not to fit together."""


KINDS = {"grid": Kind(5, None, 32), "sieve": Kind(7, "easy", 2)}
_MORE_PATIENCE = 64
"""The factor for words that are known to fit together."""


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
            next(self._rows((word,), 4))
        except InputError as refusal:
            return str(refusal)
        except ShortfallError:
            return f"No board was found that holds {word.upper()} and no blocked word."
        return None

    def fits(self, group: Group) -> bool:
        if group not in self._fitting:
            self._fitting[group] = False
            with suppress(InputError, ShortfallError):
                self._fitting[group] = bool(next(self._rows(group, 1)))
        return self._fitting[group]

    def versions(self, groups: Sequence[Group], count: int) -> list[list[Puzzle]]:
        """Every version shares out the words in the same way, on boards of its own."""
        streams = [(group, self._rows(group, _MORE_PATIENCE)) for group in groups]
        versions: list[list[Puzzle]] = [[] for _ in range(count)]
        for made, version in enumerate(versions):
            for group, rows in streams:
                try:
                    version.append(puzzle_of(next(rows), self.ruleset))
                except ShortfallError:
                    raise ShortfallError(
                        f"Only {made} different boards were found for {', '.join(group).upper()}. "
                        "Ask for fewer --versions, or try another --seed."
                    ) from None
        return versions

    def _rows(self, group: Group, effort: int) -> Iterator[Row]:
        """Distinct boards that pass the checker, until a `ShortfallError`."""
        patience = effort * KINDS[self.ruleset.game_name].patience
        for board in found_boards(self._order(group), self.ruleset.lexicon, self.seed, patience):
            verdict = recheck(board, self.ruleset)
            if not verdict.row:
                raise RuntimeError(f"{board} fails its recheck: {verdict.fault}")
            yield verdict.row

    def _order(self, group: Group) -> Order:
        game, options = self.ruleset.game_name, {INCLUDE: list(group)} if group else {}
        return Order(game, self.size, KINDS[game].difficulty, options, self.ruleset.recipe)
