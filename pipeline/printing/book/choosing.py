"""Taking a plan's puzzles from its banks, under the house rules."""

from itertools import islice
from typing import NamedTuple

from puzzlemill.pipeline.banks.bank import Bank, find_bank
from puzzlemill.pipeline.drawing.captions import captions_of
from puzzlemill.pipeline.editorial.decisions import Decisions
from puzzlemill.pipeline.editorial.scheduling.bank_supply import require_schedulable
from puzzlemill.pipeline.printing.book.plan import Plan, Section
from puzzlemill.pipeline.printing.book.rechecking import rechecked
from puzzlemill.pipeline.printing.book.shortfall import Shortfall, standard_order_named
from puzzlemill.pipeline.printing.puzzles import Puzzle
from puzzlemill.pipeline.runtime.workers import Workers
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


def chosen_chapters(decisions: Decisions, plan: Plan, workers: Workers) -> list[Chapter]:
    """No puzzle comes twice. If any bank falls short, the refusal says how to mend them all."""
    banks = [_bank_of(decisions, section) for section in plan.sections]
    games = {bank.game for bank in banks if bank}
    used = {game.board_id(captions_of(game.name).EXAMPLE) for game in games}
    chapters: list[Chapter] = []
    shortfalls: dict[str, Shortfall] = {}
    for section, bank in zip(plan.sections, banks, strict=True):
        tally = shortfalls.setdefault(bank.name if bank else section.bank, Shortfall(bank))
        puzzles = _taken(decisions, section, tally, used, workers)
        tally.add(section, len(puzzles))
        if bank:
            first_number = 1 + sum(len(chapter.puzzles) for chapter in chapters)
            chapters.append(Chapter(section, _sorted(puzzles, section, bank), first_number))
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


def _taken(
    decisions: Decisions, section: Section, tally: Shortfall, used: set[str], workers: Workers
) -> list[Puzzle]:
    """The bank's first boards that pass and keep its level. Each joins `used` as it is taken."""
    if not (bank := tally.bank):
        return []
    ruleset, level = decisions.practice_ruleset(bank), bank.origin.order.difficulty
    unused = (banked for banked in bank.boards(section.skip) if banked.id not in used)
    taken: list[Puzzle] = []
    failing = 0
    while failing < MAX_FAILING and (batch := list(islice(unused, section.count - len(taken)))):
        puzzles = rechecked([bank.board_of(banked) for banked in batch], ruleset, workers)
        for banked, puzzle in zip(batch, puzzles, strict=True):
            if (
                not puzzle
                or decisions.rejection(puzzle.row.id)
                or level not in (None, puzzle.row.difficulty)
            ):
                tally.failed.add(banked.id)
                failing += 1
            elif puzzle.row.id not in used:
                used.add(puzzle.row.id)
                taken.append(puzzle)
                failing = 0
    return taken


def _sorted(puzzles: list[Puzzle], section: Section, bank: Bank) -> list[Puzzle]:
    """Boards with no value, such as two-player openings by effort, keep the bank's order."""
    column = section.sort.removeprefix("-")
    if column == _UNSORTED:
        return puzzles
    values = {puzzle.row.id: getattr(puzzle.row, column) for puzzle in puzzles}
    if None in values.values():  # a recheck lacks what only the search knew, such as `attempts`
        for table in bank.tables(section.skip, columns=("id", column)):
            stored = zip(table["id"].to_pylist(), table[column].to_pylist(), strict=True)
            values |= {key: value for key, value in stored if values.get(key, 0) is None}
    is_reversed = column != section.sort
    return sorted(puzzles, key=lambda puzzle: values[puzzle.row.id] or 0, reverse=is_reversed)
