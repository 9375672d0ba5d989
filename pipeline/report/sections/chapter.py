"""What a game adds to the report. A game without a chapter still has its banks described."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.report.figures.verdicts import Findings, Measurements
from puzzlemill.pipeline.report.pages.document import Blocks
from puzzlemill.pipeline.report.statistics.measures import Measure


@dataclass(frozen=True)
class Repeats:
    """The text-list column in which to count repeated words, and what to call those words."""

    column: str
    noun: str


@dataclass(frozen=True)
class Chapter:
    compared: Callable[[Bank, Bank], Sequence[Measure]]
    """What `compare` sets side by side for two banks."""
    measure_figures: Callable[[Evidence], Measurements]
    sections: Callable[[Evidence, Findings], Blocks]
    repeats: Repeats | None = None
    draws_answers: bool = False
