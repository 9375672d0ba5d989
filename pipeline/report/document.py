"""A report as plain data, which both the Markdown and the HTML are written from.

Text is plain, except that `backticks` mark code.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from puzzlemill.pipeline.report.verdicts import Verdict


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


@dataclass(frozen=True)
class Table:
    """The first `labels` columns hold words, and the others numbers."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    labels: int = 1

    @property
    def cells(self) -> list[list[Cell]]:
        return [[Cell(c) if isinstance(c, str) else c for c in row] for row in self.rows]


@dataclass(frozen=True)
class Chart:
    """`name` is its file's stem, and `caption` says how to read it."""

    name: str
    title: str
    caption: str
    svg: str


@dataclass(frozen=True)
class Charts:
    charts: Sequence[Chart]


@dataclass(frozen=True)
class Example:
    title: str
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
