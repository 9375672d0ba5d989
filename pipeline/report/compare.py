"""Two banks of one game side by side: what differs in their settings, and in each measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.games.chapters import chapter_of
from puzzlemill.pipeline.report.pages import charts, histograms
from puzzlemill.pipeline.report.pages.document import (
    Blocks,
    Cell,
    Document,
    Heading,
    Paragraph,
    Table,
)
from puzzlemill.pipeline.report.pages.folder import MEASURES, csv_text, save
from puzzlemill.pipeline.report.pages.plotting import Titles
from puzzlemill.pipeline.report.pages.tables import NOT_MEASURED, definitions, estimate_cell
from puzzlemill.pipeline.report.sections.banks import describe_banks
from puzzlemill.pipeline.report.sections.settings import Difference, differences
from puzzlemill.pipeline.report.statistics import estimates
from puzzlemill.pipeline.report.statistics.estimates import Estimate
from puzzlemill.pipeline.report.statistics.measures import (
    FEWEST_TO_DESCRIBE,
    Measure,
    check_pages,
    collect,
)
from puzzlemill.pipeline.report.wording import number, plain, span
from puzzlemill.wordlists.errors import InputError
from puzzlemill.wordlists.wording import counted


@dataclass(frozen=True)
class Change:
    """One measure in both banks."""

    measure: Measure
    a: Estimate | None
    b: Estimate | None

    @property
    def difference(self) -> Estimate | None:
        return estimates.difference(self.a, self.b) if self.a and self.b else None

    @property
    def verdict(self) -> str:
        if self.difference is None:
            return NOT_MEASURED.text
        if not self.is_clear:
            return "no clear change"
        return "higher" if self.difference.value > 0 else "lower"

    @property
    def is_clear(self) -> bool:
        return self.difference is not None and estimates.excludes_zero(self.difference)

    def cells(self) -> list[Cell]:
        """The measure, A, B, B less A, and the verdict."""
        decimals, change = self.measure.decimals, self.difference
        both = [estimate_cell(each, decimals, self.measure.unit) for each in (self.a, self.b)]
        shift = Cell("")
        if change:
            text, interval = number(change.value, decimals, True), span(change, decimals, True)
            shift = Cell(text, interval, is_strong=self.is_clear)
        return [Cell(self.measure.title), *both, shift, Cell(self.verdict, is_strong=self.is_clear)]


@dataclass(frozen=True)
class Comparison:
    a: Bank
    b: Bank

    def __post_init__(self) -> None:
        if self.a.game is not self.b.game:
            raise InputError(
                f"{self.a.name} is {self.a.game.title} and {self.b.name} is {self.b.game.title}. "
                "Compare two banks of one game."
            )
        check_pages(self.a)
        check_pages(self.b)

    @property
    def banks(self) -> dict[str, Bank]:
        return {"A": self.a, "B": self.b}

    @cached_property
    def settings(self) -> list[Difference]:
        return differences(self.a, self.b)

    @cached_property
    def changes(self) -> list[Change]:
        """Every measure that either bank has values for."""
        measures = chapter_of(self.a.game).compared([self.a, self.b])
        found = [Change(each, each.estimate(self.a), each.estimate(self.b)) for each in measures]
        return [change for change in found if change.a or change.b] or found

    @cached_property
    def shared_boards(self) -> int:
        both = self.a.scan().select("id").join(self.b.scan().select("id"), "id", "semi")
        return int(collect(self.a, both.select(pl.len())).item())

    @property
    def summary(self) -> str:
        measured = [change for change in self.changes if change.difference]
        if not measured:
            return f"Nothing was measured in both: a bank needs {FEWEST_TO_DESCRIBE} boards."
        clear = sum(change.is_clear for change in measured)
        text = (
            f"The 95% interval of the difference leaves out 0 for {clear} of "
            f"{counted(len(measured), 'measure')}. Chance alone does that to one in twenty."
        )
        if self.shared_boards:
            text += (
                f" The banks share {counted(self.shared_boards, 'board')}, so the intervals are "
                "wider than they need be."
            )
        return text


def write_comparison(comparison: Comparison, folder: Path) -> None:
    document = Document(f"Two {comparison.a.game.title} banks compared", list(_blocks(comparison)))
    save(document, folder, {MEASURES: _to_csv(comparison.changes)})


def _blocks(comparison: Comparison) -> Blocks:
    banks, game = comparison.banks, comparison.a.game
    yield Paragraph(
        " ".join(f"{k} is `{b.name}`, with {counted(b.count, 'board')}." for k, b in banks.items())
    )
    yield Heading("Settings", level=2)
    if comparison.settings:
        yield Table("Settings that differ", ("Setting", "A", "B"), comparison.settings, labels=3)
    else:
        yield Paragraph("The two banks have the same settings, word lists and seed.")
    yield Heading("Measures", level=2)
    yield Paragraph(f"Means over boards, with 95% intervals in brackets. {comparison.summary}")
    header = "Measure", "A", "B", "B less A", "B is"
    yield Table("Measures", header, [change.cells() for change in comparison.changes])
    measures = [change.measure for change in comparison.changes]
    yield definitions(measures)
    overlays = (histograms.overlay(_titles(each), each.spreads(banks)) for each in measures)
    for drawn in charts.gallery(*overlays):
        yield Heading("Distributions", level=2)
        yield Paragraph("Each chart gives the share of each bank's boards at each value.")
        yield drawn
    yield Heading("Rejections, words and examples", level=2)
    yield from describe_banks(game, banks, chapter_of(game))


def _titles(measure: Measure) -> Titles:
    scale = f"{measure.title}, %" if measure.unit else measure.title
    return Titles(measure.slug, measure.title, measure.meaning, scale)


def _to_csv(changes: Sequence[Change]) -> str:
    ends = [f"{side}{end}" for side in ("a", "b", "difference") for end in ("", "_low", "_high")]
    columns, rows = ["measure", "unit", "a_n", "b_n", *ends, "verdict"], []
    for change in changes:
        measure, both = change.measure, (change.a, change.b)
        values = [
            plain(value, measure.decimals + 1) if each else ""
            for each in (*both, change.difference)
            for value in ((each.value, *each.interval) if each and each.interval else (0, 0, 0))
        ]
        sizes = [each.n if each else "" for each in both]
        cells = [measure.title, measure.unit, *sizes, *values, change.verdict]
        rows.append(dict(zip(columns, cells, strict=True)))
    return csv_text(columns, rows)
