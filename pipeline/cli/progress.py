"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import exp

from rich.progress import (
    BarColumn,
    Progress,
    ProgressColumn,
    Task,
    TextColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)
from rich.progress_bar import ProgressBar
from rich.table import Table

from puzzlemill.pipeline.banks.search import Search, Watcher
from puzzlemill.pipeline.cli.common import err, say

_SECONDS_BETWEEN_LINES = 10
_ODDS_WIDTH = 14
"""Leaves room on 80 columns for the words."""
_NAME = TextColumn("{task.description}", markup=False)


class Bar:
    """Counts up to a total."""

    def __init__(self, progress: Progress, name: str, total: int) -> None:
        self._progress, self._name, self._total = progress, name, total
        self._task = progress.add_task(name, total=total)
        self._logged_at = time.monotonic()
        self.done = 0

    def start_from(self, done: int) -> None:
        """Count an earlier run's work, but not towards the speed."""
        self.done = done
        self._progress.reset(self._task, completed=done)

    def advance(self, amount: int = 1) -> None:
        self.done += amount
        self._progress.update(self._task, completed=self.done)
        if not err.is_terminal and time.monotonic() - self._logged_at >= _SECONDS_BETWEEN_LINES:
            say(f"{self._name}: {self.done:,} of {self._total:,}")
            self._logged_at = time.monotonic()


@contextmanager
def bar(name: str, total: int) -> Iterator[Bar]:
    count = TextColumn("{task.completed:,.0f} of {task.total:,.0f}")
    with _display(_NAME, BarColumn(), count, TimeElapsedColumn(), TimeRemainingColumn()) as shown:
        yield Bar(shown, name, total)


@contextmanager
def watching_search(name: str, count: int) -> Iterator[Watcher]:
    if count == 1:
        odds = _Odds()
        with _display(_NAME, odds) as shown:
            shown.add_task(name)
            yield odds
    else:
        with bar(name, count) as boards:
            yield _Counter(boards)


def chance_of_success(attempts: int, mean_attempts: float) -> float:
    """How likely a search is to have ended by now, if each attempt has the same small chance."""
    return 1 - exp(-attempts / mean_attempts)


def _display(*columns: ProgressColumn) -> Progress:
    return Progress(
        *columns, console=err, transient=True, disable=not err.is_terminal, redirect_stdout=False
    )


class _Messages(Watcher):
    def waiting(self) -> None:
        say("Another command is writing this bank. Waiting for it to finish.")

    def started(self, search: Search) -> None:
        if search.count:
            say(f"Carrying on after board {search.count:,}.")


class _Counter(_Messages):
    def __init__(self, boards: Bar) -> None:
        self._boards = boards

    def started(self, search: Search) -> None:
        super().started(search)
        self._boards.start_from(search.count)

    def advanced(self, search: Search) -> None:
        self._boards.advance(search.count - self._boards.done)


class _Odds(_Messages, ProgressColumn):
    """A search for one board has no halfway point, so its bar shows the odds that it is over."""

    _search: Search | None = None

    def started(self, search: Search) -> None:
        self._search = search

    def render(self, task: Task) -> Table:
        row = Table.grid(padding=(0, 1))
        tried = int(self._search.meter[0]) if self._search else 0
        if not self._search or not tried:
            row.add_row(
                ProgressBar(width=_ODDS_WIDTH, pulse=True), "starting (a first run compiles)"
            )
        else:
            chance = min(chance_of_success(tried, self._search.plan.mean_attempts), 0.99)
            words = f"{chance:.0%} likely to be done by now, {tried:,} tried"
            row.add_row(ProgressBar(1, chance, width=_ODDS_WIDTH), words)
        return row
