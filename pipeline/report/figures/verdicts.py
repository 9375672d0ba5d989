"""The one rule by which a measurement is held against a published figure."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from math import copysign, hypot, inf, sqrt

from puzzlemill.pipeline.report.figures.published import Figure
from puzzlemill.pipeline.report.statistics.estimates import FLOAT_NOISE, Estimate

REPRODUCED_WITHIN = 2.0
NEAR_WITHIN = 3.5


class Verdict(StrEnum):
    REPRODUCED = "reproduced"
    NEAR = "near"
    MISSED = "missed"
    NOT_MEASURED = "not measured"

    @property
    def mark(self) -> str:
        return dict(zip(Verdict, "✓△✗–", strict=True))[self]


@dataclass(frozen=True)
class Finding:
    """A published figure beside our measurement of it, if there is one."""

    figure: Figure
    estimate: Estimate | None

    @property
    def error(self) -> float:
        """The standard error of measured less published, which is 0 for an exact figure."""
        if self.estimate is None or self.figure.is_exact:
            return 0.0
        if self.figure.tolerance:
            return hypot(self.estimate.error, self.figure.tolerance / NEAR_WITHIN)
        return hypot(_sampling_error(self.figure, self.estimate), self.figure.step / sqrt(12))

    @property
    def gap(self) -> float | None:
        """Measured less published, in standard errors. Infinite when an exact figure is broken."""
        if self.estimate is None:
            return None
        change = self.estimate.value - self.figure.value
        allowed = {"at least": change > 0, "at most": change < 0}.get(self.figure.relation, False)
        if allowed or abs(change) < FLOAT_NOISE:
            return 0.0
        return change / self.error if self.error else copysign(inf, change)

    @property
    def verdict(self) -> Verdict:
        if self.gap is None:
            return Verdict.NOT_MEASURED
        if abs(self.gap) <= REPRODUCED_WITHIN:
            return Verdict.REPRODUCED
        return Verdict.NEAR if abs(self.gap) <= NEAR_WITHIN else Verdict.MISSED


Measurements = Iterator[tuple[str, str, Estimate | None]]
"""A figure's name and preset, and what we found."""


class Findings(tuple[Finding, ...]):
    """In the order of published.toml."""

    def of_game(self, game: str) -> "Findings":
        return Findings(each for each in self if each.figure.game == game)

    def in_groups(self, *groups: str) -> "Findings":
        return Findings(each for each in self if each.figure.group in groups)

    def given(self, *verdicts: Verdict) -> "Findings":
        return Findings(each for each in self if each.verdict in verdicts)

    def named(self, name: str) -> dict[str, Finding]:
        """One figure's findings, by preset."""
        return {each.figure.preset: each for each in self if each.figure.name == name}

    @property
    def measured(self) -> "Findings":
        return Findings(each for each in self if each.estimate)

    @property
    def calibrated(self) -> "Findings":
        return Findings(each for each in self if each.figure.calibrated)


def _sampling_error(figure: Figure, ours: Estimate) -> float:
    """What chance adds to both samples. Theirs has no published spread, so it borrows ours."""
    if not (figure.sample and ours.n):
        return ours.error
    if ours.whole:
        # Pooling keeps the error above zero when only one side saw none, or all.
        hits = (ours.value * ours.n + figure.value * figure.sample) / ours.whole
        pooled = hits / (ours.n + figure.sample)
        return ours.whole * sqrt(pooled * (1 - pooled) * (1 / ours.n + 1 / figure.sample))
    return ours.error * sqrt(1 + ours.n / figure.sample)
