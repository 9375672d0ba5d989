"""A sweep's measures, as a page and as a CSV file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from puzzlemill.engine.game import Game
from puzzlemill.pipeline.report.figures.evidence import preset_name
from puzzlemill.pipeline.report.figures.published import Figure, published_figures
from puzzlemill.pipeline.report.games.chapters import chapter_of
from puzzlemill.pipeline.report.pages import charts
from puzzlemill.pipeline.report.pages.document import (
    Blocks,
    Chart,
    Document,
    Heading,
    Paragraph,
    Row,
    Table,
    Terms,
)
from puzzlemill.pipeline.report.pages.folder import MEASURES, csv_text, save
from puzzlemill.pipeline.report.pages.plotting import Titles
from puzzlemill.pipeline.report.pages.tables import estimate_cell, published_text
from puzzlemill.pipeline.report.pages.trends import trend
from puzzlemill.pipeline.report.statistics.estimates import Estimate
from puzzlemill.pipeline.report.statistics.measures import FEWEST_TO_DESCRIBE, Measure, extreme
from puzzlemill.pipeline.report.sweep.plan import Axis
from puzzlemill.pipeline.report.sweep.run import Point
from puzzlemill.pipeline.report.wording import listed, number, plain, preset_title

ATTEMPTS = Measure(
    "Attempts",
    "Complete boards that a candidate tried before it gave this one, itself included.",
    pl.col("attempts"),
)
_COLUMNS = (
    *("key", "value", "measure", "mean", "low", "high"),
    *("key2", "value2", "unit", "n", "published", "note"),
)


@dataclass(frozen=True)
class Series:
    """One measure at every point of the sweep."""

    measure: Measure
    estimates: Sequence[Estimate | None]
    published: Figure | None


@dataclass(frozen=True)
class Sweep:
    game: Game
    axes: Sequence[Axis]
    points: Sequence[Point]
    count: int
    seed: int

    @property
    def preset(self) -> str:
        return preset_name(self.points[0].setting.order)

    @cached_property
    def series(self) -> list[Series]:
        """The cost first, and then each measure that some point has values for."""
        chapter, banks = chapter_of(self.game), [p.boards for p in self.points if p.boards]
        own = chapter.compared(banks) if banks else ()
        is_english = self.points[0].setting.ruleset.alphabet.is_english
        figures = {
            chapter.published[figure.name]: figure
            for figure in published_figures()
            if is_english
            and (figure.game, figure.preset) == (self.game.name, self.preset)
            and figure.name in chapter.published
        }
        cost, *others = (
            Series(m, [point.estimate(m) for point in self.points], figures.get(m))
            for m in [next(filter(_is_cost, own), ATTEMPTS), *(m for m in own if not _is_cost(m))]
        )
        return [cost, *(series for series in others if any(series.estimates))]

    @property
    def has_no_effect(self) -> bool:
        rows = {tuple(s.estimates[at] for s in self.series) for at in range(len(self.points))}
        return len(self.points) > 1 and len(rows) == 1 and any(self.series[0].estimates)

    def remark(self, point: Point) -> str:
        if not point.count:
            return "no boards found"
        if point.count < FEWEST_TO_DESCRIBE:
            return f"under {FEWEST_TO_DESCRIBE} boards, too few to measure"
        return f"found only {point.count:,} of {self.count:,} boards" if point.shortfall else ""


def _is_cost(measure: Measure) -> bool:
    return measure.value.meta.eq(ATTEMPTS.value)


def write_sweep(sweep: Sweep, folder: Path) -> None:
    title = f"A sweep of {sweep.game.title} {preset_title(sweep.preset)}"
    tables = {MEASURES: csv_text(_COLUMNS, _csv_rows(sweep))}
    save(Document(title, list(_blocks(sweep))), folder, tables)


def _blocks(sweep: Sweep) -> Blocks:
    keys = listed([f"`{axis.key}`" for axis in sweep.axes])
    yield Paragraph(
        f"How the boards change with {keys}. Each setting is measured on the first "
        f"{number(sweep.count)} boards from seed {sweep.seed}. Bars and brackets are 95% "
        f"intervals, and `{MEASURES}` has the same figures."
    )
    if sweep.has_no_effect:
        yield Paragraph("Every setting gave the same measures.", is_warning=True)
    cost, *measures = sweep.series
    yield Heading("Cost", level=2)
    yield from charts.gallery(_chart(sweep, cost))
    yield _cost_table(sweep, cost)
    yield Terms(
        [
            (
                "Candidates",
                "Searches started for each board kept. Above 1, some found nothing new.",
            ),
            *((f"`{p.setting.label}`", p.shortfall) for p in sweep.points if p.shortfall),
        ]
    )
    varying = [series for series in measures if _varies(series)]
    if varying:
        yield Heading("Measures", level=2)
        yield from charts.gallery(*(_chart(sweep, series) for series in varying))
    if measures:
        yield Heading("All the values", level=2)
        yield _values_table(sweep, measures)


def _varies(series: Series) -> bool:
    return len({each.value for each in series.estimates if each}) > 1


def _cost_table(sweep: Sweep, cost: Series) -> Table:
    rows: list[Row] = [
        [
            _label(point),
            number(point.count) if point.count else "none found",
            estimate_cell(estimate),
            _candidates(point),
        ]
        for point, estimate in zip(sweep.points, cost.estimates, strict=True)
    ]
    return Table("Cost", ("Setting", "Boards", cost.measure.title, "Candidates"), rows)


def _label(point: Point) -> str:
    return ", ".join(point.setting.values)


def _candidates(point: Point) -> str:
    """`attempts` leaves out the candidates that gave no board, so their number is a cost too."""
    last = point.boards and extreme(max, [point.boards], pl.col("candidate"))
    return number((last.value + 1) / point.count, 2) if last else ""


def _values_table(sweep: Sweep, measures: Sequence[Series]) -> Table:
    rows: list[Row] = [
        [
            series.measure.title,
            published_text(series.published) if series.published else "",
            *(
                estimate_cell(each, series.measure.decimals, series.measure.unit)
                for each in series.estimates
            ),
        ]
        for series in measures
    ]
    return Table("Measures", ("Measure", "Published", *map(_label, sweep.points)), rows).trimmed()


def _chart(sweep: Sweep, series: Series) -> Chart | None:
    """Numbers run along the chart, with a line for each value of a second key. Others get rows."""
    measure, (first, *second) = series.measure, sweep.axes
    caption, mark = measure.meaning, None
    if series.published:
        caption += f" The black line is the published {published_text(series.published)}."
        mark = series.published.value
    measured = list(zip(sweep.points, series.estimates, strict=True))
    if not all(re.fullmatch(r"-?\d+(\.\d+)?", value) for value in first.values):
        titles = Titles(measure.slug, measure.title, caption, measure.unit)
        return charts.intervals(titles, {_label(point): found for point, found in measured}, mark)
    lines: dict[str, list[Estimate | None]] = {}
    for point, found in measured:
        lines.setdefault("".join(point.setting.values[1:]), []).append(found)
    caption += "".join(f" Colours are values of `{axis.key}`." for axis in second)
    titles = Titles(measure.slug, measure.title, caption, first.key)
    return trend(titles, first.values, lines, measure.unit, mark)


def _csv_rows(sweep: Sweep) -> Iterator[Mapping[str, object]]:
    for at, point in enumerate(sweep.points):
        row: dict[str, object] = {"note": sweep.remark(point)}
        for end, axis, value in zip(("", "2"), sweep.axes, point.setting.values, strict=False):
            row |= {f"key{end}": axis.key, f"value{end}": value}
        for series in sweep.series:
            measure, found = series.measure, series.estimates[at]
            cells = row | {"measure": measure.title, "unit": measure.unit}
            cells["published"] = series.published and series.published.value
            if found and found.interval:
                ends = (plain(x, measure.decimals + 2) for x in (found.value, *found.interval))
                yield cells | dict(zip(("mean", "low", "high"), ends, strict=True)) | {"n": found.n}
            elif series is sweep.series[0]:  # so that every setting has a row
                yield cells | {"n": point.count}
