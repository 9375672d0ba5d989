"""A bank as players meet it: pages of practice boards, each rechecked as it is read.

The site's addresses and JSON call a practice set a `shelf`.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import UNSET, Struct, UnsetType, convert, structs

from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.engine.records import Json, Row, as_json
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.recheck import recheck

if TYPE_CHECKING:
    from puzzlemill.pipeline.runtime.workers import Workers

PAGE_SIZE = 10
"""Few enough that a player never waits long for a page to be rechecked."""
_BOARDS_A_TASK = 25


class Listing(Struct, frozen=True):
    """A practice set, as the site's index has it."""

    name: str
    game: str
    size: int
    kind: str
    pages: int


class Labels(Struct, frozen=True, rename={"practice_set": "shelf"}):
    """What a board's file holds besides its game's `Play` record."""

    id: str
    game: str
    difficulty: str | None
    practice_set: str | UnsetType = UNSET


class PracticeSet:
    """The first `limit` boards of a bank, or all of them, under the editor's bans."""

    def __init__(self, bank: Bank, decisions: Decisions, limit: int | None = None) -> None:
        self.bank = bank
        self.order = bank.origin.order
        self.count = bank.count if limit is None else min(bank.count, limit)
        self.pages = -(-self.count // PAGE_SIZE)
        self.rechecked: dict[str, str] = {}
        """The boards that were rechecked ahead of need, each with its result as JSON text."""
        self._decisions = decisions

    @property
    def kind(self) -> str:
        """What sets it apart from other banks of its size: `hard`, `win in 2`, `themed 3fa2c1`."""
        order = self.order
        rest = self.bank.name.removeprefix(f"{order.game}-{order.size}x{order.size}")
        for option in self.bank.game.generator.options:
            if "{}" in option.tag and (value := order.options.get(option.name)) is not None:
                rest = rest.replace(option.tag.format(value), f"{option.name}-{value}")
        return rest.replace("-", " ").replace("_", " ").strip()

    @property
    def rank(self) -> tuple[object, ...]:
        """Plain before filtered, small before large, and easy before hard."""
        order, levels = self.order, (None, *DIFFICULTIES)
        is_variant = self.kind != (order.difficulty or "")
        return order.game, is_variant, order.size, levels.index(order.difficulty), self.kind

    @property
    def ruleset(self) -> Ruleset:
        return self._decisions.edited(self.bank.ruleset)

    def listing(self) -> Listing:
        return Listing(self.bank.name, self.order.game, self.order.size, self.kind, self.pages)

    def page(self, number: int) -> dict[str, str]:
        """The text of each board on a page, by id, before any check."""
        start = number * PAGE_SIZE
        return dict(self.bank.boards(start, min(start + PAGE_SIZE, self.count)))

    def play(self, board: str) -> Json | None:
        """A board's data for the browser, or None if it no longer belongs here."""
        known = self.rechecked.get(board)
        data = json.loads(known) if known else _rechecked(board, self.ruleset)
        if data is None or self.order.difficulty not in (None, data["difficulty"]):
            return None
        return data | as_json(structs.replace(convert(data, Labels), practice_set=self.bank.name))


def recheck_ahead(practice_sets: Sequence[PracticeSet], workers: "Workers") -> Iterator[int]:
    """Recheck all the sets' boards, yielding the size of each batch that is done."""
    batches = []
    for practice_set in practice_sets:
        boards = [row.board for row in practice_set.bank.boards(0, practice_set.count)]
        starts = range(0, len(boards), _BOARDS_A_TASK)
        batches += [(practice_set, boards[start : start + _BOARDS_A_TASK]) for start in starts]
    tasks = ((boards, practice_set.ruleset) for practice_set, boards in batches)
    with closing(workers.map(_recheck_batch, tasks)) as results:
        for (practice_set, _), rechecked in zip(batches, results, strict=True):
            practice_set.rechecked |= rechecked
            yield len(rechecked)


def _recheck_batch(boards: Sequence[str], ruleset: Ruleset) -> dict[str, str]:
    return {board: json.dumps(_rechecked(board, ruleset)) for board in boards}


def play_data(row: Row, ruleset: Ruleset) -> Json:
    """The file that the browser is given for a board that has passed its recheck."""
    return as_json(ruleset.play(row.board)) | as_json(Labels(row.id, row.game, row.difficulty))


@lru_cache(maxsize=16 * PAGE_SIZE)
def _rechecked(board: str, ruleset: Ruleset) -> Json | None:
    row = recheck(board, ruleset).row
    return play_data(row, ruleset) if row else None
