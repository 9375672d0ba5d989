"""Taking a plan's puzzles from its banks, under the house rules."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from puzzlemill.engine.records import Row
from puzzlemill.pipeline.banks.bank import Bank, find_bank
from puzzlemill.pipeline.drawing.captions import captions_of
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.recheck import recheck
from puzzlemill.pipeline.editorial.scheduling.bank_supply import require_schedulable
from puzzlemill.pipeline.printing.book.plan import Plan, Section
from puzzlemill.pipeline.printing.book.shortfall import Shortfall, standard_order_named
from puzzlemill.pipeline.printing.puzzles import Puzzle, puzzle_of
from puzzlemill.wordlists.errors import InputError

MAX_FAILING = 2_000
"""A bank is given up after so many boards in a row have failed."""
_UNSORTED = "none"


class Chapter(NamedTuple):
    section: Section
    puzzles: list[Puzzle]
    first_number: int

    @property
    def numbered(self) -> dict[int, Puzzle]:
        return dict(enumerate(self.puzzles, self.first_number))


def chosen_chapters(decisions: Decisions, plan: Plan) -> list[Chapter]:
    """No puzzle comes twice. If any bank falls short, the refusal says how to mend them all."""
    banks = [_bank_of(decisions, section) for section in plan.sections]
    games = {bank.game for bank in banks if bank}
    used = {game.board_id(captions_of(game.name).EXAMPLE) for game in games}
    chapters: list[Chapter] = []
    shortfalls: dict[str, Shortfall] = {}
    for section, bank in zip(plan.sections, banks, strict=True):
        tally = shortfalls.setdefault(bank.name if bank else section.bank, Shortfall(bank))
        rows = list(islice(_rows(decisions, section, tally, used), section.count))
        tally.add(section, len(rows))
        if bank:
            ruleset = decisions.practice_ruleset(bank)
            puzzles = [puzzle_of(row, ruleset) for row in _sorted(rows, section, bank)]
            first_number = 1 + sum(len(chapter.puzzles) for chapter in chapters)
            chapters.append(Chapter(section, puzzles, first_number))
    if advice := [each.advice(decisions) for each in shortfalls.values() if each.missing]:
        raise InputError("\n".join(["The banks cannot fill the plan.", *advice]))
    return chapters


def _bank_of(decisions: Decisions, section: Section) -> Bank | None:
    """None for a standard bank that has not been made yet."""
    try:
        bank = find_bank(decisions.workspace, section.bank)
    except InputError:
        if standard_order_named(section.bank):
            return None
        raise
    numbers = [column.name for column in bank.game.columns if column.type in ("int", "float")]
    if section.sort.removeprefix("-") not in (_UNSORTED, *numbers):
        raise InputError(
            f"{section.title!r} cannot be sorted by {section.sort[:40]!r}. "
            f"Choose from {', '.join([_UNSORTED, *numbers])}."
        )
    return require_schedulable(bank)


def _rows(
    decisions: Decisions, section: Section, tally: Shortfall, used: set[str]
) -> Iterator[Row]:
    """The bank's boards that pass and keep its level. Each joins `used` as it is taken."""
    if not (bank := tally.bank):
        return
    ruleset, level, failing = decisions.practice_ruleset(bank), bank.origin.order.difficulty, 0
    for banked in bank.boards(section.skip):
        row = recheck(bank.board_of(banked), ruleset).row
        if not row or decisions.rejection(row.id) or level not in (None, row.difficulty):
            tally.failed.add(banked.id)
            if (failing := failing + 1) == MAX_FAILING:
                return
        elif row.id not in used:
            used.add(row.id)
            failing = 0
            yield row


def _sorted(rows: Sequence[Row], section: Section, bank: Bank) -> Sequence[Row]:
    """Boards with no value, such as two-player openings by effort, keep the bank's order."""
    column = section.sort.removeprefix("-")
    if column == _UNSORTED:
        return rows
    values = {row.id: getattr(row, column) for row in rows}
    if None in values.values():  # a recheck lacks what only the search knew, such as `attempts`
        for table in bank.tables(section.skip, columns=("id", column)):
            stored = zip(table["id"].to_pylist(), table[column].to_pylist(), strict=True)
            values |= {key: value for key, value in stored if values.get(key, 0) is None}
    return sorted(rows, key=lambda row: values[row.id] or 0, reverse=column != section.sort)
