"""A bank as players meet it: pages of practice boards that have passed their recheck.

The site's addresses and JSON call a practice set a `shelf`.
"""

from collections.abc import Sequence, Set
from functools import cached_property
from itertools import islice

from msgspec import Struct

from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.engine.ruleset import Ruleset
from puzzlemill.pipeline.banks.bank import Bank, Banked, bank_paths, open_bank
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.player.rechecks import Case, Rechecks
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError

PAGE_SIZE = 10
"""Few enough that a player never waits long for a page to be rechecked."""
MAX_FAILING = 1000
"""After so many failing boards in a row, the rest of a bank is taken to fail too."""


class Listing(Struct, frozen=True):
    """A practice set, as the site's index has it."""

    name: str
    game: str
    size: int
    kind: str
    pages: int


class PracticeSet:
    """A bank under the editor's bans and house rules, less the boards whose ids are `reserved`.

    A page is what passes of ten of the bank's rows, so any one can be read alone. After
    `choose_boards`, the pages are full, and hold only the `chosen` boards.
    """

    def __init__(
        self, bank: Bank, decisions: Decisions, reserved: Set[str], rechecks: Rechecks
    ) -> None:
        self.bank = bank
        self.order = bank.origin.order
        self.chosen: list[Banked] | None = None
        self.passed_over: list[Banked] = []
        """The boards that were left out on the way to the chosen ones."""
        self._decisions, self._reserved, self._rechecks = decisions, reserved, rechecks
        self._empty_pages: set[int] = set()
        self._has_boards = False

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

    @cached_property
    def ruleset(self) -> Ruleset:
        return self._decisions.practice_ruleset(self.bank)

    @property
    def pages(self) -> int:
        return -(-(self.bank.count if self.chosen is None else len(self.chosen)) // PAGE_SIZE)

    @property
    def is_offered(self) -> bool:
        """It is, until the pages that have been read show that it has no board to give."""
        enough = min(self.pages, MAX_FAILING // PAGE_SIZE)
        return self._has_boards or len(self._empty_pages) < enough

    def listing(self) -> Listing:
        return Listing(self.bank.name, self.order.game, self.order.size, self.kind, self.pages)

    def page(self, number: int) -> list[Banked]:
        start = number * PAGE_SIZE
        if self.chosen is not None:
            return self.chosen[start : start + PAGE_SIZE]
        rows = list(filter(self.admits, self.bank.boards(start, start + PAGE_SIZE)))
        if rows:
            self._has_boards = True
        else:
            self._empty_pages.add(number)
        return rows

    def case(self, row: Banked) -> Case:
        return Case(row.board, self.ruleset, self.bank.name)

    def linked_case(self, row: Banked) -> Case:
        """A board that the house rules keep out of practice still opens from a link or a save."""
        ruleset = self._decisions.ruleset_of(self.bank)
        return Case(row.board, ruleset, self.bank.name, is_linked=True)

    def is_reserved(self, row: Banked) -> bool:
        return row.id in self._reserved

    def admits(self, row: Banked) -> bool:
        """Whether a board is free for practice, passes, and still has its bank's grade."""
        passed = None if self.is_reserved(row) else self._rechecks.passed(self.case(row))
        return passed is not None and self.order.difficulty in (None, passed.difficulty)


def sound_banks(workspace: Workspace, *, read: bool) -> tuple[list[Bank], list[str]]:
    """The banks that open, and what is wrong with each of the others.

    With `read`, a bank's first boards must be readable too.
    """
    banks, troubles = [], []
    for path in bank_paths(workspace):
        try:
            bank = open_bank(path)
            if read:
                next(bank.boards(0, 1), None)
            banks.append(bank)
        except InputError as error:
            troubles.append(str(error))
    return banks, troubles


def choose_boards(practice_sets: Sequence[PracticeSet], count: int, rechecks: Rechecks) -> None:
    """Give each set the first `count` boards that it admits.

    The sets go in step, each reading as many as it lacks, so that workers get large batches.
    """
    unread = {each: each.bank.boards() for each in practice_sets}
    chosen: dict[PracticeSet, list[Banked]] = {each: [] for each in practice_sets}
    failing = dict.fromkeys(practice_sets, 0)
    while unread:
        batches = {
            each: list(islice(rows, max(count - len(chosen[each]), PAGE_SIZE)))
            for each, rows in unread.items()
        }
        rechecks.ahead(
            [s.case(row) for s, rows in batches.items() for row in rows if not s.is_reserved(row)]
        )
        for each, rows in batches.items():
            for row in rows:
                if len(chosen[each]) == count or failing[each] == MAX_FAILING:
                    break
                if each.admits(row):
                    chosen[each].append(row)
                    failing[each] = 0
                else:
                    each.passed_over.append(row)
                    failing[each] += not each.is_reserved(row)
            if not rows or len(chosen[each]) == count or failing[each] == MAX_FAILING:
                each.chosen = chosen[each]
                del unread[each]
