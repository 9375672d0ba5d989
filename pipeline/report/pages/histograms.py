"""Charts of how a measure is spread over boards. Each gives nothing when it has nothing to draw."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, floor, log10

from puzzlemill.pipeline.report.pages.document import Chart
from puzzlemill.pipeline.report.pages.plotting import INK, ORANGE, PALE, Titles, plot
from puzzlemill.pipeline.report.statistics.estimates import Tally, quantile

MOST_BINS = 40


def ridges(titles: Titles, rows: Mapping[str, Tally], log: bool = False) -> Chart | None:
    """A histogram for each row, scaled to its own peak, with a tick at its median."""
    rows = {label: row for label, row in rows.items() if row}
    if not rows:
        return None
    if log:
        rows = {k: {log10(max(v, 1)): n for v, n in row.items()} for k, row in rows.items()}
    edges = _bin_edges(list(rows.values()), on_steps=not log)
    pitch = max(17, min(130 / len(rows), 50))
    with plot(titles.name, list(rows), titles.scale, pitch) as drawn:
        for y, row in enumerate(rows.values()):
            counts, floor_y = _binned(row, edges), y + 0.42
            used = [place for place, count in enumerate(counts) if count]
            tops = [floor_y - 0.85 * n / max(counts) for n in counts[used[0] : used[-1] + 1]]
            span = edges[used[0] : used[-1] + 2]
            drawn.axes.stairs(tops, span, baseline=floor_y, fill=True, color=PALE)
        medians = [quantile(row, 0.5) for row in rows.values()]
        ys = range(len(rows))
        drawn.axes.vlines(medians, [y - 0.43 for y in ys], [y + 0.42 for y in ys], INK, linewidth=1)
        drawn.axes.set_xlim(edges[0], edges[-1])
        if log:
            marks = [m * 10**power for power in range(8) for m in (1, 2, 5)]
            marks = [m for m in marks if edges[0] <= log10(m) <= edges[-1]]
            marks = marks[:: ceil(len(marks) / 6) or 1]
            drawn.axes.set_xticks([log10(m) for m in marks], [f"{m:,}" for m in marks])
        return titles.on(drawn)


def overlay(titles: Titles, pair: Mapping[str, Tally]) -> Chart | None:
    """Two histograms on one scale, as shares of their banks: one filled, one outlined."""
    if len(pair) < 2 or len({value for row in pair.values() for value in row}) < 2:
        return None
    edges = _bin_edges(list(pair.values()), on_steps=True)
    with plot(titles.name, ["    "], titles.scale, pitch=105, legend_lines=1) as drawn:
        for place, (label, row) in enumerate(pair.items()):
            shares = [100 * count / sum(row.values()) for count in _binned(row, edges)]
            colour = ORANGE if place else PALE
            drawn.axes.stairs(
                shares, edges, fill=not place, color=colour, lw=1.5 * place, label=label
            )
        drawn.axes.set_ylim(0, drawn.axes.dataLim.y1 * 1.05)
        drawn.value_scale("%")
        drawn.legend(2)
        return titles.on(drawn)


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
