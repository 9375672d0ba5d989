"""A bank for each setting of a sweep: found, resumed or made."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from puzzlemill.engine.order import Order
from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.banks.bank import Bank, bank_paths, open_bank
from puzzlemill.pipeline.banks.generate import GaveUpError, generate_bank
from puzzlemill.pipeline.banks.origin import Origin, standard_name
from puzzlemill.pipeline.banks.search import Watcher
from puzzlemill.pipeline.report.statistics.estimates import Estimate
from puzzlemill.pipeline.report.statistics.measures import FEWEST_TO_DESCRIBE, Measure, check_pages
from puzzlemill.pipeline.report.statistics.samples import first_boards
from puzzlemill.pipeline.report.sweep.plan import Setting
from puzzlemill.pipeline.runtime.files import is_file, write_text
from puzzlemill.pipeline.runtime.workers import Workers
from puzzlemill.pipeline.runtime.workspace import Workspace
from puzzlemill.wordlists.errors import InputError


@dataclass(frozen=True)
class Point:
    """What one setting gave. `shortfall` says why, if that is fewer boards than were asked for."""

    setting: Setting
    boards: Bank | None
    shortfall: str = ""
    is_reused: bool = False

    @property
    def count(self) -> int:
        return self.boards.count if self.boards else 0

    def estimate(self, measure: Measure) -> Estimate | None:
        return measure.estimate(self.boards) if self.boards else None


class SweepBanks:
    """A sweep's banks, named by origin and kept apart from those that are reported on or played."""

    def __init__(self, workspace: Workspace, count: int, seed: int) -> None:
        self._folder, self._count, self._seed = workspace.sweeps, count, seed
        self._others = _readable(bank_paths(workspace))

    def point(self, setting: Setting, workers: Workers, watcher: Watcher) -> Point:
        order, lexicon, lists = setting.order, setting.ruleset.lexicon, setting.ruleset.lists
        origin = Origin.of(order, lexicon, self._seed, lists)
        path = self._folder / f"{standard_name(order)}-{origin.key}.parquet"
        for bank in [*_readable([path]), *self._others]:
            if bank.origin.key == origin.key and bank.count >= self._count:
                return Point(setting, self._first(bank), is_reused=True)
        # A search gives up at the same place every time, and is at its slowest when it does.
        gave_up = path.with_name(f"{path.stem}-short-of-{self._count}.txt")
        is_known = is_file(gave_up)
        if not is_known:
            try:
                made = generate_bank(
                    path,
                    order,
                    lexicon,
                    self._count,
                    self._seed,
                    lists=lists,
                    workers=workers,
                    force=True,
                    watcher=watcher,
                )
                return Point(setting, self._first(made.bank))
            except GaveUpError as error:
                write_text(gave_up, error.reason)
        boards = next(map(self._first, _readable([path])), None)
        return Point(setting, boards, gave_up.read_text(encoding="utf-8"), is_known)

    def _first(self, bank: Bank) -> Bank:
        check_pages(bank)
        return first_boards(bank, self._count)


def usual_count(order: Order) -> int:
    """That of the standard bank most like the order, but enough to measure."""

    def likeness(standard: tuple[Order, int]) -> tuple[bool, bool]:
        return standard[0].options.keys() == order.options.keys(), standard[0].size == order.size

    _, count = max(game_named(order.game).generator.standard_banks, key=likeness)
    return max(count, FEWEST_TO_DESCRIBE)


def _readable(paths: Sequence[Path]) -> list[Bank]:
    banks = []
    for path in filter(is_file, paths):
        with suppress(InputError):
            banks.append(open_bank(path))
    return banks
