"""Estimates with 95% intervals, from independent units: boards, never the lines on them.

Sums are exactly rounded, so no result depends on the order of rows or the number of threads.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import erfc, exp, fsum, hypot, lgamma, log, sqrt

Tally = Mapping[float, int]
"""How many units had each value."""

Z_95 = 1.959964
FEWEST_UNITS = 4
"""Below this, there is no telling how much the units vary."""
FEWEST_EVENTS = 10
FLOAT_NOISE = 1e-9


@dataclass(frozen=True)
class Estimate:
    """A value from `n` units. `error` is its standard error, and `interval` is None if it is exact.

    `whole` is set for a share, to the value that stands for all of the units.
    """

    value: float
    n: int | None = None
    error: float = 0.0
    interval: tuple[float, float] | None = None
    whole: float | None = None


def exact(value: float, n: int | None = None) -> Estimate:
    """A count or an extreme, which has no sampling error to give."""
    return Estimate(value, n)


def mean(tally: Tally, scale: float = 1.0) -> Estimate | None:
    """The mean times `scale`, with Student's interval."""
    n = sum(tally.values())
    if n < FEWEST_UNITS:
        return None
    centre = fsum(value * count for value, count in tally.items()) / n
    squares = fsum((value - centre) ** 2 * count for value, count in tally.items())
    error = sqrt(squares / (n - 1) / n)
    reach = student_95(n - 1) * error
    low = max(centre - reach, 0) if min(tally) >= 0 else centre - reach
    return Estimate(centre * scale, n, error * scale, (low * scale, (centre + reach) * scale))


def mean_of(values: Iterable[float], scale: float = 1.0) -> Estimate | None:
    return mean(Counter(values), scale)


def percentage_of(fractions: Iterable[float], lowest: float = 0) -> Estimate | None:
    """The mean of each unit's own fraction, with an interval that stops at 100%."""
    found = mean_of(fractions, 100)
    if found is None or found.interval is None:
        return None
    low, high = found.interval
    return replace(found, interval=(max(low, lowest), min(high, 100)))


def share(hits: int, n: int, whole: float = 100.0) -> Estimate | None:
    """A share of `whole` with Wilson's interval, which keeps its width at none and at all."""
    if n < FEWEST_UNITS:
        return None
    part, pull = hits / n, Z_95**2 / n
    centre = (part + pull / 2) / (1 + pull)
    reach = Z_95 * sqrt(part * (1 - part) / n + pull / (4 * n)) / (1 + pull)
    interval = max(centre - reach, 0) * whole, min(centre + reach, 1) * whole
    return Estimate(part * whole, n, sqrt(part * (1 - part) / n) * whole, interval, whole)


def ratio(pairs: Sequence[tuple[int, int]], scale: float = 1.0) -> Estimate | None:
    """One total over another, where each unit adds a (top, bottom) pair that may be correlated.

    The interval is symmetric on a log scale, as suits a count of rare events.
    """
    n, top, bottom = len(pairs), sum(a for a, _ in pairs), sum(b for _, b in pairs)
    if n < FEWEST_UNITS or min(top, bottom) < FEWEST_EVENTS:
        return None
    value = top / bottom
    error = sqrt(fsum((a - value * b) ** 2 for a, b in pairs) * n / (n - 1)) / bottom
    factor = exp(student_95(n - 1) * error / value)
    value, error = value * scale, error * scale
    return Estimate(value, n, error, (value / factor, value * factor))


def difference(before: Estimate, after: Estimate) -> Estimate | None:
    """After less before, for independent samples: Newcombe's interval for shares, else Welch's."""
    if not (before.interval and after.interval and before.n and after.n):
        return None
    change, error = after.value - before.value, hypot(before.error, after.error)
    if before.whole:
        down = hypot(after.value - after.interval[0], before.interval[1] - before.value)
        up = hypot(after.interval[1] - after.value, before.value - before.interval[0])
    elif error:
        noise = before.error**4 / (before.n - 1) + after.error**4 / (after.n - 1)
        down = up = student_95(error**4 / noise) * error
    else:
        down = up = 0.0
    return Estimate(change, None, error, (change - down, change + up))


def chance_of_spread(parts: Sequence[Estimate], whole: Estimate) -> float:
    """How often samples of one population would lie this far apart: a chi-squared test."""
    variance, sizes = whole.error**2 * (whole.n or 0), [part.n or 0 for part in parts]
    centre = fsum(n * part.value for n, part in zip(sizes, parts, strict=True)) / sum(sizes)
    squares = fsum(n * (part.value - centre) ** 2 for n, part in zip(sizes, parts, strict=True))
    if min(variance, squares) < FLOAT_NOISE:
        return 1.0
    half, freedom = squares / variance / 2, len(parts) - 1
    powers = (step + freedom % 2 / 2 for step in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return fsum(terms) + freedom % 2 * erfc(sqrt(half))


def excludes_zero(change: Estimate) -> bool:
    low, high = change.interval or (0, 0)
    return low > FLOAT_NOISE or high < -FLOAT_NOISE


def quantile(tally: Tally, fraction: float) -> float:
    """The least value that at least this fraction of the units do not exceed."""
    wanted, seen = fraction * sum(tally.values()), 0
    for value in sorted(tally):
        seen += tally[value]
        if seen >= wanted:
            break
    return value


def student_95(freedom: float) -> float:
    """The two-sided 95% point of Student's t, by Fisher's series: within 0.2% from 3 degrees."""
    z = Z_95
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return fsum(term / freedom**power for power, term in enumerate(terms))
