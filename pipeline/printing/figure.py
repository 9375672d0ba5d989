"""A picture as part of a PDF page."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.pathobject import PDFPathObject
from reportlab.platypus import Flowable

from puzzlemill.pipeline.drawing.shapes import Label, Picture, Point, Polygon, Ring, Shape, Stroke

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
_ROUND = 1


@cache
def register_fonts() -> None:
    """Matplotlib's DejaVu: it can be embedded, and has the letters of most alphabets."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    folder = Path(str(matplotlib.origin)).parent / "mpl-data/fonts/ttf"
    for name in REGULAR, BOLD:
        pdfmetrics.registerFont(TTFont(name, str(folder / f"{name}.ttf")))
    pdfmetrics.registerFontFamily(REGULAR, REGULAR, BOLD)


class Figure(Flowable):
    """The picture, as large as fits a box without passing `max_scale`."""

    def __init__(self, picture: Picture, width: float, height: float, max_scale: float) -> None:
        super().__init__()
        self._picture = picture
        self._scale = min(width / picture.width, height / picture.height, max_scale)
        self.width, self.height = picture.width * self._scale, picture.height * self._scale

    def draw(self) -> None:
        self.canv.translate(0, self.height)
        self.canv.scale(self._scale, self._scale)
        self.canv.setLineJoin(_ROUND)
        for shape in self._picture.shapes:
            self._draw(shape)

    def _draw(self, shape: Shape) -> None:
        """A picture's y runs down, and a page's up."""
        canvas = self.canv
        match shape:
            case Polygon(points, fill, stroke, width):
                self._pen(stroke, width)
                canvas.setFillColor(fill)
                outline = self._path(points)
                outline.close()
                canvas.drawPath(outline, fill=1)
            case Stroke(points, colour, width, dash):
                self._pen(colour, width, dash)
                canvas.drawPath(self._path(points))
            case Ring((x, y), radius, colour, width):
                self._pen(colour, width)
                canvas.circle(x, -y, radius)
            case Label((x, _), text, size, colour, bold):
                canvas.setFillColor(colour)
                canvas.setFont(BOLD if bold else REGULAR, size)
                canvas.drawCentredString(x, -shape.baseline, text)

    def _pen(self, colour: str, width: float, dash: float = 0) -> None:
        self.canv.setStrokeColor(colour)
        self.canv.setLineWidth(width)
        self.canv.setDash([dash] if dash else [])
        self.canv.setLineCap(0 if dash else _ROUND)

    def _path(self, points: Sequence[Point]) -> PDFPathObject:
        path = self.canv.beginPath()
        path.moveTo(points[0][0], -points[0][1])
        for x, y in points[1:]:
            path.lineTo(x, -y)
        return path
