"""Hexwords self-play: fair boards against random ones, the bot ladder, and game lengths.

Games on one board are alike, so every interval takes the board as its unit.
"""

import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.report.figures.verdicts import Verdict
from puzzlemill.pipeline.report.pages import charts, histograms
from puzzlemill.pipeline.report.pages.document import (
    Blocks,
    Cell,
    Heading,
    Paragraph,
    Row,
    Table,
    Terms,
)
from puzzlemill.pipeline.report.pages.plotting import Titles
from puzzlemill.pipeline.report.pages.tables import NOT_MEASURED, estimate_cell
from puzzlemill.pipeline.report.statistics import estimates
from puzzlemill.pipeline.report.statistics.estimates import Estimate, quantile
from puzzlemill.pipeline.report.statistics.measures import FEWEST_TO_DESCRIBE
from puzzlemill.pipeline.report.wording import number, preset_title, span

_SHAPES = ("9x9", "11x11")
_UNMEASURED = Paragraph("Not measured: it takes a full `puzzlemill build`.")
_TOO_FEW = Cell("too few to say", verdict=Verdict.NOT_MEASURED)
_WON = {side: (pl.col("result") == side).cast(pl.Int64) for side in ("blue", "red", "draw")}
_LEAD = _WON["blue"] - _WON["red"]

STRONGER_SCORES = 60
"""The percentage that each bot is meant to score against the one below."""


@dataclass(frozen=True)
class Games:
    """Rows of a study, one a game."""

    rows: pl.DataFrame

    def by_board(self, value: pl.Expr) -> list[float]:
        """Each board's mean. The values are whole or half numbers, so their sums are exact."""
        totals = self.rows.group_by("board").agg(total=value.sum(), games=pl.len())
        return sorted(total / games for _, total, games in totals.iter_rows())

    def percentage(self, value: pl.Expr, lowest: float = 0) -> Estimate | None:
        return estimates.percentage_of(self.by_board(value), lowest)

    @property
    def counts(self) -> list[str]:
        return [number(self.rows["board"].n_unique()), number(len(self.rows))]

    @property
    def margin(self) -> Estimate | None:
        return self.percentage(_LEAD, lowest=-100)

    @property
    def lean(self) -> Estimate | None:
        return estimates.percentage_of(map(abs, self.by_board(_LEAD)))

    @property
    def draws(self) -> Estimate | None:
        return self.percentage(_WON["draw"])


def _fresh_games(evidence: Evidence) -> dict[str, dict[str, Games]]:
    """By board shape, and then by group: kept or random."""
    studies = {shape: evidence.study(f"hex-fresh-{shape}") for shape in _SHAPES}
    return {
        preset_title(shape): {g: Games(study.filter(group=g)) for g in ("kept", "random")}
        for shape, study in studies.items()
        if study is not None and study["group"].n_unique() == 2
    }


def _labelled(fresh: dict[str, dict[str, Games]]) -> dict[str, Games]:
    return {f"{shape} {g}": games for shape, pair in fresh.items() for g, games in pair.items()}


def fairness(evidence: Evidence) -> Blocks:
    yield Heading("Are the kept boards fair?")
    if not (fresh := _fresh_games(evidence)):
        yield _UNMEASURED
        return
    yield Paragraph(
        "The strongest bot plays itself on the banked boards and on random ones. The games are "
        "fresh: none of them helped to choose a board. The aim is a margin under half that of "
        f"random boards, with no more draws. A result takes {FEWEST_TO_DESCRIBE} boards of each "
        "kind: extend the bank with `puzzlemill generate`, and build again."
    )
    groups = _labelled(fresh)
    rows: list[Row] = [
        [
            label,
            *games.counts,
            *(_percent(games.percentage(_WON[side])) for side in ("blue", "red")),
            estimate_cell(games.draws, 0, "%"),
            estimate_cell(games.margin, 0),
            estimate_cell(games.lean, 0),
        ]
        for label, games in groups.items()
    ]
    header: Sequence[str] = "Group", "Boards", "Games", "Blue", "Red", "Draws", "Margin", "Lean"
    yield Table("Fresh games", header, rows)
    yield Terms(
        [
            ("Margin", "Blue's wins less Red's, in points of 100."),
            (
                "Lean",
                "The size of each board's own margin, averaged, so that boards which favour Blue "
                "and boards which favour Red cannot cancel. Luck keeps it above 0 on fair boards.",
            ),
        ]
    )
    aims = [row for shape, pair in fresh.items() for row in _aims(shape, **pair)]
    header = "Aim", "Kept", "Random", "Kept less random", "Result"
    yield Table("The aims", header, aims).titled()
    margins = Titles("hex-margin", "Blue's margin", "With 95% intervals. 0 is even.", "Points")
    balance = Titles(
        "hex-balance",
        "Balance, board by board",
        "A dot for each board's own margin.",
        "Blue's wins less Red's, in points of 100",
    )
    spread = {k: [100 * lead for lead in games.by_board(_LEAD)] for k, games in groups.items()}
    yield from charts.gallery(
        charts.intervals(margins, {label: games.margin for label, games in groups.items()}, 0),
        charts.strips(balance, spread, 0),
    )


def _percent(estimate: Estimate | None) -> Cell:
    return Cell(f"{number(estimate.value)}%") if estimate else NOT_MEASURED


def _aims(shape: str, kept: Games, random: Games) -> Iterator[Row]:
    for aim, ours, theirs, is_met in (
        ("margin under half", kept.margin, random.margin, _is_under_half),
        ("lean under half", kept.lean, random.lean, _is_under_half),
        ("no more draws", kept.draws, random.draws, operator.le),
    ):
        if ours and theirs and (change := estimates.difference(theirs, ours)):
            shift = Cell(number(change.value, signed=True), span(change, 0, signed=True))
            is_enough = min(ours.n or 0, theirs.n or 0) >= FEWEST_TO_DESCRIBE
            result = _result(is_met(ours.value, theirs.value)) if is_enough else _TOO_FEW
            yield [f"{shape}: {aim}", number(ours.value), number(theirs.value), shift, result]
        else:
            yield [f"{shape}: {aim}", "", "", "", NOT_MEASURED]


def _is_under_half(ours: float, theirs: float) -> bool:
    return abs(ours) < abs(theirs) / 2


def _result(is_met: bool) -> Cell:
    return Cell("met") if is_met else Cell("missed", verdict=Verdict.MISSED)


def _pairings(evidence: Evidence) -> dict[str, Games]:
    study = evidence.study("hex-ladder")
    pairs = () if study is None else study.group_by("stronger", "weaker", maintain_order=True)
    return {preset_title(" v ".join(map(str, names))): Games(rows) for names, rows in pairs}


def ladder(evidence: Evidence) -> Blocks:
    yield Heading("The bot ladder")
    if not (pairings := _pairings(evidence)):
        yield _UNMEASURED
        return
    yield Paragraph(
        "Each bot plays the one below it on 9×9 boards, once with each colour. Its score counts a "
        f"win as 1 and a draw as a half, and the aim is {STRONGER_SCORES}% or better."
    )
    rows: list[Row] = []
    for label, games in pairings.items():
        results, score = Counter(games.rows["score"]), games.percentage(pl.col("score"))
        aim = _result(score.value >= STRONGER_SCORES) if score else ""
        record = (number(results[result]) for result in (1, 0.5, 0))
        rows.append([label, *games.counts, *record, estimate_cell(score, 1, "%"), aim])
    header = "Pairing", "Boards", "Games", "Won", "Drawn", "Lost", "Score", "Aim"
    yield Table("The bot ladder", header, rows)


def lengths(evidence: Evidence) -> Blocks:
    yield Heading("Game lengths")
    groups = _labelled(_fresh_games(evidence)) | _pairings(evidence)
    if not groups:
        yield _UNMEASURED
        return
    yield Paragraph("A game's length is the words that both sides played, in the studies above.")
    tallies = {label: Counter(games.rows["words"]) for label, games in groups.items()}
    rows: list[Row] = [
        [
            label,
            estimate_cell(estimates.mean_of(games.by_board(pl.col("words")))),
            *(number(quantile(tallies[label], part)) for part in (0, 0.5, 1)),
        ]
        for label, games in groups.items()
    ]
    titles = Titles("hex-lengths", "Words in a game", "The line is the median.", "Words")
    yield from charts.gallery(histograms.ridges(titles, tallies))
    yield Table("Game lengths", ("Games", "Mean", "Shortest", "Median", "Longest"), rows)
