"""The Word Grid chapter."""

from collections import Counter

import polars as pl

from puzzlemill.engine.order import DIFFICULTIES
from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.report.figures.verdicts import Findings
from puzzlemill.pipeline.report.games.grid import figures
from puzzlemill.pipeline.report.games.grid.figures import computer_rounds, percentage
from puzzlemill.pipeline.report.games.grid.levels import computer_measures
from puzzlemill.pipeline.report.pages import charts, histograms
from puzzlemill.pipeline.report.pages.document import Blocks, Heading, Paragraph, Row, Table, Terms
from puzzlemill.pipeline.report.pages.plotting import Titles
from puzzlemill.pipeline.report.pages.tables import (
    basis,
    definitions,
    estimate_cell,
    finding_cell,
    findings_table,
    means_table,
    published_text,
    rules_table,
    sample_text,
)
from puzzlemill.pipeline.report.sections.chapter import Chapter, Repeats
from puzzlemill.pipeline.report.statistics import estimates
from puzzlemill.pipeline.report.statistics.measures import Measure
from puzzlemill.pipeline.report.wording import number, preset_title

_SHAPES = ("4x4", "5x5")
_MEANS = (figures.WORDS, figures.EVERYDAY, figures.POINTS, figures.LONGEST, figures.SHAKES)
_BANDS = tuple(
    Measure(
        f"{level.title()} grids",
        "The share of grids in each band. More everyday words make a grid easier.",
        pl.col("difficulty") == level,
        "%",
    )
    for level in DIFFICULTIES
)
_SPREAD = "The line is the median."


def sections(evidence: Evidence, findings: Findings) -> Blocks:
    yield Paragraph(
        "Letter cubes are shaken into a square, and players trace words through touching tiles. "
        "The makers give round figures and no sample sizes, so each has a tolerance of ours."
    )
    if averages := [*findings.named("words").values(), *findings.in_groups("lists")]:
        yield Heading("Averages and list size")
        yield findings_table("Word Grid averages", averages)
        yield definitions([figures.WORDS])
    if findings.named("computer_words"):
        yield from _computer(evidence, findings)
    if findings.in_groups("rules"):
        yield from _rules(findings)
    yield from _spreads(evidence)


def _computer(evidence: Evidence, findings: Findings) -> Blocks:
    words, points = findings.named("computer_words"), findings.named("computer_points")
    yield Heading("The computer's levels")
    yield Paragraph(
        "Each level plays one timed round on every banked grid. Points leave out the bonus for "
        "the longest word. Beneath our value and its 95% interval are the published value "
        f"({basis(next(iter(words.values())).figure)}) and the gap."
    )
    rows: list[Row] = [
        [preset_title(p), sample_text(each.estimate), finding_cell(each), finding_cell(points[p])]
        for p, each in words.items()
    ]
    yield Table("The computer on 4×4", ("Level", "n", "Words †", "Points †"), rows)
    unfitted = [*findings.named("long_words").values(), *findings.named("finds_more").values()]
    yield findings_table("Figures that were not calibrated", unfitted).titled()
    rounds = {
        preset_title(f"{shape} {level}"): played
        for shape in _SHAPES
        for level, played in computer_rounds(evidence, shape).items()
    }
    yield from _styles(rounds)
    fit = Titles(
        "grid-averages",
        "Averages, against the published values",
        "All of these were calibrated, so a close fit is no independent evidence.",
        "% of the published value",
    )
    kinds = {"words": "words on a grid", "computer_words": "words", "computer_points": "points"}
    fitted = {
        f"{preset_title(preset)} {kind}": each
        for name, kind in kinds.items()
        for preset, each in findings.named(name).items()
    }
    scores = Titles("grid-computer", "The computer's points in a round", _SPREAD, "Points")
    yield from charts.gallery(
        charts.against_published(fit, fitted, relative=True),
        histograms.ridges(scores, {label: Counter(r["points"]) for label, r in rounds.items()}),
    )


def _styles(rounds: dict[str, pl.DataFrame]) -> Blocks:
    if not rounds:
        return
    rows: list[Row] = [
        [
            label,
            number(len(played)),
            estimate_cell(estimates.mean_of(played["words"])),
            estimate_cell(estimates.mean_of(played["points"])),
            estimate_cell(percentage(played, "long_words", "long_words_on_board"), unit="%"),
            estimate_cell(percentage(played, "rare_words", "words"), unit="%"),
        ]
        for label, played in rounds.items()
    ]
    header = "Level", "n", "Words", "Points", "Long words found", "Rare finds"
    yield Table("How each level plays", header, rows).titled()
    yield Terms(
        [
            ("Long words found", "Its share of all the grids' words of six letters or more."),
            ("Rare finds", "The share of its finds that are not everyday words."),
        ]
    )


def _rules(findings: Findings) -> Blocks:
    yield Heading("Scoring, cubes and validation")
    yield Paragraph(
        "Cubes and clocks are read from the recipe that each bank records. The last three rules "
        "are the worst case over every banked grid."
    )
    if points := findings.named("points"):
        rows: list[Row] = [
            [length, published_text(each.figure), finding_cell(each, with_published=False)]
            for length, each in points.items()
        ]
        yield Table("Points for a word", ("Word", "Published", "Measured"), rows).titled()
    rules = (each for each in findings.in_groups("rules") if each.figure.name != "points")
    yield rules_table("Other rules", rules).titled()


def _spreads(evidence: Evidence) -> Blocks:
    if not (banks := evidence.labelled("grid")):
        return
    yield Heading("What the grids are like")
    yield from means_table("Word Grid means", banks, _MEANS)
    yield from means_table("Word Grid difficulties", banks, _BANDS)
    words = Titles("grid-words", "Words on a grid", _SPREAD, "Words")
    points = Titles("grid-points", "Points on a grid", _SPREAD, "Points")
    yield from charts.gallery(
        histograms.ridges(words, figures.WORDS.spreads(banks)),
        histograms.ridges(points, figures.POINTS.spreads(banks)),
    )


CHAPTER = Chapter(
    compared=lambda banks: (*_MEANS, figures.DEAD_TILES, *_BANDS, *computer_measures(banks)),
    measure_figures=figures.measure_figures,
    sections=sections,
    repeats=Repeats("everyday_words", "everyday words"),
    published={"words": figures.WORDS},
    is_scored=True,
)
