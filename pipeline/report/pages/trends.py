"""Charts of one quantity against another. Each gives nothing when it has nothing to draw."""

from collections.abc import Mapping, Sequence
from math import ceil, nan

from matplotlib.ticker import FixedLocator

from puzzlemill.pipeline.report.pages.document import Chart
from puzzlemill.pipeline.report.pages.plotting import INK, SERIES, WIDTH, Titles, plot, shortened
from puzzlemill.pipeline.report.statistics.estimates import Estimate

_SCALE_ROOM = ["0" * 7]
"""A row's label as wide as the numbers up the side. `Plot.value_scale` removes it."""
_MARKERS = "osD^v"
_LEGEND_COLUMNS = 4


def trend(
    titles: Titles,
    values: Sequence[str],
    lines: Mapping[str, Sequence[Estimate | None]],
    unit: str,
    mark: float | None,
) -> Chart | None:
    """Each line's estimate and interval at each value, with a rule at `mark`.

    The values are numbers. They are put in order and spaced evenly, since they often double.
    """
    if not any(map(any, lines.values())):
        return None
    order = sorted(range(len(values)), key=lambda at: float(values[at]))
    legend_lines = ceil(len(lines) / _LEGEND_COLUMNS) if any(lines) else 0
    with plot(titles.name, _SCALE_ROOM, titles.scale, 120, legend_lines) as drawn:
        drawn.value_scale(unit)
        for place, (label, estimates) in enumerate(lines.items()):
            shift, colour = 0.4 * ((place + 0.5) / len(lines) - 0.5), SERIES[place % len(SERIES)]
            xs = [x + shift for x in range(len(values))]
            ys, lows, highs = zip(*(_with_ends(estimates[at]) for at in order), strict=True)
            style = _MARKERS[place % len(_MARKERS)] + "-"
            drawn.axes.vlines(xs, lows, highs, colour, linewidth=1.4)
            drawn.axes.plot(xs, ys, style, color=colour, ms=4, lw=0.8, label=shortened(label, 12))
        if mark is not None:
            drawn.axes.axhline(mark, color=INK, linewidth=0.8)
        step = ceil(len(values) / 8)
        room = int(WIDTH / 6.5 * step / len(values))
        labels = [shortened(values[at], room) for at in order]
        drawn.axes.xaxis.set_major_locator(FixedLocator(range(0, len(values), step)))
        drawn.axes.xaxis.set_major_formatter(lambda x, _: labels[round(x)])
        drawn.axes.set_xlim(-0.5, len(values) - 0.5)
        drawn.axes.grid(False, axis="x")
        drawn.axes.margins(y=0.08)
        drawn.axes.autoscale(axis="y")
        if legend_lines:
            drawn.legend(_LEGEND_COLUMNS)
        return titles.on(drawn)


def _with_ends(estimate: Estimate | None) -> tuple[float, float, float]:
    return (estimate.value, *estimate.interval) if estimate and estimate.interval else (nan,) * 3


def scatter(titles: Titles, groups: Mapping[str, Sequence[tuple[float, float]]]) -> Chart | None:
    """A dot for each pair, in its group's colour."""
    if not any(groups.values()):
        return None
    with plot(titles.name, _SCALE_ROOM, titles.scale, 170, legend_lines=1) as drawn:
        drawn.value_scale("")
        for place, (label, pairs) in enumerate(groups.items()):
            marker, colour = _MARKERS[place % len(_MARKERS)], SERIES[place % len(SERIES)]
            xs, ys = zip(*pairs, strict=True)
            drawn.axes.plot(xs, ys, marker, color=colour, ms=3.5, mew=0, alpha=0.7, label=label)
        drawn.axes.autoscale()
        drawn.legend(len(groups))
        return titles.on(drawn)
