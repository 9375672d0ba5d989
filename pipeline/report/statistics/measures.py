"""Numbers that each board has, and their tallies over a bank."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import polars as pl

from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.statistics import estimates
from puzzlemill.pipeline.report.statistics.estimates import Estimate, Tally
from puzzlemill.wordlists.errors import InputError

FEWEST_TO_DESCRIBE = 10
"""Boards that a mean or a chart needs, where no published figure is at stake."""


@dataclass(frozen=True, eq=False)
class Measure:
    """`value` is a number or a yes-or-no for each board. A unit of % multiplies it by 100."""

    title: str
    meaning: str
    value: pl.Expr
    unit: str = ""
    decimals: int = 1

    @property
    def scale(self) -> int:
        return 100 if self.unit == "%" else 1

    @property
    def slug(self) -> str:
        return "-".join(re.findall(r"[a-z0-9]+", self.title.lower()))

    def tally(self, bank: Bank) -> Tally:
        return tally(bank, self.value)

    def estimate(self, bank: Bank) -> Estimate | None:
        """The bank's mean, or its share of boards if the measure is a yes-or-no."""
        counts = self.tally(bank)
        n = sum(counts.values())
        if n < FEWEST_TO_DESCRIBE:
            return None
        if _is_yes_or_no(counts):
            return estimates.share(counts.get(True, 0), n)
        return estimates.mean(counts, self.scale)

    def spreads(self, banks: Mapping[str, Bank]) -> dict[str, Tally]:
        """The tally, in the measure's unit, of each labelled bank that has a spread to draw."""
        tallies = {label: self.tally(bank) for label, bank in banks.items()}
        return {
            label: {value * self.scale: count for value, count in counts.items()}
            for label, counts in tallies.items()
            if sum(counts.values()) >= FEWEST_TO_DESCRIBE and not _is_yes_or_no(counts)
        }


def _is_yes_or_no(counts: Tally) -> bool:
    return isinstance(next(iter(counts)), bool)


def tally(bank: Bank, value: pl.Expr) -> Tally:
    """How many boards have each value. Boards with none are left out."""
    query = bank.scan().select(value=value).drop_nulls().drop_nans().group_by("value").len()
    return dict(collect(bank, query.sort("value")).iter_rows())


def extreme(
    pick: Callable[[list[float]], float], banks: Iterable[Bank], value: pl.Expr
) -> Estimate | None:
    """The least or the greatest value on any board of the banks."""
    tallies = [tally(bank, value) for bank in banks]
    values = [value for counts in tallies for value in counts]
    return estimates.exact(pick(values), sum(sum(t.values()) for t in tallies)) if values else None


def check_pages(bank: Bank) -> None:
    """Polars ignores a file's checksums, and would measure a damaged number like any other."""
    scalars = [column.name for column in bank.game.columns if "list" not in column.type]
    for _ in bank.tables(columns=scalars):
        pass


def collect(bank: Bank, query: pl.LazyFrame) -> pl.DataFrame:
    """Run a query on a bank a piece at a time, whatever the bank's size."""
    try:
        return query.collect(engine="streaming")
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        raise InputError(f"{bank.path} is damaged. Make or copy it again.") from None
