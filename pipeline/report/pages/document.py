"""A report as plain data, which both the Markdown and the HTML are written from.

Text is plain, except that `backticks` mark code.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from puzzlemill.pipeline.report.figures.verdicts import Verdict


@dataclass(frozen=True)
class Heading:
    """Level 2 opens a chapter, and level 3 a section."""

    text: str
    level: int = 3


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_warning: bool = False


@dataclass(frozen=True)
class Terms:
    """Definitions, or any other list of things that each have a sentence."""

    entries: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Scores:
    counts: Sequence[tuple[Verdict, int]]


@dataclass(frozen=True)
class Cell:
    """A value, with its interval after it and a note beneath."""

    text: str
    interval: str = ""
    note: str = ""
    verdict: Verdict | None = None
    is_strong: bool = False


Row = Sequence[Cell | str]


@dataclass(frozen=True)
class Table:
    """The first `labels` columns hold words, and the others numbers.

    Only screen readers get the title, unless the table is `titled`.
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Row]
    labels: int = 1
    shows_title: bool = False

    @property
    def cells(self) -> list[list[Cell]]:
        return [[Cell(c) if isinstance(c, str) else c for c in row] for row in self.rows]

    def titled(self) -> "Table":
        return replace(self, shows_title=True)

    def upright(self, corner: str) -> "Table":
        """Turned on its side if that makes it narrower. `corner` heads the new labels."""
        if len(self.header) <= len(self.rows) + 1:
            return self
        labels, *columns = zip(*self.cells, strict=True)
        rows = [[name, *cells] for name, cells in zip(self.header[1:], columns, strict=True)]
        return replace(self, header=[corner, *(label.text for label in labels)], rows=rows)

    def trimmed(self) -> "Table":
        """Without the columns that no row has anything in."""
        kept = [c for c in range(len(self.header)) if any(row[c].text for row in self.cells)]
        return replace(
            self,
            header=[self.header[c] for c in kept],
            rows=[[row[c] for c in kept] for row in self.rows],
            labels=sum(c < self.labels for c in kept),
        )


@dataclass(frozen=True)
class Chart:
    """`name` is its file's stem, and `caption` says how to read it."""

    name: str
    title: str
    caption: str
    svg: str


@dataclass(frozen=True)
class Charts:
    """On a wide page, a chart on its own stands beside the block that follows it."""

    charts: Sequence[Chart]


@dataclass(frozen=True)
class Example:
    title: str
    id: str
    board: str
    svg: str


@dataclass(frozen=True)
class Examples:
    examples: Sequence[Example]


Block = Heading | Paragraph | Terms | Scores | Table | Charts | Examples
Blocks = Iterator[Block]


@dataclass(frozen=True)
class Document:
    title: str
    blocks: Sequence[Block]

    @property
    def charts(self) -> list[Chart]:
        return [c for block in self.blocks if isinstance(block, Charts) for c in block.charts]
