"""The opening of the report: how many figures hold, by what rule, and which do not."""

from math import erfc, sqrt

from puzzlemill.engine.registry import game_named
from puzzlemill.pipeline.report.figures.evidence import FEWEST_BOARDS, Evidence, changes
from puzzlemill.pipeline.report.figures.published import (
    Figure,
    assumed_samples,
    assumption,
    gap_rows,
    groups,
)
from puzzlemill.pipeline.report.figures.verdicts import (
    NEAR_WITHIN,
    REPRODUCED_WITHIN,
    Finding,
    Findings,
    Verdict,
)
from puzzlemill.pipeline.report.pages import charts
from puzzlemill.pipeline.report.pages.charts import FURTHEST_GAP
from puzzlemill.pipeline.report.pages.document import (
    Blocks,
    Cell,
    Chart,
    Heading,
    Paragraph,
    Scores,
    Table,
    Terms,
)
from puzzlemill.pipeline.report.pages.plotting import Titles
from puzzlemill.pipeline.report.pages.tables import (
    figure_title,
    findings_table,
)
from puzzlemill.pipeline.report.wording import listed, number, preset_title
from puzzlemill.wordlists.wording import counted

_SHORT_BY_CHANCE = erfc(REPRODUCED_WITHIN / sqrt(2))


def score_rows(findings: Findings) -> dict[str, list[int]]:
    """For each group: its figures, how many got each verdict, and how many were calibrated."""
    parts = {title: findings.in_groups(group) for group, title in groups().items()}
    return {
        title: [len(part), *(len(part.given(verdict)) for verdict in Verdict), len(part.calibrated)]
        for title, part in (parts | {"All figures": findings}).items()
        if part
    }


def headline(findings: Findings) -> str:
    if not findings:
        return "No published figure is about these banks."
    if not findings.measured:
        return f"None of the {len(findings)} published figures could be measured."
    if not (free := _uncalibrated(findings)):
        return f"Of {len(findings)} published figures: {_verdicts(findings)}."
    return (
        f"Of {_described(free)}: {_verdicts(free)}. With rules, list sizes and calibrated figures, "
        f"there are {len(findings)}: {_verdicts(findings)}."
    )


def _uncalibrated(findings: Findings) -> Findings:
    """The real test. Exact, restated and tuned figures pad a total."""
    tests = findings.in_groups("tables", "prose", "averages").measured
    return Findings(each for each in tests if not (each.figure.is_exact or each.figure.calibrated))


def _described(free: Findings) -> str:
    verb = "was" if len(free) == 1 else "were"
    return f"{counted(len(free), 'published statistic')} that {verb} not calibrated"


def _verdicts(findings: Findings) -> str:
    reproduced, near, missed, unmeasured = (len(findings.given(verdict)) for verdict in Verdict)
    counts = [f"{reproduced} reproduced", f"{near} near", f"{missed} missed"]
    return listed(counts + [f"{unmeasured} not measured"] * bool(unmeasured))


def full_title(figure: Figure) -> str:
    return f"{game_named(figure.game).title}: {figure_title(figure)}"


def scoreboard(findings: Findings, evidence: Evidence) -> Blocks:
    yield Heading("Scoreboard", level=2)
    if not findings:
        yield Paragraph(headline(findings))
        return
    yield from _lead(findings)
    scores = score_rows(findings)
    rows = [
        [Cell(str(value), is_strong=place == len(scores)) for value in (title, *counts)]
        for place, (title, counts) in enumerate(scores.items(), 1)
    ]
    header = "Figures", "All", *(verdict.capitalize() for verdict in Verdict), "Calibrated †"
    yield Table("Scoreboard", header, rows)
    yield from _shortfalls(findings, evidence)
    yield from _rule(findings)
    yield from _calibration(findings)


def _lead(findings: Findings) -> Blocks:
    if not (free := _uncalibrated(findings)):
        yield Scores([(verdict, len(findings.given(verdict))) for verdict in Verdict])
        yield Paragraph(headline(findings))
        return
    yield Paragraph(f"Of the {_described(free)}:")
    verdicts = Verdict.REPRODUCED, Verdict.NEAR, Verdict.MISSED
    yield Scores([(verdict, len(free.given(verdict))) for verdict in verdicts])
    short = round(len(free) * _SHORT_BY_CHANCE)
    chance = (
        f"Even with the makers' own generator, chance would leave about {short} of them short of "
        "reproduced. "
    )
    yield Paragraph(
        f"{chance if short else ''}The table below counts all {len(findings)} figures, but many of "
        "the others are rules or were calibrated, and could hardly fail."
    )


def _shortfalls(findings: Findings, evidence: Evidence) -> Blocks:
    if not findings.measured:
        return
    yield Heading("What falls short")
    short = findings.given(Verdict.MISSED, Verdict.NEAR)
    missed = len(short.given(Verdict.MISSED))
    if not short:
        yield Paragraph("Every figure that was measured is reproduced.")
        return
    opening = f"We miss {counted(missed, 'figure')}." if missed else "No figure is missed."
    yield Paragraph(f"{opening} These are all that are not reproduced, the furthest first.")
    furthest = sorted(short, key=lambda each: -round(abs(each.gap or 0), 6))
    yield findings_table("Figures not reproduced", furthest, full_title)
    causes: dict[str, list[str]] = {}
    for each in furthest:
        causes.setdefault(_cause(each, findings, evidence), []).append(full_title(each.figure))
    yield Terms([("; ".join(titles), cause) for cause, titles in causes.items()])


def _cause(finding: Finding, findings: Findings, evidence: Evidence) -> str:
    """What was looked into is recorded with the figure. It is true of the standard recipe only."""
    figure = finding.figure
    if (boards := evidence.held(figure.game).get(figure.preset)) and changes(boards):
        return f"Likely cause: the experiment's {changes(boards)}. `compare` shows what it moved."
    if figure.cause:
        return figure.cause
    if figure.is_exact:
        return "A rule is broken, which chance cannot do. Run `puzzlemill verify`."
    if finding.verdict == Verdict.MISSED:
        return "No cause is known, and the gap is too wide for chance. `sweep` may find one."
    sampled = sum(not each.figure.is_exact for each in findings.measured)
    return (
        f"Likely cause: chance, which leaves about {sampled * _SHORT_BY_CHANCE:.1f} of "
        f"{sampled} figures near. Another seed would tell."
    )


def _rule(findings: Findings) -> Blocks:
    yield Heading("The rule")
    yield Paragraph(
        "A figure's gap is measured less published, in standard errors (SE). It is "
        f"{Verdict.REPRODUCED.mark} reproduced within {REPRODUCED_WITHIN:g}, "
        f"{Verdict.NEAR.mark} near within {NEAR_WITHIN:g}, and {Verdict.MISSED.mark} missed beyond "
        "that. Brackets hold 95% intervals, and n is boards unless it says otherwise."
    )
    samples = [f"{number(n)} at {preset_title(shape)}" for shape, n in assumed_samples().items()]
    yield from charts.gallery(_gap_chart(findings))
    yield Terms(
        [
            (
                "Standard error",
                "It combines the chance in our sample, the chance in theirs and their rounding. "
                "The board is the unit, since the lines of one board are not independent.",
            ),
            (
                "Assumed samples",
                assumption().format(samples=listed(samples)),
            ),
            (
                "Figures with no sample",
                "Averages and list sizes that come with no sample get a tolerance of our choosing, "
                f"shown beside them. It stands for {NEAR_WITHIN:g} of their standard errors.",
            ),
            ("Exact figures", "A rule has no error, so any breach of it is a miss."),
            (
                "Not measured",
                f"Its bank or study is missing, or has under {FEWEST_BOARDS} boards.",
            ),
            (
                "Figures with no row",
                "Numbers about the screen leave no trace in a bank: players, rounds in a match, "
                "the longest-word bonus, the red clock and the cores that a browser uses.",
            ),
        ]
    )


def _gap_chart(findings: Findings) -> Chart | None:
    titles = Titles(
        "gaps",
        "Every gap",
        "A dot for each figure that is not exact. The inner band is reproduced, the outer near. "
        f"Dots past {FURTHEST_GAP} are drawn at the edge.",
        "Measured less published, in standard errors",
    )
    rows = {}
    for label, (group, *names) in gap_rows().items():
        inexact = (each for each in findings.in_groups(group) if not each.figure.is_exact)
        rows[label] = [each for each in inexact if not names or each.figure.name in names]
    return charts.gaps(titles, rows)


def _calibration(findings: Findings) -> Blocks:
    if not findings.calibrated:
        return
    yield Heading("What was calibrated")
    yield Paragraph(
        "Something was tuned with each figure marked † in sight, so a match shows only that the "
        "tuning worked."
    )
    reasons: dict[str, list[Figure]] = {}
    for each in findings.calibrated:
        reasons.setdefault(each.figure.calibrated, []).append(each.figure)
    yield Terms([(_together(figures), reason) for reason, figures in reasons.items()])


def _together(figures: list[Figure]) -> str:
    labels = listed(list(dict.fromkeys(figure.label.lower() for figure in figures)))
    return f"{game_named(figures[0].game).title}, {labels}"
