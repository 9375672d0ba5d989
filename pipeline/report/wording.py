"""How numbers and presets are written, everywhere in a report."""

import re
from collections.abc import Sequence

from puzzlemill.pipeline.report.statistics.estimates import FLOAT_NOISE, Estimate


def plain(value: float, decimals: int) -> str:
    """For programs: no separators, and never a negative zero."""
    return f"{value:z.{decimals}f}"


def number(value: float, decimals: int = 0, signed: bool = False) -> str:
    sign = "+" if signed and round(value, decimals) else ""
    return f"{value:{sign}z,.{decimals}f}".replace("-", "−")


def span(estimate: Estimate, decimals: int, signed: bool = False) -> str:
    """The 95% interval, or nothing for a value that does not vary."""
    if not estimate.interval or estimate.interval[1] - estimate.interval[0] < FLOAT_NOISE:
        return ""
    return " to ".join(number(end, decimals, signed) for end in estimate.interval)


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def with_times_signs(text: str) -> str:
    """The CSV keeps to ASCII, and the pages do not."""
    return re.sub(r"(?<=\d)x(?=\d)", "×", text)


def preset_title(preset: str) -> str:
    """`5x5 hard` as `5×5 Hard`."""
    levels = r"\b(easy|medium|hard|expert)\b"
    return re.sub(levels, lambda level: level[0].title(), with_times_signs(preset))
