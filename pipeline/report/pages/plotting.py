"""The look that all charts share, and their SVG: small, and the same from run to run."""

import io
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from puzzlemill.pipeline.report.pages.document import Chart

# Matplotlib warns on import where it has no folder for its font cache, and then does without.
logging.getLogger("matplotlib").setLevel(logging.ERROR)

import matplotlib as mpl  # noqa: E402
from matplotlib.axes import Axes  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402
from matplotlib.ticker import MaxNLocator  # noqa: E402

INK, QUIET, RULE = "#1d2430", "#535d6c", "#e3e6ea"
BLUE, PALE, ORANGE, RED, GREY = "#1f5fa8", "#7fa8d6", "#d9730d", "#c0392b", "#a3abb7"
SERIES = (BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", GREY, INK)
"""Mostly Okabe and Ito's colours, which colour-blind readers can tell apart."""

# Sizes are in points. A chart is narrow enough to read on a phone, and two fit across a page.
WIDTH = 320
FONT = 9
LONGEST_LABEL = 28

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "font.family": "DejaVu Sans",
    "font.size": FONT,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": GREY,
    "axes.labelcolor": QUIET,
    "axes.axisbelow": True,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": RULE,
    "xtick.color": QUIET,
    "xtick.major.size": 0,
    "legend.frameon": False,
}


class Plot:
    """Axes with a labelled row at each of y = 0, 1, ... from the top, and a scale beneath."""

    def __init__(self, rows: Sequence[str], scale: str, pitch: float, legend_lines: int) -> None:
        labels = [shortened(row) for row in rows]
        left = max(map(_width, labels)) + 10
        top, bottom = 4 + 13 * legend_lines, 32
        height = top + pitch * len(rows) + bottom
        self.figure = Figure(figsize=(WIDTH / 72, height / 72))
        box = left / WIDTH, bottom / height, 1 - (left + 14) / WIDTH, pitch * len(rows) / height
        self.axes: Axes = self.figure.add_axes(box, ylim=(len(rows) - 0.5, -0.5), yticks=[])
        self.axes.set_xlabel(scale, loc="right")
        self.axes.grid(axis="x")
        self.axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        self.axes.xaxis.set_major_formatter(lambda x, _: _tick(x))
        beside = self.axes.get_yaxis_transform()
        for row, label in enumerate(labels):  # far quicker than ticks
            self.axes.text(-0.025, row, label, transform=beside, ha="right", va="center_baseline")

    def legend(self, columns: int) -> None:
        self.figure.legend(
            loc="upper right",
            ncols=columns,
            borderaxespad=0,
            labelspacing=0.35,
            handlelength=1.2,
            handletextpad=0.4,
            columnspacing=0.8,
        )

    def cover(self, values: Sequence[float]) -> None:
        """Make the scale just wider than these values."""
        margin = (max(values) - min(values)) * 0.04 or 1
        self.axes.set_xlim(min(values) - margin, max(values) + margin)

    def value_scale(self, unit: str) -> None:
        """Numbers up the side, in place of rows."""
        for label in list(self.axes.texts):
            label.remove()
        self.axes.set_ylim(*sorted(self.axes.get_ylim()))
        self.axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        self.axes.yaxis.set_major_formatter(lambda y, _: _tick(y) + unit)
        self.axes.tick_params(axis="y", length=0, labelcolor=QUIET)
        self.axes.grid(axis="y")

    def svg(self) -> str:
        drawn = io.StringIO()
        blank = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        self.figure.savefig(drawn, format="svg", metadata=blank)
        return _tidied(drawn.getvalue())


class Titles(NamedTuple):
    """A chart's file name, its title, how to read it, and what its scale measures."""

    name: str
    title: str
    caption: str
    scale: str

    def on(self, drawn: Plot) -> Chart:
        return Chart(self.name, self.title, self.caption, drawn.svg())


@contextmanager
def plot(
    name: str, rows: Sequence[str], scale: str, pitch: float = 15, legend_lines: int = 0
) -> Iterator[Plot]:
    """A plot in our style, whatever the user's matplotlibrc says. `name` keeps its ids apart."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE | {"svg.hashsalt": name})
        yield Plot(rows, scale, pitch, legend_lines)


def _tick(value: float) -> str:
    return f"{value:z,.10g}".replace("-", "−")


def _width(label: str) -> float:
    """A generous guess. Measuring the text would double the time to draw a chart."""
    return sum(7.5 if letter.isupper() else 4.8 for letter in label)


def shortened(label: str, longest: int = LONGEST_LABEL) -> str:
    half = longest // 2
    return label if len(label) <= longest else f"{label[: half - 1]}…{label[-half:]}"


def _tidied(svg: str) -> str:
    """Drop what would clash in a page of several charts, and precision that nobody can see."""
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r'<style.*?</style>| id="[\w.]+_\d+"| transform="rotate\(-0 [^"]*"', "", svg)
    svg = re.sub(r"font-size: 9px; font-family: 'DejaVu Sans';? ?", "", svg)
    svg = re.sub(r"<[^>]+>", lambda tag: re.sub(r"(\.\d\d)\d+", r"\1", tag[0]), svg)
    font = f'font-family="Helvetica, Arial, sans-serif" font-size="{FONT}"'
    svg = svg.replace("<svg ", f'<svg {font} stroke-linejoin="round" ', 1)
    return re.sub(r"> ?<", ">\n<", " ".join(svg.split())) + "\n"
