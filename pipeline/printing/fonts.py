"""The typeface: Matplotlib's DejaVu Sans. It may be embedded, and has Latin, Greek and Cyrillic."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from puzzlemill.pipeline.drawing.shapes import Label, Line, Run
from puzzlemill.pipeline.drawing.svg import number
from puzzlemill.wordlists.errors import InputError

_NAMES = {False: "DejaVuSans", True: "DejaVuSans-Bold"}


@cache
def font_name(bold: bool) -> str:
    """The name by which ReportLab knows the font."""
    pdfmetrics.registerFont(TTFont(_NAMES[bold], str(_file(bold))))
    return _NAMES[bold]


def text_width(run: Run, size: float) -> float:
    return _unit_width(run) * size


def as_line(label: Label) -> Line:
    run = Run(label.text, label.bold)
    start = label.centre[0] - text_width(run, label.size) / 2, label.baseline
    return Line(start, [run], label.size, label.colour)


def unprintable(text: str) -> list[str]:
    """The characters that would print as empty boxes."""
    return [each for each in dict.fromkeys(text) if not (each.isspace() or each in _characters())]


def require_printable(text: str, source: str) -> None:
    if lacking := unprintable(text):
        raise InputError(f"The print font has no {lacking[0]!r}. Take it out of {source}.")


def outline(letters: Label | Line) -> str:
    """The letters' shapes, as SVG path data."""
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen

    (x, y), runs, size, _ = as_line(letters) if isinstance(letters, Label) else letters
    data = ""
    for text, bold in runs:
        glyphs, names, units = _glyphs(bold)
        pen, scale = SVGPathPen(glyphs, ntos=number), size / units
        for character in text:
            glyph = glyphs[names[ord(character)]]
            glyph.draw(TransformPen(pen, (scale, 0, 0, -scale, x, y)))
            x += glyph.width * scale
        data += pen.getCommands()
    return data


@lru_cache(maxsize=2**16)
def _unit_width(run: Run) -> float:
    return pdfmetrics.stringWidth(run.text, font_name(run.bold), 1)


@cache
def _characters() -> frozenset[str]:
    fonts: list[Any] = [pdfmetrics.getFont(font_name(bold)) for bold in _NAMES]
    regular, bold = (frozenset(map(chr, font.face.charToGlyph)) for font in fonts)
    return frozenset(each for each in regular & bold if each >= " ")


@cache
def _glyphs(bold: bool) -> tuple[Any, dict[int, str], int]:
    """The font's glyphs, their names by character, and its units to the em."""
    from fontTools import ttLib

    font = ttLib.TTFont(_file(bold))
    return font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm


def _file(bold: bool) -> Path:
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    return Path(str(matplotlib.origin)).parent / f"mpl-data/fonts/ttf/{_NAMES[bold]}.ttf"
