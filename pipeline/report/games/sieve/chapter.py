"""The Word Sieve chapter."""

from collections.abc import Sequence
from dataclasses import replace

from puzzlemill.pipeline.report.figures.evidence import Evidence
from puzzlemill.pipeline.report.figures.verdicts import Finding, Findings
from puzzlemill.pipeline.report.games.sieve import figures
from puzzlemill.pipeline.report.games.sieve.figures import TABLE_MEASURES
from puzzlemill.pipeline.report.pages import charts, histograms
from puzzlemill.pipeline.report.pages.document import (
    Blocks,
    Cell,
    Chart,
    Heading,
    Paragraph,
    Row,
    Table,
    Terms,
)
from puzzlemill.pipeline.report.pages.plotting import Titles
from puzzlemill.pipeline.report.pages.tables import (
    definitions,
    figure_title,
    finding_cell,
    findings_table,
    means_table,
    rules_table,
    sample_text,
)
from puzzlemill.pipeline.report.sections.chapter import Chapter, Repeats
from puzzlemill.pipeline.report.wording import preset_title

_SHORT_NAMES = {
    "stuck": "Cells before stuck",
    "one_agreed": "One agreed step",
    "two_agreed": "Two agreed steps",
    "more_agreed": "Three or more",
    "one_what_if": "One what-if",
    "two_what_ifs": "Two what-ifs",
    "forced": "Forced steps †",
    "attempts": "Grids per board",
    "layouts": "Failed layouts †",
    "rarity": "Grids per what-if",
}


def sections(evidence: Evidence, findings: Findings) -> Blocks:
    yield Paragraph(
        "Every row and column hides a word among filler letters. A reading is a set of a line's "
        "cells, as many as its clue, that spells a word. Every measure here counts everyday words "
        "only; a board's one answer is proved under the whole dictionary."
    )
    if findings.in_groups("tables"):
        yield from _difficulty_tables(findings)
    if findings.in_groups("prose"):
        yield from _text_figures(findings)
    if findings.named("cell_sets"):
        yield from _rules(findings)
    if worked := [each for each in findings if each.figure.name.startswith("worked")]:
        yield from _worked_boards(evidence, worked)
    yield from _spreads(evidence)


def _difficulty_tables(findings: Findings) -> Blocks:
    yield Heading("The difficulty tables")
    yield Paragraph(
        "Each cell gives our value and its 95% interval, and beneath them the published value and "
        "the gap in standard errors. A fixed cell follows from the rules and must hold exactly."
    )
    yield from _table("Second words and doubled letters", ("other_word", "two_ways"), findings)
    names = "filler", "readings", "only_word", "no_only_word"
    yield from _table("Filler and readings", names, findings)
    yield from charts.gallery(*(_table_chart(name, findings) for name in TABLE_MEASURES))


def _table(title: str, names: Sequence[str], findings: Findings) -> Blocks:
    columns = [findings.named(name) for name in names]
    presets = findings.named("readings").keys()  # in the published order, as no cell is fixed
    rows: list[Row] = [
        [
            preset_title(preset),
            sample_text(columns[0][preset].estimate),
            *(_table_cell(column[preset]) for column in columns),
        ]
        for preset in presets
        if preset in columns[0]
    ]
    if not rows:
        return
    header = [
        TABLE_MEASURES[name].title + " †" * any(each.figure.calibrated for each in column.values())
        for name, column in zip(names, columns, strict=True)
    ]
    yield Table(title, ("Board", "n", *header), rows).titled()
    yield definitions(TABLE_MEASURES[name] for name in names)


def _table_cell(finding: Finding) -> Cell:
    cell = finding_cell(finding)
    if finding.figure.name == "only_word" and finding.estimate:
        size = int(finding.figure.preset.partition("x")[0])
        return replace(cell, text=f"{cell.text} of {2 * size}")
    return cell


def _table_chart(name: str, findings: Findings) -> Chart | None:
    measure, free = TABLE_MEASURES[name], findings.in_groups("tables").named(name)
    if not free:
        return None
    title = next(iter(free.values())).figure.label
    scale = {"filler": "% of cells", "no_only_word": "% of boards", "only_word": "Lines"}
    titles = Titles(
        f"sieve-{name.replace('_', '-')}",
        title,
        "The free cells, each with its 95% interval.",
        scale.get(name, "% of lines" if measure.unit else "Readings"),
    )
    return charts.against_published(titles, {preset_title(p): each for p, each in free.items()})


def _text_figures(findings: Findings) -> Blocks:
    yield Heading("Figures in the text, and list sizes")
    figures = findings.in_groups("prose", "restated", "lists")
    yield findings_table("Word Sieve figures in the text", figures)
    titles = Titles(
        "sieve-text-figures",
        "Figures in the text, against the published values",
        "Rare events have wide bands: a sample pins them down loosely.",
        "% of the published value",
    )
    rows = {
        _SHORT_NAMES.get(each.figure.name, figure_title(each.figure)): each
        for each in findings.in_groups("prose")
        if not each.figure.is_exact
    }
    yield from charts.gallery(charts.against_published(titles, rows, relative=True))
    yield _text_terms()


def _text_terms() -> Terms:
    return Terms(
        [
            *definitions((figures.STUCK, figures.AGREED, figures.WHAT_IFS, figures.FORCED)).entries,
            ("Grids tried", figures.GRIDS.meaning),
            (
                "Attempts to lay words",
                "Each draws a pattern of kept cells and tries to fit crossing words to it.",
            ),
            (
                "Grids per what-if grid",
                "From a study that grades every grid with one answer, which a search for boards "
                "does not. Its n is the what-if grids found. The makers found 305 in 1.5 million.",
            ),
            (
                "What-ifs at 4×4",
                "The makers found none in 19,097 grids. None can exist: each line drops one cell, "
                "so an answer matches rows to columns. Once agreed letters are marked, a unique "
                "matching always leaves some line with one choice.",
            ),
            (
                "The recount",
                "Plain backtracking that shares no code with the search counts each board's "
                "answers twice, under the whole dictionary and under the everyday list. It agrees "
                "if both find the search's answer and no other.",
            ),
        ]
    )


def _rules(findings: Findings) -> Blocks:
    yield Heading("The readings table, and other rules")
    yield Paragraph(
        "The ways to read a line are the sets of cells that its clue allows, words or not. "
        "We count them; they do not depend on any board."
    )
    ways, clues = findings.named("cell_sets"), range(3, 7)
    shapes = dict.fromkeys(preset.split()[0] for preset in ways)
    rows: list[Row] = [
        [
            preset_title(shape),
            *(finding_cell(w) if (w := ways.get(f"{shape} clue {c}")) else "" for c in clues),
        ]
        for shape in shapes
    ]
    yield Table("Ways to read a line", ("Board", *(f"Clue {clue}" for clue in clues)), rows)
    rules = (
        each
        for each in findings.in_groups("rules")
        if not each.figure.name.startswith(("cell_sets", "worked"))
    )
    yield rules_table("Other rules", rules).titled()


def _worked_boards(evidence: Evidence, worked: Sequence[Finding]) -> Blocks:
    yield Heading("The worked boards")
    yield Paragraph(
        "The makers solve two boards step by step. Their text fixes all of the Medium one, and "
        "all but six filler letters of the Hard one. The simpler rules are only-word lines on the "
        "first, and agreed letters too on the second."
    )
    if (study := evidence.study("sieve-worked-boards")) is not None:
        boards = study.select("name", "board").iter_rows()
        yield Terms([(name.title(), f"`{board}`") for name, board in boards])
    yield rules_table("The worked boards", worked)


def _spreads(evidence: Evidence) -> Blocks:
    if not (banks := evidence.labelled("sieve")):
        return
    yield Heading("What the boards are like")
    yield from means_table(
        "Word Sieve means", banks, (figures.EFFORT, figures.GRIDS, figures.LAYOUTS)
    )
    caption = "How a bank's boards are spread. The line is the median."
    readings = Titles("sieve-readings-spread", "Readings per line", caption, "Readings per line")
    effort = Titles("sieve-effort", "Effort", caption, "Effort, on a log scale")
    yield from charts.gallery(
        histograms.ridges(readings, figures.READINGS.spreads(banks)),
        histograms.ridges(effort, figures.EFFORT.spreads(banks), log=True),
    )


CHAPTER = Chapter(
    compared=lambda *_: (
        *TABLE_MEASURES.values(),
        *(figures.STUCK, figures.AGREED, figures.WHAT_IFS, figures.FORCED),
        *(figures.EFFORT, figures.GRIDS, figures.LAYOUTS),
    ),
    measure_figures=figures.measure_figures,
    sections=sections,
    repeats=Repeats("words", "hidden words"),
    draws_answers=True,
    effort_table="effort",
    published=TABLE_MEASURES
    | {"stuck": figures.STUCK, "forced": figures.FORCED, "attempts": figures.GRIDS},
)
