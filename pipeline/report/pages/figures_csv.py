"""figures.csv: one row a published figure, rounded so that a fresh build gives the same bytes."""

from math import isfinite

from puzzlemill.pipeline.report.figures.verdicts import Finding, Findings
from puzzlemill.pipeline.report.pages.folder import csv_text
from puzzlemill.pipeline.report.pages.tables import published_decimals
from puzzlemill.pipeline.report.wording import plain

COLUMNS = (
    *("game", "figure", "preset", "published", "measured", "n", "interval", "verdict"),
    *("low", "high", "unit", "relation", "published_n", "standard_error", "gap"),
    *("calibrated", "group"),
)


def to_csv(findings: Findings) -> str:
    return csv_text(COLUMNS, (_published(each) | _measured(each) for each in findings))


def _published(finding: Finding) -> dict[str, object]:
    figure = finding.figure
    return {
        "game": figure.game,
        "figure": figure.label,
        "preset": figure.preset,
        "published": plain(figure.value, published_decimals(figure)),
        "verdict": finding.verdict,
        "unit": figure.unit,
        "relation": figure.relation,
        "published_n": figure.sample,
        "calibrated": str(bool(figure.calibrated)).lower(),
        "group": figure.group,
    }


def _measured(finding: Finding) -> dict[str, object]:
    estimate, gap, decimals = finding.estimate, finding.gap, finding.figure.decimals
    if estimate is None or gap is None:
        return {}
    row: dict[str, object] = {"measured": plain(estimate.value, decimals), "n": estimate.n}
    if finding.figure.is_exact:
        return row
    if estimate.interval:
        low, high = (plain(end, decimals) for end in estimate.interval)
        row |= {"interval": f"{low} to {high}", "low": low, "high": high}
    row["standard_error"] = plain(finding.error, decimals + 1)
    row["gap"] = plain(gap, 1) if isfinite(gap) else None
    return row
