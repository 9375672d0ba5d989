"""All that one game's plays say."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import NamedTuple

import polars as pl

from puzzlemill.engine.registry import GAME_NAMES, game_named
from puzzlemill.pipeline.report.games.chapters import chapter_of
from puzzlemill.pipeline.report.results.boards import Graded
from puzzlemill.pipeline.report.results.difficulty import Groups, fit_groups
from puzzlemill.pipeline.report.results.plays import Plays
from puzzlemill.pipeline.report.results.prediction import (
    FEWEST_TO_PREDICT,
    Forecasts,
    Rated,
    Surprise,
    surprises,
)
from puzzlemill.pipeline.report.statistics.estimates import Estimate
from puzzlemill.wordlists.wording import counted

FEW_PLAYS = 5
MOST_TO_GRADE = 5_000
"""Grading takes a few milliseconds a board, so it stops at this many of the most played."""


class Tally(NamedTuple):
    board: int
    plays: int
    finished: int
    hints: float | None


@dataclass(frozen=True)
class Analysis:
    """`game` is empty for boards that are known only by an id."""

    plays: Plays
    game: str

    @property
    def title(self) -> str:
        return game_named(self.game).title if self.game else "Boards of no known game"

    @property
    def is_scored(self) -> bool:
        return bool(self.game) and chapter_of(game_named(self.game)).is_scored

    @cached_property
    def table(self) -> pl.DataFrame:
        return self.plays.table.filter(game=self.game)

    @cached_property
    def tallies(self) -> list[Tally]:
        """The most played board first."""
        totals = pl.len(), pl.sum("finished"), pl.mean("hints")
        rows = self.table.group_by("board").agg(totals).sort(-pl.col("len").cast(int), "board")
        return list(map(Tally._make, rows.iter_rows()))

    @cached_property
    def groups(self) -> Groups:
        return fit_groups(self.table, self.is_scored)

    @cached_property
    def difficulties(self) -> dict[int, tuple[int, Estimate]]:
        """Each fitted board's group, counted from 1, and its difficulty there."""
        fitted = reversed(list(enumerate(self.groups.fitted, 1)))
        return {b: (n, found) for n, group in fitted for b, found in group.difficulties.items()}

    @cached_property
    def grades(self) -> dict[int, Graded]:
        numbers = (tally.board for tally in self.tallies[:MOST_TO_GRADE])
        found = {number: self.plays.known.graded(self.plays.boards[number]) for number in numbers}
        return {number: graded for number, graded in found.items() if graded}

    @cached_property
    def rated(self) -> list[Rated]:
        """The first group's graded boards."""
        return [
            Rated(number, graded, self.difficulties[number][1])
            for number, graded in self.grades.items()
            if graded.effort is not None
            and number in self.difficulties
            and self.difficulties[number][0] == 1
        ]

    @cached_property
    def forecasts(self) -> Forecasts:
        table = chapter_of(game_named(self.game)).effort_table if self.game else ""
        return Forecasts([each for each in self.rated if isfinite(each.difficulty.error)], table)

    @cached_property
    def surprises(self) -> list[Surprise]:
        return surprises(self.rated)

    @property
    def summary(self) -> str:
        players = counted(self.table["player"].n_unique(), "player")
        unfinished = len(self.table) - int(self.table["finished"].sum())
        return (
            f"{counted(len(self.table), 'play')} of {counted(len(self.tallies), 'board')} by "
            f"{players}, {unfinished:,} unfinished."
        )

    def cautions(self) -> Iterator[str]:
        """Whatever the data is too thin to say."""
        fitted, boards = self.groups.fitted, len(self.tallies)
        if (groups := len(fitted) + self.groups.too_small) > 1:
            yield (
                f"The players fall into {groups:,} groups with no finished board in common, so "
                "boards in different groups cannot be compared. To connect the groups, have some "
                "players play boards from each."
            )
        if not fitted:
            yield (
                "There is too little data to estimate any board's difficulty. That takes several "
                "players who have each finished several of the same boards."
            )
            return
        if unfitted := boards - len(self.difficulties):
            yield f"There is too little data to place {unfitted:,} of the {boards:,} boards."
        if thin := sum((found.n or 0) < FEW_PLAYS for _, found in self.difficulties.values()):
            yield (
                f"There is too little data to say much of {counted(thin, 'board')}, with under "
                f"{FEW_PLAYS} plays each. Go by their intervals."
            )
        if unknown := sum(not self.plays.boards[tally.board].text for tally in self.tallies):
            yield (
                f"No bank or calendar here has {unknown:,} of the ids, so those boards have no "
                "grade. Use `--dir` to name the folder that made them."
            )
        if len(self.forecasts.boards) < FEWEST_TO_PREDICT:
            yield (
                "There is too little data to test our grades. That takes "
                f"{FEWEST_TO_PREDICT} graded boards in one group."
            )


def analyses(plays: Plays) -> list[Analysis]:
    played = set(plays.table["game"].unique())
    return [Analysis(plays, game) for game in (*GAME_NAMES, "") if game in played]
