"""The Hexwords chapter."""

from collections.abc import Mapping

import polars as pl

from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.report.figures.verdicts import Findings, Measurements
from puzzlemill.pipeline.report.games.hex.studies import fairness, ladder, lengths
from puzzlemill.pipeline.report.pages.document import Blocks, Heading, Paragraph, Table
from puzzlemill.pipeline.report.pages.tables import definitions, rules_table
from puzzlemill.pipeline.report.sections.chapter import Chapter
from puzzlemill.pipeline.report.statistics.estimates import exact
from puzzlemill.pipeline.report.statistics.measures import Measure
from puzzlemill.pipeline.report.wording import number

MOVES = Measure("Moves", "Sets of free tiles that spell a word.", pl.col("moves"), decimals=0)
EVERYDAY = Measure(
    "Everyday moves",
    "Sets of free tiles that spell an everyday word.",
    pl.col("everyday_moves"),
    decimals=0,
)
FREE = Measure("Free tiles", "Tiles that nobody owns yet.", pl.col("free_tiles"))
MARGIN = Measure(
    "Margin when chosen",
    "Blue's wins less Red's, in points of 100, in the games by which an opening board was chosen. "
    "Choosing flatters it: fresh games are the fair test.",
    pl.col("margin"),
)
DRAWS = Measure(
    "Draws when chosen",
    "The share of those games that were drawn.",
    pl.col("draws") / pl.col("games"),
    "%",
)
_MEASURES = (FREE, MOVES, EVERYDAY, MARGIN, DRAWS)


def measure_figures(evidence: Evidence) -> Measurements:
    """The rules speak only of the word list, which a bank of any size carries."""
    if banks := [bank for bank in evidence.banks_of("hex") if evidence.is_eligible(bank)]:
        words = banks[0].lexicon.word_set
        yield "one_letter", "", exact(len(words & {"a", "i"}))
        yield "two_letter", "", exact(len(words & {"aa", "ai"}))


def sections(evidence: Evidence, findings: Findings) -> Blocks:
    yield Paragraph(
        "Two players claim tiles by spelling words, and race to join their own two edges. Blue "
        "moves first. The makers publish no averages, so these measurements stand on their own."
    )
    if evidence.workspace:
        yield from fairness(evidence)
        yield from ladder(evidence)
        yield from lengths(evidence)
    if findings:
        yield Heading("Rules")
        yield rules_table("Hexwords rules", findings)
    if banks := {label: bank for label, bank in evidence.labelled("hex").items() if bank.count}:
        yield from _ranges(banks)


def _ranges(banks: Mapping[str, Bank]) -> Blocks:
    yield Heading("What the boards are like")
    yield Paragraph("The least and the most on any board of each bank.")
    rows = [[label, *(_range(bank, m) for m in _MEASURES)] for label, bank in banks.items()]
    yield Table("Hexwords ranges", ("Bank", *(m.title for m in _MEASURES)), rows).trimmed()
    yield definitions(_MEASURES)


def _range(bank: Bank, measure: Measure) -> str:
    values = measure.tally(bank)
    ends = dict.fromkeys(
        number(end(values) * measure.scale) + measure.unit for end in (min, max) if values
    )
    return " to ".join(ends)


CHAPTER = Chapter(
    compared=lambda *_: _MEASURES,
    measure_figures=measure_figures,
    sections=sections,
)
