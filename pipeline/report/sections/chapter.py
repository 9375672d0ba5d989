"""What a game adds to the report. A game without a chapter still has its banks described."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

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
    compared: Callable[[Sequence[Bank]], Sequence[Measure]]
    """What `compare` and `sweep` set side by side for these banks."""
    measure_figures: Callable[[Evidence], Measurements]
    sections: Callable[[Evidence, Findings], Blocks]
    repeats: Repeats | None = None
    draws_answers: bool = False
    published: Mapping[str, Measure] = field(default_factory=dict)
    """The published figures that are a compared measure's mean, by name."""
    is_scored: bool = False
    """Whether a play is judged by its score, and not by its time."""
    effort_table: str = ""
    """The recipe's table of whole-number weights, if effort is a weighted sum."""
