"""A list's column of counts, frequencies or ranks, as numbers."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,.\s]\d{3})*|0")
_MARK = re.compile(r"[,.\s]")


def frequencies_of(written: Sequence[tuple[str, str]], is_ranked: bool) -> dict[str, float]:
    """Each word's highest figure, where higher is commoner. Empty if they are all the same."""
    texts = {text for _, text in written}
    # 1.234 is over a thousand only in a column of whole numbers, some of them shorter or longer.
    are_whole = all(map(_GROUPED.fullmatch, texts))
    are_whole = are_whole and any(len(_MARK.findall(text)) != 1 for text in texts)
    found: dict[str, float] = {}
    for word, text in written:
        with suppress(ValueError):
            figure = float(_MARK.sub("", text) if are_whole else _with_point(text))
            if math.isfinite(figure):
                figure = -figure if is_ranked else figure
                found[word] = max(figure, found.get(word, figure))
    return found if len(set(found.values())) > 1 else {}


def _with_point(text: str) -> str:
    """The last mark is the decimal one."""
    *whole, fraction = _MARK.split(text.removesuffix("%"))
    return f"{''.join(whole)}.{fraction}" if whole else fraction
