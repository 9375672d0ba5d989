"""Intervals, against textbook values and against how often they cover the truth."""

import random
from collections import Counter
from statistics import stdev

import pytest

from puzzlemill.pipeline.report.statistics import estimates


@pytest.mark.parametrize(
    ("freedom", "point"), [(3, 3.182), (5, 2.571), (11, 2.201), (29, 2.045), (299, 1.968)]
)
def test_students_t_matches_the_printed_table(freedom, point):
    assert estimates.student_95(freedom) == pytest.approx(point, rel=0.002)


def test_a_mean_has_students_interval():
    values = [2, 4, 4, 4, 5, 5, 7, 9]
    found = estimates.mean_of(values, scale=10)
    assert (found.value, found.n) == (50, 8)
    assert found.error == pytest.approx(10 * stdev(values) / 8**0.5)
    assert found.interval == pytest.approx((32.12, 67.88), abs=0.02)


def test_a_mean_does_not_depend_on_the_order_of_its_values():
    rng = random.Random(1)
    values = [rng.random() * 10 ** rng.randrange(9) for _ in range(500)]
    assert estimates.mean_of(values) == estimates.mean_of(sorted(values))


def test_an_interval_stops_where_the_measure_does():
    assert estimates.mean_of([0] * 19 + [1]).interval[0] == 0
    assert estimates.percentage_of([1] * 19 + [0]).interval[1] == 100
    assert estimates.percentage_of([-1] * 19 + [1], lowest=-100).interval[0] == -100


@pytest.mark.parametrize(
    ("hits", "n", "interval"),
    [
        (81, 263, (25.53, 36.62)),
        (0, 20, (0, 16.11)),
        (1, 29, (0.61, 17.18)),
        (20, 20, (83.89, 100)),
    ],
)
def test_a_share_has_wilsons_interval_even_at_none_and_all(hits, n, interval):
    assert estimates.share(hits, n).interval == pytest.approx(interval, abs=0.01)


def test_too_few_units_or_events_give_no_estimate():
    assert estimates.mean({}) is None
    assert estimates.mean_of([1, 2, 3]) is None
    assert estimates.share(1, 3) is None
    assert estimates.ratio([(5000, 1)] * 9) is None


def test_a_rare_events_interval_covers_the_truth_when_events_come_in_clumps():
    rng = random.Random(2)

    def trial():
        return 1000, 3 * (rng.random() < 0.2)

    truth = 1000 / 0.6
    found = [estimates.ratio([trial() for _ in range(200)]) for _ in range(500)]
    assert 460 <= sum(each.interval[0] <= truth <= each.interval[1] for each in found) <= 490


def test_a_difference_of_shares_has_newcombes_interval():
    change = estimates.difference(estimates.share(48, 80), estimates.share(56, 70))
    assert change.value == pytest.approx(20)
    assert change.interval == pytest.approx((5.24, 33.39), abs=0.01)


def test_equal_means_are_called_different_one_time_in_twenty():
    rng = random.Random(3)

    def sample(n, spread):
        return estimates.mean_of(rng.gauss(100, spread) for _ in range(n))

    changes = [estimates.difference(sample(6, 9), sample(40, 1)) for _ in range(1000)]
    assert 30 <= sum(map(estimates.excludes_zero, changes)) <= 70


def test_constants_differ_only_if_their_values_do():
    same, also = estimates.mean({0.1: 30}, 100), estimates.mean({0.1: 77}, 100)
    assert not estimates.excludes_zero(estimates.difference(same, also))
    assert estimates.excludes_zero(estimates.difference(same, estimates.mean({0.2: 30}, 100)))


def test_quantiles():
    tally = Counter([1, 2, 2, 3, 10])
    assert [estimates.quantile(tally, part) for part in (0, 0.5, 0.8, 1)] == [1, 2, 3, 10]
