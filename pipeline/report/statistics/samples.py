"""Boards to measure that are not one whole bank: a bank's first, or several seeds' together."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import polars as pl

from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.statistics.measures import collect


@dataclass(frozen=True)
class Sample(Bank):
    """It has its first part's origin and lists. Only `scan` and `count` take in the other parts."""

    parts: Sequence[Bank]

    def scan(self) -> pl.LazyFrame:
        columns = [column.name for column in self.game.columns]
        scans = [part.scan().select(columns).head(part.count) for part in self.parts]
        if len(scans) == 1:
            return scans[0]
        together = pl.concat(scans, how="vertical_relaxed")
        return together.unique("id", keep="first", maintain_order=True)


def first_boards(bank: Bank, count: int) -> Sample:
    """What a search for `count` boards gives, however far the bank was extended since."""
    return _sample([replace(bank, count=min(count, bank.count))])


def pooled(banks: Sequence[Bank]) -> Sample:
    """Every board once, though several seeds may have found it."""
    sample = _sample(banks)
    if len(banks) == 1:
        return sample
    return replace(sample, count=collect(sample, sample.scan().select(pl.len())).item())


def _sample(parts: Sequence[Bank]) -> Sample:
    first = {field.name: getattr(parts[0], field.name) for field in fields(Bank)}
    return Sample(**first, parts=parts)
