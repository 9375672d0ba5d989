"""The computer's scores, for comparing banks whose recipes give it different levels.

No bank stores them, so this is the one place where a comparison plays rounds. They are seeded.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from puzzlemill.engine.grid.studies import computer_scores
from puzzlemill.engine.records import as_json
from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.statistics.estimates import Tally
from puzzlemill.pipeline.report.statistics.measures import Measure

ROUNDS = 500


@dataclass(frozen=True, eq=False, kw_only=True)
class _LevelMeasure(Measure):
    rounds: Sequence[tuple[Bank, pl.DataFrame]]

    def tally(self, bank: Bank) -> Tally:
        played = next(rounds for own, rounds in self.rounds if own is bank)
        return Counter(played.select(self.value).to_series())


def computer_measures(banks: Sequence[Bank]) -> list[Measure]:
    """Words and points at each level whose settings, or whose clock, the banks disagree on."""
    first, *others = banks
    levels = [
        level
        for level in first.game.recipe["computer"]
        if any(_settings(bank, level) != _settings(first, level) for bank in others)
    ]
    if not (levels and all(bank.count for bank in banks)):
        return []
    rounds = [(bank, _play(bank)) for bank in banks]
    return [
        _LevelMeasure(
            f"{level.title()} computer's {column}",
            f"Its {column} in one round, on each of a bank's first {ROUNDS} grids.",
            pl.col(column).filter(pl.col("level") == level),
            rounds=rounds,
        )
        for level in levels
        for column in ("words", "points")
    ]


def _settings(bank: Bank, level: str) -> tuple[object, object]:
    order = bank.origin.order
    return order.recipe["computer"][level], order.recipe[f"{order.size}x{order.size}"]["seconds"]


def _play(bank: Bank) -> pl.DataFrame:
    boards = [row.board for row in bank.boards(0, min(ROUNDS, bank.count))]
    recipe, seed = bank.origin.order.recipe, bank.origin.seed
    rounds = computer_scores(bank.lexicon, recipe, seed, range(ROUNDS), boards)
    return pl.DataFrame(map(as_json, rounds))
