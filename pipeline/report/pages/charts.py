"""Charts with a row for each figure or bank. Each gives nothing when there is nothing to draw."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from puzzlemill.pipeline.report.figures.verdicts import (
    NEAR_WITHIN,
    REPRODUCED_WITHIN,
    Finding,
    Verdict,
)
from puzzlemill.pipeline.report.pages.document import Blocks, Chart, Charts
from puzzlemill.pipeline.report.pages.plotting import (
    BLUE,
    INK,
    ORANGE,
    PALE,
    RED,
    SERIES,
    Plot,
    Titles,
    plot,
)
from puzzlemill.pipeline.report.statistics.estimates import Estimate

FURTHEST_GAP = 5
_TONES = {Verdict.REPRODUCED: BLUE, Verdict.NEAR: ORANGE, Verdict.MISSED: RED}


def gallery(*charts: Chart | None) -> Blocks:
    if drawn := [chart for chart in charts if chart]:
        yield Charts(drawn)


class _Dot(NamedTuple):
    value: float
    low: float
    high: float
    colour: str

    @classmethod
    def of(cls, estimate: Estimate, factor: float = 1, colour: str = BLUE) -> "_Dot":
        low, high = estimate.interval or (estimate.value, estimate.value)
        return cls(estimate.value * factor, low * factor, high * factor, colour)


def against_published(
    titles: Titles, findings: Mapping[str, Finding], relative: bool = False
) -> Chart | None:
    """Our value and interval beside the published value; if `relative`, as percentages of it."""
    ours, theirs = {}, []
    for label, each in findings.items():
        if each.estimate:
            value, reach = each.figure.value, REPRODUCED_WITHIN * each.error
            factor = 100 / value if relative else 1
            ours[label] = _Dot.of(each.estimate, factor, _TONES[each.verdict])
            theirs.append([end * factor for end in (value, max(value - reach, 0), value + reach)])
    if not ours:
        return None
    with plot(titles.name, list(ours), titles.scale, legend_lines=1) as drawn:
        (values, lows, highs), ys = zip(*theirs, strict=True), range(len(ours))
        drawn.axes.hlines(
            ys, lows, highs, "#d5dae1", linewidth=9, label=f"Within {REPRODUCED_WITHIN:g} SE"
        )
        drawn.axes.plot(values, ys, "|", color=INK, markersize=11, mew=1.3, label="Published")
        _draw_dots(drawn, list(ours.values()), also=lows + highs)
        drawn.legend(3)
        return titles.on(drawn)


def intervals(
    titles: Titles, rows: Mapping[str, Estimate | None], mark: float | None
) -> Chart | None:
    """Estimates and their intervals, with a line at `mark`."""
    dots = {label: _Dot.of(estimate) for label, estimate in rows.items() if estimate}
    if not dots:
        return None
    with plot(titles.name, list(dots), titles.scale, pitch=15 if len(dots) > 6 else 30) as drawn:
        if mark is not None:
            drawn.axes.axvline(mark, color=INK, linewidth=0.8)
        _draw_dots(drawn, list(dots.values()), also=[] if mark is None else [mark])
        return titles.on(drawn)


def _draw_dots(drawn: Plot, dots: Sequence[_Dot], also: Sequence[float]) -> None:
    values, lows, highs, colours = zip(*dots, strict=True)
    drawn.axes.hlines(range(len(dots)), lows, highs, colours, linewidth=1.4)
    for colour in _TONES.values():
        ys = [y for y, dot in enumerate(dots) if dot.colour == colour]
        label = "Measured" if colour == BLUE else ""
        drawn.axes.plot([values[y] for y in ys], ys, "o", color=colour, ms=4, label=label)
    drawn.cover([*lows, *highs, *also])


def strips(titles: Titles, rows: Mapping[str, Sequence[float]], mark: float) -> Chart | None:
    """A dot for each value, where there are too few for a histogram, with a line at `mark`."""
    if not rows:
        return None
    with plot(titles.name, list(rows), titles.scale, pitch=30) as drawn:
        xs = [value for row in rows.values() for value in row]
        ys = [_jittered(y, n) for y, row in enumerate(rows.values()) for n in range(len(row))]
        drawn.axes.axvline(mark, color=INK, linewidth=0.8)
        drawn.axes.plot(xs, ys, "o", color=BLUE, ms=4.5, mec="white", mew=0.5)
        drawn.cover([*xs, mark])
        return titles.on(drawn)


def _jittered(row: int, place: int) -> float:
    return row + (0, -0.17, 0.17)[place % 3]


def gaps(titles: Titles, rows: Mapping[str, Sequence[Finding]]) -> Chart | None:
    """A dot for each figure's gap, over the bands that decide its verdict."""
    rows = {label: row for label, row in rows.items() if any(each.estimate for each in row)}
    if not rows:
        return None
    with plot(titles.name, list(rows), titles.scale, pitch=22) as drawn:
        axes = drawn.axes
        axes.axvspan(-NEAR_WITHIN, NEAR_WITHIN, color="#fdf1d6", linewidth=0, zorder=0)
        axes.axvspan(-REPRODUCED_WITHIN, REPRODUCED_WITHIN, color="#e6f4ec", linewidth=0, zorder=0)
        for verdict, tone in _TONES.items():
            dots = [
                (max(-FURTHEST_GAP, min(each.gap, FURTHEST_GAP)), _jittered(y, place))
                for y, row in enumerate(rows.values())
                for place, each in enumerate(row)
                if each.gap is not None and each.verdict == verdict
            ]
            axes.plot(*zip(*dots, strict=True), "o", color=tone, ms=4.5, mec="white", mew=0.5)
        axes.set_xlim(-FURTHEST_GAP - 0.3, FURTHEST_GAP + 0.3)
        axes.set_xticks([-NEAR_WITHIN, -REPRODUCED_WITHIN, 0, REPRODUCED_WITHIN, NEAR_WITHIN])
        return titles.on(drawn)


def stacked(titles: Titles, rows: Mapping[str, Mapping[str, int]]) -> Chart | None:
    """Each row's counts, as shares of a full bar."""
    rows = {label: row for label, row in rows.items() if any(row.values())}
    if not rows:
        return None
    parts = list(dict.fromkeys(part for row in rows.values() for part in row))
    parts = [part for part in parts if any(row.get(part) for row in rows.values())]
    pitch, columns = 15 if len(rows) > 6 else 24, 4 if len(parts) == 4 else 3
    with plot(titles.name, list(rows), titles.scale, pitch, ceil(len(parts) / columns)) as drawn:
        starts = [0.0] * len(rows)
        for place, part in enumerate(parts):
            widths = [100 * row.get(part, 0) / sum(row.values()) for row in rows.values()]
            ends = [start + width for start, width in zip(starts, widths, strict=True)]
            colour = SERIES[place % len(SERIES)]
            drawn.axes.hlines(range(len(rows)), starts, ends, colour, lw=10, label=part)
            starts = ends
        drawn.axes.set_xlim(0, 100)
        drawn.legend(columns)
        return titles.on(drawn)


def bars(titles: Titles, rows: Mapping[str, float]) -> Chart | None:
    if not rows:
        return None
    with plot(titles.name, list(rows), titles.scale, pitch=13) as drawn:
        drawn.axes.hlines(range(len(rows)), 0, list(rows.values()), PALE, linewidth=9)
        drawn.axes.set_xlim(left=0)
        return titles.on(drawn)
