"""Pictures as the pages of a PDF."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from puzzlemill.pipeline.drawing.shapes import (
    Label,
    Line,
    Picture,
    Point,
    Polygon,
    Ring,
    Shape,
    Stroke,
)
from puzzlemill.pipeline.printing.fonts import as_line, font_name
from puzzlemill.pipeline.runtime.files import atomic_path

_BUTT, _ROUND = 0, 1
_STROKE, _CLOSE_FILL_AND_STROKE = "S", "b"


def write_pdf(path: Path, pages: Sequence[Picture], title: str, author: str = "") -> None:
    """Each page has its picture's size, in points. The same pages always give the same bytes."""
    rl_config.useA85 = 0  # it makes a file larger and slower to write
    with atomic_path(path) as temporary:
        # Otherwise every page names Helvetica, which is not embedded. The stubs mistake the type.
        font: Any = font_name(False)
        canvas = Canvas(str(temporary), invariant=True, initialFontName=font)
        canvas.setTitle(title)
        canvas.setAuthor(author)
        canvas.setSubject("")
        canvas.setCreator("puzzlemill")
        for page in pages:
            canvas.setPageSize((page.width, page.height))
            canvas.setTrimBox((0, 0, page.width, page.height))
            canvas.setLineJoin(_ROUND)
            for shape in page.shapes:
                _draw(canvas, shape, page.height)
            canvas.showPage()
        canvas.save()


def _draw(canvas: Canvas, shape: Shape, top: float) -> None:
    """A picture's y runs down from `top`, and a page's runs up."""
    match shape:
        case Polygon(points, fill, stroke, width):
            _pen(canvas, stroke, width)
            _fill(canvas, fill)
            canvas.addLiteral(f"{_path(points, top)} {_CLOSE_FILL_AND_STROKE}")
        case Stroke(points, colour, width, dash):
            _pen(canvas, colour, width, dash)
            canvas.addLiteral(f"{_path(points, top)} {_STROKE}")
        case Ring((x, y), radius, colour, width):
            _pen(canvas, colour, width)
            canvas.circle(x, top - y, radius)
        case Label():
            _draw(canvas, as_line(shape), top)
        case Line((x, y), runs, size, colour):
            _fill(canvas, colour)
            letters = canvas.beginText(x, top - y)
            for text, bold in runs:
                letters.setFont(font_name(bold), size)
                letters.textOut(text)
            canvas.drawText(letters)


def _fill(canvas: Canvas, colour: str) -> None:
    if (grey := _grey(colour)) is None:
        canvas.setFillColor(colour)
    else:
        canvas.setFillGray(grey)


def _pen(canvas: Canvas, colour: str, width: float, dash: float = 0) -> None:
    if (grey := _grey(colour)) is None:
        canvas.setStrokeColor(colour)
    else:
        canvas.setStrokeGray(grey)
    canvas.setLineWidth(width)
    canvas.setDash([dash] if dash else [])
    canvas.setLineCap(_BUTT if dash else _ROUND)


@cache
def _grey(colour: str) -> float | None:
    """A grey prints in black ink alone. Given as RGB, a press would mix it from all four."""
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255 if red == green == blue else None


def _path(points: Sequence[Point], top: float) -> str:
    """As PDF operators. ReportLab's own paths take several times as long to format."""
    first, *others = (f"{x:.2f} {top - y:.2f}" for x, y in points)
    return " ".join([f"{first} m", *(f"{point} l" for point in others)])
