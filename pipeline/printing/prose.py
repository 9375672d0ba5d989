"""Setting words in lines."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from puzzlemill.pipeline.drawing.captions import Caption
from puzzlemill.pipeline.drawing.shapes import Line, Picture, Run
from puzzlemill.pipeline.printing.fonts import require_printable, text_width
from puzzlemill.pipeline.printing.layout import arranged, stacked

_LEADING, _BASELINE, _AFTER_PARAGRAPH = 1.3, 0.98, 0.2
"""As shares of the type size."""


class Style(NamedTuple):
    """Type sizes, in points."""

    title: float
    text: float
    small: float
    """For answers and running heads."""
    smallest: float = 4.5
    """Nothing is set smaller, even on a board."""

    @property
    def gap(self) -> float:
        return self.text * 0.8


LARGE_PRINT = Style(title=20, text=16, small=16, smallest=16)


def line(text: str, size: float, bold: bool = False) -> Picture:
    """One line, as wide as its words."""
    return _line([Run(text, bold)], size)


def lines(
    caption: Caption, size: float, width: float, marked: Collection[str] = ()
) -> list[Picture]:
    """A paragraph's lines. Its label and the `marked` words are in bold."""
    words = [Run(word, True) for word in _words(caption.label)]
    words += [Run(word, word.strip(",") in marked) for word in _words(caption.text)]
    return [_line(runs, size) for runs in _wrapped(words, size, width)]


def paragraphs(
    captions: Iterable[Caption], size: float, width: float, marked: Collection[str] = ()
) -> list[Picture]:
    """The lines of each, with a little more room under a paragraph's last."""
    parts: list[Picture] = []
    for own in filter(None, (lines(caption, size, width, marked) for caption in captions)):
        parts += [*own[:-1], own[-1]._replace(height=own[-1].height + _AFTER_PARAGRAPH * size)]
    return parts


def heading(text: str, size: float, width: float) -> Picture:
    return stacked(lines(Caption(text, ""), size, width))


def spread(left: Picture, right: Picture, width: float) -> Picture:
    """Two lines on one baseline, one at each margin."""
    height = max(left.height, right.height)
    places = [(left, 0.0), (right, width - right.width)]
    drop = _BASELINE / _LEADING
    return arranged(width, height, [(p, (x, (height - p.height) * drop)) for p, x in places])


def shortened(text: str, size: float, width: float) -> str:
    """As much of the text as fits a line in bold."""
    kept = text
    while text and text_width(Run(kept, True), size) > width:
        text = text[:-1]
        kept = f"{text.rstrip()}…"
    return kept


def _words(text: str) -> list[str]:
    """A no-break space holds two together."""
    words = text.replace("\xa0", "\0").split()
    return [word.replace("\0", " ") for word in words]


def _wrapped(words: Iterable[Run], size: float, width: float) -> Iterator[list[Run]]:
    held: list[Run] = []
    used = 0.0
    for word in (part for whole in words for part in _broken(whole, size, width)):
        if held and used + text_width(word, size) > width:
            yield _joined(held)
            held, used = [], 0
        held.append(word)
        used += text_width(word, size) + text_width(Run(" ", word.bold), size)
    if held:
        yield _joined(held)


def _broken(word: Run, size: float, width: float) -> Iterator[Run]:
    """The word, in pieces if it is longer than a line. No-break spaces give way first."""
    text, start = word.text, 0
    if " " in text and text_width(word, size) > width:
        yield from (p for part in text.split() for p in _broken(Run(part, word.bold), size, width))
        return
    if text_width(word, size) > width:
        for end in range(2, len(text) + 1):
            if text_width(Run(text[start:end], word.bold), size) > width:
                yield Run(text[start : end - 1], word.bold)
                start = end - 1
    yield Run(text[start:], word.bold)


def _joined(words: Sequence[Run]) -> list[Run]:
    spaced = [*(Run(f"{text} ", bold) for text, bold in words[:-1]), words[-1]]
    by_weight = groupby(spaced, lambda word: word.bold)
    return [Run("".join(word.text for word in run), bold) for bold, run in by_weight]


def _line(runs: Sequence[Run], size: float) -> Picture:
    for run in runs:
        require_printable(run.text, repr(run.text))
    width = sum(text_width(run, size) for run in runs)
    return Picture(width, size * _LEADING, [Line((0, size * _BASELINE), runs, size)])
