"""Each board's difficulty, from one game's plays.

It is the natural log of how many times as long a board takes as the average board of its group,
for one and the same player. For a game with a score, it is how many times as few points.
"""

from dataclasses import dataclass
from math import inf

import numpy as np
import polars as pl

from puzzlemill.pipeline.report.statistics.estimates import Estimate, student_95
from puzzlemill.pipeline.report.statistics.two_way import (
    Fit,
    Ints,
    fit_two_way,
    level_that_outlasts,
    linked_groups,
)

LEAST_FREEDOM = 3
"""Finished plays beyond one for each player and board. Fewer say nothing about the noise."""


@dataclass(frozen=True)
class Group:
    """Boards that shared players link. Difficulties in different groups cannot be compared."""

    difficulties: dict[int, Estimate]
    """By board. One that nobody finished has an interval with an open end."""
    players: int
    plays: int
    noise: float


@dataclass(frozen=True)
class Groups:
    fitted: list[Group]
    """The one with the most plays first."""
    too_small: int


def fit_groups(plays: pl.DataFrame, is_scored: bool) -> Groups:
    """An unfinished play would have taken longer, or scored more. It links nothing.

    Each mode of a game has its own run of scores, so a player has a level in each.
    """
    outcome = pl.col("outcome")
    plays = plays.with_columns(
        player=pl.col("mode").cast(pl.Int64) * 2**32 + pl.col("player"),
        value=outcome.log1p() if is_scored else outcome.log(),
    )
    finished = plays.filter("finished")
    count = int(plays["board"].to_numpy().max()) + 1
    roots = linked_groups(_ints(finished["player"]), _ints(finished["board"]), count)
    finished = finished.with_columns(group=roots[_ints(finished["board"])])
    sizes = finished.group_by("group").agg(
        spare=pl.len().cast(int) + 1 - pl.col("player").n_unique() - pl.col("board").n_unique()
    )
    big_enough = sizes.filter(pl.col("spare") >= LEAST_FREEDOM)["group"].to_list()
    homes = finished.select("player", "group").unique().filter(pl.col("group").is_in(big_enough))
    plays = plays.join(homes, "player", maintain_order="left")
    is_linked = roots[_ints(plays["board"])] == plays["group"].to_numpy()
    never_finished = ~pl.col("board").is_in(finished["board"].unique().to_list())
    plays = plays.with_columns(is_linked=is_linked).filter(pl.col("is_linked") | never_finished)
    parts = sorted(plays.partition_by("group"), key=len, reverse=True)
    return Groups([_fit(part, is_scored) for part in parts], len(sizes) - len(big_enough))


def _ints(column: pl.Series) -> Ints:
    return column.to_numpy().astype(np.intp)


def _fit(plays: pl.DataFrame, is_scored: bool) -> Group:
    plays = plays.with_columns(pl.col("player").rank("dense") - 1)
    linked = plays.filter("is_linked")
    numbers, boards = np.unique(_ints(linked["board"]), return_inverse=True)
    values, is_exact = linked["value"].to_numpy(), linked["finished"].to_numpy()
    fit = fit_two_way(_ints(linked["player"]), boards, values, is_exact)
    reach, counts = student_95(fit.freedom), np.bincount(boards).tolist()
    found = {
        number: Estimate(level, n, error, (level - reach * error, level + reach * error))
        for number, level, error, n in zip(
            numbers.tolist(), fit.boards.tolist(), fit.errors.tolist(), counts, strict=True
        )
    }
    for bounds in plays.filter(~pl.col("is_linked")).partition_by("board"):
        found[bounds["board"][0]] = _from_bounds(bounds, fit)
    if is_scored:
        found = {number: _negated(estimate) for number, estimate in found.items()}
    return Group(found, len(fit.players), len(plays), fit.noise)


def _from_bounds(plays: pl.DataFrame, fit: Fit) -> Estimate:
    """Nobody finished the board. Its value is where that would happen half of the time."""
    excesses = plays["value"].to_numpy() - fit.players[_ints(plays["player"])]
    level, low = (level_that_outlasts(excesses, fit.noise, chance) for chance in (0.5, 0.025))
    return Estimate(level, len(plays), inf, (low, inf))


def _negated(estimate: Estimate) -> Estimate:
    low, high = estimate.interval or (-inf, inf)
    return Estimate(-estimate.value, estimate.n, estimate.error, (-high, -low))
