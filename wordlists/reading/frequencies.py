"""A list's column of counts, frequencies or ranks, as numbers."""

import math
import re
from collections.abc import Sequence, Set
from contextlib import suppress

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,.\s]\d{3})*|0")
_MARK = re.compile(r"[,.\s]")


def frequencies_of(written: Sequence[tuple[str, str]], is_ranked: bool) -> dict[str, float]:
    """Each word's highest figure, where higher is commoner. Empty if they are all the same."""
    figures, sign = figures_of({text for _, text in written}), -1 if is_ranked else 1
    found: dict[str, float] = {}
    for word, text in written:
        if text in figures:
            found[word] = max(sign * figures[text], found.get(word, -math.inf))
    return found if len(set(found.values())) > 1 else {}


def figures_of(texts: Set[str]) -> dict[str, float]:
    """The value of each of a column's cells that is a number."""
    # 1.234 is over a thousand only in a column of whole numbers, some of them shorter or longer.
    are_whole = all(map(_GROUPED.fullmatch, texts))
    are_whole = are_whole and any(len(_MARK.findall(text)) != 1 for text in texts)
    figures = {}
    for text in texts:
        with suppress(ValueError):
            figures[text] = float(_MARK.sub("", text) if are_whole else _with_point(text))
    return {text: figure for text, figure in figures.items() if math.isfinite(figure)}


def _with_point(text: str) -> str:
    """The last mark is the decimal one."""
    *whole, fraction = _MARK.split(text.removesuffix("%"))
    return f"{''.join(whole)}.{fraction}" if whole else fraction
