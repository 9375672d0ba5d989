"""The kinds of chart. Each gives nothing when there is nothing to draw."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, floor, log10
from typing import NamedTuple

from puzzlemill.pipeline.report.document import Blocks, Chart, Charts
from puzzlemill.pipeline.report.estimates import Estimate, Tally, quantile
from puzzlemill.pipeline.report.plotting import BLUE, INK, ORANGE, RED, SERIES, Plot, plot
from puzzlemill.pipeline.report.verdicts import NEAR_WITHIN, REPRODUCED_WITHIN, Finding, Verdict

MOST_BINS = 40
FURTHEST_GAP = 5
_TONES = {Verdict.REPRODUCED: BLUE, Verdict.NEAR: ORANGE, Verdict.MISSED: RED}


class Heads(NamedTuple):
    """A chart's file name, its title, how to read it, and what its scale measures."""

    name: str
    title: str
    caption: str
    scale: str

    def on(self, drawn: Plot) -> Chart:
        return Chart(self.name, self.title, self.caption, drawn.svg())


def gallery(*charts: Chart | None) -> Blocks:
    if drawn := [chart for chart in charts if chart]:
        yield Charts(drawn)


def against_published(
    heads: Heads, findings: Mapping[str, Finding], relative: bool = False
) -> Chart | None:
    """Our value and interval beside the published value; if `relative`, as percentages of it."""
    rows = [(label, each, each.estimate) for label, each in findings.items() if each.estimate]
    if not rows:
        return None
    with plot(heads.name, [row[0] for row in rows], heads.scale, legend_lines=1) as drawn:
        axes, ys = drawn.axes, range(len(rows))
        factors = [100 / each.figure.value if relative else 1 for _, each, _ in rows]
        centres = [each.figure.value * k for (_, each, _), k in zip(rows, factors, strict=True)]
        reaches = [REPRODUCED_WITHIN * r[1].error * k for r, k in zip(rows, factors, strict=True)]
        lows = [centre - reach for centre, reach in zip(centres, reaches, strict=True)]
        highs = [centre + reach for centre, reach in zip(centres, reaches, strict=True)]
        axes.hlines(ys, lows, highs, "#d5dae1", linewidth=9, label="Would reproduce it")
        axes.plot(centres, ys, "|", color=INK, markersize=11, mew=1.3, label="Published")
        ours = [(row[2], k, _TONES[row[1].verdict]) for row, k in zip(rows, factors, strict=True)]
        _intervals(drawn, ours, "Measured")
        drawn.legend(3)
        return heads.on(drawn)


def intervals(heads: Heads, rows: Mapping[str, Estimate | None], mark: float) -> Chart | None:
    """Estimates and their intervals, with a line at `mark`."""
    found = {label: estimate for label, estimate in rows.items() if estimate}
    if not found:
        return None
    with plot(heads.name, list(found), heads.scale, pitch=22) as drawn:
        drawn.axes.axvline(mark, color=INK, linewidth=0.8)
        _intervals(drawn, [(estimate, 1, BLUE) for estimate in found.values()])
        return heads.on(drawn)


def _intervals(drawn: Plot, rows: Sequence[tuple[Estimate, float, str]], label: str = "") -> None:
    ends = [[end * k for end in each.interval or (each.value,) * 2] for each, k, _ in rows]
    lows, highs = zip(*ends, strict=True)
    drawn.axes.hlines(range(len(rows)), lows, highs, [tone for *_, tone in rows], linewidth=1.4)
    for tone in _TONES.values():
        dots = [(each.value * k, y) for y, (each, k, own) in enumerate(rows) if own == tone]
        name = label if tone == BLUE else ""
        drawn.axes.plot(*zip(*dots, strict=True), "o", color=tone, markersize=4, label=name)


def gaps(heads: Heads, rows: Mapping[str, Sequence[Finding]]) -> Chart | None:
    """A dot for each figure's gap, over the bands that decide its verdict."""
    rows = {label: row for label, row in rows.items() if any(each.estimate for each in row)}
    if not rows:
        return None
    with plot(heads.name, list(rows), heads.scale, pitch=22) as drawn:
        axes = drawn.axes
        axes.axvspan(-NEAR_WITHIN, NEAR_WITHIN, color="#fdf1d6", linewidth=0, zorder=0)
        axes.axvspan(-REPRODUCED_WITHIN, REPRODUCED_WITHIN, color="#e6f4ec", linewidth=0, zorder=0)
        for verdict, tone in _TONES.items():
            dots = [
                (max(-FURTHEST_GAP, min(each.gap, FURTHEST_GAP)), y + (place % 3 - 1) * 0.17)
                for y, row in enumerate(rows.values())
                for place, each in enumerate(row)
                if each.gap is not None and each.verdict == verdict
            ]
            axes.plot(*zip(*dots, strict=True), "o", color=tone, ms=4.5, mec="white", mew=0.5)
        axes.set_xlim(-FURTHEST_GAP - 0.3, FURTHEST_GAP + 0.3)
        axes.set_xticks([-NEAR_WITHIN, -REPRODUCED_WITHIN, 0, REPRODUCED_WITHIN, NEAR_WITHIN])
        return heads.on(drawn)


def ridges(heads: Heads, rows: Mapping[str, Tally], log: bool = False) -> Chart | None:
    """A histogram for each row, scaled to its own peak, with a tick at its median."""
    rows = {label: row for label, row in rows.items() if row}
    if not rows:
        return None
    if log:
        rows = {k: {log10(max(v, 1)): n for v, n in row.items()} for k, row in rows.items()}
    edges = _bin_edges(list(rows.values()), on_steps=not log)
    pitch = max(17, min(130 / len(rows), 50))
    with plot(heads.name, list(rows), heads.scale, pitch) as drawn:
        for y, row in enumerate(rows.values()):
            counts, floor_y = _binned(row, edges), y + 0.42
            used = [place for place, count in enumerate(counts) if count]
            tops = [floor_y - 0.85 * n / max(counts) for n in counts[used[0] : used[-1] + 1]]
            span = edges[used[0] : used[-1] + 2]
            drawn.axes.stairs(tops, span, baseline=floor_y, fill=True, color="#7fa8d6")
        medians = [quantile(row, 0.5) for row in rows.values()]
        ys = range(len(rows))
        drawn.axes.vlines(medians, [y - 0.43 for y in ys], [y + 0.42 for y in ys], INK, linewidth=1)
        drawn.axes.set_xlim(edges[0], edges[-1])
        if log:
            marks = [m * 10**power for power in range(8) for m in (1, 2, 5)]
            marks = [m for m in marks if edges[0] <= log10(m) <= edges[-1]]
            marks = marks[:: ceil(len(marks) / 6) or 1]
            drawn.axes.set_xticks([log10(m) for m in marks], [f"{m:,}" for m in marks])
        return heads.on(drawn)


def overlay(heads: Heads, pair: Mapping[str, Tally]) -> Chart | None:
    """Two histograms on one scale, as shares of their banks: one filled, one outlined."""
    if len(pair) < 2 or len({value for row in pair.values() for value in row}) < 2:
        return None
    edges = _bin_edges(list(pair.values()), on_steps=True)
    with plot(heads.name, ["    "], heads.scale, pitch=105, legend_lines=1) as drawn:
        for place, (label, row) in enumerate(pair.items()):
            shares = [100 * count / sum(row.values()) for count in _binned(row, edges)]
            colour = ORANGE if place else "#7fa8d6"
            drawn.axes.stairs(
                shares, edges, fill=not place, color=colour, lw=1.5 * place, label=label
            )
        drawn.axes.set_ylim(0, drawn.axes.dataLim.y1 * 1.05)
        drawn.share_scale()
        drawn.legend(2)
        return heads.on(drawn)


def stacked(heads: Heads, rows: Mapping[str, Mapping[str, int]]) -> Chart | None:
    """Each row's counts, as shares of a full bar."""
    rows = {label: row for label, row in rows.items() if any(row.values())}
    if not rows:
        return None
    parts = list(dict.fromkeys(part for row in rows.values() for part in row))
    parts = [part for part in parts if any(row.get(part) for row in rows.values())]
    pitch = 15 if len(rows) > 6 else 24
    with plot(heads.name, list(rows), heads.scale, pitch, ceil(len(parts) / 3)) as drawn:
        starts = [0.0] * len(rows)
        for place, part in enumerate(parts):
            widths = [100 * row.get(part, 0) / sum(row.values()) for row in rows.values()]
            ends = [start + width for start, width in zip(starts, widths, strict=True)]
            colour = SERIES[place % len(SERIES)]
            drawn.axes.hlines(range(len(rows)), starts, ends, colour, lw=10, label=part)
            starts = ends
        drawn.axes.set_xlim(0, 100)
        drawn.legend(3)
        return heads.on(drawn)


def bars(heads: Heads, rows: Mapping[str, float]) -> Chart | None:
    if not rows:
        return None
    with plot(heads.name, list(rows), heads.scale, pitch=13) as drawn:
        drawn.axes.hlines(range(len(rows)), 0, list(rows.values()), "#7fa8d6", linewidth=9)
        drawn.axes.set_xlim(left=0)
        return heads.on(drawn)


def _bin_edges(rows: Sequence[Tally], on_steps: bool) -> list[float]:
    """Equal bins over all but the far tail. Values that come in steps get whole steps to a bin."""
    low, high = min(min(row) for row in rows), max(quantile(row, 0.998) for row in rows)
    values = sorted({value for row in rows for value in row if value <= high})
    steps = [_least_step(row) for row in rows if len(row) > 1] if on_steps else []
    step = max(steps, default=(high - low) / MOST_BINS or 1) if len(values) > 1 else 1
    width = step * max(ceil((high - low) / step / MOST_BINS), 1)
    start = low - step / 2
    return [start + width * place for place in range(floor((high - start) / width) + 2)]


def _least_step(row: Tally) -> float:
    values = sorted(row)
    return min(round(b - a, 9) or 1e-9 for a, b in pairwise(values))


def _binned(row: Tally, edges: Sequence[float]) -> list[int]:
    """The last bin takes the far tail too."""
    last, counts = len(edges) - 2, Counter[int]()
    for value, count in row.items():
        counts[min(floor((value - edges[0]) / (edges[1] - edges[0])), last)] += count
    return [counts[place] for place in range(last + 1)]
