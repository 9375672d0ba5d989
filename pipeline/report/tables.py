"""Findings and measures, as cells and tables."""

from collections.abc import Iterable, Mapping, Sequence
from math import isinf

from puzzlemill.pipeline.banks.bank import Bank
from puzzlemill.pipeline.report.document import Blocks, Cell, Table, Terms
from puzzlemill.pipeline.report.estimates import Estimate
from puzzlemill.pipeline.report.measures import Measure
from puzzlemill.pipeline.report.published import Figure
from puzzlemill.pipeline.report.verdicts import Finding, Verdict
from puzzlemill.pipeline.report.wording import number, preset_title, span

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
    return ", ".join(filter(None, (figure.label, preset_title(figure.preset))))


def estimate_cell(estimate: Estimate | None, decimals: int = 1, unit: str = "") -> Cell:
    if estimate is None:
        return NOT_MEASURED
    return Cell(number(estimate.value, decimals) + unit, span(estimate, decimals))


def finding_cell(finding: Finding, with_published: bool = True) -> Cell:
    """Our value and its interval, over the published value and the gap."""
    figure, estimate = finding.figure, finding.estimate
    interval = span(estimate, figure.decimals) if estimate and not figure.is_exact else ""
    remark = "fixed" if figure.group == "fixed" else gap_text(finding)
    note = " · ".join(filter(None, (f"published {published_text(figure)}", remark)))
    return Cell(measured_text(finding), interval, note * with_published, finding.verdict)


def sample_text(estimate: Estimate | None) -> str:
    return number(estimate.n) if estimate and estimate.n else ""


def findings_table(title: str, findings: Iterable[Finding]) -> Table:
    """A row a figure, for those that have a sample or a tolerance."""
    rows: list[list[Cell | str]] = [
        [
            figure_title(each.figure) + " †" * bool(each.figure.calibrated),
            published_text(each.figure),
            finding_cell(each, with_published=False),
            sample_text(each.estimate),
            gap_text(each),
        ]
        for each in findings
    ]
    return Table(title, ("Figure", "Published", "Measured", "n", "Gap"), rows)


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
    )


def _rule_row(label: str, row: Sequence[Finding]) -> list[Cell | str]:
    worst = max((each.verdict for each in row), key=_RANKS.index)
    published = ", ".join(number(each.figure.value) for each in row)
    measured = ", ".join(measured_text(each) if each.estimate else "–" for each in row)
    sample = sum(each.estimate.n or 0 for each in row if each.estimate)
    return [
        label,
        ", ".join(preset_title(each.figure.preset) for each in row),
        f"{row[0].figure.relation} {published}".strip(),
        Cell(measured if any(each.estimate for each in row) else NOT_MEASURED.text, verdict=worst),
        number(sample) if sample else "",
    ]


_RANKS = (Verdict.REPRODUCED, Verdict.NEAR, Verdict.NOT_MEASURED, Verdict.MISSED)


def means_table(title: str, banks: Mapping[str, Bank], measures: Sequence[Measure]) -> Blocks:
    """Each bank's mean of each measure, followed by what the measures mean."""
    if not banks:
        return
    rows: list[list[Cell | str]] = [
        [label, *(estimate_cell(m.estimate(bank), m.decimals, m.unit) for m in measures)]
        for label, bank in banks.items()
    ]
    yield Table(title, ("Bank", *(measure.title for measure in measures)), rows)
    yield definitions(measures)


def definitions(measures: Iterable[Measure]) -> Terms:
    return Terms([(measure.title, measure.meaning) for measure in measures])
