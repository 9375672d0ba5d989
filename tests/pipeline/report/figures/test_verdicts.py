"""The rule for verdicts, and the file of published figures."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from puzzlemill.pipeline.report.figures.published import (
    Figure,
    assumed_samples,
    groups,
    published_figures,
)
from puzzlemill.pipeline.report.figures.verdicts import Finding
from puzzlemill.pipeline.report.statistics import estimates
from puzzlemill.pipeline.report.statistics.estimates import Estimate, exact

ROOT = Path(__file__).parents[4]
FIGURE = Figure("sieve", "name", "5x5 hard", "Label", "tables", 100)


def finding(estimate, **fields):
    return Finding(replace(FIGURE, **fields), estimate)


def test_the_standard_error_has_both_samples_and_the_rounding():
    found = finding(Estimate(107, n=400, error=1), sample=100, step=12**0.5 * 2)
    assert found.error == pytest.approx((1**2 + 2**2 + 2**2) ** 0.5)
    assert found.gap == pytest.approx(7 / 3)


@pytest.mark.parametrize(
    ("value", "verdict"),
    [(100, "reproduced"), (96.1, "reproduced"), (104.1, "near"), (93.1, "near"), (107.1, "missed")],
)
def test_two_standard_errors_reproduce_and_three_and_a_half_are_near(value, verdict):
    assert finding(Estimate(value, n=300, error=1), sample=100).verdict == verdict


@pytest.mark.parametrize(
    ("value", "verdict"), [(101.7, "reproduced"), (103, "near"), (103.1, "missed")]
)
def test_a_count_is_missed_just_past_its_tolerance(value, verdict):
    assert finding(exact(value), tolerance=3).verdict == verdict


@pytest.mark.parametrize(
    ("published", "hits", "verdict"),
    [
        (0, 0, "reproduced"),
        (0, 1, "reproduced"),
        (1, 0, "reproduced"),
        (0, 30, "missed"),
        (14, 0, "missed"),
        (99, 300, "reproduced"),
    ],
)
def test_none_or_all_on_one_side_is_not_taken_for_certainty(published, hits, verdict):
    assert finding(estimates.share(hits, 300), value=published, sample=300).verdict == verdict


@pytest.mark.parametrize(
    ("relation", "verdicts"),
    [
        ("", "missed reproduced missed"),
        ("at least", "missed reproduced reproduced"),
        ("at most", "reproduced reproduced missed"),
    ],
)
def test_any_breach_of_an_exact_figure_is_a_miss(relation, verdicts):
    noisy = [Estimate(value, n=30, error=50) for value in (99.9, 100, 100.1)]
    assert [finding(each, relation=relation).verdict for each in noisy] == verdicts.split()


def test_no_estimate_gives_no_gap():
    assert (finding(None).verdict, finding(None).gap) == ("not measured", None)


def test_the_tables_have_sixty_free_cells_and_eight_fixed():
    counts = [sum(each.group == g for each in published_figures()) for g in ("tables", "fixed")]
    assert counts == [60, 8]
    assert all(each.is_exact for each in published_figures() if each.group == "fixed")


def test_the_assumed_samples_add_up_to_the_boards_that_were_recounted():
    rows = [each for each in published_figures() if each.name == "readings"]
    assert sum(each.sample for each in rows) == 2800
    assert {each.sample for each in rows} == set(assumed_samples().values())


def test_every_figure_has_a_group_and_a_row_of_its_own():
    figures = published_figures()
    assert {each.group for each in figures} == set(groups())
    assert len({(each.game, each.label, each.preset) for each in figures}) == len(figures)


def test_only_the_report_reads_the_published_figures():
    sources = [
        p for folder in ("engine", "pipeline", "wordlists") for p in (ROOT / folder).rglob("*.py")
    ]
    readers = [p for p in sources if re.search(r"published\.toml|report\.published", p.read_text())]
    assert readers
    assert all(ROOT / "pipeline" / "report" in path.parents for path in readers)
