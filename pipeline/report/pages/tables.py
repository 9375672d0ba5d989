"""Findings and measures, as cells and tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import isinf

from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.figures.published import Figure
from puzzlemill.pipeline.report.figures.verdicts import Finding, Verdict
from puzzlemill.pipeline.report.pages.document import Blocks, Cell, Row, Table, Terms
from puzzlemill.pipeline.report.statistics.estimates import Estimate
from puzzlemill.pipeline.report.statistics.measures import Measure
from puzzlemill.pipeline.report.wording import number, preset_title, span, with_times_signs

NOT_MEASURED = Cell(Verdict.NOT_MEASURED.value)


def published_decimals(figure: Figure) -> int:
    """As many as it was published with."""
    return len(f"{figure.step:g}".partition(".")[2])


def published_text(figure: Figure) -> str:
    value = number(figure.value, published_decimals(figure))
    return f"{figure.relation} {value}{figure.unit}".strip()


def measured_text(finding: Finding) -> str:
    figure, estimate = finding.figure, finding.estimate
    return number(estimate.value, figure.decimals) + figure.unit if estimate else NOT_MEASURED.text


def gap_text(finding: Finding) -> str:
    gap = finding.gap
    if gap is None or finding.figure.is_exact or isinf(gap):
        return ""
    return number(gap, 1, signed=True)


def figure_title(figure: Figure) -> str:
    return ", ".join(filter(None, (with_times_signs(figure.label), preset_title(figure.preset))))


def estimate_cell(estimate: Estimate | None, decimals: int = 1, unit: str = "") -> Cell:
    if estimate is None:
        return NOT_MEASURED
    decimals = 0 if estimate.value >= 1000 else decimals
    return Cell(number(estimate.value, decimals) + unit, span(estimate, decimals))


def finding_cell(finding: Finding, with_published: bool = True) -> Cell:
    """Our value and its interval, over the published value and the gap."""
    figure, estimate = finding.figure, finding.estimate
    interval = span(estimate, figure.decimals) if estimate and not figure.is_exact else ""
    remark = (
        "fixed"
        if figure.group == "fixed"
        else (gap := gap_text(finding)) and f"{gap}\N{NO-BREAK SPACE}SE"
    )
    note = ", ".join(filter(None, (f"published {published_text(figure)}", remark)))
    return Cell(measured_text(finding), interval, note * with_published, finding.verdict)


def sample_text(estimate: Estimate | None) -> str:
    return number(estimate.n) if estimate and estimate.n else ""


def findings_table(
    title: str, findings: Iterable[Finding], naming: Callable[[Figure], str] = figure_title
) -> Table:
    """A row a figure."""
    rows: list[Row] = [
        [
            naming(each.figure) + " †" * bool(each.figure.calibrated),
            Cell(published_text(each.figure), note=basis(each.figure)),
            finding_cell(each, with_published=False),
            sample_text(each.estimate),
            gap_text(each),
        ]
        for each in findings
    ]
    return Table(title, ("Figure", "Published", "Measured", "n", "Gap"), rows).trimmed()


def basis(figure: Figure) -> str:
    """What the published value's standard error rests on."""
    if figure.tolerance and figure.unit:
        return f"tolerance {figure.tolerance:g} points"
    if figure.tolerance:
        return f"tolerance {100 * figure.tolerance / figure.value:.2g}%"
    if figure.sample:
        return f"{'assumed ' * figure.is_sample_assumed}n = {number(figure.sample)}"
    return "exact"


def rules_table(title: str, findings: Iterable[Finding]) -> Table:
    """Exact figures, with the presets of one figure sharing a row."""
    by_label: dict[str, list[Finding]] = {}
    for each in findings:
        by_label.setdefault(each.figure.label, []).append(each)
    return Table(
        title,
        ("Rule", "For", "Published", "Measured", "n"),
        [_rule_row(label, row) for label, row in by_label.items()],
        labels=2,
    ).trimmed()


def _rule_row(label: str, row: Sequence[Finding]) -> Row:
    worst = max((each.verdict for each in row), key=_RANKS.index)
    published = _each_or_all([number(each.figure.value) for each in row])
    measured = _each_or_all([measured_text(each) if each.estimate else "–" for each in row])
    sample = sum(each.estimate.n or 0 for each in row if each.estimate)
    return [
        label,
        ", ".join(preset_title(each.figure.preset) for each in row),
        f"{row[0].figure.relation} {published}".strip(),
        Cell(measured if any(each.estimate for each in row) else NOT_MEASURED.text, verdict=worst),
        number(sample) if sample else "",
    ]


def _each_or_all(values: Sequence[str]) -> str:
    return values[0] if len(set(values)) == 1 else ", ".join(values)


_RANKS = (Verdict.REPRODUCED, Verdict.NEAR, Verdict.NOT_MEASURED, Verdict.MISSED)


def means_table(title: str, banks: Mapping[str, Bank], measures: Sequence[Measure]) -> Blocks:
    """Each bank's mean of each measure, followed by what the measures mean."""
    rows: list[Row] = [
        [label, *(estimate_cell(m.estimate(bank), m.decimals, m.unit) for m in measures)]
        for label, bank in banks.items()
    ]
    yield Table(title, ("Bank", *(measure.title for measure in measures)), rows)
    yield definitions(measures)


def definitions(measures: Iterable[Measure]) -> Terms:
    titles: dict[str, list[str]] = {}
    for measure in measures:
        titles.setdefault(measure.meaning, []).append(measure.title)
    return Terms([(", ".join(alike), meaning) for meaning, alike in titles.items()])
