"""Whether the seeds that were pooled for a preset agree with each other."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from puzzlemill.pipeline.report.figures.verdicts import Verdict
from puzzlemill.pipeline.report.pages.document import Blocks, Cell, Heading, Paragraph, Row, Table
from puzzlemill.pipeline.report.pages.tables import estimate_cell
from puzzlemill.pipeline.report.sections.chapter import Chapter
from puzzlemill.pipeline.report.statistics.estimates import Estimate, chance_of_spread
from puzzlemill.pipeline.report.statistics.measures import FEWEST_TO_DESCRIBE, Measure
from puzzlemill.pipeline.report.statistics.samples import Sample
from puzzlemill.pipeline.report.wording import listed, number, preset_title
from puzzlemill.wordlists.wording import counted

FALSE_ALARMS = 0.01
"""The share of sound pools in which some measure may be said to differ."""


class Spread(NamedTuple):
    measure: Measure
    pooled: Estimate
    by_seed: list[Estimate]
    chance: float


@dataclass(frozen=True)
class Seeds:
    preset: str
    pool: Sample
    chapter: Chapter

    @cached_property
    def spreads(self) -> list[Spread]:
        """Of each measure that varies, and that two seeds have enough boards for."""
        found = []
        for measure in self.chapter.compared(self.pool.parts):
            each = list(filter(None, map(measure.estimate, self.pool.parts)))
            if each[1:] and (whole := measure.estimate(self.pool)) and whole.error:
                found.append(Spread(measure, whole, each, chance_of_spread(each, whole)))
        return found

    def differs(self, spread: Spread) -> bool:
        return spread.chance < FALSE_ALARMS / len(self.spreads)

    @property
    def summary(self) -> str:
        parts, count = self.pool.parts, self.pool.count
        text = (
            f"{self.pool.game.title} {preset_title(self.preset)}: {len(parts)} seeds pooled, "
            f"with {counted(count, 'board')}."
        )
        if repeats := sum(part.count for part in parts) - count:
            text += f" That leaves out {counted(repeats, 'repeat')}."
        if not self.spreads:
            return f"{text} To be compared, two seeds need {FEWEST_TO_DESCRIBE} boards each."
        if apart := [each.measure.title.lower() for each in self.spreads if self.differs(each)]:
            return f"{text} The seeds disagree on {listed(apart)}."
        return f"{text} The seeds agree."


def pooled_seeds(held: Mapping[str, Sample], chapter: Chapter) -> Blocks:
    pools = [Seeds(preset, pool, chapter) for preset, pool in held.items() if pool.parts[1:]]
    if not pools:
        return
    yield Heading("Do the seeds agree?")
    yield Paragraph(
        "Banks that differ only in seed are pooled for the published figures, and a board counts "
        "once. Chance is how often luck alone would spread the seeds so far. They disagree if it "
        f"is under {FALSE_ALARMS:.0%} divided by the number of measures."
    )
    header = "Measure", "Pooled", "Lowest seed", "Highest seed", "Chance", "Seeds"
    for seeds in pools:
        yield Paragraph(seeds.summary)
        if rows := [_row(spread, seeds.differs(spread)) for spread in seeds.spreads]:
            yield Table(f"{preset_title(seeds.preset)} by seed", header, rows)


def _row(spread: Spread, differs: bool) -> Row:
    measure, values = spread.measure, [each.value for each in spread.by_seed]
    return [
        measure.title,
        estimate_cell(spread.pooled, measure.decimals, measure.unit),
        *(number(end(values), measure.decimals) + measure.unit for end in (min, max)),
        f"{spread.chance:.1%}" if spread.chance >= 0.001 else "<0.1%",
        Cell("disagree", verdict=Verdict.MISSED) if differs else "agree",
    ]
